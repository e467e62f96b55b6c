package org.lampflow.study.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Source;
import org.lampflow.latent.Latents;
import org.lampflow.study.SweepEntry;
import org.lampflow.study.TimeSplit;
import org.lampflow.study.placement.ModelRecompressor;
import org.lampflow.study.placement.PredictivePower;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

/** The paper's figures 2, 3 and 5: LAMP's losses against patch size, modes and noise, with one POD per patch size. */
public final class Tuning {
    private final Source series;
    private final TimeSplit split;
    private final TuneSettings settings;
    private final List<SweepEntry<Losses>> entries = new ArrayList<>();
    /** That of the first patch size that runs. All have its scaling. */
    private Model model;
    private TuningFrames test;

    private Tuning(Source series, TimeSplit split, TuneSettings settings) {
        this.series = series;
        this.split = split;
        this.settings = settings;
    }

    /** A setting that cannot run keeps its entry, unless none can. */
    public static Tuning runSweep(Source series, TimeSplit split, TuneSettings settings, Task task) {
        Tuning tuning = new Tuning(series, split, settings);
        task.log("Using " + split + ".");
        for (int size : settings.listPatchSizes(series.layout())) {
            tuning.sweepModes(size, task);
        }
        SweepEntry.reportFailures(tuning.entries, task);
        return tuning;
    }

    private void sweepModes(int size, Task task) {
        List<SweepEntry<Losses>> tooLarge = new ArrayList<>();
        int count = settings.modes.length;
        // A POD too large for memory must not stop the settings with fewer modes.
        for (; count > 1; count--) {
            try {
                Training.checkSettings(TrainSettings.DEFAULT.withPatch(size).withModes(settings.modes[count - 1]),
                        series.layout(), split.getTrainingFrameCount());
                break;
            } catch (LampException failure) {
                tooLarge.add(0, SweepEntry.createFailure(size, settings.modes[count - 1], failure));
            }
        }
        sweepModes(size, Arrays.copyOf(settings.modes, count), task);
        entries.addAll(tooLarge);
    }

    private void sweepModes(int size, int[] counts, Task task) {
        Latents latents;
        RandomLayouts layouts;
        EncodedFrames encoded;
        try {
            latents = fitLatents(size, counts[counts.length - 1], task);
            layouts = new RandomLayouts(latents.patches(), model.scaling().learned(), settings.share,
                    settings.seed);
            test = test != null ? test : new TuningFrames(split.selectTestFrames(series), model, settings.seed, task);
            encoded = new EncodedFrames(latents, test, task);
        } catch (LampException failure) {
            Arrays.stream(counts).forEach(modes -> entries.add(SweepEntry.createFailure(size, modes, failure)));
            return;
        }
        for (int i = 0; i < counts.length; i++) {
            task.progress("Scoring patches of " + size, i, counts.length);
            int modes = counts[i];
            entries.add(SweepEntry.computeEntry(size, modes, () -> {
                SweepEntry.requireModes(latents, modes);
                return scoreSetting(latents.truncateModes(modes), modes, encoded, layouts, task);
            }));
        }
    }

    private Latents fitLatents(int size, int maxCount, Task task) {
        PredictivePower.checkSize(series.layout(), size);
        if (model != null && model.trainingSet().sample().frameCount() == model.frames()) {
            return ModelRecompressor.recompressModel(model, size, maxCount, task);
        }
        Model trained = Training.train(split.selectTrainingFrames(series), TrainSettings.DEFAULT.withPatch(size)
                .withModes(maxCount),
                task.quiet());
        if (trained.latents().maxModeCount() == 0) {
            throw new LampException("Nothing fluctuates in the training frames. Use a flow that varies in time.");
        }
        model = model != null ? model : trained;
        return trained.latents();
    }

    private Losses scoreSetting(Latents latents, int modes, EncodedFrames encoded, RandomLayouts random, Task task) {
        int[][] layouts = settings.layoutCount == 0 ? new int[][] {findHighestPowerPatches(latents,
                random.getMeasuredCount(), task)}
                : IntStream.range(0, settings.layoutCount).mapToObj(random::drawMeasuredPatches).toArray(int[][]::new);
        double values = (double) model.scaling().countLearnedPoints() * series.layout().components();
        LatentScorer scorer = LatentScorer.fitLayouts(latents, encoded, layouts, getLevelCount(), task);
        double[][] losses = new double[getLevelCount()][layouts.length];
        double[][] noiseLosses = new double[getLevelCount()][layouts.length];
        for (int index = 0; index < layouts.length; index++) {
            int[] measured = layouts[index];
            double[] variances = Arrays.stream(settings.snrs).map(snr -> test.signal.computeNoiseVariance(
                    point -> Arrays.binarySearch(measured, latents.patches().at(point)) >= 0, snr)).toArray();
            double[] errors = scorer.computeErrors(measured, variances, task);
            for (int level = 0; level < getLevelCount(); level++) {
                losses[level][index] = errors[level] / values;
                noiseLosses[level][index] = variances[level] * test.unitVariances.meanVariance();
            }
        }
        return new Losses((double) latents.patches().indices(0).length / modes, encoded.getLostEnergy(modes) / values,
                (double) layouts[0].length / random.getCandidateCount(), losses, noiseLosses);
    }

    private int[] findHighestPowerPatches(Latents latents, int count, Task task) {
        PredictivePower power = PredictivePower.computePower(model, latents, PredictivePower.NO_TARGET, task);
        return Arrays.stream(PredictivePower.listFluctuatingPatches(latents)).boxed()
                .sorted(Comparator.comparingDouble(patch -> -power.getPower(patch))).limit(count)
                .mapToInt(patch -> patch)
                .sorted().toArray();
    }

    /** By patch size, and within each by modes. */
    public List<SweepEntry<Losses>> getEntries() {
        return Collections.unmodifiableList(entries);
    }

    /** The number of noise levels. */
    public int getLevelCount() {
        return settings.snrs.length;
    }

    /** In dB, and infinite where no noise is added. */
    public double getSnr(int level) {
        return settings.snrs[level];
    }

    /** Such as "20 dB". */
    public String formatLevel(int level) {
        return Double.isInfinite(getSnr(level)) ? "no added noise" : Text.number(getSnr(level)) + " dB";
    }

    /** That of the best setting, in the units of the losses. */
    public double getNoiseVariance(int level) {
        return findBestEntry(level).getResult().getNoiseVariance(level);
    }

    /** The setting with the lowest prediction loss at a noise level. */
    public SweepEntry<Losses> findBestEntry(int level) {
        return entries.stream().filter(SweepEntry::hasResult)
                .min(Comparator.comparingDouble(entry -> entry.getResult().getPredictionLoss(level))).get();
    }
}
