package org.lampflow.estimate.baseline;

import java.util.Arrays;
import java.util.function.Function;
import org.lampflow.estimate.CoordinateSearch;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.SeamCorrection;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.latent.Latents;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Everson and Sirovich's gappy POD: fits modes of the whole field to the measured values, here with the modes'
 * variances as the prior.
 *
 * @param ridge the noise variance against which that prior is weighed
 * @param hasSeamCorrection whether fills are made to meet the measured values without a step
 */
public record GappyPodLearner(int rank, double ridge, boolean hasSeamCorrection) implements Learner {
    public static final GappyPodLearner UNTUNED = new GappyPodLearner(1, 1, false);

    private static final int[] RANKS = {1, 2, 4, 6, 10, 15, 25, 40, 70, 120, 200};
    /** Ridges run from 1e-9 upwards in half decades. */
    private static final int RIDGE_COUNT = 26;
    private static final long MAX_BASIS_VALUE_COUNT = 24L << 20;

    @Override
    public String getName() {
        return "gappy-pod";
    }

    @Override
    public boolean isDenoising() {
        return !hasSeamCorrection;
    }

    @Override
    public Learner tuneParameters(TrainingSet training, SeriesProfile profile, ValidationSet tuning, Task task) {
        ValidationSet validation = tuning.limitFrames(FrameSampler.countFrames(FrameSampler.SMALL_VALUE_COUNT / 16,
                training.layout(), 4, FrameSampler.BLOCK_LENGTH));
        int[] frames = validation.listFrames();
        Pod pod = computeModes(training, profile, Math.clamp(MAX_BASIS_VALUE_COUNT / training.layout().values(), 2,
                RANKS[RANKS.length - 1]), task);
        GappyPodEquations equations = GappyPodEquations.buildEquations(pod, validation.input(), frames, task);
        int rankCount = 1 + (int) Arrays.stream(RANKS, 0, RANKS.length - 1)
                .filter(option -> option < pod.variances().length).count();
        Function<int[], GappyPodLearner> createLearner = position -> new GappyPodLearner(
                Math.min(RANKS[position[0]], pod.variances().length), Math.pow(10, position[1] / 2.0 - 9),
                position[2] > 0);
        CoordinateSearch search = new CoordinateSearch(new int[] {rankCount - 1, RIDGE_COUNT - 8, 0}, position ->
                validation.computeError(createLearner.apply(position).predictFrames(equations, training, task)));
        // The error has a valley in which more modes go with a smaller ridge, so a coarse grid comes first.
        for (int rankIndex = rankCount - 1; rankIndex >= 0; rankIndex -= 3) {
            for (int ridgeIndex = 2; ridgeIndex < RIDGE_COUNT; ridgeIndex += 7) {
                search.tryPosition(new int[] {rankIndex, ridgeIndex, 0}, 0);
            }
        }
        do {
            search.searchAxis(1, RIDGE_COUNT);
        } while (search.searchAxis(0, rankCount));
        search.searchAxis(2, profile.isDenoising() ? 1 : 2);
        return createLearner.apply(search.getBestPosition());
    }

    @Override
    public Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task fitTask) {
        Pod pod = computeModes(training, profile, rank, fitTask);
        return (block, frames, task) ->
                predictFrames(GappyPodEquations.buildEquations(pod, block, frames, task), training, task);
    }

    private Prediction predictFrames(GappyPodEquations equations, TrainingSet training, Task task) {
        Matrix fitted = equations.solveFrames(rank, ridge, task);
        int[] frames = equations.frames();
        Prediction prediction = Prediction.createPrior(equations.block(), frames, training.scaling().priorVariance());
        task.forEach(frames.length, row -> {
            float[] means = prediction.means()[frames[row]];
            float[] input = equations.block().values()[frames[row]];
            System.arraycopy(fitted.data, fitted.at(row), means, 0, means.length);
            prediction.misfits()[frames[row]] = computeMisfit(input, means);
            if (hasSeamCorrection) {
                SeamCorrection.correctMeans(means, input, training.scaling());
            }
        });
        return prediction;
    }

    /** The mean square residual at the measured values, above the level of rounding. */
    private static double computeMisfit(float[] measured, float[] fitted) {
        double sum = 0;
        int count = 0;
        for (int i = 0; i < measured.length; i++) {
            if (!Float.isNaN(measured[i])) {
                sum += (measured[i] - fitted[i]) * (measured[i] - fitted[i]);
                count++;
            }
        }
        return sum / Math.max(1, count) + NoiseProfile.MIN_VARIANCE;
    }

    /**
     * The POD of the sample where that is a fair part of the training frames, and otherwise of the patch latents.
     * Frames in which the common gaps were imputed would only return those imputations, and are left out.
     */
    private static Pod computeModes(TrainingSet training, SeriesProfile profile, int modeCount, Task task) {
        int[] covering = training.findFramesCovering(profile.gaps().commonPoints());
        if (3 * covering.length >= training.frameCount() || covering.length < training.sample().frameCount()) {
            return Pod.decompose(training.sample().selectFrames(covering).toMatrix(), modeCount, task);
        }
        Latents latents = training.latents().orElseThrow();
        Pod pod = Pod.decompose(latents.series(), modeCount, task);
        Matrix basis = new Matrix(training.layout().values(), pod.variances().length);
        task.forEach(latents.patches().count(), patch -> {
            Matrix part = latents.basis(patch).times(
                    pod.basis().rowRange(latents.start(patch), latents.start(patch + 1)), task);
            int[] indices = latents.patches().indices(patch);
            for (int i = 0; i < indices.length; i++) {
                System.arraycopy(part.data, part.at(i), basis.data, basis.at(indices[i]), basis.columns());
            }
        });
        return new Pod(basis, pod.latents(), pod.variances());
    }

    @Override
    public long estimateBytes(TrainingSet training, SeriesProfile profile) {
        return (long) Float.BYTES * training.layout().values() * (rank + training.sample().frameCount());
    }

    @Override
    public String describeParameters() {
        return Text.count(rank, "global mode") + ", ridge " + Text.number(ridge);
    }
}
