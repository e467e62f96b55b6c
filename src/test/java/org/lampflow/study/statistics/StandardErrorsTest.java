package org.lampflow.study.statistics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Status;
import org.lampflow.study.statistics.FlowStatistics.Basis;
import org.lampflow.task.Task;

class StandardErrorsTest {
    private static final Layout LAYOUT = Layout.uncalibrated(6, 5, 2);
    private static final int SEED_COUNT = 50;

    /** Gaps are filled with the measured mean, so that they add nothing and must not narrow the standard errors. */
    @ParameterizedTest
    @CsvSource({"100, 0, 0", "400, 0.8, 0", "2000, 0.95, 0", "200, 0, 0.5", "600, 0.8, 0.4"})
    void trueMomentsLieWithinTwoStandardErrors(int frameCount, double lagCorrelation, double gapFraction) {
        List<Moment> moments = Moment.listAll(2);
        double[] expected = {0, 0, 1, 1, RandomFlow.SHEAR};
        double[] coverages = new double[expected.length];
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            FlowStatistics statistics = fillWithMean(RandomFlow.createSeries(LAYOUT, frameCount, lagCorrelation, seed),
                    gapFraction);
            for (int i = 0; i < expected.length; i++) {
                float[] errors = StandardErrors.computeErrors(statistics, Basis.CORRECTED, moments.get(i));
                for (int point = 0; point < errors.length; point++) {
                    double error = statistics.computeMoment(Basis.CORRECTED, moments.get(i), point) - expected[i];
                    coverages[i] += Math.abs(error) < 2 * errors[point] ? 1.0 / SEED_COUNT / errors.length : 0;
                }
            }
        }
        assertTrue(Arrays.stream(coverages).allMatch(coverage -> coverage >= 0.9 && coverage <= 0.99),
                Arrays.toString(coverages));
    }

    @Test
    void convergenceFallsWithTheRootOfTheFrameCount() {
        List<StandardErrors.ConvergenceStep> steps = StandardErrors.computeConvergence(
                fillWithMean(RandomFlow.createSeries(Layout.uncalibrated(30, 30, 2), 640, 0, 1), 0),
                Moment.createMean(0));
        assertEquals(List.of(10, 640), List.of(steps.getFirst().frameCount(), steps.getLast().frameCount()));
        for (StandardErrors.ConvergenceStep step : steps) {
            assertEquals(1, step.standardError() * Math.sqrt(step.frameCount()), 0.15);
            assertEquals(Math.sqrt(1.0 / step.frameCount() - 1.0 / 640), step.differenceFromAll(),
                    0.1 / Math.sqrt(step.frameCount()));
        }
    }

    /** The gaps come in bursts of 20 frames. */
    private static FlowStatistics fillWithMean(Series truth, double gapFraction) {
        Layout layout = truth.layout();
        IntPredicate isGap = index -> index / 20 % 10 < 10 * gapFraction;
        List<Series> outputs = Stream.of(false, true).map(isError -> Series.copyOf(truth, Task.silent())).toList();
        for (int i = 0; i < layout.values(); i++) {
            int value = i;
            double[] measured = IntStream.range(0, truth.frames()).filter(isGap.negate())
                    .mapToDouble(index -> truth.frame(index).values[value]).toArray();
            double mean = Arrays.stream(measured).average().orElseThrow();
            double variance = Arrays.stream(measured).map(x -> (x - mean) * (x - mean)).average().orElseThrow();
            for (int index = 0; index < truth.frames(); index++) {
                outputs.get(1).frame(index).values[i] = isGap.test(index) ? (float) Math.sqrt(variance) : 0;
                if (isGap.test(index)) {
                    outputs.get(0).frame(index).values[i] = (float) mean;
                    outputs.get(0).frame(index).status[i % layout.points()] = Status.FILLED;
                }
            }
        }
        return FlowStatistics.computeFromFilled(outputs.get(0), outputs.get(1), Task.silent());
    }
}
