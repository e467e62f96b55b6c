package org.lampflow.stitch;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

class KernelRegressionTest {
    @ParameterizedTest
    @CsvSource({"0,Infinity", "2,1.5"})
    void heldOutPredictionsEqualThoseOfAFitWithoutTheFold(int lagCount, double width) {
        Random random = new Random(1);
        Matrix targets = Matrix.wrap(RunMoments.createArray(60 * 2, i -> random.nextGaussian()), 60, 2);
        // Equal norms keep the kernel's scale independent of the rows.
        FeatureSeries inputs = new FeatureSeries(
                Matrix.wrap(RunMoments.createArray(60 * 4, i -> random.nextBoolean() ? 1 : -1), 60, 4),
                new boolean[60]);
        RegressionParameters parameters = new RegressionParameters(lagCount, 1, width, 0.1);
        Folds folds = new Folds(60, 2, 2);
        Matrix heldOut = KernelRegression.fitRegression(parameters, inputs, IntStream.range(0, 60).toArray(), targets,
                folds, Task.silent()).heldOut();
        int[] others = IntStream.range(0, 60).filter(row -> row < 16 || row >= 26).toArray();
        Matrix refitted = KernelRegression.fitRegression(parameters, inputs, others, targets.selectRows(others),
                new Folds(others.length, 0, 0), Task.silent()).regression().predictTargets(inputs, Task.silent());
        assertArrayEquals(refitted.rowRange(18, 24).copy().data, heldOut.rowRange(18, 24).copy().data, 1e-4f);
    }

    @Test
    void lagsDoNotCrossABreakInTime() {
        FeatureSeries series = new FeatureSeries(Matrix.wrap(new float[] {0, 1, 2, 3, 4}, 5, 1),
                new boolean[] {true, false, false, true, false});
        FeatureSeries.Context context = series.addContext(new int[] {1, 2, 3}, 1);
        assertArrayEquals(new float[] {0, 1, 2, 2, 3, 3, 4}, context.features().data);
        assertArrayEquals(new int[] {1, 2, 5}, context.rows());
    }
}
