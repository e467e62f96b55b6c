package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.io.ModelFile;
import org.lampflow.selection.GapClass;
import org.lampflow.task.Task;

/** Each kind of gap gets its own estimate, error bars that hold, and a line in the log. */
class GapClassTest {
    private static final Task TASK = Task.silent();
    private static final FillSettings AUTO = FillSettings.DEFAULT;
    private static final Layout LAYOUT = Layout.uncalibrated(16, 12, 2);
    private static final Mask ALL = Waves.box(LAYOUT, 0, 0, 16, 12);
    private static final Mask REGION = Waves.box(LAYOUT, 5, 2, 8, 8);
    private static final Mask HOLES = frame -> Waves.box(LAYOUT, frame * 5 % 13, frame * 3 % 10, 4, 3).at(0);
    private static final Series FLOW = Waves.of(LAYOUT, 240, 0.05, 5);
    private static final IntPredicate IS_LOST = frame -> frame % 17 == 9 || frame >= 100 && frame < 105;

    private static Filled repairLostFrames(Series truth) {
        Series gappy = Waves.withGaps(truth, frame -> (IS_LOST.test(frame) ? ALL : HOLES).at(frame));
        Filled filled = Filled.byRepair(gappy, AUTO, TASK);
        filled.assertCompletes(gappy);
        filled.scoreValues(truth, IS_LOST, point -> true).assertHonest();
        filled.scoreValues(truth, IS_LOST.negate(), point -> true).assertHonest();
        assertEquals(0, Math.log(filled.report.heldOutError() / Waves.relativeError(truth, filled.values)),
                Math.log(1.7));
        return filled;
    }

    private static void assertLogged(Filled filled, String text) {
        assertTrue(filled.log.stream().anyMatch(line -> line.contains(text)), filled.log::toString);
    }

    @Test
    void lostFramesAreFilledFromTheirNeighboursInTime() {
        Filled filled = repairLostFrames(FLOW);
        assertEquals(0, filled.scoreValues(FLOW, IS_LOST, point -> true).rmsError(), 0.25);
        assertLogged(filled, "filled from their neighbours in time");
        assertEquals(List.of(GapClass.SHALLOW, GapClass.LOST_FRAME), filled.report.listGapClasses().stream()
                .map(FillReport.ClassSummary::gapClass).filter(gapClass -> gapClass != GapClass.DEEP).toList());
    }

    @Test
    void lostFramesAmongUnrelatedFramesGetTheMeanAndItsVariance() {
        List<Integer> order = new ArrayList<>(IntStream.range(0, FLOW.frames()).boxed().toList());
        Collections.shuffle(order, new Random(1));
        Filled filled = repairLostFrames(new Series(LAYOUT, order.stream().map(FLOW::frame).toList()));
        assertEquals(filled.values.frame(9).values[40], filled.values.frame(102).values[40]);
        assertLogged(filled, "the time mean, with the flow's own variance");
    }

    @Test
    void duplicateFramesAreCountedAndDoNotNarrowTheBars() {
        Series truth = Waves.createVortices(LAYOUT, 40);
        Series twice = Series.copyOf(Sources.join(List.of(truth, truth)), TASK);
        Filled filled = Filled.byRepair(Waves.withGaps(twice, frame -> HOLES.at(frame % 40)), AUTO, TASK);
        filled.scoreValues(twice, frame -> true, point -> true).assertHonest();
        assertLogged(filled, "repeat earlier frames: 40 frames (41, ");
    }

    @Test
    void gapsWhereTheFlowIsStrongestHaveBarsThatHold() {
        Series clean = Waves.of(LAYOUT, 240, 0, 5);
        Filled filled = Filled.byRepair(Waves.edited(FLOW, (index, frame, first, end) -> IntStream.range(first, end)
                .filter(point -> clean.frame(index).values[point] > 4.2 + index * 0.618 % 1.5)
                .forEach(point -> frame.clear(point, Status.GAP))), AUTO,
                TASK);
        filled.scoreValues(FLOW, frame -> true, point -> true).assertHonest();
    }

    @Test
    void gapsInVortexCoresHaveBarsThatHold() {
        Series truth = Waves.createVortices(LAYOUT, 150);
        Series gappy = Waves.withGaps(truth, index -> {
            float[] values = truth.frame(index).values;
            boolean[] cores = new boolean[LAYOUT.points()];
            for (int point = 16, v = point + cores.length; point < cores.length - 16; point++, v++) {
                cores[point] = point % 16 % 15 > 0 && Math.abs(values[v + 1] - values[v - 1] - values[point + 16]
                        + values[point - 16]) > 1 + index * 0.618 % 1;
            }
            return cores;
        });
        Filled.byRepair(gappy, AUTO.withOutliers(Outliers.KEEP), TASK).scoreValues(truth, frame -> true, point -> true)
                .assertHonest();
    }

    @Test
    void aModelOfAnotherFlowIsNamedFirstAndHasWideBars() {
        Model model = Training.train(Sources.range(FLOW, 0, 180), TrainSettings.DEFAULT, TASK);
        Series mirrored = Waves.edited(Sources.range(FLOW, 190, 240), (index, frame, first, end) -> {
            float[] values = frame.values.clone();
            IntStream.range(0, values.length).forEach(i -> frame.values[i] = values[i - i % 16 + 15 - i % 16]);
        });
        Filled other = Filled.by(model, Sources.hide(mirrored, HOLES), AUTO, TASK);
        assertTrue(other.log.getFirst().startsWith("The model does not fit"), other.log::toString);
        assertEquals(50, other.report.unusualFrames().size(), 10);
        assertEquals(1, other.scoreValues(mirrored, frame -> true, point -> true).coverage(), 0.1);
        Filled same = Filled.by(model, Sources.hide(Sources.range(FLOW, 190, 240), HOLES), AUTO, TASK);
        assertEquals(0, same.report.unusualFrames().size(), 2);
        assertTrue(same.log.getFirst().startsWith("Filled 600 vectors."), same.log::toString);
        assertTrue(same.log.get(1).matches("Expected RMS error: .* in u, .* in v, .*interpolation's."),
                same.log::toString);
    }

    /** Bases fit their own frames too well, and the training's smooth eddies are not the input's white noise. */
    @Test
    void noisyNewFramesOfTheTrainingFlowAreNotUnusualToAttention() {
        BaselineJob job = BaselineJob.MODEL_WITH_ATTENTION;
        assertEquals(List.of(), job.fillSeries(job.createTruth()).report.unusualFrames());
    }

    @Test
    void aNegligibleResidualOfANoiselessFlowIsNotUnusual() {
        Series clean = Waves.of(LAYOUT, 240, 0, 5);
        Model model = Training.train(Sources.range(clean, 0, 180), TrainSettings.DEFAULT, TASK);
        Series later = Waves.edited(Sources.range(clean, 190, 240), (index, frame, first, end) -> IntStream
                .range(0, LAYOUT.values()).forEach(i -> frame.values[i] += 0.004f * (float) Math.sin(2.1 * i + index)));
        Filled filled = Filled.by(model, Sources.hide(later, HOLES), AUTO.withMethod(Method.JOINT).withNoise(0), TASK);
        assertEquals(0, filled.report.unusualFrames().size(), 2, filled.log::toString);
    }

    @Test
    void aRegionThatFewFramesMeasuredHasBarsThatHold() {
        Series truth = Waves.createVortices(LAYOUT, 100);
        Filled filled = Filled.byRepair(Waves.withGaps(truth, frame -> frame < 12 ? new boolean[LAYOUT.points()]
                : REGION.at(0)), AUTO, TASK);
        filled.scoreValues(truth, frame -> true, point -> true).assertHonest();
        assertEquals(0, Math.log(filled.report.heldOutError() / Waves.relativeError(truth, filled.values)),
                Math.log(1.7));
    }

    /** The mean flow has a jet in the region, which its surroundings do not show. */
    @ParameterizedTest
    @CsvSource({"8, 8, false", "2, 8, false", "1, 1, false", "2, 8, true"})
    void aRegionThatIsLostWhileTheFlowSpeedsUpHasBarsThatHoldAndTheRightMean(int width, int height, boolean hasHoles) {
        boolean[] region = Waves.box(LAYOUT, 5, 2, width, height).at(0);
        Series truth = Waves.edited(FLOW, (index, frame, first, end) -> IntStream.range(0, LAYOUT.values()).forEach(i ->
                frame.values[i] = (frame.values[i] + (region[i % region.length] ? 1 : 0)) * (1 + index / 480f)));
        Source gappy = Waves.withGaps(truth, frame -> frame < 70 ? new boolean[region.length] : region);
        Filled filled = Filled.byRepair(hasHoles ? Sources.hide(gappy, Waves.scattered(LAYOUT, 0.1)) : gappy, AUTO,
                TASK);
        assertEquals(1, filled.scoreValues(truth, frame -> true, point -> region[point]).coverage(), 0.1);
        int point = 2 * 16 + 5;
        assertEquals(0, IntStream.range(0, truth.frames()).mapToDouble(frame -> filled.values.frame(frame).values[point]
                - truth.frame(frame).values[point]).average().orElseThrow(), 0.15);
    }

    /** The flow grows tenfold from the upper hole to the lower. */
    @ParameterizedTest
    @ValueSource(ints = {1, 60})
    void barsInAFixedMaskFollowTheLocalFlow(int frameCount) {
        Layout layout = Layout.uncalibrated(60, 48, 2);
        Series truth = Waves.edited(Waves.of(layout, frameCount, 0.05, 2), (index, frame, first, end) -> IntStream
                .range(0, layout.values()).forEach(i -> frame.values[i] *= (float) Math.pow(10, i / 60 % 48 / 28.0)));
        Source masked = Sources.hide(Sources.hide(truth, Waves.box(layout, 20, 6, 7, 7)),
                Waves.box(layout, 48, 34, 12, 6));
        Filled filled = Filled.byRepair(masked, AUTO.withOutliers(Outliers.KEEP), TASK);
        filled.assertCompletes(masked);
        assertEquals(Status.INTERPOLATED, filled.values.frame(0).status[8 * 60 + 22]);
        for (boolean isUpper : new boolean[] {true, false}) {
            Filled.Score score = filled.scoreValues(truth, frame -> true, point -> point < 24 * 60 == isUpper);
            assertEquals(0, Math.log(score.width()), Math.log(2), score::toString);
        }
        if (frameCount > 1) {
            double error = Waves.relativeError(truth, filled.values);
            assertEquals(0, error, 0.1);
            assertEquals(0, Math.log(filled.report.heldOutError() / error), Math.log(2.5));
        }
    }

    @Test
    void aFixedMaskInALostFrameInheritsTheErrorAroundIt() {
        Layout layout = Layout.uncalibrated(40, 30, 2);
        Series truth = Waves.of(layout, 60, 0.05, 2);
        List<Frame> shuffled = new ArrayList<>(IntStream.range(0, 60).mapToObj(truth::frame).toList());
        Collections.shuffle(shuffled, new Random(1));
        Series unrelated = new Series(layout, shuffled);
        Mask mask = Waves.box(layout, 20, 10, 5, 5);
        Filled filled = Filled.byRepair(Sources.hide(Waves.withGaps(unrelated,
                frame -> Waves.box(layout, 0, 0, frame % 10 == 4 ? 40 : 0, 30).at(0)), mask), AUTO, TASK);
        filled.scoreValues(unrelated, frame -> frame % 10 == 4, point -> mask.at(0)[point]).assertHonest();
    }

    @Test
    void aPointThatNoFrameMeasuredStaysNaNInAShortSeries() {
        Filled filled = Filled.byRepair(Waves.withGaps(Waves.withGaps(Sources.range(FLOW, 0, 8), HOLES),
                Waves.box(LAYOUT, 14, 0, 2, 2)), AUTO, TASK);
        assertEquals(Float.NaN, filled.values.frame(0).values[15]);
        assertEquals(Status.INTERPOLATED, filled.values.frame(0).status[0]);
        assertLogged(filled, "mark them with `solid`. Otherwise");
    }

    @Test
    void aModelsBodyStaysSolidUnderAMask(@TempDir Path directory) {
        Path path = directory.resolve("flow.lamp");
        ModelFile.write(Training.train(Sources.solid(Sources.range(FLOW, 0, 60), Waves.box(LAYOUT, 6, 4, 2, 2)),
                TrainSettings.DEFAULT, TASK), path, TASK);
        Frame frame = Filled.by(ModelFile.read(path, TASK), Sources.hide(Sources.range(FLOW, 60, 70), REGION), AUTO,
                TASK).values.frame(3);
        assertEquals(Status.SOLID, frame.status[4 * 16 + 6]);
        assertEquals(Float.NaN, frame.values[4 * 16 + 6]);
        assertEquals(Status.FILLED, frame.status[4 * 16 + 9]);
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, Float.NEGATIVE_INFINITY})
    void aMissingComponentIsFilledAndTheOthersAreKept(float missing) {
        Series truth = Waves.of(16, 12, 3, 40, 0.02);
        int index = 2 * LAYOUT.points() + 50;
        Filled filled = Filled.byRepair(Waves.edited(truth, (number, frame, first, end) ->
                frame.values[index] = number == 7 ? missing : frame.values[index]), AUTO, TASK);
        assertEquals(Status.FILLED, filled.values.frame(7).status[50]);
        assertEquals(truth.frame(7).values[index], filled.values.frame(7).values[index], 0.1);
        assertEquals(truth.frame(7).values[50], filled.values.frame(7).values[50]);
        assertEquals(0, filled.deviations.frame(7).values[50]);
        assertTrue(filled.deviations.frame(7).values[index] > 0);
    }
}
