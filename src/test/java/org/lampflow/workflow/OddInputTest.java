package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.task.Refusals.assertRefused;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.task.Task;

class OddInputTest {
    private static final Task TASK = Task.silent();
    private static final FillSettings AUTO = FillSettings.DEFAULT;
    private static final Layout LAYOUT =
            new Layout(new Grid(10, 8, 5, 20, 2, -2, "mm"), Layout.usualNames(2), "m/s", 0);
    private static final Series FLOW = Waves.of(LAYOUT, 50, 0.02, 1);
    private static final Mask ALL = Waves.box(LAYOUT, 0, 0, 10, 8);
    private static final Mask RIGHT = Waves.box(LAYOUT, 7, 0, 3, 8);
    private static final Mask SCATTERED = Waves.scattered(LAYOUT, 0.1);

    private static Model train(Source series) {
        return Training.train(series, TrainSettings.DEFAULT, TASK);
    }

    @ParameterizedTest
    @CsvSource({"1,23,2,30,0", "23,1,1,30,5", "3,3,2,30,0", "2,1,1,25,1", "11,7,3,30,4", "9,8,2,2,0", "9,8,2,3,4"})
    void everyMethodFillsOddShapes(int width, int height, int components, int frames, int patch) {
        Series flow = Waves.of(width, height, components, frames, 0.02);
        Model model = Training.train(flow, TrainSettings.DEFAULT.withPatch(patch), TASK);
        Source fixed = Sources.hide(flow, Waves.box(flow.layout(), width / 2, height / 2, width, height));
        Source moving = Sources.hide(flow, Waves.scattered(flow.layout(), 0.15));
        for (Method method : Method.values()) {
            Filled reconstructed = Filled.by(model, fixed, AUTO.withMethod(method), TASK);
            reconstructed.assertCompletes(fixed);
            Filled repaired = Filled.byRepair(moving, AUTO.withMethod(method), TASK);
            repaired.assertCompletes(moving);
            if (method == Method.AUTO && frames > 3 && width * height > 2) {
                assertEquals(0, Waves.relativeError(flow, reconstructed.values), Math.min(width, height) > 1
                        ? 0.1 : 0.5);
                assertEquals(0, Waves.relativeError(flow, repaired.values), 0.2);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1})
    void constantFlowsAndThoseOfOneModeAreFilledExactly(double amplitude) {
        Series flow = Waves.edited(FLOW, (index, frame, first, end) -> IntStream.range(0, LAYOUT.values()).forEach(i ->
                frame.values[i] = i >= LAYOUT.points() ? 0 : (float) (2 + amplitude * Math.sin(index) * (1 + i % 10))));
        Source masked = Sources.hide(flow, RIGHT);
        Source gappy = Sources.hide(flow, SCATTERED);
        for (Method method : Arrays.asList(Method.AUTO, Method.LAMP, Method.GAPPY_POD)) {
            Filled filled = Filled.by(train(flow), masked, AUTO.withMethod(method), TASK);
            filled.assertCompletes(masked);
            assertEquals(flow.frame(20).values[39], filled.values.frame(20).values[39], 0.02 * amplitude, method.key());
            Filled.byRepair(gappy, AUTO.withMethod(method), TASK).assertCompletes(gappy);
        }
    }

    @Test
    void emptyFramesAndSeveralRunsAreFilled() {
        Mask dropouts = frame -> frame == 0 || frame == 30 || frame == 31 ? ALL.at(0) : SCATTERED.at(frame);
        Source runs = Sources.join(Arrays.asList(FLOW, Waves.of(LAYOUT, 1, 0.02, 2), Waves.of(LAYOUT, 20, 0.02, 3)));
        Source gappy = Waves.withGaps(runs, dropouts);
        Model model = train(Sources.hide(runs, dropouts));
        for (Method method : Method.values()) {
            Filled.byRepair(Sources.hide(runs, dropouts), AUTO.withMethod(method), TASK).assertCompletes(gappy);
            Filled.by(model, gappy, AUTO.withMethod(method), TASK).assertCompletes(gappy);
        }
    }

    @Test
    void aWindowIsPlacedOnTheModelsGrid() {
        Layout left = LAYOUT.withGrid(new Grid(7, 8, 5, 20, 2, -2, "mm"));
        Series window = Waves.edited(Waves.of(left, 50, 0, 1), (index, frame, first, end) -> IntStream
                .range(0, left.values()).forEach(i -> frame.values[i] = FLOW.frame(index).values[i / 7 * 10 + i % 7]));
        Model model = train(FLOW);
        Filled.by(model, window, AUTO, TASK).assertSameAs(Filled.by(model, Sources.hide(FLOW, RIGHT), AUTO, TASK), 1);
    }

    @Test
    void unseenPointsStayEmptyUnlessTheyAreAskedFor() {
        Series shadowed = Waves.withGaps(Waves.withGaps(FLOW, RIGHT), SCATTERED);
        Filled left = Filled.byRepair(shadowed, AUTO, TASK);
        assertEquals(Status.GAP, left.values.frame(3).status[9]);
        assertEquals(Float.NaN, left.values.frame(3).values[9]);
        assertEquals(50 * 24L, left.report.values().get("unfilled"));

        Model model = train(shadowed);
        for (Filled asked : Arrays.asList(Filled.byRepair(shadowed, AUTO.withInterpolateUnseen(true), TASK),
                Filled.by(model, Sources.hide(shadowed, RIGHT), AUTO, TASK))) {
            asked.assertCompletes(shadowed);
            assertEquals(Status.INTERPOLATED, asked.values.frame(3).status[9]);
            assertTrue(asked.deviations.frame(3).values[9] > 0);
        }
        assertRefused("never saw", () -> Filled.by(model, Waves.withGaps(FLOW, RIGHT), AUTO, TASK));
        assertRefused("Nothing was measured", () -> Filled.by(model, Sources.hide(FLOW, RIGHT.inverted()), AUTO, TASK));
    }

    @Test
    void earlierFillsAreGapsAndACompleteSeriesIsUnchanged() {
        Filled once = Filled.byRepair(Waves.withGaps(FLOW, SCATTERED), AUTO, TASK);
        Filled.byRepair(once.values, AUTO, TASK).assertSameAs(once, 1);
        Filled.byRepair(FLOW, AUTO, TASK).assertCompletes(FLOW);
    }

    @Test
    void refusalsNameTheirCause() {
        Model model = train(FLOW);
        assertRefused("one frame", () -> train(Sources.range(FLOW, 0, 1)));
        assertRefused("no frames", () -> train(Sources.range(FLOW, 0, 0)));
        assertRefused("hide everything", () -> train(Sources.hide(FLOW, ALL)));
        assertRefused("hide everything", () -> Filled.byRepair(Sources.hide(FLOW, ALL), AUTO, TASK));
        assertRefused("enough frames", () -> train(Sources.hide(FLOW, frame -> frame == 0 ? RIGHT.at(0) : ALL.at(0))));
        assertRefused("nothing to fill", () -> Filled.by(model, FLOW, AUTO, TASK));
        assertRefused("9 x 8", () -> Filled.by(model, Waves.of(9, 8, 2, 3, 0), AUTO, TASK));
        assertRefused("same components", () -> Filled.by(model, Waves.of(10, 8, 3, 3, 0), AUTO, TASK));
        assertRefused("units", () -> Filled.by(model,
                Waves.of(new Layout(LAYOUT.grid(), Layout.usualNames(2), "px", 0), 3, 0, 1), AUTO, TASK));
        assertRefused("Run 2", () -> Sources.join(Arrays.asList(FLOW, Waves.of(9, 8, 2, 3, 0))));
        assertRefused("larger than the field", () -> Training.train(FLOW, TrainSettings.DEFAULT.withPatch(11), TASK));
        assertRefused("negative", () -> TrainSettings.DEFAULT.withModes(-1));
        assertRefused("standard deviation", () -> AUTO.withNoise(-1));
    }
}
