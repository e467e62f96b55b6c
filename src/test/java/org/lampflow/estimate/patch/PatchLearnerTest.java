package org.lampflow.estimate.patch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.LearnerFixture;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.field.Layout;
import org.lampflow.field.Waves;
import org.lampflow.latent.FrameBlock;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.GapPattern;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

class PatchLearnerTest {
    private static final Layout LAYOUT = Layout.uncalibrated(20, 14, 2);

    @Test
    void patchesThatSpanFramesFillLostFrames() {
        boolean[] whole = Waves.box(LAYOUT, 0, 0, 20, 14).at(0);
        LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, 200, 0.02, 1), 40,
                frame -> frame % 8 == 3 ? whole : new boolean[whole.length], SeriesProfile.MAX_LAG_COUNT);
        Learner planar = PatchCovarianceLearner.createDefault(LAYOUT, 0);
        assertEquals(1, fixture.computeRelativeError(planar), 1e-6);
        assertEquals(0, fixture.computeRelativeError(fixture.tuneLearner(planar)), 0.05);
    }

    @Test
    void givenModeCountLimitsThePatchPod() {
        LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, 80, 0.02, 1), 10,
                Waves.scattered(LAYOUT, 0.3), 0);
        // Each of the flow's waves takes two modes, and the first holds 70% of the energy.
        assertEquals(0.3, fixture.computeRelativeError(PatchPodLearner.createDefault(LAYOUT, 14, 2)), 0.12);
        assertEquals(0, fixture.computeRelativeError(PatchPodLearner.createDefault(LAYOUT, 14, 8)), 0.005);
    }

    @Test
    void predictingTheTargetsAloneGivesTheMeansOfTheWholeFrames() {
        LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, 80, 0.2, 1), 10,
                Waves.scattered(LAYOUT, 0.3), SeriesProfile.MAX_LAG_COUNT);
        ValidationSet few = fixture.test().preferTargets(target -> (target.index() + target.frame()) % 41 == 0);
        Predictor predictor = new PatchCovarianceLearner(6, 4, 4, 0.02, 2, false, 1)
                .fitPredictor(fixture.training(), fixture.profile(), Task.silent());
        Prediction whole = few.predictTargets(predictor, Task.silent());
        Prediction partial = predictor.predictMeans(few, Task.silent());
        few.targets().forEach(target ->
                assertEquals(target.computeResidual(whole), target.computeResidual(partial), 1e-4));
    }

    @Test
    void everyPointOfASiteLiesInTheMiddleOfAPatchOfAnySide() {
        Layout layout = Layout.uncalibrated(60, 60, 2);
        boolean[] none = new boolean[layout.points()];
        for (int side : PatchShape.listSides(12, false)) {
            List<Rectangle> patches = PatchGrid.createGrid(layout, PatchShape.fitSquare(layout, side, 1, 2), 4, 1, 1)
                    .moveToSites(new GapPattern(none, none, none, List.of(new Point(30, 30)))).regions().getFirst();
            for (int i = 0; i < GapPattern.SITE_SIDE * GapPattern.SITE_SIDE; i++) {
                Point point = new Point(26 + i % GapPattern.SITE_SIDE, 26 + i / GapPattern.SITE_SIDE);
                assertTrue(patches.stream().anyMatch(patch -> new Rectangle(patch.x + side / 4, patch.y + side / 4,
                        side - side / 4 * 2, side - side / 4 * 2).contains(point)), side + " " + point);
            }
        }
    }

    /** The patch is the whole field, and its first frame lacks half of the points. */
    @ParameterizedTest
    @CsvSource({"1, 2, 0.98", "9, 2, 0.13", "1, 0, 0.06"})
    void aPatchCountsForLessAsMoreFramesShareItsGaps(int gappyFrameCount, int exponent, double expectedWeight) {
        float[][] values = new float[10][LAYOUT.values()];
        float[][] weights = new float[10][LAYOUT.points()];
        for (int frame = 0; frame < values.length; frame++) {
            Arrays.fill(values[frame], 1);
            Arrays.fill(weights[frame], frame < gappyFrameCount ? LAYOUT.points() / 2 : 0, LAYOUT.points(), 1);
        }
        PatchGrid grid = PatchGrid.createGrid(LAYOUT, PatchShape.fitSquare(LAYOUT, 20, 1, 2), 1, 1, 1);
        List<Rectangle> region = Collections.nCopies(16, grid.regions().getFirst().getFirst());
        Matrix rows = PatchSampler.createSampler(grid, new FrameBlock(LAYOUT, values, weights,
                IntStream.range(0, 10).toArray()), fraction -> Math.pow(fraction, exponent), Task.silent())
                .sampleRows(region, 320, new float[] {1, 1});
        assertEquals(expectedWeight, Math.pow(rows.get(0, 0) / rows.get(rows.rows() - 1, 0), 2), 0.01);
    }

    @Test
    void timeWindowsStayInsideTheirRun() {
        int[] times = {0, 1, 2, 4, 5, 6, 7, 8};
        for (PatchShape.TimeWindow window : new PatchShape(2, 2, 4, 1, 2).listTimeWindows(times, new int[] {2, 3})) {
            assertEquals(window.end() - 1 - window.first(), times[window.end() - 1] - times[window.first()]);
            assertEquals(0, Math.floorMod(times[window.first()] - window.first() + window.start(), 2));
        }
    }
}
