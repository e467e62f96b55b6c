package org.lampflow.study.evaluation;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.task.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Patches;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.io.ModelFile;
import org.lampflow.study.TimeSplit;
import org.lampflow.task.Task;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.Reconstruction;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

class EvaluationTest {
    private static final Task TASK = Task.silent();
    private static final Series FLOW = Waves.of(16, 12, 2, 100, 0.02);
    private static final Layout LAYOUT = FLOW.layout();
    private static final TimeSplit SPLIT = TimeSplit.createDefault(100);
    private static final Mask BOX = Waves.box(LAYOUT, 5, 3, 6, 6);
    private static final TrainSettings TRAINING = TrainSettings.DEFAULT.withPatch(4).withModes(6);
    private static final EvaluationSettings QUICK = EvaluationSettings.DEFAULT.withTraining(TRAINING)
            .withMethods(Method.LAMP);

    private static MethodScore score(Evaluation evaluation, Method method) {
        return evaluation.getScores().stream().filter(score -> score.getMethod() == method).findFirst().get();
    }

    @Test
    void theSplitIsThePapersAndRefusesWhatLeavesNothing() {
        TimeSplit paper = TimeSplit.createDefault(7000);
        assertArrayEquals(new int[] {5250, 5600, 1400},
                new int[] {paper.getTrainingFrameCount(), paper.getTestStart(), paper.getTestFrameCount()});
        assertEquals(TimeSplit.createDefault(8).getTrainingFrameCount() + 1, TimeSplit.createDefault(8).getTestStart());
        assertRefused("no test frames", () -> new TimeSplit(100, 90, 10));
        assertRefused("1 training frame", () -> new TimeSplit(100, 1, 5));
        assertRefused("above 0%", () -> new TimeSplit(100, 0, 5));
    }

    @Test
    void layoutsRepeatAndKeepToPatchesWithData() {
        boolean[] usable = Waves.box(LAYOUT, 0, 0, 16, 8).at(0);
        RandomLayouts layouts = new RandomLayouts(new Patches(LAYOUT, 4), usable, 0.25, 3);
        assertArrayEquals(layouts.drawMeasuredPatches(4), layouts.drawMeasuredPatches(4));
        assertArrayEquals(IntStream.range(0, 8).toArray(), IntStream.range(0, 50)
                .flatMap(number -> Arrays.stream(layouts.drawMeasuredPatches(number))).distinct().sorted().toArray());
        assertEquals(2 * 16, IntStream.range(0, usable.length).filter(i -> !layouts.createHiddenMask(0).at(0)[i])
                .count());
        assertRefused("only one patch", () -> new RandomLayouts(new Patches(LAYOUT, 16), usable, 0.25, 3));
    }

    @Test
    void figuresAreThoseOfTrainAndReconstructOnASeriesWithGaps() {
        Series lab = Waves.withGaps(FLOW, Waves.scattered(LAYOUT, 0.05));
        MethodScore score = score(Evaluation.evaluateSeries(lab, SPLIT, QUICK.withMask(BOX), TASK), Method.LAMP);

        Series filled = new Series();
        Series deviations = new Series();
        Reconstruction.run(Training.train(Sources.range(lab, 0, 75), TRAINING, TASK),
                Sources.hide(Sources.range(lab, 80, 100), BOX), FillSettings.DEFAULT.withMethod(Method.LAMP), filled,
                deviations, TASK);
        double[] errors = new double[2];
        double[] variances = new double[2];
        double ofMean = 0;
        int known = 0;
        int hidden = 0;
        int covered = 0;
        for (int index = 0; index < LAYOUT.values(); index++) {
            int i = index;
            double[] seen = IntStream.range(0, 75).mapToDouble(frame -> lab.frame(frame).values[i])
                    .filter(Double::isFinite).toArray();
            double mean = Arrays.stream(seen).average().getAsDouble();
            variances[i / LAYOUT.points()] += Arrays.stream(seen).map(value -> Math.pow(value - mean, 2)).average()
                    .getAsDouble() / LAYOUT.points();
            for (int frame = 0; frame < 20; frame++) {
                double right = lab.frame(80 + frame).values[i];
                known += Double.isNaN(right) ? 0 : 1;
                if (!Double.isNaN(right) && BOX.at(0)[i % LAYOUT.points()]) {
                    double error = filled.frame(frame).values[i] - right;
                    errors[i / LAYOUT.points()] += error * error;
                    ofMean += Math.pow(mean - right, 2);
                    covered += Math.abs(error) <= 2 * deviations.frame(frame).values[i] ? 1 : 0;
                    hidden++;
                }
            }
        }
        LayoutScore attempt = score.getLayoutScores().get(0);
        // The model's mean also counts what training filled in.
        assertEquals(1, attempt.getRelativeError() / ((errors[0] + errors[1]) / ofMean), 5e-3);
        assertEquals(1, attempt.getLoss() / ((errors[0] / variances[0] + errors[1] / variances[1]) / known), 1e-5);
        assertEquals(1, attempt.getRmsError() / Math.sqrt((errors[0] + errors[1]) / hidden), 1e-5);
        assertEquals((double) covered / hidden, attempt.getCoverage(), 1e-3);
        assertEquals(1, Arrays.stream(score.computeErrorOverTime()).average().getAsDouble()
                / attempt.getRelativeError(), 0.05);
        assertEquals(Float.NaN, score.computeErrorMap()[0]);
        assertTrue(score.computeErrorMap()[5 * 16 + 7] > 0);
    }

    /** The guard and what the mask hides of the test frames are overwritten, and then the test frames whole. */
    @Test
    void noTestFrameReachesTrainingOrTheChoiceOfSettings(@TempDir Path folder) throws IOException {
        EvaluationSettings settings = EvaluationSettings.DEFAULT.withMask(BOX);
        Evaluation plain = Evaluation.evaluateSeries(FLOW, SPLIT, settings, TASK);
        Evaluation otherAnswers = Evaluation.evaluateSeries(overwritten(frame -> frame < 80
                ? Waves.box(LAYOUT, 0, 0, 16, 12).at(0)
                : BOX.at(0)), SPLIT, settings, TASK);
        Evaluation otherTest = Evaluation.evaluateSeries(overwritten(Waves.box(LAYOUT, 0, 0, 16, 12)), SPLIT,
                settings.withMethods(), TASK);

        for (MethodScore score : plain.getScores()) {
            MethodScore other = score(otherAnswers, score.getMethod());
            assertEquals(score.getLayoutScores().get(0).getNote(), other.getLayoutScores().get(0).getNote());
            assertArrayEquals(score.getExample(), other.getExample());
            assertNotEquals(score.getLayoutScores().get(0).getRmsError(), other.getLayoutScores().get(0).getRmsError());
        }
        ModelFile.write(plain.getModel(), folder.resolve("a.lamp"), TASK);
        ModelFile.write(otherTest.getModel(), folder.resolve("b.lamp"), TASK);
        assertArrayEquals(Files.readAllBytes(folder.resolve("a.lamp")), Files.readAllBytes(folder.resolve("b.lamp")));
    }

    private static Source overwritten(Mask where) {
        return Waves.edited(FLOW, (index, frame, first, end) -> {
            boolean[] marked = where.at(index);
            for (int i = 0; index >= SPLIT.getTrainingFrameCount() && i < frame.values.length; i++) {
                frame.values[i] += marked[i % marked.length] ? (float) Math.sin(index + 0.1 * i) : 0;
            }
        });
    }

    @Test
    void randomLayoutsGiveASpreadAndKeptSettingsStillFitEachLayout() {
        EvaluationSettings settings = EvaluationSettings.DEFAULT.withTraining(TRAINING).withLayouts(3, 0.25);
        Evaluation evaluation = Evaluation.evaluateSeries(FLOW, SPLIT, settings, TASK);

        assertEquals(1, score(evaluation, Method.MEAN).computeQuartiles(LayoutScore::getRelativeError).getMedian());
        for (Method method : new Method[] {Method.LAMP, Method.JOINT, Method.GAPPY_POD}) {
            double[] errors = score(evaluation, method).computeQuartiles(LayoutScore::getRelativeError).getValues();
            assertTrue(errors.length == 3 && errors[0] < errors[2] && errors[2] < 0.15, Arrays.toString(errors));
        }
        EvaluationSettings pod = settings.withMethods(Method.GAPPY_POD);
        Evaluation retuned = Evaluation.evaluateSeries(FLOW, SPLIT, pod.withRetuning(true), TASK);
        Evaluation asMask = Evaluation.evaluateSeries(FLOW, SPLIT,
                pod.withMask(evaluation.getLayouts().createHiddenMask(2)), TASK);
        assertEquals(score(asMask, Method.GAPPY_POD).getLayoutScores().get(0).getRelativeError(),
                score(retuned, Method.GAPPY_POD).getLayoutScores().get(2).getRelativeError());
    }

    @Test
    void noiseHasTheAskedShareOfTheInputsMeanSquare() {
        Evaluation noisy = Evaluation.evaluateSeries(FLOW, SPLIT, QUICK.withMask(BOX).withSnr(20), TASK);
        float[] truth = noisy.getExampleTruth();
        float[] input = noisy.getExampleInput();
        int[] left = IntStream.range(0, truth.length).filter(i -> !Float.isNaN(input[i])).toArray();
        double noise = Arrays.stream(left).mapToDouble(i -> Math.pow(input[i] - truth[i], 2)).sum();
        assertEquals(0.01, noise / Arrays.stream(left).mapToDouble(i -> truth[i] * truth[i]).sum(), 0.002);

        Evaluation denoised = Evaluation.evaluateSeries(FLOW, SPLIT, QUICK.withMask(BOX).withSnr(20)
                .withFilling(FillSettings.DEFAULT.withDenoise(true)), TASK);
        assertTrue(score(noisy, Method.LAMP).computeQuartiles(LayoutScore::getLoss).getMedian() > 0.75
                * noisy.getNoiseLoss());
        assertTrue(score(denoised, Method.LAMP).computeQuartiles(LayoutScore::getLoss).getMedian() < 0.5
                * noisy.getNoiseLoss());
    }

    @Test
    void fewerTestFramesAreBlocksWhoseEndsAreNotScored() {
        TimeSplit split = TimeSplit.createDefault(7000);
        for (int maxCount : new int[] {1, 7, 113, 1399, 1400, 5000}) {
            TestFrames frames = new TestFrames(split, maxCount);
            assertArrayEquals(Arrays.stream(frames.numbers).filter(number -> number >= 5600 && number < 7000)
                    .distinct().sorted().toArray(), frames.numbers);
            assertTrue(frames.numbers.length <= maxCount && frames.listScoredIndices().length > Math.min(maxCount, 1400)
                    / 2);
        }
        assertFalse(new TestFrames(split, 113).isScored(0));
        assertEquals(1400, new TestFrames(split, 1400).listScoredIndices().length);
    }

    @Test
    void quartilesAreNumPys() {
        Quartiles spread = new Quartiles(10, Double.NaN, 1, 4, 2);
        assertArrayEquals(new double[] {1.75, 3, 5.5},
                new double[] {spread.getLowerQuartile(), spread.getMedian(), spread.getUpperQuartile()});
    }

    @Test
    void refusesAMaskWithNoTruthBehindIt() {
        assertRefused("no truth", () -> Evaluation.evaluateSeries(Waves.withGaps(FLOW, BOX), SPLIT, QUICK.withMask(BOX),
                TASK));
        Series lateOnly = Waves.withGaps(FLOW, frame -> frame < 80 ? BOX.at(0) : new boolean[LAYOUT.points()]);
        assertRefused("nothing", () -> Evaluation.evaluateSeries(lateOnly, SPLIT, QUICK.withMask(BOX), TASK));
        Series filled = Waves.edited(FLOW, (index, frame, first, end) ->
                Arrays.fill(frame.status, index >= 80 ? Status.FILLED : Status.MEASURED));
        assertRefused("no measured vector", () -> Evaluation.evaluateSeries(filled, SPLIT, QUICK, TASK));
    }
}
