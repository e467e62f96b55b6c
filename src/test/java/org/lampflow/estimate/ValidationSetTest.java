package org.lampflow.estimate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Layout;
import org.lampflow.field.Waves;
import org.lampflow.latent.FrameBlock;

class ValidationSetTest {
    private static final Layout LAYOUT = Layout.uncalibrated(32, 24, 1);
    private static final FrameBlock INPUT = FrameBlock.fromValues(LAYOUT, new float[3][LAYOUT.points()],
            new float[LAYOUT.points()], new int[] {0, 1, 2});

    @Test
    void errorsAreMeanSquaresAndNoEstimateIsTheTimeMean() {
        ValidationSet set = new ValidationSet(INPUT, List.of(new Target(0, 0, 3, 0, false),
                new Target(2, 1, -1, 0, false)));
        Prediction prediction = Prediction.createPrior(INPUT, set.listFrames(), new float[LAYOUT.points()]);
        prediction.means()[0][0] = 1;
        prediction.means()[2][1] = Float.NaN;
        assertEquals(2.5, set.computeError(prediction));
        assertEquals(5, set.computeMeanSquare());
        assertEquals(9, set.limitFrames(1).computeMeanSquare());
    }

    @Test
    void cellsAreSampledWhereTheTargetsHaveEnergy() {
        ValidationSet cells = new ValidationSet(INPUT, IntStream.range(0, LAYOUT.points()).mapToObj(point ->
                new Target(0, point, point % 32 >= 24 && point / 32 >= 8 ? 1 : 0, 0, false)).toList()).sampleCells();
        assertEquals(List.of(new Point(28, 12), new Point(28, 20)), cells.sites());
        assertArrayEquals(Waves.box(LAYOUT, 24, 8, 8, 16).at(0), cells.markTargets()[0]);
        assertArrayEquals(new boolean[LAYOUT.points()], cells.markTargets()[1]);
    }

    @Test
    void coordinateSearchDescendsEachAxisAndEvaluatesAPositionOnce() {
        List<String> evaluated = new ArrayList<>();
        CoordinateSearch search = new CoordinateSearch(new int[] {2, 4}, position -> {
            evaluated.add(Arrays.toString(position));
            return position[0] > 5 ? Double.NaN : 10 + Math.abs(position[0] - 7) + Math.abs(position[1] - 1);
        });
        assertFalse(search.searchAxis(0, 9, 0.1));
        assertTrue(search.searchAxis(0, 9) && search.searchAxis(1, 5));
        assertArrayEquals(new int[] {5, 1}, search.getBestPosition());
        assertEquals(12, search.getBestError());
        assertEquals(Set.copyOf(evaluated).size(), evaluated.size());
    }
}
