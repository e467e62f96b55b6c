package org.lampflow.study.evaluation;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.NoiseModel;
import org.lampflow.study.TimeSplit;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.Reconstruction;

/** The test frames that a sweep is scored on, whole and scaled, with one draw of noise that every setting shares. */
final class TuningFrames {
    private static final int MAX_FRAME_COUNT = 200;
    private static final int MIN_FRAME_COUNT = 12;
    private static final int MAX_VALUE_COUNT = 16 << 20;

    final float[][] truth;
    /** White, with a standard deviation of 1 in the data's units. */
    final float[][] unitNoise;
    final NoiseModel unitVariances;
    final SignalPower signal;

    TuningFrames(Source test, Model model, long seed, Task task) {
        Scaling scaling = model.scaling();
        Layout layout = scaling.layout();
        int[] chosen = TimeSplit.sampleFrames(0, test.frames(),
                Math.max(MIN_FRAME_COUNT, Math.min(MAX_FRAME_COUNT, MAX_VALUE_COUNT / layout.values()))).toArray();
        Memory.require(20L * chosen.length * layout.values(), "Holding the test frames", "Crop the series");
        Series measured = Series.copyOf(Sources.select(Sources.measuredOnly(test), chosen), task);
        signal = SignalPower.measureSeries(measured, task);
        if (Arrays.stream(signal.valueCounts()).sum() == 0) {
            throw new LampException("The test frames hold no measured vector. Change the split or the mask.");
        }
        Series whole = fillGaps(measured, model, task);
        truth = task.map(chosen.length, frame -> scaling.standardiseValues(whole.frame(frame).values))
                .toArray(new float[0][]);
        unitVariances = NoiseModel.createWhite(Arrays.stream(scaling.scale()).map(scale -> 1 / (scale * scale))
                .toArray());
        long[] seeds = new SplittableRandom(seed).longs(chosen.length).toArray();
        unitNoise = task.map(chosen.length, frame -> unitVariances.addNoise(new float[layout.values()], layout,
                new Random(seeds[frame]))).toArray(new float[0][]);
    }

    /** Latents are those of whole patches, so the frames' own gaps are filled first. */
    private static Series fillGaps(Series measured, Model model, Task task) {
        boolean[] learned = model.scaling().learned();
        long gaps = 0;
        for (int index = 0; index < measured.frames(); index++) {
            Frame frame = measured.frame(index);
            gaps += IntStream.range(0, learned.length).filter(point -> learned[point]
                    && (frame.status[point] == Status.GAP || frame.status[point] == Status.HIDDEN)).count();
        }
        if (gaps == 0) {
            return measured;
        }
        task.log(Text.percent((double) gaps / measured.frames() / model.scaling().countLearnedPoints())
                + " of the test vectors are gaps. They are filled first, and then scored like the rest.");
        Series filled = new Series();
        Reconstruction.run(model, measured, FillSettings.DEFAULT, filled, null, task.quiet());
        return filled;
    }
}
