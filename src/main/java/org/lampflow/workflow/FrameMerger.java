package org.lampflow.workflow;

import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.estimate.baseline.BaselineLearner;
import org.lampflow.estimate.unseen.CalibratedInterpolator;
import org.lampflow.field.Status;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.selection.GapClass;
import org.lampflow.selection.NoveltyDetector;
import org.lampflow.selection.Selection;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/** Puts a frame's prediction into its gaps, its outliers and, when denoising, its measured vectors. */
record FrameMerger(FillJob job, BlockPredictor predictor, Selection selection, float[] extrapolationFactors) {
    private static final byte UNCHANGED = -1;

    static FrameMerger fitMerger(PreparedJob prepared, Selection selection, Task task) {
        SeriesProfile profile = prepared.job().profile();
        Memory.require(selection.learner().estimateBytes(prepared.training(), profile)
                + BlockPredictor.estimateBytes(profile), "Filling", "Use another method, crop the series");
        return new FrameMerger(prepared.job(), BlockPredictor.fitPredictor(prepared, selection.learner(), task),
                selection, MeanEstimator.computeExtrapolationFactors(profile.scaling(),
                        prepared.training().scaling()));
    }

    /** Whether a frame of the input is of the kind that the selection was made for: lost, or not. */
    boolean acceptsFrame(int index) {
        return job.input().statistics().isLost(index) == job.isForLostFrames();
    }

    /** {@code variances} is null if the selection was not validated. */
    private void mergeFrame(BlockPredictor.PredictedFrame predicted, float[] variances, FinishedFrame result) {
        byte[] classes = classifyVectors(predicted);
        for (int c = 0; c < job.input().layout().components(); c++) {
            ScaledSums[] sums = mergeComponent(c, classes, predicted.means(), variances, result);
            double unit = Math.pow(predictor.scaling().scale()[c], 2);
            double noise = job.settings().denoise() ? job.profile().noise().shared().variance(c) : 0;
            for (GapClass gapClass : GapClass.values()) {
                ScaledSums own = sums[gapClass.ordinal()];
                if (own.count > 0) {
                    result.totals().addValues(gapClass, c, new FillTotals.ValueSums(own.count, unit * own.error,
                            unit * own.error * selection.interpolationRatio(),
                            unit * (own.energy + own.error) * selection.energyRatio(),
                            unit * (own.flowVariance - own.count * noise), unit * own.energy));
                }
            }
        }
    }

    /** Returns the sums of the merged values for each gap class. */
    private ScaledSums[] mergeComponent(int component, byte[] classes, float[] means, float[] variances,
            FinishedFrame result) {
        Scaling scaling = predictor.scaling();
        float scale = (float) scaling.scale()[component];
        ScaledSums[] sums = Stream.generate(ScaledSums::new).limit(GapClass.values().length).toArray(ScaledSums[]::new);
        for (int point = 0, i = component * classes.length; point < classes.length; point++, i++) {
            if (classes[point] != UNCHANGED) {
                float variance = variances == null ? Float.NaN : variances[i];
                result.frame().values[i] = scaling.restoreValue(component, i, means[i]);
                result.deviations().values[i] = scale * (float) Math.sqrt(variance);
                ScaledSums own = sums[classes[point]];
                own.count++;
                own.error += variance;
                own.flowVariance += scaling.variance()[i];
                own.energy += means[i] * means[i];
            }
        }
        return sums;
    }

    /** Predicts the listed frames, merges them, and hands each with its index to {@code consumer}. */
    void mergeFrames(int[] frames, ObjIntConsumer<FinishedFrame> consumer, Task task) {
        List<BlockPredictor.PredictedFrame> predicted = predictor.predictFrames(frames, task);
        List<NoveltyDetector.Novelty> novelties = task.map(frames.length, i -> measureNovelty(predicted.get(i)));
        double threshold = NoveltyDetector.computeThreshold(novelties);
        task.forEach(frames.length, i -> {
            FinishedFrame result = FinishedFrame.beginFrame(predicted.get(i).frame(), job.input().layout());
            boolean isUnusual = novelties.get(i).factor() > threshold;
            result.totals().setUnusual(isUnusual);
            mergeFrame(predicted.get(i), selection.isValidated()
                    ? computeVariances(predicted.get(i), novelties.get(i), isUnusual) : null, result);
            consumer.accept(result, frames[i]);
        });
    }

    private NoveltyDetector.Novelty measureNovelty(BlockPredictor.PredictedFrame predicted) {
        boolean[] learned = predictor.scaling().learned();
        byte[] status = predicted.frame().status;
        int measuredCount = 0;
        for (int point = 0; point < learned.length; point++) {
            measuredCount += learned[point] && status[point] == Status.MEASURED ? 1 : 0;
        }
        return selection.novelty().measureNovelty(predicted.input(), predicted.misfit(), measuredCount);
    }

    /**
     * Calibrated, and widened by the frame's novelty. What other frames taught, as a model's or those that saw a common
     * region did, may be wrong altogether in an unusual frame. There each is at least the error that its prediction has
     * if interpolation of this frame is right.
     */
    private float[] computeVariances(BlockPredictor.PredictedFrame predicted, NoveltyDetector.Novelty novelty,
            boolean isUnusual) {
        float[] variances = selection.novelty().widenVariances(selection.calibration()
                .calibrateVariances(predicted.input(), predicted.depths(), predicted.means(), predicted.variances()),
                novelty);
        for (int i = 0; i < variances.length; i++) {
            variances[i] *= extrapolationFactors[i];
        }
        if (isUnusual && job.learnsFromOtherFrames()) {
            float[] values = predicted.input().clone();
            boolean[] learned = predictor.scaling().learned();
            int[] gaps = IntStream.range(0, learned.length).filter(point -> learned[point]
                    && Float.isNaN(values[point]))
                    .toArray();
            float[] harmonic = CalibratedInterpolator.createDefault(job.input().layout()).fillGaps(values, gaps);
            for (int i = 0; i < values.length; i++) {
                float difference = values[i] - predicted.means()[i];
                variances[i] = Math.max(variances[i], difference * difference
                        + (Float.isNaN(predicted.input()[i]) ? harmonic[i] : 0));
            }
        }
        return variances;
    }

    /** Sets the status of each vector that is to be merged, and returns its class's ordinal or {@link #UNCHANGED}. */
    private byte[] classifyVectors(BlockPredictor.PredictedFrame predicted) {
        boolean[] learned = predictor.scaling().learned();
        byte[] status = predicted.frame().status;
        byte[] depths = predicted.depths();
        byte filled = selection.learner() == BaselineLearner.INTERPOLATE ? Status.INTERPOLATED : Status.FILLED;
        boolean isDenoised = job.settings().denoise() && selection.learner().isDenoising();
        boolean replacesOutliers = job.input().mode() != Outliers.KEEP;
        byte[] classes = new byte[learned.length];
        for (int point = 0; point < classes.length; point++) {
            if (!learned[point] || status[point] == Status.SOLID) {
                classes[point] = UNCHANGED;
            } else if (status[point] != Status.MEASURED) {
                classes[point] = (byte) GapClass.classifyVector(depths[point], job.isForLostFrames()).ordinal();
                status[point] = filled;
            } else if (depths[point] > 0 && replacesOutliers) {
                classes[point] = (byte) GapClass.OUTLIER.ordinal();
                status[point] = Status.REPLACED;
            } else {
                classes[point] = isDenoised ? (byte) GapClass.DENOISED.ordinal() : UNCHANGED;
            }
        }
        return classes;
    }

    /** Running sums in scaled units: see {@link FillTotals.ValueSums}. */
    private static final class ScaledSums {
        private long count;
        private double error;
        private double flowVariance;
        private double energy;
    }
}
