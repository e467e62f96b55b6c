package org.lampflow.profile;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.latent.Scaling;
import org.lampflow.task.Task;

/**
 * The result of one pass over a series. Outliers count as neither measured nor missing.
 *
 * @param points the counts and sums at each point
 * @param frameGapCounts per frame, its gaps, hidden or not
 * @param hasOutliers per frame, whether any vector failed the median test
 * @param isNoiseFrame per frame, whether it looks like noise where the others show a flow
 * @param frameHashes per frame, a hash of its measured values; 0 if it has none
 */
public record SeriesStatistics(Layout layout, PointSums points, int[] frameGapCounts, boolean[] hasOutliers,
        boolean[] isNoiseFrame, long[] frameHashes) {
    private static final int MAX_PART_COUNT = 8;
    private static final int MAX_LEARNING_THRESHOLD = 10;

    /** The source must hold measured values only. Vectors that fail the median test at the threshold are left out. */
    public static SeriesStatistics computeStatistics(Source source, MedianOutlierDetector detector, float threshold,
            Task task) {
        Layout layout = source.layout();
        int frameCount = source.frames();
        int[] gapCounts = new int[frameCount];
        boolean[] hasOutliers = new boolean[frameCount];
        long[] hashes = new long[frameCount];
        NoiseFrameDetector noiseFrames = new NoiseFrameDetector(layout, frameCount);
        // The parts depend on the layout alone, so the rounding is the same with any number of threads.
        int partCount = 2 * Math.clamp(FrameSampler.SMALL_VALUE_COUNT / 4 / layout.values(), 1, MAX_PART_COUNT / 2);
        PointSums sums = task.map(partCount, part -> {
            PointSums partSums = new PointSums(layout);
            Frame frame = new Frame(layout);
            for (int index = part; index < frameCount; index += partCount) {
                source.read(index, frame);
                hashes[index] = hasMeasuredVector(frame.status) ? frame.computeChecksum() | 1 : 0;
                int[] outliers = detector.removeOutliers(frame.values, threshold);
                hasOutliers[index] = outliers.length > 0;
                noiseFrames.addFrame(index, frame.values);
                gapCounts[index] = partSums.addFrame(frame, outliers);
                task.progress("Reading", (long) part / 2 * frameCount + index, (long) partCount / 2 * frameCount);
            }
            return partSums;
        }).stream().reduce(PointSums::addSums).orElseThrow();
        return new SeriesStatistics(layout, sums, gapCounts, hasOutliers, noiseFrames.findNoiseFrames(), hashes);
    }

    private static boolean hasMeasuredVector(byte[] status) {
        for (byte code : status) {
            if (code == Status.MEASURED) {
                return true;
            }
        }
        return false;
    }

    /** Whether a frame has no measured vector. */
    public boolean isLost(int frame) {
        return frameHashes[frame] == 0;
    }

    /** The frames that equal an earlier one in every value and gap, and are not lost. */
    public int[] findDuplicates() {
        Set<Long> seen = new HashSet<>();
        return IntStream.range(0, frameCount()).filter(frame -> !isLost(frame) && !seen.add(frameHashes[frame]))
                .toArray();
    }

    /** The length of each stretch of consecutive lost frames. */
    public int[] measureLostStretches() {
        return IntStream.range(0, frameCount()).filter(frame -> isLost(frame) && (frame == 0 || !isLost(frame - 1)))
                .map(first -> (int) IntStream.range(first, frameCount()).takeWhile(this::isLost).count()).toArray();
    }

    public int frameCount() {
        return frameGapCounts.length;
    }

    public int countMeasured(int point) {
        return frameCount() - countGaps(point) - countOutliers(point) - points.solidCounts[point];
    }

    /** In how many frames a point was a gap, hidden or not. */
    public int countGaps(int point) {
        return points.gapCounts[point];
    }

    /** In how many frames the user's mask hid a point. */
    public int countHidden(int point) {
        return points.hiddenCounts[point];
    }

    /** Per point, whether it is inside a body in every frame. */
    public boolean[] findSolidPoints() {
        boolean[] solid = new boolean[layout.points()];
        IntStream.range(0, solid.length).forEach(point -> solid[point] = points.solidCounts[point] == frameCount());
        return solid;
    }

    public int countLostFrames() {
        return (int) IntStream.range(0, frameCount()).filter(this::isLost).count();
    }

    public int countOutliers(int point) {
        return points.outlierCounts[point];
    }

    /** Whether a condition holds at any point. */
    public boolean hasPoint(IntPredicate condition) {
        return IntStream.range(0, layout.points()).anyMatch(condition);
    }

    /** The points that may not be learned only because of their outliers, and of the frames that look like noise. */
    public IntPredicate findSpuriousPoints() {
        long noiseFrameCount = IntStream.range(0, frameCount()).filter(frame -> isNoiseFrame[frame]).count();
        return point -> countMeasured(point) - noiseFrameCount < getMinCount()
                && countMeasured(point) + countOutliers(point) >= getMinCount();
    }

    /** A point is learned if it was measured in a tenth of the frames or in ten, and in no fewer than two. */
    private int getMinCount() {
        return Math.clamp(frameCount() / MAX_LEARNING_THRESHOLD, 2, MAX_LEARNING_THRESHOLD);
    }

    public Scaling computeScaling() {
        int minCount = getMinCount();
        double[] means = new double[layout.values()];
        double[] variances = new double[layout.values()];
        for (int i = 0; i < means.length; i++) {
            int count = countMeasured(i % layout.points());
            means[i] = count < minCount ? Double.NaN : points.sums[i] / count;
            double variance = points.squareSums[i] / count - means[i] * means[i];
            // What cancellation leaves of a constant is not a fluctuation.
            variances[i] = variance > 1e-14 * means[i] * means[i] ? variance : 0;
        }
        return Scaling.fromMoments(layout, means, variances);
    }

    /** Running counts per point, and sums per value. */
    public static final class PointSums {
        private final int[] gapCounts;
        private final int[] solidCounts;
        private final int[] hiddenCounts;
        private final int[] outlierCounts;
        private final double[] sums;
        private final double[] squareSums;

        private PointSums(Layout layout) {
            gapCounts = new int[layout.points()];
            solidCounts = new int[layout.points()];
            hiddenCounts = new int[layout.points()];
            outlierCounts = new int[layout.points()];
            sums = new double[layout.values()];
            squareSums = new double[layout.values()];
        }

        /** Overwrites the outliers with 0, and returns the frame's gap count. */
        private int addFrame(Frame frame, int[] outliers) {
            int gapCount = 0;
            for (int point : outliers) {
                outlierCounts[point]++;

                for (int i = point; i < sums.length; i += gapCounts.length) {
                    frame.values[i] = 0;
                }
            }
            for (int first = 0, end; first < gapCounts.length; first = end) {
                end = Status.findRunEnd(frame.status, first, gapCounts.length);
                byte status = frame.status[first];
                if (status == Status.MEASURED) {
                    for (int plane = 0; plane < sums.length; plane += gapCounts.length) {
                        addValues(frame.values, plane + first, plane + end);
                    }
                } else {
                    incrementCounts(status == Status.SOLID ? solidCounts : gapCounts, first, end);
                    incrementCounts(hiddenCounts, first, status == Status.HIDDEN ? end : first);
                    gapCount += status == Status.SOLID ? 0 : end - first;
                }
            }
            return gapCount;
        }

        private void addValues(float[] values, int first, int end) {
            for (int i = first; i < end; i++) {
                double value = values[i];
                sums[i] += value;
                squareSums[i] += value * value;
            }
        }

        private static void incrementCounts(int[] counts, int first, int end) {
            for (int point = first; point < end; point++) {
                counts[point]++;
            }
        }

        private PointSums addSums(PointSums other) {
            Arrays.setAll(gapCounts, point -> gapCounts[point] + other.gapCounts[point]);
            Arrays.setAll(solidCounts, point -> solidCounts[point] + other.solidCounts[point]);
            Arrays.setAll(hiddenCounts, point -> hiddenCounts[point] + other.hiddenCounts[point]);
            Arrays.setAll(outlierCounts, point -> outlierCounts[point] + other.outlierCounts[point]);
            Arrays.setAll(sums, i -> sums[i] + other.sums[i]);
            Arrays.setAll(squareSums, i -> squareSums[i] + other.squareSums[i]);
            return this;
        }
    }
}
