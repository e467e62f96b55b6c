package org.lampflow.stitch;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.stitch.WindowFixture.assertScore;
import static org.lampflow.stitch.WindowFixture.createFlow;
import static org.lampflow.stitch.WindowFixture.cutWindow;
import static org.lampflow.stitch.WindowFixture.removeCoordinates;
import static org.lampflow.stitch.WindowFixture.scoreRegion;
import static org.lampflow.stitch.WindowFixture.setLayout;
import static org.lampflow.stitch.WindowFixture.stitchRuns;
import static org.lampflow.stitch.WindowFixture.stitchWindows;
import static org.lampflow.task.Refusals.assertRefused;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Resampling;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Waves;
import org.lampflow.stitch.WindowFixture.Outcome;
import org.lampflow.stitch.WindowFixture.Score;
import org.lampflow.task.Task;
import org.lampflow.workflow.Outliers;

class UnionGridTest {
    private final Series first = createFlow(26, 12, 100, 1);
    private final Series second = createFlow(26, 12, 100, 2);
    private final Source left = cutWindow(first, 0, 0, 16, 12);
    private final Source right = cutWindow(second, 10, 0, 16, 12);

    private static Source calibrate(Source source, double x0, double step, String length, String velocity) {
        Layout layout = source.layout();
        return setLayout(source, layout.withUnit(velocity)
                .withGrid(new Grid(layout.width(), layout.height(), x0, 0, step, -step, length)));
    }

    @Test
    void coordinatesOffsetsAndPaddingGiveOneResult() {
        float[] expected = stitchWindows(left, right).values().frame(5).values;
        assertArrayEquals(expected, stitchRuns(Run.createRuns(List.of(removeCoordinates(left),
                removeCoordinates(right)), 0, 0, 10, 0), Outliers.AUTO, 2).values().frame(5)
                .values);
        assertArrayEquals(expected, stitchWindows(Waves.withGaps(first, Waves.box(first.layout(), 16, 0, 10, 12)),
                Waves.withGaps(second, Waves.box(first.layout(), 0, 0, 10, 12))).values().frame(5).values);
    }

    @Test
    void convertsToTheUnitsOfTheFirstRun() {
        Source inMillimetres = Waves.edited(right, (index, frame, start, end) ->
                IntStream.range(0, frame.values.length).forEach(i -> frame.values[i] *= 1000));
        Outcome outcome = stitchRuns(List.of(new Run("a", calibrate(left, 0, 2, "mm", "m/s"), 100, 5),
                new Run("b", calibrate(inMillimetres, 0.001, 0.002, "m", "mm/s"), 119, 5)), Outliers.AUTO, 2);
        assertEquals(new Grid(26, 12, 100, 5, 2, -2, "mm"), outcome.values().layout().grid());
        assertEquals(second.frame(0).values[25], outcome.values().frame(100).values[25], 1e-5);
        assertScore(scoreRegion(outcome, 0, first, new Bounds(16, 0, 10, 12)), 0.005);
    }

    @Test
    void resamplesAnotherSpacingAtAFractionalOffset() {
        Series fine = createFlow(40, 23, 100, 2);
        Series truth = Series.copyOf(Resampling.onto(first.layout().withGrid(new Grid(20, 12, 0, 0, 2, 2, "mm")),
                setLayout(createFlow(40, 23, 100, 1), fine.layout().withGrid(new Grid(40, 23, 0, 0, 1, 1, "mm")))),
                Task.silent());
        Source shifted = Resampling.onto(fine.layout().withGrid(new Grid(23, 23, 15.5, 0, 1, 1, "mm")),
                setLayout(fine, fine.layout().withGrid(new Grid(40, 23, 0, 0, 1, 1, "mm"))));
        Outcome outcome = stitchWindows(cutWindow(truth, 0, 0, 12, 12), shifted);
        assertEquals(new Grid(19, 12, 0, 0, 2, 2, "mm"), outcome.values().layout().grid());
        assertTrue(outcome.log().contains("columns 8-18 and rows 0-11, resampled"), outcome::log);
        assertEquals(fine.frame(3).values[30], outcome.values().frame(103).values[15], 0.15);
        Score score = scoreRegion(outcome, 0, Series.copyOf(cutWindow(truth, 0, 0, 19, 12), Task.silent()),
                new Bounds(12, 0, 7, 12));
        assertTrue(score.error() < 0.02, score::toString);
    }

    @Test
    void positionsARunWhoseRowsAscendTheOtherWay() {
        Source flipped = Resampling.onto(right.layout().withGrid(new Grid(16, 12, 10, -11, 1, 1, "mm")),
                calibrate(right, 10, 1, "mm", ""));
        assertArrayEquals(stitchWindows(left, right).values().frame(105).values,
                stitchWindows(calibrate(left, 0, 1, "mm", ""), flipped).values().frame(105).values, 0.01f);
    }

    @Test
    void namesTheRunsThatDoNotConnect() {
        assertRefused("no measured vector of run 2 overlaps run 1",
                () -> stitchWindows(left, cutWindow(second, 16, 0, 10, 12)));
        assertRefused("no measured vector of run 2, run 4 overlaps run 1, run 3", () -> stitchWindows(
                cutWindow(first, 0, 0, 8, 12), cutWindow(first, 14, 0, 8, 12), cutWindow(first, 4, 0, 8, 12),
                cutWindow(first, 18, 0, 8, 12)));
        assertRefused("no measured vector of run 2 overlaps run 1", () -> stitchWindows(
                Waves.withGaps(first, Waves.box(first.layout(), 13, 0, 13, 12)),
                Waves.withGaps(second, Waves.box(first.layout(), 0, 0, 13, 12))));
        assertRefused("do not connect", () -> stitchRuns(List.of(new Run("a", left), new Run("b", right, 1e30, 0)),
                Outliers.AUTO, 1));
    }

    @Test
    void namesTheRunsThatDoNotMatch() {
        Source calibrated = calibrate(left, 0, 1, "mm", "m/s");
        assertRefused("units cannot be converted",
                () -> stitchWindows(calibrated, calibrate(right, 10, 1, "mm", "px/frame")));
        assertRefused("Cannot stitch run 1", () -> stitchWindows(calibrated, calibrate(right, 10, 1, "px", "m/s")));
        assertRefused("with run 3, which has 16 x 12 vectors, 3 components. Their component counts differ",
                () -> stitchWindows(left, right, Waves.of(16, 12, 3, 30, 0)));
        assertRefused("Only one of them has coordinates", () -> stitchWindows(calibrated, removeCoordinates(right)));
        assertRefused("must have one size", () -> stitchWindows(left, second));
        assertRefused("run 2 has 19", () -> stitchWindows(left, Sources.range(right, 0, 19)));
        assertRefused("at least 2 runs", () -> stitchWindows(left));
        assertRefused("give `offsets`", () -> stitchWindows(left, removeCoordinates(right)));
        assertRefused("In run 2: No point",
                () -> stitchWindows(left, Waves.withGaps(right, Waves.box(right.layout(), 0, 0, 16, 12))));
        assertRefused("one x,y pair for each of the 2 runs",
                () -> Run.createRuns(List.of(left, right), 0, 0));
    }
}
