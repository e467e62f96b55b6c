package org.lampflow.workflow;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.MedianOutlierDetector;
import org.lampflow.profile.SeriesStatistics;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * A user's series with its whole measured vectors alone, after one pass that counts its gaps and gross outliers.
 *
 * @param hasManyOutliers whether the gross outliers are enough to suggest milder ones
 * @param partialSource the series as it was given, if any of its vectors lacks only some components
 */
record InputSeries(Source source, Outliers mode, MedianOutlierDetector detector, SeriesStatistics statistics,
        boolean hasOutliers, boolean hasManyOutliers, Optional<Source> partialSource) {
    /** Per value of a frame: the sums of the pass, the detector's frames and the scaling. */
    private static final int BYTES_PER_VALUE = 130;
    /** A series with fewer distinct frames is a steady or a synthetic one, and keeps its duplicates. */
    private static final int MIN_DISTINCT_COUNT = 10;
    /** Clean data fails the gross test less often than this, mostly beside gaps. */
    private static final double MIN_OUTLIER_FRACTION = 1e-4;

    static InputSeries surveySeries(Source series, Outliers mode, Task task) {
        if (series.frames() == 0) {
            throw new LampException("The series has no frames. Choose a series or a frame range that has some.");
        }
        Memory.require((long) BYTES_PER_VALUE * series.layout().values(), "Reading frames of this size",
                "Crop the series");
        AtomicBoolean hasPartial = new AtomicBoolean();
        Source source = Sources.measuredOnly(series, () -> hasPartial.set(true));
        MedianOutlierDetector detector = MedianOutlierDetector.fitDetector(source, task);
        SeriesStatistics statistics = SeriesStatistics.computeStatistics(source, detector, getThreshold(mode), task);
        if (!statistics.hasPoint(point -> statistics.countMeasured(point) > 0)) {
            throw new LampException(hasPartial.get() ? "No vector has all of the components "
                    + String.join(", ", series.layout().componentNames()) + ". Leave out the one that was not measured."
                    : "No measured vector is left: the mask or the gaps hide everything. Make the "
                    + "mask smaller, or check whether it marks the hidden or the measured part.");
        }
        long outlierCount = IntStream.range(0, series.layout().points()).mapToLong(statistics::countOutliers).sum();
        long measuredCount = IntStream.range(0, series.layout().points()).mapToLong(statistics::countMeasured).sum();
        return new InputSeries(source, mode, detector, statistics,
                outlierCount > 0, outlierCount > MIN_OUTLIER_FRACTION * measuredCount,
                Optional.of(series).filter(given -> hasPartial.get()));
    }

    private static float getThreshold(Outliers mode) {
        return mode == Outliers.MEDIAN ? MedianOutlierDetector.STANDARD_THRESHOLD
                : MedianOutlierDetector.GROSS_THRESHOLD;
    }

    Layout layout() {
        return source.layout();
    }

    /** Whether each vector is tested against what a patch POD predicts for it. */
    boolean testsResiduals() {
        return mode == Outliers.MODEL || hasManyOutliers && mode != Outliers.MEDIAN;
    }

    /** Whether the result may differ from the input at any of these points, even without denoising. */
    boolean needsFilling(boolean[] points) {
        return statistics.hasPoint(point -> points[point] && (statistics.countGaps(point) > 0
                || mode == Outliers.MODEL || mode != Outliers.KEEP && statistics.countOutliers(point) > 0));
    }

    /** The frames that are fit to learn from. A duplicate would give its twin away in validation. */
    int[] listUsableFrames() {
        int[] duplicates = findDuplicates();
        return IntStream.range(0, source.frames()).filter(frame -> !statistics.isNoiseFrame()[frame]
                && Arrays.binarySearch(duplicates, frame) < 0).toArray();
    }

    private int[] findDuplicates() {
        int[] duplicates = statistics.findDuplicates();
        return source.frames() - duplicates.length < MIN_DISTINCT_COUNT ? new int[0] : duplicates;
    }

    /** The lines of the log that name the frames that are not usable. */
    List<String> listNotes() {
        Map<String, int[]> reasons = new TreeMap<>(Map.of("repeat earlier frames", findDuplicates(), "look like noise",
                IntStream.range(0, source.frames()).filter(frame -> statistics.isNoiseFrame()[frame]).toArray()));
        return reasons.entrySet().stream().filter(entry -> entry.getValue().length > 0).map(entry ->
                "Left out of the learning, as they " + entry.getKey() + ": " + FillLog.describeFrames(
                Arrays.stream(entry.getValue()).mapToObj(source::number).toList()) + ".").toList();
    }

    /** The scaling of the usable frames. */
    Scaling computeScaling(Task task) {
        int[] usable = listUsableFrames();
        return (usable.length == source.frames() ? statistics : SeriesStatistics.computeStatistics(
                Sources.select(source, usable), detector, getThreshold(mode), task)).computeScaling();
    }

    /** Blocks of the usable frames that are not lost and, if any does, that pass a filter. */
    int[] drawMeasuredFrames(IntPredicate filter) {
        int[] measured = Arrays.stream(listUsableFrames()).filter(frame -> !statistics.isLost(frame)).toArray();
        int[] preferred = Arrays.stream(measured).filter(filter).toArray();
        return FrameSampler.drawBlocks(preferred.length == 0 ? measured : preferred, FrameSampler.countFrames(
                FrameSampler.SMALL_VALUE_COUNT, layout(), FrameSampler.BLOCK_LENGTH / 2,
                16 * FrameSampler.BLOCK_LENGTH), FrameSampler.BLOCK_LENGTH, frame -> 0);
    }

    /** Frames that show the gaps, other than those that every frame has. */
    int[] drawGappyFrames(boolean[] learned) {
        long permanentCount = IntStream.range(0, learned.length)
                .filter(point -> !learned[point] && statistics.countGaps(point) == source.frames()).count();
        return drawMeasuredFrames(frame -> statistics.frameGapCounts()[frame] > permanentCount);
    }

    Frame readFrame(int index) {
        Frame frame = new Frame(layout());
        source.read(index, frame);
        return frame;
    }

    /** Gives back the measured components of the vectors that lack others, with a standard deviation of 0. */
    void restorePartialVectors(int index, Frame frame, float[] deviations) {
        partialSource.ifPresent(given -> {
            Frame original = new Frame(layout());
            given.read(index, original);
            original.reconcile();
            for (int i = 0; i < deviations.length; i++) {
                if (!Float.isNaN(original.values[i]) && original.isPartial(i % layout().points())) {
                    frame.values[i] = original.values[i];
                    deviations[i] = 0;
                }
            }
        });
    }

    FrameBlock readBlock(int[] frames, Scaling scaling, float[] pointWeights, Task task) {
        return readBlock(frames, scaling, pointWeights, (frame, index) -> { }, task);
    }

    /**
     * Reads frames as scaled fluctuations. A vector that fails the median test gets weight 0, and keeps its values
     * only where the residual test is to decide about it.
     *
     * @param onRead is given each frame as it was read, and its index in the block
     */
    FrameBlock readBlock(int[] frames, Scaling scaling, float[] pointWeights, ObjIntConsumer<Frame> onRead, Task task) {
        float[][] values = new float[frames.length][];
        float[][] weights = new float[frames.length][];
        task.forEach(frames.length, i -> {
            Frame frame = readFrame(frames[i]);
            // The residual test starts from a stricter median test than the one that the statistics have applied.
            boolean hasSuspects = testsResiduals() ? hasOutliers : statistics.hasOutliers()[frames[i]];
            float[] tested = hasSuspects ? removeSuspects(frame.values) : new float[frame.values.length];
            scaling.standardiseValues(hasSuspects ? tested : frame.values, 0, pointWeights.length, tested);
            weights[i] = FrameBlock.computeWeights(tested, pointWeights);
            values[i] = hasSuspects && testsResiduals() ? scaling.standardiseValues(frame.values) : tested;
            onRead.accept(frame, i);
        });
        int[] times = FrameBlock.computeTimes(source);
        return FrameBlock.fromWeights(layout(), values, weights,
                Arrays.stream(frames).map(frame -> times[frame]).toArray());
    }

    /** A copy of a frame's values with NaN at the vectors that fail the median test,
            at the threshold that is in force. */
    float[] removeSuspects(float[] values) {
        float[] copy = values.clone();
        detector.removeOutliers(copy, testsResiduals() ? MedianOutlierDetector.STANDARD_THRESHOLD : getThreshold(mode));
        return copy;
    }
}
