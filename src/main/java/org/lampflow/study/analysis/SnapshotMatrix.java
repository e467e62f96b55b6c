package org.lampflow.study.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * The fluctuations X of a series in a region, T frames by D values, which is streamed and never held. A value that is
 * missing or outside the region is 0.
 *
 * @param mean of each value; NaN where it is never used
 * @param squareSum the sum of the squares of X
 * @param usesAll whether no value is missing or outside the region
 * @param coarse a small copy of the series, as means over squares of points; null if the series is small itself
 */
record SnapshotMatrix(Source series, float[] mean, double squareSum, long missingCount, long estimatedCount,
        boolean usesAll, Series coarse) {
    /** Partial sums have a fixed order, so results do not depend on the number of threads. */
    private static final int PARTITION_COUNT = 4;
    private static final int MAX_BLOCK_VALUE_COUNT = 1 << 23;
    private static final long MAX_COARSE_VALUE_COUNT = 1 << 23;
    /** Sums of this many frames are exact enough in single precision, which the JIT vectorises. */
    private static final int FLUSH_INTERVAL = 32;

    /** One pass. {@code region} marks the points to use. */
    static SnapshotMatrix surveySeries(Source series, boolean[] region, Task task) {
        Layout layout = series.layout();
        Frame origin = new Frame(layout);
        series.read(0, origin);
        for (int i = 0; i < origin.values.length; i++) {
            origin.values[i] = Float.isNaN(origin.values[i]) ? 0 : origin.values[i];
        }
        int side = (int) Math.ceil(Math.sqrt((double) series.frames() * layout.values() / MAX_COARSE_VALUE_COUNT));
        Coarsening coarsening = side > 1 && side <= Math.min(layout.width(), layout.height())
                ? new Coarsening(layout, region, side, new Frame[series.frames()]) : null;
        List<PartialSums> parts = task.map(PARTITION_COUNT,
                part -> sumFrames(series, origin.values, part, coarsening, task));
        float[] mean = new float[layout.values()];
        double squareSum = 0;
        long missingCount = 0;
        for (int i = 0; i < mean.length; i++) {
            double sum = 0;
            double squares = 0;
            int count = series.frames();
            for (PartialSums part : parts) {
                sum += part.sums[i];
                squares += part.squares[i];
                count -= part.missingCounts[i];
            }
            boolean isUsed = region[i % layout.points()] && count > 0;
            mean[i] = isUsed ? (float) (origin.values[i] + sum / count) : Float.NaN;
            squareSum += isUsed ? Math.max(0, squares - sum * sum / count) : 0;
            missingCount += isUsed ? series.frames() - count : 0;
        }
        return new SnapshotMatrix(series, mean, squareSum, missingCount,
                parts.stream().mapToLong(PartialSums::estimatedCount).sum(),
                missingCount == 0 && IntStream.range(0, mean.length).noneMatch(i -> Float.isNaN(mean[i])),
                coarsening == null ? null : new Series(coarsening.createLayout(), List.of(coarsening.frames())));
    }

    private static PartialSums sumFrames(Source series, float[] origin, int part, Coarsening coarsening, Task task) {
        double[] sums = new double[origin.length];
        double[] squares = new double[origin.length];
        int[] missingCounts = new int[origin.length];
        float[] recentSums = new float[origin.length];
        float[] recentSquares = new float[origin.length];
        long estimatedCount = 0;
        Frame frame = new Frame(series.layout());
        byte[] allMeasured = new byte[frame.status.length];
        for (int index = part; index < series.frames(); index += PARTITION_COUNT) {
            task.progress("POD: mean", (long) part * series.frames() + index, (long) PARTITION_COUNT * series.frames());
            series.read(index, frame);
            float[] values = frame.values;
            if (!Arrays.equals(frame.status, allMeasured)) {
                for (byte status : frame.status) {
                    estimatedCount += Status.isEstimated(status) ? 1 : 0;
                }
                for (int i = 0; i < values.length; i++) {
                    if (Float.isNaN(values[i])) {
                        missingCounts[i]++;
                        values[i] = origin[i];
                    }
                }
            }
            addDeviations(values, origin, recentSums, recentSquares);
            if (coarsening != null) {
                coarsening.addFrame(index, values);
            }
            if (index / PARTITION_COUNT % FLUSH_INTERVAL == 0 || index + PARTITION_COUNT >= series.frames()) {
                flushSums(recentSums, sums);
                flushSums(recentSquares, squares);
            }
        }
        return new PartialSums(sums, squares, missingCounts, estimatedCount);
    }

    /** Turns {@code values} into their deviations from {@code origin}. */
    private static void addDeviations(float[] values, float[] origin, float[] sums, float[] squares) {
        subtractValues(values, origin);
        for (int i = 0; i < values.length; i++) {
            sums[i] += values[i];
            squares[i] += values[i] * values[i];
        }
    }

    private static void subtractValues(float[] values, float[] subtrahends) {
        for (int i = 0; i < values.length; i++) {
            values[i] -= subtrahends[i];
        }
    }

    private static void flushSums(float[] recent, double[] totals) {
        Arrays.setAll(totals, i -> totals[i] + recent[i]);
        Arrays.fill(recent, 0);
    }

    /** Null if there is no coarse copy. */
    SnapshotMatrix surveyCoarseCopy(Task task) {
        if (coarse == null) {
            return null;
        }
        boolean[] region = new boolean[coarse.layout().points()];
        Arrays.fill(region, true);
        return surveySeries(coarse, region, task);
    }

    int getFrameCount() {
        return series.frames();
    }

    int getValueCount() {
        return mean.length;
    }

    /** Overwrites the leading rows of {@code into} with the listed rows of X. */
    void readRows(int[] frames, Matrix into, Task task) {
        task.forEach(PARTITION_COUNT, part -> {
            Frame frame = new Frame(series.layout());
            float[] values = frame.values;
            for (int row = part; row < frames.length; row += PARTITION_COUNT) {
                series.read(frames[row], frame);
                subtractValues(values, mean);
                for (int i = 0; !usesAll && i < values.length; i++) {
                    values[i] = Float.isNaN(values[i]) ? 0 : values[i];
                }
                System.arraycopy(values, 0, into.data, into.at(row), values.length);
            }
        });
    }

    /** A buffer for {@link #multiplyRows}. */
    Matrix allocateBlock() {
        return new Matrix(Math.clamp(MAX_BLOCK_VALUE_COUNT / mean.length, 1, getFrameCount()), mean.length);
    }

    /** One pass, which returns P' X for {@code projections} P (T x k). A {@code basis} Q first sets P to X Q'. */
    Matrix multiplyRows(Matrix basis, Matrix projections, Matrix buffer, String stage, Task task) {
        Matrix image = new Matrix(projections.columns(), mean.length);
        for (int first = 0; first < getFrameCount(); first += buffer.rows()) {
            task.progress(stage, first, getFrameCount());
            int end = Math.min(getFrameCount(), first + buffer.rows());
            readRows(IntStream.range(first, end).toArray(), buffer, task);
            Matrix block = buffer.rowRange(0, end - first);
            if (basis != null) {
                projections.rowRange(first, end).setProduct(block, basis.t(), task);
            }
            image.addProduct(1, projections.rowRange(first, end).t(), block, task);
        }
        return image;
    }

    private record PartialSums(double[] sums, double[] squares, int[] missingCounts, long estimatedCount) {
    }
}
