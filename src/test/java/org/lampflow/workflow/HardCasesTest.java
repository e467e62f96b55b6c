package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.Random;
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
import org.lampflow.profile.NoiseModel;
import org.lampflow.task.Task;

/** Accuracy and error bars with default settings, on the kinds of series that labs bring. */
class HardCasesTest {
    private static final Task TASK = Task.silent();
    private static final Layout LAYOUT = Layout.uncalibrated(16, 12, 2);
    private static final Mask REGION = Waves.box(LAYOUT, 5, 2, 8, 8);

    private static final String USES_LAGS = ".*([1-9] lag|frames|spectrum).*";

    private static Series flow(int frames, double noise) {
        return Waves.of(LAYOUT, frames, noise, 5);
    }

    private static Filled repair(Source gappy) {
        Filled filled = Filled.byRepair(gappy, FillSettings.DEFAULT, TASK);
        filled.assertCompletes(gappy);
        return filled;
    }

    private static void assertGood(Series truth, Filled filled, double limit) {
        double error = Waves.relativeError(truth, filled.values);
        assertTrue(error < limit, "error " + error);
        int covered = 0;
        int count = 0;
        for (int frame = 0; frame < truth.frames(); frame++) {
            for (int i = 0; i < truth.layout().values(); i++) {
                if (filled.values.frame(frame).status[i % truth.layout().points()] >= Status.FILLED) {
                    count++;
                    covered += Math.abs(filled.values.frame(frame).values[i] - truth.frame(frame).values[i])
                            <= 2 * filled.deviations.frame(frame).values[i] ? 1 : 0;
                }
            }
        }
        assertEquals(0.94, (double) covered / count, 0.055, "share within two standard deviations");
    }

    private static Series withOverlapNoise(Series truth, double variance) {
        NoiseModel noise = new NoiseModel(new double[] {variance, variance}, new double[] {1, 1, 1, 1}, 0);
        Random random = new Random(3);
        return Waves.edited(truth, (index, frame, first, end) -> noise.addNoise(frame.values, truth.layout(), random));
    }

    private static Series withFrameOfNoise(Source source, int spoiled) {
        Random random = new Random(1);
        return Waves.edited(source, (index, frame, first, end) -> IntStream.range(0, LAYOUT.values())
                .forEach(i -> frame.values[i] += index == spoiled ? (float) (2 * random.nextGaussian()) : 0));
    }

    private static boolean isSpike(int frame, int point) {
        return (frame * 31 + point * 7) % 101 == 0;
    }

    private static Series withSpikes(Source source) {
        return Waves.edited(source, (index, frame, first, end) -> IntStream.range(first, end)
                .filter(point -> isSpike(index, point))
                .forEach(point -> frame.values[point] += point % 2 == 0 ? 6 + index % 20 : -6 - index % 20));
    }

    @ParameterizedTest
    @CsvSource({"2, 100, 0.5", "2, 30, 0.2", "3, 60, 0.2"})
    void manyGapsFewFramesAndThreeComponents(int components, int frames, double share) {
        Series truth = Waves.of(LAYOUT.width(), LAYOUT.height(), components, frames, 0.05);
        assertGood(truth, repair(Waves.withGaps(truth, Waves.scattered(truth.layout(), share))), 0.03);
    }

    @Test
    void aShadowThatRarelyLiftsAndAMovingBody() {
        Series truth = flow(200, 0.05);
        Source shadowed = Waves.withGaps(truth, frame -> frame % 4 == 0 ? new boolean[LAYOUT.points()] : REGION.at(0));
        assertGood(truth, repair(Sources.solid(shadowed, frame -> Waves.box(LAYOUT, 0, frame % 10, 2, 2).at(0))), 0.05);
    }

    @Test
    void aFrameOfNoiseSpoilsNoOtherButAGustIsLearned() {
        Series truth = flow(80, 0.02);
        Mask gaps = frame -> Waves.box(LAYOUT, frame * 5 % 13, frame * 3 % 10, 4, 3).at(0);
        Series disturbed = withFrameOfNoise(truth, 41);
        Series gusty = Waves.edited(truth, (index, frame, first, end) -> IntStream.range(0, LAYOUT.values())
                .forEach(i -> frame.values[i] *= index == 41 ? 4 : 1));
        assertEquals(79, Training.train(disturbed, TrainSettings.DEFAULT, TASK).frames());
        assertEquals(80, Training.train(gusty, TrainSettings.DEFAULT, TASK).frames());

        Filled spoiled = Filled.byRepair(Sources.hide(disturbed, gaps), FillSettings.DEFAULT, TASK);
        double[] errors = Stream.of(repair(Sources.hide(truth, gaps)), spoiled).mapToDouble(filled ->
                Waves.relativeError(Series.copyOf(Sources.range(truth, 0, 38), TASK),
                        Series.copyOf(Sources.range(filled.values, 0, 38), TASK))).toArray();
        assertEquals(errors[0], errors[1], 0.3 * errors[0]);
    }

    @Test
    void barsInAFrameOfNoiseMatchTheErrorOfItsFills() {
        Series truth = withOverlapNoise(flow(420, 0), 0.01);
        Model model = Training.train(Sources.range(truth, 0, 400), TrainSettings.DEFAULT, TASK);
        Series later = withFrameOfNoise(Sources.range(truth, 400, 420), 7);
        Filled filled = Filled.by(model, Sources.hide(later, REGION), FillSettings.DEFAULT, TASK);
        double errorSum = 0;
        double varianceSum = 0;
        for (int i = 0; i < LAYOUT.values(); i++) {
            if (filled.deviations.frame(7).values[i] > 0) {
                errorSum += Math.pow(filled.values.frame(7).values[i] - truth.frame(407).values[i], 2);
                varianceSum += Math.pow(filled.deviations.frame(7).values[i], 2);
            }
        }
        assertEquals(0, Math.log(varianceSum / errorSum) / 2, Math.log(3), "log of the bars over the errors");
    }

    @Test
    void aDriftingMean() {
        Series truth = Waves.edited(flow(100, 0.05), (index, frame, first, end) ->
                IntStream.range(first, end).forEach(point -> frame.values[point] += index / 30f));
        assertGood(truth, repair(Waves.withGaps(truth, Waves.scattered(LAYOUT, 0.2))), 0.02);
    }

    @Test
    void withoutStructureNothingIsInvented() {
        Series truth = flow(120, 1000);
        assertGood(truth, repair(Waves.withGaps(truth, Waves.scattered(LAYOUT, 0.2))), 1.08);
    }

    @Test
    void spikesThatAreKeptDoNotSpoilTheFills() {
        Series truth = flow(100, 0.05);
        Series gappy = Waves.withGaps(withSpikes(truth), Waves.scattered(LAYOUT, 0.15));
        Filled filled = Filled.byRepair(gappy, FillSettings.DEFAULT.withOutliers(Outliers.KEEP), TASK);
        filled.assertCompletes(gappy);
        assertGood(truth, filled, 0.03);
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "MEDIAN", "MODEL"})
    void theOutlierTestsFillSpikes(Outliers test) {
        Series truth = flow(60, 0.05);
        Filled filled = Filled.byRepair(withSpikes(truth), FillSettings.DEFAULT.withOutliers(test), TASK);
        int spikes = 0;
        for (int frame = 0; frame < truth.frames(); frame++) {
            for (int point = 0; point < LAYOUT.points(); point++) {
                spikes += isSpike(frame, point) ? 1 : 0;
                assertEquals(truth.frame(frame).values[point], filled.values.frame(frame).values[point], 0.5);
            }
        }
        assertEquals(spikes, (Long) filled.report.values().get("outliers"), spikes / 4.0);
    }

    @Test
    void correlatedNoiseIsRemovedThoughTrainingHasItToo() {
        Series truth = flow(200, 0);
        double variance = 0.04;
        Series cleaned = Filled.byRepair(withOverlapNoise(truth, variance),
                FillSettings.DEFAULT.withDenoise(true), TASK).values;
        double left = IntStream.range(0, truth.frames()).mapToDouble(frame -> IntStream.range(0, LAYOUT.values())
                .mapToDouble(i -> Math.pow(cleaned.frame(frame).values[i] - truth.frame(frame).values[i], 2))
                .average().getAsDouble()).average().getAsDouble();
        assertTrue(left < 0.5 * variance, "share of the noise that is left: " + left / variance);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.001, 0.004, 0.012})
    void barsOfDenoisedValuesMatchTheirErrorWhateverNoiseTrainingHad(double trainingVariance) {
        Series truth = flow(260, 0);
        Series later = Series.copyOf(Sources.range(truth, 200, 260), TASK);
        Model model = Training.train(Sources.range(withOverlapNoise(truth, trainingVariance), 0, 200),
                TrainSettings.DEFAULT, TASK);
        Filled filled = Filled.by(model, Sources.hide(withOverlapNoise(later, 0.04), REGION),
                FillSettings.DEFAULT.withDenoise(true), TASK);
        double errors = 0;
        double bars = 0;
        for (int frame = 0; frame < later.frames(); frame++) {
            for (int i = 0; i < LAYOUT.values(); i++) {
                errors += Math.pow(filled.values.frame(frame).values[i] - later.frame(frame).values[i], 2);
                bars += Math.pow(filled.deviations.frame(frame).values[i], 2);
            }
        }
        assertEquals(1.15, Math.sqrt(bars / errors), 0.55, "RMS of the bars over that of the errors");
    }

    @Test
    void barsInSmallGapsCountTheNoiseThatDenoisingLeavesAroundThem() {
        Series truth = flow(200, 0);
        Source gappy = Sources.hide(withOverlapNoise(truth, 0.04),
                frame -> Waves.box(LAYOUT, frame * 5 % 13, frame * 3 % 10, 3, 3).at(0));
        assertGood(truth, Filled.byRepair(gappy, FillSettings.DEFAULT.withDenoise(true), TASK), 0.2);
    }

    @Test
    void framesOutOfOrderGetNoLags() {
        Series all = flow(300, 0.5);
        Model model = Training.train(Sources.range(all, 0, 230), TrainSettings.DEFAULT, TASK);
        Series shuffled = Series.copyOf(Sources.select(all, IntStream.range(0, 61).map(i -> 235 + i * 23 % 61)
                .toArray()), TASK);
        FillSettings joint = FillSettings.DEFAULT.withMethod(Method.JOINT);
        String settings = Filled.by(model, Sources.hide(shuffled, REGION), joint, TASK).report.settings();
        assertTrue(!settings.matches(USES_LAGS), settings);
        String ordered = Filled.by(model, Sources.hide(Sources.range(all, 235, 296), REGION), joint, TASK).report
                .settings();
        assertTrue(ordered.matches(USES_LAGS), ordered);
    }

    @Test
    void aFrameOfAnotherFlowIsNamedAndGetsWiderBars() {
        Series all = flow(160, 0.05);
        Model model = Training.train(Sources.range(all, 0, 120), TrainSettings.DEFAULT, TASK);
        Source test = Sources.range(Waves.edited(all, (index, frame, first, end) -> IntStream.range(first, end)
                .filter(point -> index == 140).forEach(point -> frame.values[point] +=
                        (float) Math.sin(0.9 * (point / LAYOUT.width()) - 0.2 * (point % LAYOUT.width())))), 130, 160);
        Filled filled = Filled.by(model, Sources.hide(test, REGION), FillSettings.DEFAULT, TASK);
        assertEquals(Collections.singletonList(141), filled.report.unusualFrames());
        int centre = 6 * LAYOUT.width() + 9;
        assertTrue(filled.deviations.frame(10).values[centre] > 1.5 * filled.deviations.frame(20).values[centre]);
    }
}
