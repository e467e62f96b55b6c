package org.lampflow.estimate.spectral;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.estimate.LearnerFixture;
import org.lampflow.estimate.baseline.BaselineLearner;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Waves;
import org.lampflow.profile.SeriesProfile;

class SpectralLearnerTest {
    /** Two tiles wide. */
    private static final Layout LAYOUT = Layout.uncalibrated(36, 10, 2);
    private static final boolean[] WHOLE_FRAME = Waves.box(LAYOUT, 0, 0, 36, 10).at(0);

    /** White noise that moves one vector per frame, in which v repeats u. Space alone predicts none of it. */
    private static Series createAdvectedNoise() {
        double[] pattern = new Random(1).doubles(10 * 400, -1, 1).toArray();
        return Waves.edited(Waves.of(LAYOUT, 300, 0, 1), (index, frame, first, end) -> IntStream
                .range(0, LAYOUT.values()).forEach(i -> frame.values[i] =
                        (float) pattern[i / 36 % 10 * 400 + 300 - index + i % 36]));
    }

    @Test
    void advectionFillsHolesThatSpaceCannot() {
        LearnerFixture fixture = LearnerFixture.createFixture(createAdvectedNoise(), 60, Waves.scattered(LAYOUT, 0.15),
                SeriesProfile.MAX_LAG_COUNT);
        assertTrue(fixture.computeRelativeError(BaselineLearner.INTERPOLATE) > 1);
        assertEquals(0, fixture.computeRelativeError(SpectralLearner.UNTUNED), 0.1);
    }

    @Test
    void advectionFillsLostFrames() {
        LearnerFixture fixture = LearnerFixture.createFixture(createAdvectedNoise(), 60,
                frame -> frame % 10 == 5 ? WHOLE_FRAME : new boolean[LAYOUT.points()], SeriesProfile.MAX_LAG_COUNT);
        assertEquals(0, fixture.computeRelativeError(SpectralLearner.UNTUNED), 0.1);
    }
}
