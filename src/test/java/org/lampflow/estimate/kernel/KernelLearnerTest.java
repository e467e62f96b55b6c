package org.lampflow.estimate.kernel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.estimate.LearnerFixture;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Waves;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

class KernelLearnerTest {
    private static final Layout LAYOUT = Layout.uncalibrated(8, 8, 1);
    private static final Mask RIGHT_HALF = Waves.box(LAYOUT, 4, 0, 4, 8);

    /** The left half holds a random signal, and the right half a function of its present and previous value. */
    private static Series createSeries(DoubleBinaryOperator response) {
        double[] signal = new Random(1).doubles(401, -1, 1).toArray();
        return Waves.edited(Waves.of(LAYOUT, 400, 0, 1), (index, frame, first, end) -> IntStream.range(first, end)
                .forEach(point -> frame.values[point] = (float) (point % 8 < 4 ? signal[index + 1]
                        : response.applyAsDouble(signal[index + 1], signal[index]))));
    }

    @Test
    void gaussianKernelLearnsANonlinearResponse() {
        LearnerFixture fixture = LearnerFixture.createFixture(createSeries((now, before) -> now * now), 40,
                RIGHT_HALF, 0);
        assertEquals(1, fixture.computeRelativeError(
                new KernelLearner(Double.POSITIVE_INFINITY, 0, 0, 1, Double.POSITIVE_INFINITY, 0.01)), 0.1);
        assertEquals(0, fixture.computeRelativeError(fixture.tuneLearner(KernelLearner.UNTUNED)), 0.01);
    }

    @Test
    void gaussianKernelIsOfTheDistanceSummedOverTheLags() {
        Matrix features = Matrix.wrap(new float[] {1, 2, 4}, 3, 1);
        Matrix products = features.t().gram(Task.silent());
        LagKernel kernel = LagKernel.createKernel(products, new int[] {1, 2}, new int[] {-1, 0}, new double[] {0.5, 1},
                3);
        double[] row = kernel.evaluateInputs(products, LagKernel.computeSquaredNorms(features),
                kernel.addLags(new int[] {2}), Task.silent()).data;
        // The squared distance is 0.5 * 1 + 4, and the mean squared norm (4.5 + 18) / 2.
        assertArrayEquals(new double[] {3 * Math.exp(-4.5 / (2 * 11.25 * 3)), 3}, row, 1e-12);
    }

    @Test
    void lagsLearnADelayedResponse() {
        LearnerFixture fixture = LearnerFixture.createFixture(createSeries((now, before) -> before), 40, RIGHT_HALF, 2);
        // The first test frame has no predecessor.
        assertEquals(0, fixture.computeRelativeError(fixture.tuneLearner(KernelLearner.UNTUNED)), 0.1);
    }
}
