package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.task.Task;

/** Spurious vectors and uneven noise, with default settings unless a test names others. */
class OutlierTest {
    private static final Task TASK = Task.silent();
    private static final Layout LAYOUT = Layout.uncalibrated(24, 18, 2);
    private static final Series CLEAN = Waves.of(LAYOUT, 60, 0, 1);
    private static final Series NOISY = Waves.of(LAYOUT, 60, 0.05, 1);

    private static Series addOutliers(Source source, Mask outliers) {
        Random random = new Random(2);
        return Waves.edited(source, (index, frame, first, end) -> {
            boolean[] marked = outliers.at(index);
            IntStream.range(0, frame.values.length).filter(i -> marked[i % marked.length]).forEach(i ->
                    frame.values[i] += (random.nextBoolean() ? 1 : -1) * (2 + 8 * random.nextFloat()));
        });
    }

    /** Asserts that every marked vector is replaced and that no other changes, but for {@code maxFalseCount}. */
    private static void assertReplaces(Series input, Mask outliers, Filled filled, int maxFalseCount) {
        long replacedCount = 0;
        int falseCount = 0;
        for (int frame = 0; frame < input.frames(); frame++) {
            boolean[] marked = outliers.at(frame);
            for (int point = 0; point < marked.length; point++) {
                boolean isReplaced = filled.values.frame(frame).status[point] == Status.REPLACED;
                assertTrue(isReplaced || !marked[point], "frame " + frame + ", point " + point);
                assertEquals(isReplaced, filled.deviations.frame(frame).values[point] > 0);
                for (int i = point; !isReplaced && i < input.layout().values(); i += marked.length) {
                    assertEquals(input.frame(frame).values[i], filled.values.frame(frame).values[i]);
                }
                replacedCount += isReplaced ? 1 : 0;
                falseCount += isReplaced && !marked[point] ? 1 : 0;
            }
        }
        assertTrue(falseCount <= maxFalseCount, falseCount + " good vectors were replaced");
        assertEquals(replacedCount, filled.report.values().get("outliers"));
    }

    private static double computeMeanSquareError(Series expected, Series actual) {
        return IntStream.range(0, expected.frames()).mapToDouble(frame -> IntStream.range(0, expected.layout().values())
                .mapToDouble(i -> Math.pow(actual.frame(frame).values[i] - expected.frame(frame).values[i], 2))
                .average().orElseThrow()).average().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"whole-pixel-spikes,AUTO", "whole-pixel-spikes,MEDIAN", "whole-pixel-spikes,MODEL",
        "zero-background,AUTO", "zero-background,MEDIAN", "zero-background,MODEL"})
    void quantisedAndConstantFieldsLoseTheirSpikesAlone(String name, Outliers mode) throws URISyntaxException {
        Series input;
        try (Source file = SeriesFiles.open(Path.of(getClass().getResource(name + ".npy").toURI()), null, TASK)) {
            input = Series.copyOf(file, TASK);
        }
        assertReplaces(input, frame -> {
            boolean[] marked = new boolean[input.layout().points()];
            IntStream.range(0, input.layout().values()).filter(i -> Math.abs(input.frame(frame).values[i]) >= 5.5)
                    .forEach(i -> marked[i % marked.length] = true);
            return marked;
        }, Filled.byRepair(input, FillSettings.DEFAULT.withOutliers(mode), TASK), 7);
    }

    @Test
    void clustersOfATenthOfTheVectorsAreReplaced() {
        Mask clusters = frame -> Waves.box(LAYOUT, frame * 7 % 18, frame * 5 % 12, 7, 6).at(0);
        Series input = addOutliers(NOISY, clusters);
        Filled filled = Filled.byRepair(input, FillSettings.DEFAULT, TASK);
        assertReplaces(input, clusters, filled, 26);
        assertEquals(0, Waves.relativeError(CLEAN, filled.values), 0.01);
    }

    @Test
    void trainAndReconstructDetectThemToo() {
        Mask spikes = Waves.scattered(LAYOUT, 0.02);
        Series input = addOutliers(NOISY, spikes);
        Filled filled = Filled.by(Training.train(input, TrainSettings.DEFAULT, TASK), input, FillSettings.DEFAULT,
                TASK);
        assertReplaces(input, spikes, filled, 26);
        assertEquals(0, Waves.relativeError(CLEAN, filled.values), 0.01);
    }

    @Test
    void singleFrameLosesItsSpikesToInterpolation() {
        Mask spike = Waves.box(LAYOUT, 9, 7, 1, 1);
        Series input = Waves.edited(Sources.range(NOISY, 0, 1), (index, frame, first, end) ->
                frame.values[7 * LAYOUT.width() + 9] = 40);
        assertReplaces(input, spike, Filled.byRepair(input, FillSettings.DEFAULT, TASK), 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "MODEL"})
    void sharpShearLayerThatMovesIsKept(Outliers mode) {
        Series input = Waves.edited(NOISY, (index, frame, first, end) -> IntStream.range(first, end).forEach(point ->
                frame.values[point] += 2 * (float) Math.tanh(2 * (point / LAYOUT.width() - 9
                        - 3 * Math.sin(0.3 * (point % LAYOUT.width()) - index)))));
        assertReplaces(input, frame -> new boolean[LAYOUT.points()],
                Filled.byRepair(input, FillSettings.DEFAULT.withOutliers(mode), TASK), 26);
    }

    @Test
    void halfOfTheVectorsSpuriousGivesAFiniteResultNearerTheFlow() {
        Series input = addOutliers(NOISY, Waves.scattered(LAYOUT, 0.5));
        double error = computeMeanSquareError(CLEAN,
                Filled.byRepair(input, FillSettings.DEFAULT.withDenoise(true), TASK).values);
        assertTrue(error < 0.05 * computeMeanSquareError(CLEAN, input), "mean square error " + error);
    }

    @Test
    void unevenNoiseIsRemovedWhereItIs() {
        Random random = new Random(4);
        Series input = Waves.edited(CLEAN, (index, frame, first, end) -> IntStream.range(0, LAYOUT.values())
                .forEach(i -> frame.values[i] += (float) random.nextGaussian()
                        * (Math.abs(i % LAYOUT.width() - index % LAYOUT.width()) < 3 ? 0.3f : 0.03f)));
        double error = computeMeanSquareError(CLEAN,
                Filled.byRepair(input, FillSettings.DEFAULT.withDenoise(true), TASK).values);
        assertTrue(error < 0.03 * computeMeanSquareError(CLEAN, input), "mean square error " + error);
    }

    @Test
    void givenNoiseLevelBoundsWhatIsRemoved() {
        FillSettings denoise = FillSettings.DEFAULT.withDenoise(true);
        assertEquals(0, computeMeanSquareError(NOISY, Filled.byRepair(NOISY, denoise.withNoise(0), TASK).values),
                1e-10);
        assertEquals(0.0025, computeMeanSquareError(NOISY, Filled.byRepair(NOISY, denoise.withNoise(0.05), TASK)
                .values),
                0.0005);
    }

    @Test
    void gapsAtAPointWithMostlySpuriousVectorsAreInterpolated() {
        Series truth = Waves.of(16, 12, 2, 60, 0.02);
        int point = 5 * 16 + 7;
        Filled filled = Filled.byRepair(Waves.edited(truth, (index, frame, first, end) -> {
            frame.values[point] = index % 3 != 0 ? Float.NaN : index % 2 == 0 ? 90 : -90;
            frame.values[16 * 12 + point] = frame.values[point];
        }), FillSettings.DEFAULT, Task.silent());
        assertEquals(Status.INTERPOLATED, filled.values.frame(1).status[point]);
        assertEquals(truth.frame(1).values[point], filled.values.frame(1).values[point], 0.5);
    }

    @Test
    void aModelReplacesNoSoundVectorOfFramesThatItDoesNotFit() {
        Model model = Training.train(Waves.of(16, 12, 2, 80, 0.02), TrainSettings.DEFAULT, Task.silent());
        Filled filled = Filled.by(model, Waves.edited(Waves.of(16, 12, 2, 20, 0.02), (index, frame, first, end) -> {
            IntStream.range(0, frame.values.length).forEach(i -> frame.values[i] *= index < 10 ? 1 : 2);
            frame.values[40 + index] = -30;
        }), FillSettings.DEFAULT, Task.silent());
        assertEquals(20L, filled.report.values().get("outliers"));
    }

    @Test
    void denoisedBarsCoverAFlowThatIsTooWeakToDetect() {
        Random random = new Random(4);
        Series truth = Waves.edited(Waves.of(24, 20, 2, 60, 0), (index, frame, first, end) -> IntStream
                .range(0, frame.values.length).forEach(i -> frame.values[i] = 5 + random.nextFloat(-0.04f, 0.04f)));
        Filled filled = Filled.byRepair(Waves.edited(truth, (index, frame, first, end) -> IntStream
                .range(0, frame.values.length).forEach(i -> frame.values[i] += (float) (0.1 * new Random(
                        (index * 1000L + i) * 0x9E3779B97F4A7C15L).nextGaussian()))),
                FillSettings.DEFAULT.withDenoise(true), Task.silent());
        assertEquals(1, IntStream.range(0, truth.layout().values()).map(i -> Math.abs(filled.values.frame(9)
                .values[i] - truth.frame(9).values[i]) < 2 * filled.deviations.frame(9).values[i] ? 1 : 0).average()
                .orElseThrow(), 0.1);
    }
}
