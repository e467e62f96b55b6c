package org.lampflow.workflow;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.estimate.baseline.BaselineLearner;
import org.lampflow.estimate.baseline.GappyPodLearner;
import org.lampflow.estimate.patch.PatchPodLearner;
import org.lampflow.estimate.patch.RobustWeighter;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.plane.Quantiles;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.selection.JointLearner;
import org.lampflow.selection.ValidationSplit;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * The stage {@code imputeSample}: makes a training set of frames that have gaps and outliers. It starts from
 * interpolation, weighs the vectors, and then refills the gaps for as long as that lowers the validation error.
 */
final class IterativeImputer {
    private static final String STAGE = "Learning from the gappy frames";
    private static final int MAX_ROUND_COUNT = 10;
    /** A round must leave less than this fraction of the error for another to follow. */
    private static final double MAX_ERROR_RATIO = 0.85;
    /** A smaller fraction of undetected outliers does not bias the first patch POD. */
    private static final double MAX_OUTLIER_FRACTION = 0.04;
    private static final float RESIDUAL_FRACTION = 0.6f;
    /** The sample, its masked copy, and a prediction's sums. */
    private static final int SAMPLE_COPY_COUNT = 7;

    private IterativeImputer() {
    }

    static PreparedJob imputeSample(FillJob job, int[] frames, Task task) {
        Scaling scaling = job.profile().scaling();
        Memory.require((long) Float.BYTES * SAMPLE_COPY_COUNT * frames.length * scaling.layout().values(),
                "Learning from " + Text.count(frames.length, "frame"), "Crop the series, use fewer frames");
        task.progress(STAGE, 0, MAX_ROUND_COUNT);
        boolean isWhole = frames.length == job.input().listUsableFrames().length;
        TrainingSet raw = new TrainingSet(scaling, job.readBlock(frames, scaling, task));
        raw = raw.shiftMean(MeanEstimator.estimateRegionOffsets(raw, job.profile().gaps().commonPoints(), task), task);
        TrainingSet training = refillGaps(job, raw, BaselineLearner.INTERPOLATE,
                time -> false, false, task);
        PreparedJob prepared = job.isWeighted() ? weighSample(job, training, raw.sample(), isWhole, task)
                : new PreparedJob(job, training, Optional.empty());
        boolean isBaseline = job.settings().method() == Method.MEAN || job.settings().method() == Method.INTERPOLATE;
        return isBaseline || job.isWeighted() && !job.hasManyGaps() ? prepared
                : prepared.withTraining(iterateRefills(job, training, prepared.training(), isWhole, task));
    }

    /** Fills that used no lags weaken the sample's correlation in time, so a selected learner with lags redoes them. */
    static PreparedJob refillWithLags(PreparedJob prepared, Learner selected, Task task) {
        FillJob job = prepared.job();
        return selected instanceof JointLearner joint && joint.members().getFirst().usesLags() && job.hasManyGaps()
                ? prepared.withTraining(refillGaps(job, prepared.training(), joint.members().getFirst().createDraft(),
                    time -> false, false, task)) : prepared;
    }

    /** Prepares a model for a job. One that removes noise needs the model's own sample without it. */
    static PreparedJob adaptModel(FillJob job, TrainingSet model, Task task) {
        PreparedJob prepared = new PreparedJob(job, model, Optional.empty());
        if (!job.isWeighted() || !job.settings().denoise() || job.profile().noise().shared().meanVariance() == 0) {
            return prepared;
        }
        FrameBlock frames = model.sample().selectFrames(FrameSampler.drawBlocks(model.sample().listFrames(),
                FrameSampler.countFrames(2 * FrameSampler.SMALL_VALUE_COUNT, model.layout(), FrameSampler.BLOCK_LENGTH,
                        Integer.MAX_VALUE), FrameSampler.BLOCK_LENGTH, frame -> 0)).maskUnmeasured(task);
        return prepared.withTraining(model.withDenoised(extractDenoised(job.fitWeighter(job.createPodLearner(), model,
                task).weighVectors(job.resetWeights(frames), task), model.scaling(), task)));
    }

    /** Weighs the raw sample by a patch POD of the training set so far, whose estimate fills its gaps and outliers. */
    private static PreparedJob weighSample(FillJob job, TrainingSet start, FrameBlock raw, boolean isWhole,
            Task task) {
        Scaling scaling = start.scaling();
        // When denoising, the selected patch POD decides about the outliers, and this one only cleans its sample.
        PatchPodLearner pod = job.settings().denoise() ? job.createPodLearner().createDraft() : job.createPodLearner();
        RobustWeighter weighter = job.fitWeighter(pod, start, task);
        RobustWeighter.Result weighted = (job.settings().denoise() ? weighter.selectAlternatePatches() : weighter)
                .weighVectors(raw, task);
        if (countOutliers(raw, weighted.block(), task) > MAX_OUTLIER_FRACTION * scaling.countLearnedPoints()) {
            // So many outliers shaped the first modes, since the median test misses those in clusters.
            weighter = job.fitWeighter(pod, new TrainingSet(scaling, mergeEstimate(weighted.block(),
                    weighted.estimate(), scaling, task)), task);
            weighted = weighter.weighVectors(weighted.block().withValues(raw.values()), task);
        }
        TrainingSet training = new TrainingSet(scaling, mergeEstimate(weighted.block(), weighted.estimate(), scaling,
                task)).withDenoised(extractDenoised(weighted, scaling, task));
        float[] offsets = isWhole ? MeanEstimator.estimateOffsets(weighted.block(), weighted.estimate(), true, scaling,
                task)
                : MeanEstimator.estimateGapOffsets(weighted, job.input().statistics(), scaling, task);
        return new PreparedJob(job, training.shiftMean(offsets, task), Optional.of(weighter));
    }

    /** The estimate, with part of each residual put back, or the weak modes would fade from one fit to the next. */
    private static FrameBlock extractDenoised(RobustWeighter.Result weighted, Scaling scaling, Task task) {
        FrameBlock block = weighted.block();
        return mergeEstimate(block.withValues(task.map(block.frameCount(), frame -> {
            float[] values = weighted.estimate().means()[frame].clone();
            float[] weights = block.weights()[frame];
            float usualWeight = Quantiles.estimateQuantile(weights, 0.5) + Float.MIN_NORMAL;
            for (int plane = 0; plane < values.length; plane += weights.length) {
                for (int point = 0, i = plane; point < weights.length; point++, i++) {
                    values[i] += RESIDUAL_FRACTION * Math.min(1, weights[point] / usualWeight)
                            * (block.values()[frame][i] - values[i]);
                }
            }
            return values;
        }).toArray(float[][]::new)), weighted.estimate(), scaling, task);
    }

    /**
     * Refills the gaps for as long as each fill lowers the error enough. Gappy POD competes with the local learner,
     * since on a flow of low rank it converges to the exact fill.
     *
     * @param first the fill that follows {@code interpolated}, or that set itself if there is none yet
     */
    private static TrainingSet iterateRefills(FillJob job, TrainingSet interpolated, TrainingSet first, boolean isWhole,
            Task task) {
        SeriesProfile profile = job.profile().withDenoising(false);
        Learner local = job.createLocalLearner().createDraft();
        boolean recentres = isWhole && !job.isWeighted();
        TrainingSet training = interpolated;
        boolean isGlobalBetter = true;
        double previousError = Double.POSITIVE_INFINITY;
        for (int round = 0; round < MAX_ROUND_COUNT; round++) {
            task.progress(STAGE, round, MAX_ROUND_COUNT);
            ValidationSplit split = ValidationSplit.splitFrames(training, profile, job.donors(), task);
            ValidationSet cells = split.tuning().limitFrames(FrameSampler.BLOCK_LENGTH).sampleCells();
            double error = cells.evaluateLearner(local, split.training(), profile, task);
            Learner best = local;
            if (isGlobalBetter && round > 0) {
                Learner global = GappyPodLearner.UNTUNED.tuneParameters(split.training(), profile, cells, task);
                double globalError = cells.evaluateLearner(global, split.training(), profile, task);
                isGlobalBetter = globalError < error;
                best = isGlobalBetter ? global : local;
                error = Math.min(error, globalError);
            }
            if (round > 0 && !(error < MAX_ERROR_RATIO * previousError)) {
                break;
            }
            previousError = error;
            // Fills would carry a held-out frame into the training set if they were learned from it.
            int[] times = split.training().sample().times();
            training = round == 0 && first != interpolated ? first : refillGaps(job, training, best,
                    time -> Arrays.binarySearch(times, time) < 0, recentres, task);
        }
        return training;
    }

    /** The mean number of vectors in a frame that weighing removed. */
    private static double countOutliers(FrameBlock raw, FrameBlock weighted, Task task) {
        return task.map(raw.frameCount(), frame -> {
            int count = 0;
            for (int point = 0; point < raw.layout().points(); point++) {
                count += weighted.weights()[frame][point] == 0 && !Float.isNaN(raw.values()[frame][point]) ? 1 : 0;
            }
            return count;
        }).stream().mapToInt(Integer::intValue).average().orElse(0);
    }

    private static TrainingSet refillGaps(FillJob job, TrainingSet training, Learner learner, IntPredicate isExcluded,
            boolean recentres,
            Task task) {
        SeriesProfile profile = job.profile().withDenoising(false).withAllTargets();
        FrameBlock masked = training.sample().maskUnmeasured(task);
        Prediction estimate = learner.fitPredictor(training.excludeTimes(isExcluded), profile, task)
                .predictBlock(masked, masked.listFrames(), task);
        Scaling scaling = training.scaling();
        Optional<FrameBlock> denoised = training.denoised()
                .map(block -> mergeEstimate(block.maskUnmeasured(task), estimate, scaling, task));
        TrainingSet refilled = new TrainingSet(scaling, mergeEstimate(masked, estimate, scaling, task), denoised,
                training.latents());
        return !recentres ? refilled
                : refilled.shiftMean(MeanEstimator.estimateOffsets(masked, estimate, false, scaling, task), task);
    }

    /** Puts the estimate into the gaps of a block, and 0 at the points that are not learned. */
    private static FrameBlock mergeEstimate(FrameBlock block, Prediction estimate, Scaling scaling, Task task) {
        boolean[] learned = scaling.learned();
        return block.withValues(task.map(block.frameCount(), frame -> {
            float[] merged = block.values()[frame].clone();
            float[] means = estimate.means()[frame];
            for (int plane = 0; plane < merged.length; plane += learned.length) {
                for (int point = 0, i = plane; point < learned.length; point++, i++) {
                    merged[i] = !learned[point] ? 0 : Float.isNaN(merged[i]) ? means[i] : merged[i];
                }
            }
            return merged;
        }).toArray(float[][]::new));
    }
}
