package org.lampflow.latent;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.linalg.Orthonormal;
import org.lampflow.task.Task;

class PodTest {
    private static final Task TASK = Task.silent();

    private static Matrix orthonormal(int rows, int columns) {
        Random random = new Random(rows);
        Matrix matrix = new Matrix(rows, columns);
        IntStream.range(0, rows * columns).forEach(i -> matrix.data[i] = (float) random.nextGaussian());
        return Orthonormal.computeBasis(matrix, TASK).copy();
    }

    /** Tall, wide, steep and large enough to be sketched, with singular values that are known. */
    @ParameterizedTest
    @CsvSource({"80,30,0.7", "30,80,0.7", "80,30,0.3", "30,80,0.3", "700,660,0.7"})
    void modesAreOrthonormalAndLatentsUncorrelatedProjections(int frames, int values, double decay) {
        Matrix inTime = orthonormal(frames, 25);
        Pod.scaleColumns(inTime, IntStream.range(0, 25).mapToDouble(mode -> Math.pow(decay, mode)).toArray());
        Matrix snapshots = inTime.times(orthonormal(values, 25).t(), TASK);

        Pod pod = Pod.decompose(snapshots, 8, TASK);

        DoubleMatrix overlaps = pod.basis().gramInDouble(TASK);
        DoubleMatrix products = pod.latents().gramInDouble(TASK);
        Matrix projected = snapshots.times(pod.basis(), TASK);
        for (int i = 0; i < 8; i++) {
            assertEquals(1, pod.variances()[i] * frames / Math.pow(decay, 2 * i), 2e-3);
            assertEquals(projected.get(3, i), pod.latents().get(3, i), 1e-4);
            for (int j = 0; j <= i; j++) {
                assertEquals(i == j ? 1 : 0, overlaps.get(i, j), 1e-3);
                assertEquals(i == j ? 1 : 0, products.get(i, j) / Math.pow(decay, i + j), 2e-3);
            }
        }
    }

    @Test
    void dataOfLowerRankGivesFewerModes() {
        Matrix snapshots = new Matrix(10, 6);
        assertEquals(0, Pod.decompose(snapshots, 4, TASK).basis().columns());
        IntStream.range(0, 60).forEach(i -> snapshots.data[i] = (i / 6 - 4) * (i % 6));
        assertEquals(1, Pod.decompose(snapshots, 4, TASK).basis().columns());
        assertTrue(Pod.decompose(snapshots, 4, TASK).variances()[0] > 0);
    }
}
