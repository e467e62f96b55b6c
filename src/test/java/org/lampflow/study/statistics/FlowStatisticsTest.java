package org.lampflow.study.statistics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.task.Refusals.assertRefused;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.study.statistics.FlowStatistics.Basis;
import org.lampflow.task.Task;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.Repair;
import org.lampflow.workflow.TrainSettings;

class FlowStatisticsTest {
    private static final Task TASK = Task.silent();
    /** The noise stands for small eddies, which no estimator can recover. */
    private static final Series FLOW = Waves.of(16, 12, 2, 400, 0.5);
    private static final Layout LAYOUT = FLOW.layout();
    private static final Mask BOX = Waves.box(LAYOUT, 5, 3, 6, 6);
    private static final Series GAPPY = Waves.withGaps(FLOW, frame -> frame % 200 < 60 ? new boolean[LAYOUT.points()]
            : BOX.at(0));

    private static FlowStatistics computeRepaired(Source series, Method method) {
        return FlowStatistics.computeWithRepair(series, TrainSettings.DEFAULT, FillSettings.DEFAULT.withMethod(method),
                TASK);
    }

    private static double averageInBox(FlowStatistics statistics, Basis basis, int a, int b) {
        return IntStream.range(0, LAYOUT.points()).filter(point -> BOX.at(0)[point])
                .mapToDouble(point -> statistics.computeMoment(basis, new Moment(a, b), point)).average().orElseThrow();
    }

    @Test
    void measuredStatisticsAreThoseOfTheDefinitionEvenOnALargeMean() {
        Series fast = Waves.edited(GAPPY, (index, frame, first, end) ->
                IntStream.range(0, frame.values.length).forEach(i -> frame.values[i] += 1e5f));
        FlowStatistics statistics = computeRepaired(Sources.solid(fast, Waves.box(LAYOUT, 0, 0, 1, 1)), Method.MEAN);
        for (int point : new int[] {3, 5 * 16 + 7}) {
            double[][] seen = IntStream.range(0, 2).mapToObj(c -> IntStream.range(0, 400).mapToDouble(frame ->
                    fast.frame(frame).values[c * LAYOUT.points() + point]).filter(Double::isFinite).toArray())
                    .toArray(double[][]::new);
            double[] means = Arrays.stream(seen).mapToDouble(u -> Arrays.stream(u).average().getAsDouble()).toArray();
            assertEquals(seen[0].length, statistics.getCount(Basis.MEASURED, point));
            assertEquals(400, statistics.getCount(Basis.CORRECTED, point));
            assertEquals(means[1], statistics.computeMoment(Basis.MEASURED, Moment.createMean(1), point), 1e-9);
            assertEquals(IntStream.range(0, seen[0].length).mapToDouble(i -> (seen[0][i] - means[0])
                    * (seen[1][i] - means[1])).average().getAsDouble(),
                    statistics.computeMoment(Basis.MEASURED, new Moment(0, 1), point), 1e-9);
        }
        assertEquals(Status.SOLID, statistics.getStatus(Basis.CORRECTED, 0));
        for (StatisticMap map : StatisticMap.listMaps(statistics)) {
            assertEquals(map.name().equals("valid count") ? 0 : Double.NaN, map.computePlane(Basis.CORRECTED)[0],
                    map.name());
        }
    }

    @Test
    void theVarianceThatFillingRemovesIsPutBack() {
        FlowStatistics truth = computeRepaired(FLOW, Method.AUTO);
        FlowStatistics statistics = computeRepaired(GAPPY, Method.AUTO);
        assertEquals(36, statistics.listFilledPoints().length);
        for (int c = 0; c < 2; c++) {
            double expected = averageInBox(truth, Basis.MEASURED, c, c);
            assertTrue(averageInBox(statistics, Basis.FILLED, c, c) < 0.88 * expected);
            assertEquals(1, averageInBox(statistics, Basis.CORRECTED, c, c) / expected, 0.1);
        }
        // The errors' own shear is not known, so the promise is only relative to the normal stresses.
        assertEquals(averageInBox(truth, Basis.MEASURED, 0, 1), averageInBox(statistics, Basis.CORRECTED, 0, 1),
                0.1 * Math.sqrt(averageInBox(truth, Basis.MEASURED, 0, 0)
                        * averageInBox(truth, Basis.MEASURED, 1, 1)));
    }

    @Test
    void aFillWithoutSkillGetsItsShearStressBack() {
        FlowStatistics statistics = computeRepaired(GAPPY, Method.MEAN);
        double measured = averageInBox(statistics, Basis.MEASURED, 0, 1);
        assertEquals(0.3, averageInBox(statistics, Basis.FILLED, 0, 1) / measured, 0.01);
        assertEquals(1, averageInBox(statistics, Basis.CORRECTED, 0, 1) / measured, 0.15);
    }

    @ParameterizedTest
    @EnumSource(names = {"LAMP", "GAPPY_POD", "INTERPOLATE"})
    void correctionHoldsForEveryMethod(Method method) {
        FlowStatistics truth = computeRepaired(FLOW, Method.MEAN);
        FlowStatistics statistics = computeRepaired(GAPPY, method);
        double scale = Math.sqrt(averageInBox(truth, Basis.MEASURED, 0, 0) * averageInBox(truth, Basis.MEASURED, 1, 1));
        for (Moment stress : Moment.listStresses(2)) {
            assertEquals(averageInBox(truth, Basis.MEASURED, stress.first(), stress.second()),
                    averageInBox(statistics, Basis.CORRECTED, stress.first(), stress.second()), 0.07 * scale,
                    stress.toString());
        }
    }

    /** Fills of 0.6 times the truth have errors that correlate with them, so that error bars restore only 52%. */
    @Test
    void shrunkFillsGetTheirNormalAndShearStressesBack() {
        Series truth = RandomFlow.createSeries(LAYOUT, 400, 0, 1);
        FlowStatistics statistics = scaleFills(truth, (frame, point) -> (frame + point) % 2 == 0, 0.6f);
        assertEquals(0.68, averageInBox(statistics, Basis.FILLED, 0, 0), 0.04);
        assertEquals(1, averageInBox(statistics, Basis.CORRECTED, 0, 0), 0.04);
        assertEquals(RandomFlow.SHEAR, averageInBox(statistics, Basis.CORRECTED, 0, 1), 0.04);
    }

    @Test
    void gapsThatDependOnTheFlowAreNotPulledToTheMeasuredFrames() {
        Series truth = RandomFlow.createSeries(LAYOUT, 400, 0, 2);
        FlowStatistics statistics = scaleFills(truth, (frame, point) -> Math.abs(truth.frame(frame)
                .values[point]) > 1.3,
                0.99f);
        assertTrue(averageInBox(statistics, Basis.MEASURED, 0, 0) < 0.5);
        assertEquals(1, averageInBox(statistics, Basis.CORRECTED, 0, 0), 0.05);
    }

    private static FlowStatistics scaleFills(Series truth, BiPredicate<Integer, Integer> isFilled, float factor) {
        List<Series> outputs = Stream.of(false, true).map(isError -> Waves.edited(truth, (index, frame, first, end) -> {
            for (int i = 0; i < frame.values.length; i++) {
                boolean filled = isFilled.test(index, i % LAYOUT.points());
                frame.status[i % LAYOUT.points()] = filled ? Status.FILLED : Status.MEASURED;
                frame.values[i] = isError ? filled ? 1 - factor : 0 : frame.values[i] * (filled ? factor : 1);
            }
        })).toList();
        return FlowStatistics.computeFromFilled(outputs.get(0), outputs.get(1), TASK);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void wildVectorsDoNotChangeTheStresses(boolean hasGaps) {
        Series clean = Waves.of(16, 12, 2, 120, 0.1);
        Random random = new Random(3);
        Series wild = Waves.edited(clean, (index, frame, first, end) -> {
            for (int point = first; point < end; point++) {
                if (random.nextDouble() < 0.01) {
                    frame.values[point] = 60 * (random.nextFloat() - 0.5f);
                    frame.values[LAYOUT.points() + point] = 60 * (random.nextFloat() - 0.5f);
                }
            }
        });
        FlowStatistics truth = computeRepaired(clean, Method.AUTO);
        FlowStatistics statistics = computeRepaired(hasGaps ? Waves.withGaps(wild, Waves.scattered(LAYOUT, 0.1)) : wild,
                Method.AUTO);
        for (int c = 0; c < 2; c++) {
            assertEquals(1, averageInBox(statistics, Basis.CORRECTED, c, c) / averageInBox(truth, Basis.MEASURED, c, c),
                    0.1);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 4, false", "12, 3, false", "20, 3, true"})
    void pointWithFewMeasuredFramesHasAMeanAndNoStress(int measuredCount, byte status, boolean hasStress) {
        FlowStatistics statistics = scaleFills(RandomFlow.createSeries(LAYOUT, 100, 0, 4),
                (frame, point) -> point == 5 && frame >= measuredCount, 0.5f);
        assertEquals(status, statistics.getStatus(Basis.CORRECTED, 5));
        for (StatisticMap map : StatisticMap.listMaps(statistics)) {
            assertEquals(hasStress || !map.name().matches("RMS.*|u'v'|TKE"),
                    Float.isFinite(map.computePlane(Basis.CORRECTED)[5]), map.name());
        }
        assertEquals(hasStress, StandardErrors.computeErrors(statistics, Basis.CORRECTED,
                Moment.createMean(0))[5] < 0.4);
    }

    @Test
    void aStoredFillGivesTheSameWithOrWithoutItsStatusAndOnlyWithItsOwnErrorBars() {
        Series filled = new Series();
        Series deviations = new Series();
        Repair.run(GAPPY, TrainSettings.DEFAULT, FillSettings.DEFAULT.withMethod(Method.GAPPY_POD), filled, deviations,
                TASK);
        Sources.Edit forget = (index, frame, first, end) -> frame.deriveStatus();
        FlowStatistics direct = computeRepaired(GAPPY, Method.GAPPY_POD);

        for (FlowStatistics stored : Arrays.asList(FlowStatistics.computeFromFilled(filled, deviations, TASK),
                FlowStatistics.computeFromFilled(Sources.edit(filled, forget), Sources.edit(deviations, forget),
                TASK))) {
            for (int map = 0; map < StatisticMap.listMaps(direct).size(); map++) {
                for (Basis basis : Basis.values()) {
                    assertArrayEquals(StatisticMap.listMaps(direct).get(map).computePlane(basis),
                            StatisticMap.listMaps(stored).get(map).computePlane(basis));
                }
            }
        }
        Series none = Waves.edited(FLOW, (index, frame, first, end) -> Arrays.fill(frame.values, 0));
        Series otherGaps = Waves.edited(deviations, (index, frame, first, end) -> frame.status[0] = Status.FILLED);
        for (Source foreign : Arrays.asList(none, otherGaps, FLOW, GAPPY)) {
            assertRefused("do not belong", () -> FlowStatistics.computeFromFilled(filled, foreign, TASK));
        }
        assertRefused("10 frames",
                () -> FlowStatistics.computeFromFilled(filled, Sources.range(deviations, 0, 10), TASK));
        assertRefused("two frames", () -> computeRepaired(Sources.range(FLOW, 0, 1), Method.AUTO));
    }

    @Test
    void aScalarHasNoShearAndThreeComponentsHaveThree() {
        assertArrayEquals(new Object[] {"mean u", "RMS u", "valid count"},
                StatisticMap.listMaps(computeRepaired(Waves.of(3, 2, 1, 4, 0), Method.AUTO)).stream()
                        .map(StatisticMap::name).toArray());
        FlowStatistics stereo = computeRepaired(Waves.of(3, 2, 3, 4, 0), Method.AUTO);
        assertArrayEquals(new Object[] {"u'u'", "v'v'", "w'w'", "u'v'", "u'w'", "v'w'"},
                Moment.listStresses(3).stream().map(stress -> StatisticMap.createMap(stereo, stress).name()).toArray());
        assertEquals(IntStream.range(0, 3).mapToDouble(c -> stereo.computeMoment(Basis.CORRECTED, new Moment(c, c), 1))
                .sum() / 2, StatisticMap.listMaps(stereo).get(10).computePlane(Basis.CORRECTED)[1], 1e-6);
    }
}
