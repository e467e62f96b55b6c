package org.lampflow.estimate.temporal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.lampflow.estimate.LearnerFixture;
import org.lampflow.field.Layout;
import org.lampflow.field.Waves;
import org.lampflow.profile.SeriesProfile;

class LostFrameLearnerTest {
    /** Two tiles wide. */
    private static final Layout LAYOUT = Layout.uncalibrated(26, 10, 2);

    private static double computeError(IntPredicate isLost) {
        LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, 260, 0.02, 1), 40,
                frame -> Waves.box(LAYOUT, 0, 0, isLost.test(frame) ? 26 : 0, 10).at(0), SeriesProfile.MAX_LAG_COUNT);
        return fixture.computeRelativeError(fixture.tuneLearner(LostFrameLearner.UNTUNED));
    }

    /** The phases wander by 0.15 a frame, which leaves 0.15 * 0.15 / 2 between two neighbours,
            and twice that beside one. */
    @Test
    void singleFramesAreNearlyAsGoodAsTheirPhasesAllow() {
        assertEquals(0.011, computeError(frame -> frame % 5 == 2), 0.008);
        assertEquals(0.022, computeError(frame -> frame == 0 || frame == 39), 0.02);
    }

    @Test
    void aStretchIsFilledFromItsEnds() {
        assertEquals(0.03, computeError(frame -> frame % 10 >= 3 && frame % 10 < 8), 0.025);
    }

    @Test
    void framesWithoutNeighboursGetTheTimeMean() {
        assertEquals(1, computeError(frame -> true), 1e-6);
    }
}
