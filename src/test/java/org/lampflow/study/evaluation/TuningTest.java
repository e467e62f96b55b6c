package org.lampflow.study.evaluation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.estimate.attention.AttentionLearner;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.GapPattern;
import org.lampflow.profile.NoiseModel;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.study.PatchFlow;
import org.lampflow.study.SweepEntry;
import org.lampflow.study.TimeSplit;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

class TuningTest {
    private static final double[] SNRS = {Double.POSITIVE_INFINITY, 10, -5};

    private final Task task = Task.silent();
    private final Series series = PatchFlow.series(120, "aaab#", "ab?ba", "0bbaa");
    private final TimeSplit split = TimeSplit.createDefault(120);

    /** A size of 6 leaves smaller patches at one edge, and one of 2 more targets than a block holds. */
    @Test
    void agreesWithDecodingTheEstimatorsResult() {
        Tuning tuning = Tuning.runSweep(series, split, TuneSettings.DEFAULT.withPatchSizes(2, 4, 6).withModes(1, 5)
                .withSnrs(SNRS).withRandomLayouts(0.3, 3, 7), task);
        assertEquals(6, tuning.getEntries().size());
        for (SweepEntry<Losses> entry : tuning.getEntries()) {
            Model model = Training.train(split.selectTrainingFrames(series),
                    TrainSettings.DEFAULT.withPatch(entry.getPatchSize()).withModes(entry.getModeCount()), task);
            TuningFrames test = new TuningFrames(split.selectTestFrames(series), model, 7, task);
            RandomLayouts layouts = new RandomLayouts(model.latents().patches(), model.scaling().learned(),
                    0.3, 7);
            for (int level = 0; level < SNRS.length; level++) {
                double ratio = Math.pow(10, SNRS[level] / 10);
                double[] losses = IntStream.range(0, 3).mapToObj(layout -> layouts.createHiddenMask(layout).at(0))
                        .mapToDouble(hidden -> decodedLoss(model, test, hidden, computeMeanSquare(hidden) / ratio))
                        .sorted().toArray();
                for (int i = 0; i < 3; i++) {
                    assertEquals(losses[i], entry.getResult().getPredictionLoss(level, i / 2.0), 1e-4 * losses[i]);
                }
            }
            double whole = decodedLoss(model, test, new boolean[series.layout().points()], 0);
            assertEquals(whole, entry.getResult().getCompressionLoss(), 1e-4 * whole);
        }
    }

    private double computeMeanSquare(boolean[] hidden) {
        return IntStream.range(split.getTestStart(), series.frames()).mapToObj(frame -> series.frame(frame).values)
                .flatMapToDouble(values -> IntStream.range(0, values.length).filter(i -> !hidden[i % hidden.length])
                        .mapToDouble(i -> (double) values[i] * values[i]))
                .filter(Double::isFinite).average().getAsDouble();
    }

    @Test
    void addsTheNoiseThatEvaluateAdds() {
        Tuning tuning = Tuning.runSweep(series, split, TuneSettings.DEFAULT.withPatchSizes(4).withModes(2).withSnrs(10)
                .withRandomLayouts(0.2, 3, 7), task);
        Evaluation evaluation = Evaluation.evaluateSeries(series, split, EvaluationSettings.DEFAULT.withMethods()
                .withSnr(10)
                .withTraining(TrainSettings.DEFAULT.withPatch(4).withModes(2)).withLayouts(3, 0.2).withSeed(7), task);
        assertTrue(evaluation.getNoiseLoss() > 0);
        assertEquals(evaluation.getNoiseLoss(), tuning.getNoiseVariance(0), 1e-9 * evaluation.getNoiseLoss());
    }

    private double decodedLoss(Model model, TuningFrames test, boolean[] hidden, double variance) {
        int[] frames = IntStream.range(0, test.truth.length).toArray();
        float[][] input = new float[frames.length][series.layout().values()];
        for (int frame : frames) {
            for (int i = 0; i < input[frame].length; i++) {
                input[frame][i] = hidden[i % hidden.length] ? Float.NaN
                        : (float) (test.truth[frame][i] + Math.sqrt(variance) * test.unitNoise[frame][i]);
            }
        }
        NoiseModel noise = NoiseModel.createWhite(Arrays.stream(model.scaling().scale())
                .map(scale -> variance / scale / scale).toArray());
        boolean[] learned = model.scaling().learned();
        float[] weights = new float[hidden.length];
        Arrays.fill(weights, 1);
        SeriesProfile profile = new SeriesProfile(model.scaling(), new GapPattern(learned, learned, hidden),
                new NoiseProfile(noise, NoiseModel.createWhite(0, 0), weights, true), frames.length, 0, true);
        float[][] estimate = AttentionLearner.createDefault(model.latents(), model.modes())
                .fitPredictor(model.trainingSet(), profile, task)
                .predictBlock(FrameBlock.fromValues(model.layout(), input, weights, frames), frames, task).means();
        return Arrays.stream(frames).boxed().flatMapToDouble(frame -> IntStream.range(0, input[frame].length)
                .mapToDouble(i -> Math.pow(estimate[frame][i] - test.truth[frame][i], 2))).filter(Double::isFinite)
                .average().getAsDouble();
    }

    @Test
    void namesTheSettingThatTheFlowWasMadeWith() {
        Tuning tuning = Tuning.runSweep(PatchFlow.series(120, "aaaa", "aaaa"), split,
                TuneSettings.DEFAULT.withPatchSizes(4).withModes(1, 2, 30), task);
        assertEquals(2, tuning.findBestEntry(0).getModeCount());
        // All that is left is the flow's own noise, of 0.1 in the first component.
        double scale = PatchFlow.model(split.getTrainingFrameCount(), 2, "aaaa", "aaaa").scaling().scale()[0];
        assertEquals(0.01, tuning.findBestEntry(0).getResult().getPredictionLoss(0) * scale * scale, 0.001);
        assertEquals(0, tuning.getNoiseVariance(0));
        assertEquals(10 * tuning.getNoiseVariance(2), tuning.getNoiseVariance(3), 1e-12);
    }

    @Test
    void theGuardReachesNothing() {
        TuneSettings settings = TuneSettings.DEFAULT.withPatchSizes(4).withModes(2).withPowerLayout();
        double before = Tuning.runSweep(series, split, settings, task).findBestEntry(1).getResult()
                .getPredictionLoss(1);
        for (int frame = split.getTrainingFrameCount(); frame < split.getTestStart(); frame++) {
            Arrays.fill(series.frame(frame).values, 1e6f);
        }
        assertEquals(before, Tuning.runSweep(series, split, settings, task).findBestEntry(1).getResult()
                .getPredictionLoss(1));
    }

    @Test
    void aGappySeriesScoresLikeTheWholeOne() {
        Series whole = PatchFlow.series(120, "aaaa", "aaaa");
        Source gappy = Sources.hide(whole, frame -> {
            boolean[] hidden = new boolean[whole.layout().points()];
            Arrays.fill(hidden, frame, frame + 4, true);
            return hidden;
        });
        TuneSettings settings = TuneSettings.DEFAULT.withPatchSizes(4).withModes(2);
        assertEquals(Tuning.runSweep(whole, split, settings, task).findBestEntry(0).getResult().getPredictionLoss(0),
                Tuning.runSweep(gappy, split, settings, task).findBestEntry(0).getResult().getPredictionLoss(0), 0.002);
    }

    @Test
    void marksWhatCannotRunAndGoesOn() {
        Tuning tuning = Tuning.runSweep(series, split, TuneSettings.DEFAULT.withPatchSizes(2, 8, 20)
                .withModes(2, 9, 100),
                task);
        assertEquals("[true, false, false, true, true, false, false, false, false]",
                Arrays.toString(tuning.getEntries().stream().map(SweepEntry::hasResult).toArray()));
        assertTrue(tuning.getEntries().get(5).getFailureMessage().contains("90 training frames"));
        assertThrows(LampException.class, () -> Tuning.runSweep(series, split, TuneSettings.DEFAULT.withPatchSizes(20),
                task));
    }
}
