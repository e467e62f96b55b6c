package org.lampflow.estimate.baseline;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.lampflow.estimate.LearnerFixture;
import org.lampflow.field.Layout;
import org.lampflow.field.Waves;

class GappyPodLearnerTest {
    private static final Layout LAYOUT = Layout.uncalibrated(16, 12, 2);

    @Test
    void flowOfLowRankIsRecoveredFromATenthOfItsVectors() {
        LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, 70, 0, 1), 10,
                Waves.scattered(LAYOUT, 0.9), 0);
        assertEquals(0, fixture.computeRelativeError(fixture.tuneLearner(GappyPodLearner.UNTUNED)), 1e-8);
    }

    @Test
    void largeRidgeGivesTheTimeMean() {
        LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, 70, 0, 1), 10,
                Waves.scattered(LAYOUT, 0.5), 0);
        assertEquals(1, fixture.computeRelativeError(new GappyPodLearner(8, 1e9, false)), 1e-4);
        assertEquals(1, fixture.computeRelativeError(BaselineLearner.MEAN), 1e-6);
    }
}
