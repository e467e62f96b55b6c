package org.lampflow.estimate.patch;

import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.latent.FrameBlock;
import org.lampflow.plane.Neighbourhood;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * Gives every vector a weight from the residuals of a patch POD around it in its frame. A vector with a far larger
 * residual than its surroundings gets that residual as its variance, and so counts for almost nothing.
 *
 * @param minResiduals per component, the least residual of an outlier in scaled units; infinite to find none
 * @param isForeign whether the modes come from another series, so that they may fit some points badly in every frame
 */
public record RobustWeighter(PatchPredictor predictor, float[] minResiduals, boolean isForeign) {
    private static final int MIN_MISFIT_FRAME_COUNT = 4;

    public static RobustWeighter fitWeighter(PatchPodLearner learner, TrainingSet training, SeriesProfile profile,
            float[] minResiduals, boolean isForeign, Task task) {
        return new RobustWeighter(learner.fitPatches(training, profile.withAllTargets(),
                true, task), minResiduals, isForeign);
    }

    /** A weighter that solves half of the patches. */
    public RobustWeighter selectAlternatePatches() {
        return new RobustWeighter(predictor.selectAlternatePatches(solver -> solver), minResiduals, isForeign);
    }

    /** The patch POD's prediction of the block that gave {@code result}, from the estimate that it holds. */
    public Predictor reuseEstimate(Result result) {
        return (block, frames, task) -> predictor.profile().isDenoising()
                ? new DenoisingPredictor(predictor).restoreSmallScales(block, frames, result.estimate(), task)
                : result.estimate();
    }

    /**
     * Returns the block with new weights, and with NaN and weight 0 at its outliers. The given weights are the first
     * guess: a vector that has values and weight 0 is a suspect, and may regain its weight.
     */
    public Result weighVectors(FrameBlock block, Task task) {
        Prediction rough = predictor.selectAlternatePatches(solver -> solver instanceof LatentSolver latent
                ? latent.withoutVariances() : solver).predictBlock(block, block.listFrames(), task);
        boolean isSheared = NoiseShapes.isShearSupported(block, rough, predictor.profile(), task);
        FrameBlock weighted = updateWeights(block, rough, isSheared, false, task);
        Prediction estimate = predictor.predictBlock(weighted, block.listFrames(), task);
        return new Result(updateWeights(block, estimate, isSheared, true, task), estimate);
    }

    /** Only the last estimate has variances, without which no outlier is decided. */
    private FrameBlock updateWeights(FrameBlock block, Prediction estimate, boolean isSheared, boolean isLast,
            Task task) {
        SeriesProfile profile = predictor.profile();
        NoiseShapes isotropic = NoiseShapes.createIsotropic(profile);
        Neighbourhood neighbourhood = Neighbourhood.createNeighbourhood(block.layout());
        float[] zeros = new float[block.layout().values()];
        float[] misfits = isLast && isForeign ? measureMisfits(block, estimate, task) : zeros;
        float[][] weights = new float[block.frameCount()][];
        float[][] noiseShapes = new float[isSheared ? block.frameCount() : 0][];
        task.forEach(block.frameCount(), frame -> {
            float[] means = estimate.means()[frame];
            FrameResiduals residuals = FrameResiduals.measureResiduals(
                    FrameBlock.subtractValues(block.values()[frame], means),
                    isLast ? estimate.variances()[frame] : zeros,
                    isSheared ? NoiseShapes.createSheared(means, profile) : isotropic, profile);
            weights[frame] = residuals.computeWeights();
            if (isSheared) {
                noiseShapes[frame] = residuals.shapes().precisions();
            }
            for (int point : isLast ? residuals.findOutliers(block.values()[frame], block.weights()[frame],
                    minResiduals, misfits, neighbourhood) : new int[0]) {
                weights[frame][point] = 0;
            }
        });
        FrameBlock weighted = block.withWeights(weights, noiseShapes);
        return isLast ? weighted.maskUnmeasured(task) : weighted;
    }

    /** Per value, the variance of the residuals in most frames, which is the model's fault and not a vector's. */
    private static float[] measureMisfits(FrameBlock block, Prediction estimate, Task task) {
        int[] frames = FrameSampler.spreadFrames(block.frameCount(), FrameSampler.BLOCK_LENGTH);
        float[] misfits = new float[block.layout().values()];
        int width = block.layout().width();
        task.forEach(misfits.length / width, row -> {
            float[] squares = new float[frames.length];
            for (int i = row * width; i < (row + 1) * width; i++) {
                for (int k = 0; k < frames.length; k++) {
                    squares[k] = (float) Math.pow(block.values()[frames[k]][i] - estimate.means()[frames[k]][i], 2);
                }
                // Clusters of outliers are rarely in the same place, so a few frames tell them from a misfit.
                misfits[i] = frames.length < MIN_MISFIT_FRAME_COUNT ? 0 : NoiseProfile.estimateVariance(squares, 1);
            }
        });
        return misfits;
    }

    /** The weighted block, and the estimate from which its weights came. */
    public record Result(FrameBlock block, Prediction estimate) {
    }
}
