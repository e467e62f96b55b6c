package org.lampflow.estimate.attention;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.LearnerFixture;
import org.lampflow.estimate.Prediction;
import org.lampflow.field.Layout;
import org.lampflow.field.Waves;
import org.lampflow.task.Task;

class AttentionLearnerTest {
    private static final Task TASK = Task.silent();
    private static final Layout LAYOUT = Layout.uncalibrated(20, 12, 2);
    /** The gap cuts patches on two sides, and ends with them on the others. */
    private final LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, 90, 0.02, 1), 10,
            Waves.box(LAYOUT, 6, 4, 6, 6), 0);

    @Test
    void predictionDoesNotDependOnWhichOtherPatchesAreTargets() {
        Learner learner = new AttentionLearner(4, 4, true);
        Prediction expected = fixture.test().predictTargets(learner.fitPredictor(fixture.training(), fixture.profile(),
                TASK), TASK);
        Prediction actual = fixture.test().predictTargets(learner.fitPredictor(fixture.training(),
                fixture.test().restrictProfile(fixture.profile()), TASK), TASK);
        fixture.test().targets().forEach(target ->
                assertEquals(target.computeResidual(expected), target.computeResidual(actual), 1e-3));
    }

    @Test
    void tuningKeepsAGivenModeCountAndOtherwiseFindsTheFlowsRank() {
        Learner given = new AttentionLearner(4, 2, true);
        assertEquals(given, fixture.tuneLearner(given));
        Learner tuned = fixture.tuneLearner(new AttentionLearner(4, 32, false));
        assertTrue(fixture.computeRelativeError(tuned) < 0.1 * fixture.computeRelativeError(given));
    }
}
