package org.lampflow.io.piv.arrays;

import java.util.Set;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.io.piv.vectors.Vectors;
import org.lampflow.task.Task;

/** Detects statistics of a series, such as its mean, that were appended to it as further frames. */
final class AppendedStatistics {
    /** PIVlab offers four statistics. */
    private static final int MAX_APPENDED_COUNT = 4;
    /** The test reads every frame, so larger series are left as they are. */
    private static final long MAX_VECTOR_COUNT = 1 << 26;
    private static final double TOLERANCE = 1e-5;

    private final int[] counts;
    private final double[] sums;
    private final double[] squareSums;

    enum Kind { MEAN, SUM, STANDARD_DEVIATION }

    private AppendedStatistics(int valueCount) {
        counts = new int[valueCount];
        sums = new double[valueCount];
        squareSums = new double[valueCount];
    }

    /** The number of frames before the first of the last few that is a statistic of all frames before it. */
    static int countMeasuredFrames(VectorFile file, Set<Kind> kinds, Task task) {
        int frameCount = file.getFrameCount();
        if (kinds.isEmpty() || frameCount < 3) {
            return frameCount;
        }
        Vectors first = file.readFrame(0);
        if ((long) first.count * frameCount > MAX_VECTOR_COUNT) {
            return frameCount;
        }
        AppendedStatistics statistics = new AppendedStatistics(first.count * first.values.length);
        for (int frame = 0; frame < frameCount; frame++) {
            task.checkCancelled();
            Vectors vectors = file.readFrame(frame);
            if (vectors.count != first.count) {
                break;
            }
            if (frame >= Math.max(2, frameCount - MAX_APPENDED_COUNT)
                    && kinds.stream().anyMatch(kind -> statistics.matchesFrame(vectors, kind))) {
                return frame;
            }
            statistics.addFrame(vectors);
            vectors.release.run();
        }
        return frameCount;
    }

    private void addFrame(Vectors vectors) {
        for (int c = 0; c < vectors.values.length; c++) {
            for (int point = 0; point < vectors.count; point++) {
                double value = vectors.values[c][point];
                if (Double.isFinite(value)) {
                    counts[c * vectors.count + point]++;
                    sums[c * vectors.count + point] += value;
                    squareSums[c * vectors.count + point] += value * value;
                }
            }
        }
    }

    /** Each frame of a steady series equals the mean, so the earlier frames must vary at several points. */
    private boolean matchesFrame(Vectors vectors, Kind kind) {
        int varyingCount = 0;
        for (int i = 0; i < counts.length; i++) {
            double value = vectors.values[i / vectors.count][i % vectors.count];
            if (counts[i] > 1 && Double.isFinite(value)) {
                double mean = sums[i] / counts[i];
                double deviation = Math.sqrt(Math.max(0, squareSums[i] - mean * sums[i]) / (counts[i] - 1));
                double expected = kind == Kind.MEAN ? mean : kind == Kind.SUM ? sums[i] : deviation;
                double tolerance = TOLERANCE * (Math.abs(mean) + Math.abs(expected) + deviation);
                if (Math.abs(value - expected) > tolerance) {
                    return false;
                }
                varyingCount += deviation > 100 * tolerance ? 1 : 0;
            }
        }
        return varyingCount >= 4;
    }
}
