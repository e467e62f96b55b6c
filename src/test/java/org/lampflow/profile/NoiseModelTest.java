package org.lampflow.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Waves;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

class NoiseModelTest {
    private static final NoiseModel NOISE = new NoiseModel(new double[] {4, 0.25}, new double[] {1, 1, 1}, 0.25);

    @Test
    void correlationIsThatOfTheFilterLessTheWhitePart() {
        assertEquals(1, NOISE.computeCorrelation(0, 0));
        assertEquals(0.75 * 2 / 3, NOISE.computeCorrelation(-1, 0), 1e-12);
        assertEquals(0.75 * 2 / 9, NOISE.computeCorrelation(1, 2), 1e-12);
        assertEquals(0, NOISE.computeCorrelation(0, 3));
    }

    @Test
    void drawsHaveTheVarianceAndTheCorrelationOfTheModel() {
        Layout layout = Layout.uncalibrated(200, 150, 2);
        float[] values = NOISE.addNoise(new float[layout.values()], layout, new Random(1));
        for (int c = 0; c < 2; c++) {
            for (int[] lag : new int[][] {{0, 0}, {1, 0}, {0, 1}, {2, 1}}) {
                int step = lag[1] * 200 + lag[0];
                assertEquals(NOISE.computeCorrelation(lag[0], lag[1]), IntStream.range(c * layout.points(),
                        (c + 1) * layout.points() - step).mapToDouble(i -> values[i] * values[i + step]).average()
                        .orElseThrow() / NOISE.variance(c), 0.04);
            }
        }
    }

    @Test
    void projectedVarianceIsTheQuadraticFormOfTheCovariance() {
        Random random = new Random(2);
        Matrix basis = new Matrix(2 * 4 * 3, 1);
        IntStream.range(0, basis.rows()).forEach(i -> basis.data[i] = (float) random.nextGaussian());
        double expected = 0;
        for (int i = 0; i < basis.rows(); i++) {
            for (int j = i / 12 * 12; j < i / 12 * 12 + 12; j++) {
                expected += basis.data[i] * basis.data[j] * NOISE.variance(i / 12)
                        * NOISE.computeCorrelation(i % 4 - j % 4, i / 4 - j / 4);
            }
        }
        assertEquals(expected, NOISE.projectVariance(basis, 4, 3)[0], 1e-4);
    }

    @Test
    void pointWeightsAreTheInverseOfTheLocalNoiseVariance() {
        Layout layout = Layout.uncalibrated(40, 16, 2);
        Random random = new Random(3);
        Series flow = Waves.of(layout, 48, 0, 1);
        float[][] values = IntStream.range(0, 48).mapToObj(frame -> flow.frame(frame).values).toArray(float[][]::new);
        Arrays.stream(values).forEach(frame -> IntStream.range(0, frame.length)
                .forEach(i -> frame[i] += (float) ((i % 40 < 20 ? 0.1 : 0.5) * random.nextGaussian())));
        float[] ones = new float[layout.points()];
        Arrays.fill(ones, 1);
        float[] weights = NoiseProfile.estimatePointWeights(FrameBlock.fromValues(layout, values, ones, new int[48]),
                Scaling.fromMoments(layout, new double[layout.values()], new double[layout.values()]), Task.silent());
        assertEquals(100, weights[8 * 40 + 8], 25);
        assertEquals(4, weights[8 * 40 + 31], 1);
    }
}
