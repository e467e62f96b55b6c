package org.lampflow.stitch;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.stitch.WindowFixture.assertScore;
import static org.lampflow.stitch.WindowFixture.createAdvectedNoise;
import static org.lampflow.stitch.WindowFixture.createFlow;
import static org.lampflow.stitch.WindowFixture.cutWindow;
import static org.lampflow.stitch.WindowFixture.nameRuns;
import static org.lampflow.stitch.WindowFixture.scoreRegion;
import static org.lampflow.stitch.WindowFixture.stitchRuns;
import static org.lampflow.stitch.WindowFixture.stitchWindows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.stitch.WindowFixture.Outcome;
import org.lampflow.stitch.WindowFixture.Score;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;
import org.lampflow.workflow.Outliers;

class StitchTest {
    private final Series first = createFlow(36, 12, 120, 1);
    private final Series second = createFlow(36, 12, 150, 2);
    private final Series third = createFlow(36, 12, 90, 3);
    private final Source left = cutWindow(first, 0, 0, 16, 12);
    private final Source middle = cutWindow(second, 10, 0, 16, 12);
    private final Source right = cutWindow(third, 20, 0, 16, 12);

    @Test
    void keepsEachWindowAndPredictsTheRest() {
        Outcome outcome = stitchWindows(left, middle, right);
        assertEquals(first.layout(), outcome.values().layout());
        assertEquals(360, outcome.values().frames());
        for (int frame = 0; frame < second.frames(); frame++) {
            for (int value = 0; value < second.layout().values(); value++) {
                boolean isMeasured = value % 36 >= 10 && value % 36 < 26;
                Frame stitched = outcome.values().frame(120 + frame);
                assertEquals(isMeasured ? Status.MEASURED : Status.FILLED, stitched.status[value % (36 * 12)]);
                assertEquals(isMeasured, outcome.deviations().frame(120 + frame).values[value] == 0);
                assertTrue(!isMeasured || stitched.values[value] == second.frame(frame).values[value]);
            }
        }
        Score near = scoreRegion(outcome, 0, first, new Bounds(16, 0, 10, 12));
        assertScore(near, 0.005);
        assertScore(scoreRegion(outcome, 0, first, new Bounds(26, 0, 10, 12)), 0.005);
        assertScore(scoreRegion(outcome, 270, third, new Bounds(0, 0, 10, 12)), 0.005);
        assertEquals(1, outcome.report().heldOutError() / near.error(), 0.3);
        assertEquals(360L * 20 * 12, outcome.report().predictedCount());
        assertEquals(20, outcome.report().reach());
    }

    @Test
    void givesTheSameBitsWithAnyThreadCount() {
        Outcome one = stitchRuns(nameRuns(left, middle, right), Outliers.AUTO, 1);
        Outcome three = stitchRuns(nameRuns(left, middle, right), Outliers.AUTO, 3);
        for (int frame = 0; frame < one.values().frames(); frame++) {
            assertArrayEquals(one.values().frame(frame).values, three.values().frame(frame).values);
            assertArrayEquals(one.deviations().frame(frame).values, three.deviations().frame(frame).values);
        }
    }

    @Test
    void fillsAMosaicAndLeavesAnUncoveredCorner() {
        List<Series> flows = IntStream.range(0, 4).mapToObj(seed -> createFlow(24, 24, 100, seed)).toList();
        Source[] windows = IntStream.range(0, 4).mapToObj(i -> cutWindow(flows.get(i), i % 2 * 10, i / 2 * 10, 14, 14))
                .toArray(Source[]::new);
        assertScore(scoreRegion(stitchWindows(windows), 0, flows.getFirst(), new Bounds(14, 14, 10, 10)), 0.01);
        Outcome corner = stitchWindows(Arrays.copyOf(windows, 3));
        assertEquals(300L * 100, corner.report().unfilledCount());
        assertEquals(Status.GAP, corner.values().frame(0).status[24 * 24 - 1]);
        assertEquals(Float.NaN, corner.values().frame(0).values[24 * 24 - 1]);
    }

    @Test
    void carriesStructuresThroughTheOverlapWithLags() {
        Series flow = createAdvectedNoise(20, 8, 600, 1);
        Outcome outcome = stitchWindows(cutWindow(flow, 0, 0, 12, 8),
                cutWindow(createAdvectedNoise(20, 8, 600, 2), 8, 0, 12, 8));
        assertScore(scoreRegion(outcome, 0, flow, new Bounds(15, 0, 4, 8)), 0.05);
    }

    @Test
    void tendsToTheMeanAndItsVarianceWhereFramesAreUnrelated() {
        List<Series> flows = IntStream.range(0, 3).mapToObj(seed -> Series.copyOf(Sources.select(
                createAdvectedNoise(40, 8, 8000, seed), IntStream.range(0, 200).map(i -> 40 * i).toArray()),
                Task.silent())).toList();
        Outcome outcome = stitchWindows(IntStream.range(0, 3).mapToObj(i -> cutWindow(flows.get(i), 12 * i, 0, 16, 8))
                .toArray(Source[]::new));
        assertScore(scoreRegion(outcome, 0, flows.getFirst(), new Bounds(16, 0, 1, 8)), 0.6);
        assertScore(scoreRegion(outcome, 0, flows.getFirst(), new Bounds(19, 0, 21, 8)), 1.05);
        assertEquals(Math.sqrt(3), outcome.deviations().frame(7).values[39], 0.3);
        assertTrue(outcome.report().reach() <= 1 && outcome.log().contains("close to the mean"), outcome::log);
    }

    @Test
    void usesNoLagsBetweenRunsOfDifferentFrameRates() {
        Series flow = Series.copyOf(Sources.select(createAdvectedNoise(20, 8, 900, 1),
                IntStream.range(0, 300).map(i -> 3 * i).toArray()), Task.silent());
        Outcome outcome = stitchWindows(cutWindow(flow, 0, 0, 12, 8),
                cutWindow(createAdvectedNoise(20, 8, 300, 2), 8, 0, 12, 8));
        assertFalse(outcome.log().contains("lags up to"), outcome::log);
        assertScore(scoreRegion(outcome, 0, flow, new Bounds(12, 0, 8, 8)), 1.05);
    }

    @Test
    void repairsGapsAndOutliersAndKeepsSolids() {
        Source damaged = Waves.edited(Sources.solid(Waves.withGaps(left, Waves.scattered(left.layout(), 0.05)),
                Waves.box(left.layout(), 2, 2, 2, 2)), (index, frame, start, end) -> {
                    frame.values[8 * 16 + 13] = 40;
                    frame.values[20 * 16 + 13] = 40;
                    frame.status[8 * 16 + 13] = Status.MEASURED;
                    if (index % 10 != 0) {
                        frame.values[8 * 16 + 13] = first.frame(index).values[8 * 36 + 13];
                        frame.values[20 * 16 + 13] = first.frame(index).values[20 * 36 + 13];
                    }
                });
        Outcome outcome = stitchWindows(damaged, middle, right);
        assertEquals(Status.REPLACED, outcome.values().frame(10).status[8 * 36 + 13]);
        assertEquals(Status.SOLID, outcome.values().frame(0).status[2 * 36 + 2]);
        assertEquals(Status.SOLID, outcome.values().frame(359).status[2 * 36 + 2]);
        assertEquals(0, outcome.report().unfilledCount());
        assertScore(scoreRegion(outcome, 0, first, new Bounds(0, 0, 36, 12)), 0.01);
        Outcome kept = stitchRuns(nameRuns(damaged, middle, right), Outliers.KEEP, 2);
        assertEquals(40, kept.values().frame(10).values[8 * 36 + 13]);
        assertEquals(0, kept.deviations().frame(10).values[8 * 36 + 13]);
        assertScore(scoreRegion(kept, 0, first, new Bounds(16, 0, 20, 12)), 0.01);
    }

    @Test
    void replacesASingleOutlierOfALongRun() {
        Series flow = createFlow(26, 12, 600, 4);
        Outcome outcome = stitchWindows(Waves.edited(cutWindow(flow, 0, 0, 16, 12), (index, frame, start, end) ->
                frame.values[5 * 16 + 12] += index == 7 ? 40 : 0), middle);
        assertEquals(1, outcome.report().outlierCount());
        float deviation = outcome.deviations().frame(7).values[5 * 26 + 12];
        assertTrue(deviation < 1.5);
        assertEquals(flow.frame(7).values[5 * 26 + 12], outcome.values().frame(7).values[5 * 26 + 12], deviation);
    }

    @Test
    void keepsTheMeasuredComponentOfAVectorWhoseOtherIsNotFinite() {
        Outcome outcome = stitchWindows(Waves.edited(left, (index, frame, start, end) ->
                frame.values[13] += index == 4 ? Float.POSITIVE_INFINITY : 0), middle);
        assertEquals(first.frame(4).values[36 * 12 + 13], outcome.values().frame(4).values[26 * 12 + 13]);
        assertEquals(first.frame(4).values[13], outcome.values().frame(4).values[13], 0.15);
        assertEquals(1, outcome.report().filledCount());
    }

    @Test
    void predictsAShadowOfOneRunFromAnother() {
        Outcome outcome = stitchWindows(Waves.withGaps(left, Waves.box(left.layout(), 12, 0, 4, 5)), middle, right);
        assertScore(scoreRegion(outcome, 0, first, new Bounds(12, 0, 4, 5)), 0.01);
    }

    @Test
    void widensTheErrorBarsOfFramesWithoutData() {
        Series copy = Series.copyOf(left, Task.silent());
        List<Frame> frames = new ArrayList<>(IntStream.range(0, 120).mapToObj(copy::frame).toList());
        Collections.shuffle(frames, new Random(0));
        IntStream.range(0, 16 * 12).forEach(point -> frames.get(50).clear(point, Status.GAP));
        Series deviations = stitchWindows(new Series(left.layout(), frames), middle, right).deviations();
        assertTrue(deviations.frame(49).values[30] < 0.1 && deviations.frame(50).values[30] > 0.6,
                () -> deviations.frame(49).values[30] + " and " + deviations.frame(50).values[30]);
    }

    @Test
    void mergesMapsOfMeasuredVectorsWithoutASeam() {
        Source biased = Waves.edited(middle, (index, frame, start, end) ->
                IntStream.range(start, end).forEach(point -> frame.values[point] += 1));
        Series maps = Series.copyOf(stitchWindows(left, biased).report().maps(), Task.silent());
        assertEquals(List.of("mean u", "mean v", "RMS u", "RMS v", "u'v'", "valid count"),
                maps.layout().componentNames());
        float[] values = maps.frame(0).values;
        int pointCount = 26 * 12;
        double[] u = IntStream.range(0, 120).mapToDouble(frame -> first.frame(frame).values[0]).toArray();
        double[] v = IntStream.range(0, 120).mapToDouble(frame -> first.frame(frame).values[36 * 12]).toArray();
        assertEquals(Arrays.stream(u).average().orElseThrow(), values[0], 1e-5);
        assertEquals(IntStream.range(0, 120).mapToDouble(i -> (u[i] - values[0]) * (v[i] - values[pointCount]))
                .average().orElseThrow(), values[4 * pointCount], 1e-5);
        assertArrayEquals(new float[] {120, 270, 150}, new float[] {values[5 * pointCount],
            values[5 * pointCount + 12], values[5 * pointCount + 25]});
        for (int x = 1; x < 26; x++) {
            assertEquals(values[x - 1], values[x], 0.22, "mean at x = " + x);
            assertEquals(values[2 * pointCount], values[2 * pointCount + x], 0.06, "RMS at x = " + x);
        }
    }

    @Test
    void acceptsAWindowInsideAnotherAndAConstantComponent() {
        UnaryOperator<Source> clearV = source -> Waves.edited(source, (index, frame, start, end) ->
                Arrays.fill(frame.values, frame.status.length, frame.values.length, 0));
        Outcome outcome = stitchWindows(clearV.apply(second), clearV.apply(cutWindow(first, 5, 3, 9, 6)));
        assertEquals(first.frame(9).values[35], outcome.values().frame(159).values[35], 0.2);
        assertEquals(0, outcome.values().frame(159).values[12 * 36 + 35], 1e-6);
        assertEquals(120L * (36 * 12 - 9 * 6), outcome.report().predictedCount());
    }

    @Test
    void returnsTheMeanOfASteadyFlow() {
        Source steady = Sources.select(first, new int[30]);
        Outcome outcome = stitchWindows(cutWindow(steady, 0, 0, 20, 12), cutWindow(steady, 16, 0, 20, 12));
        assertArrayEquals(first.frame(0).values, outcome.values().frame(3).values, 1e-5f);
        assertEquals(0, outcome.deviations().frame(3).values[35], 1e-5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Reading", "Compressing", "Fitting", "Stitching"})
    void commitsNothingWhenCancelled(String cancelledStage) {
        AtomicBoolean isCancelled = new AtomicBoolean();
        Task task = new Task(new Listener() {
            @Override
            public void progress(String stage, double share) {
                isCancelled.compareAndSet(false, stage.startsWith(cancelledStage));
            }

            @Override
            public boolean cancelled() {
                return isCancelled.get();
            }
        }, 2);
        Series values = new Series();
        assertThrows(CancellationException.class,
                () -> Stitch.run(nameRuns(left, middle, right), Outliers.AUTO, values, null, task));
        assertEquals(0, values.frames());
    }
}
