package org.lampflow.workflow;

import java.util.stream.IntStream;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.patch.PatchCovarianceLearner;
import org.lampflow.estimate.patch.PatchPodLearner;
import org.lampflow.estimate.patch.RobustWeighter;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.MedianOutlierDetector;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.profile.SeriesStatistics;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * What the stages after {@code profileSeries} share.
 *
 * @param donors frames of the input, whose gaps the validation sets imitate
 * @param localSettings the patch size and mode count that the user gave for the local estimator
 * @param isOwnSeries whether the estimators learn from the input, and not from a model
 * @param isForLostFrames whether it fills the frames without a measured vector, and not the others
 */
record FillJob(InputSeries input, SeriesProfile profile, FrameBlock donors, FillSettings settings,
        TrainSettings localSettings, boolean isOwnSeries, boolean isForLostFrames) {
    private static final double MANY_GAPS_FRACTION = 0.1;

    /** Whether vectors get weights from a patch POD. Otherwise every measured vector counts the same. */
    boolean isWeighted() {
        return !isForLostFrames && (input.testsResiduals()
                || settings.method().isBlended() && (settings.denoise() || !hasCovarianceLearner()));
    }

    /** The full covariance has no mode count to obey, and its cost limits its size. */
    boolean hasCovarianceLearner() {
        return localSettings.modes() == 0 && createCovarianceLearner().fitsLayout(profile.layout());
    }

    /** Whether gaps matter enough for learners that cannot denoise. Otherwise they are a small part of the error. */
    boolean isGapDominated() {
        return !settings.denoise() || hasManyGaps() || profile.gaps().hasCommonRegion();
    }

    /** Whether the gaps are learned from frames unlike those that have them: a model's, or those that saw a region. */
    boolean learnsFromOtherFrames() {
        return !isOwnSeries || profile.gaps().hasCommonRegion();
    }

    /** Attention and the kernel work between patches, and so only pay in large gaps. */
    boolean usesLatents() {
        return settings.method() == Method.LAMP || profile.gaps().hasCommonRegion();
    }

    boolean hasManyGaps() {
        SeriesStatistics statistics = input.statistics();
        boolean[] learned = profile.scaling().learned();
        return IntStream.range(0, learned.length).filter(point -> learned[point]).map(statistics::countMeasured)
                .average().orElse(0) < (1 - MANY_GAPS_FRACTION) * statistics.frameCount();
    }

    /** The job for the input's lost frames, whose neighbours are neither weighed nor denoised. */
    FillJob describeLostFrames() {
        return new FillJob(input, profile.describeLostFrames(), donors, settings.withDenoise(false), localSettings,
                isOwnSeries, true);
    }

    /** The learner that fills gaps from the vectors around them. */
    Learner createLocalLearner() {
        return hasCovarianceLearner() ? createCovarianceLearner() : createPodLearner();
    }

    private PatchCovarianceLearner createCovarianceLearner() {
        return PatchCovarianceLearner.createDefault(profile.layout(), localSettings.patch());
    }

    PatchPodLearner createPodLearner() {
        PatchPodLearner learner = PatchPodLearner.createDefault(profile.layout(), localSettings.patch(),
                localSettings.modes());
        // Denoising keeps the leading modes alone, and those change slowly in space.
        return settings.denoise() ? learner.createDraft() : learner;
    }

    RobustWeighter fitWeighter(PatchPodLearner learner, TrainingSet training, Task task) {
        Memory.require(learner.estimateBytes(training, profile), "The patch POD", "Use a smaller patch or fewer modes");
        // A residual that would pass the median test among equal neighbours is never an outlier's.
        float[] minResiduals = new float[profile.layout().components()];
        for (int c = 0; c < minResiduals.length; c++) {
            minResiduals[c] = !input.testsResiduals() ? Float.POSITIVE_INFINITY : (float) (MedianOutlierDetector
                    .STANDARD_THRESHOLD * input.detector().tolerances()[c] / training.scaling().scale()[c]);
        }
        return RobustWeighter.fitWeighter(learner, training, profile, minResiduals, !isOwnSeries, task);
    }

    /** A block with NaN at its gaps, with the weights that are usual for the input. */
    FrameBlock resetWeights(FrameBlock block) {
        return FrameBlock.fromValues(block.layout(), block.values(), profile.noise().pointWeights(), block.times());
    }

    FrameBlock readBlock(int[] frames, Scaling scaling, Task task) {
        return input.readBlock(frames, scaling, profile.noise().pointWeights(), task);
    }
}
