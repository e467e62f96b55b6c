package org.lampflow.estimate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lampflow.estimate.attention.AttentionLearner;
import org.lampflow.estimate.baseline.BaselineLearner;
import org.lampflow.estimate.baseline.GappyPodLearner;
import org.lampflow.estimate.kernel.KernelLearner;
import org.lampflow.estimate.patch.PatchCovarianceLearner;
import org.lampflow.estimate.patch.PatchPodLearner;
import org.lampflow.estimate.spectral.SpectralLearner;
import org.lampflow.field.Layout;
import org.lampflow.field.Waves;
import org.lampflow.latent.FrameBlock;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** What every learner and its predictor promise. */
class LearnerContractTest {
    private static final Layout LAYOUT = Layout.uncalibrated(14, 11, 2);
    private static final LearnerFixture FIXTURE = LearnerFixture.createFixture(Waves.of(LAYOUT, 100, 0.05, 1), 12,
            Waves.box(LAYOUT, 5, 3, 6, 5), 2);

    static Stream<Learner> listLearners() {
        return Stream.of(BaselineLearner.INTERPOLATE, GappyPodLearner.UNTUNED, KernelLearner.UNTUNED,
                SpectralLearner.UNTUNED, PatchPodLearner.createDefault(LAYOUT, 0, 0),
                PatchCovarianceLearner.createDefault(LAYOUT, 0),
                AttentionLearner.createDefault(FIXTURE.training().latents().orElseThrow(), 0))
                .map(FIXTURE::tuneLearner);
    }

    private static Prediction predictFrames(Predictor predictor, int threadCount, int... frames) {
        return predictor.predictBlock(FIXTURE.test().input(), frames, new Task(new Listener() { }, threadCount));
    }

    private static Predictor fitPredictor(Learner learner, int threadCount) {
        return learner.fitPredictor(FIXTURE.training(), FIXTURE.profile(), new Task(new Listener() { }, threadCount));
    }

    @ParameterizedTest
    @MethodSource("listLearners")
    void predictsGapsWithPositiveVariancesAndLeavesItsInputUnchanged(Learner learner) {
        FrameBlock input = FIXTURE.test().input();
        float[][] original = Arrays.stream(input.values()).map(float[]::clone).toArray(float[][]::new);
        Prediction prediction = predictFrames(fitPredictor(learner, 2), 2, input.listFrames());
        assertArrayEquals(original, input.values());
        for (Target target : FIXTURE.test().targets()) {
            float variance = prediction.variances()[target.frame()][target.index()];
            assertTrue(Double.isFinite(target.computeResidual(prediction)) && variance > 0 && Float.isFinite(variance));
        }
        double error = FIXTURE.test().computeError(prediction) / FIXTURE.test().computeMeanSquare();
        assertTrue(error < (learner == BaselineLearner.INTERPOLATE ? 1 : 0.2), "relative error " + error);
    }

    @ParameterizedTest
    @MethodSource("listLearners")
    void predictionDependsOnNeitherEarlierCallsNorThreads(Learner learner) {
        Predictor used = fitPredictor(learner, 3);
        predictFrames(used, 3, 0, 1, 11);
        Prediction actual = predictFrames(used, 3, 4, 5);
        Prediction expected = predictFrames(fitPredictor(learner, 1), 1, 4, 5);
        assertArrayEquals(expected.means(), actual.means());
        assertArrayEquals(expected.variances(), actual.variances());
        assertNull(actual.means()[0]);
    }
}
