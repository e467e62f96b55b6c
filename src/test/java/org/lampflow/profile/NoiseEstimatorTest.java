package org.lampflow.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Series;
import org.lampflow.field.Waves;
import org.lampflow.latent.Scaling;
import org.lampflow.task.Task;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

class NoiseEstimatorTest {
    private static final int SIDE = 28;

    /** Overlapping interrogation windows share their noise, as a moving sum over that many vectors does. */
    @ParameterizedTest
    @CsvSource({"0,1", "0.01,1", "0.3,1", "0.1,2", "0.1,4"})
    void findsTheSizeAndTheCorrelationOfTheNoise(double deviation, int overlap) {
        Random random = new Random(5);
        Series flow = Waves.edited(Waves.of(SIDE, SIDE, 1, 120, 0), (index, frame, first, end) -> {
            int wide = SIDE + overlap;
            double[] white = IntStream.range(0, wide * wide).mapToDouble(i -> random.nextGaussian()).toArray();
            for (int point = 0; point < SIDE * SIDE; point++) {
                for (int k = 0; k < overlap * overlap; k++) {
                    frame.values[point] += (float) (deviation / overlap
                            * white[(point / SIDE + k / overlap) * wide + point % SIDE + k % overlap]);
                }
            }
        });
        Scaling scaling = Training.train(flow, TrainSettings.DEFAULT, Task.silent()).scaling();

        NoiseModel noise = NoiseEstimator.estimateNoise(IntStream.range(0, flow.frames())
                .mapToObj(frame -> scaling.standardiseValues(flow.frame(frame).values)).toArray(float[][]::new),
                scaling, Task.silent());

        assertEquals(deviation, Math.sqrt(noise.variance(0)) * scaling.scale()[0], 0.15 * deviation + 1e-4);
        if (deviation > 0) {
            assertEquals(1 - 1.0 / overlap, noise.computeCorrelation(1, 0), 0.1);
        }
    }
}
