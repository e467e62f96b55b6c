package org.lampflow.estimate.attention;

import java.util.function.Function;
import org.lampflow.estimate.CoordinateSearch;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.latent.Latents;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * The paper's method.
 *
 * @param modeCount the most modes of each patch that are used: Ne
 * @param isFixed whether the user gave that count
 */
public record AttentionLearner(int patchSize, int modeCount, boolean isFixed) implements Learner {
    private static final int MAX_TUNING_FRAME_COUNT = 1500;

    /** A {@code fixedModeCount} of 0 is left to tuning. */
    public static AttentionLearner createDefault(Latents latents, int fixedModeCount) {
        return new AttentionLearner(latents.patches().size(), latents.maxModeCount(), fixedModeCount > 0);
    }

    @Override
    public String getName() {
        return "lamp";
    }

    @Override
    public boolean isDenoising() {
        return true;
    }

    @Override
    public Learner tuneParameters(TrainingSet training, SeriesProfile profile, ValidationSet tuning, Task task) {
        if (isFixed) {
            return this;
        }
        Latents latents = training.latents().orElseThrow();
        TrainingSet subset = training.withLatents(latents.selectFrames(
                FrameSampler.spreadFrames(latents.frameCount(), MAX_TUNING_FRAME_COUNT)));
        ValidationSet validation = tuning.limitFrames(FrameSampler.BLOCK_LENGTH);
        Function<int[], Learner> createLearner = position ->
                new AttentionLearner(patchSize, Math.min(modeCount, 1 << position[0]), false);
        int optionCount = 1 + Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, modeCount - 1));
        CoordinateSearch search = new CoordinateSearch(new int[] {Math.min(3, optionCount - 1)},
                position -> validation.evaluateLearner(createLearner.apply(position), subset, profile, task));
        search.searchAxis(0, optionCount, CoordinateSearch.MIN_COSTLY_GAIN);
        return createLearner.apply(search.getBestPosition());
    }

    @Override
    public Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task task) {
        return AttentionPredictor.fitPredictor(training.latents().orElseThrow().truncateModes(modeCount), profile,
                task);
    }

    @Override
    public String describeParameters() {
        return "patch " + patchSize + ", " + Text.count(modeCount, "mode");
    }
}
