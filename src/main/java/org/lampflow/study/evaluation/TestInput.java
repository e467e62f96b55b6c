package org.lampflow.study.evaluation;

import java.util.Random;
import java.util.SplittableRandom;
import org.lampflow.field.Mask;
import org.lampflow.field.SeriesStore;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.task.Task;

/** The test frames as the estimators get them: through a mask, and with noise if that is asked for. */
final class TestInput implements AutoCloseable {
    final Source frames;
    /** Of the noise that was added, in the data's units. */
    final double noiseVariance;

    /** An {@code snr} of infinity adds no noise. */
    TestInput(Source truth, Mask hidden, double snr, long seed, Task task) {
        Source masked = Sources.hide(truth, hidden);
        noiseVariance = Double.isInfinite(snr) ? 0
                : SignalPower.measureSeries(masked, task).computeNoiseVariance(point -> true, snr);
        frames = noiseVariance == 0 ? masked
                : SeriesStore.copyOf(addNoise(masked, Math.sqrt(noiseVariance), seed), task);
    }

    /** Its frames must be read whole. */
    private static Source addNoise(Source source, double deviation, long seed) {
        long base = new SplittableRandom(seed).nextLong();
        return Sources.edit(source, (index, frame, first, end) -> {
            Random random = new Random(new SplittableRandom(base + index).nextLong());
            for (int i = 0; i < frame.values.length; i++) {
                frame.values[i] += Float.isNaN(frame.values[i]) ? 0 : (float) (deviation * random.nextGaussian());
            }
        });
    }

    @Override
    public void close() {
        frames.close();
    }
}
