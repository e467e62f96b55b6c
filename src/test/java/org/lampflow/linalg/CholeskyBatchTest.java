package org.lampflow.linalg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.task.Task;

class CholeskyBatchTest {
    private static final Task TASK = Task.silent();

    @ParameterizedTest
    @CsvSource({"1,1", "6,3", "13,40"})
    void everyLaneEqualsItsOwnFactorisation(int order, int laneCount) {
        Random random = new Random(order);
        Matrix triangles = new Matrix(CholeskyBatch.countElements(order), laneCount);
        Matrix sides = new Matrix(order, laneCount);
        IntStream.range(0, sides.data.length).forEach(i -> sides.data[i] = (float) random.nextGaussian());
        DoubleMatrix originalSides = sides.toDouble();
        List<DoubleMatrix> inverses = new ArrayList<>();
        for (int lane = 0; lane < laneCount; lane++) {
            DoubleMatrix system = DoubleMatrix.wrap(random.doubles(order * order).toArray(), order, order).gram(TASK);
            for (int i = 0, row = 0; i < order; i++) {
                for (int j = 0; j <= i; j++) {
                    triangles.set(row++, lane, (float) system.get(i, j));
                }
                system.set(i, i, system.get(i, i) + 1);
            }
            inverses.add(Cholesky.of(system, TASK).inverse(TASK));
        }

        CholeskyBatch batch = new CholeskyBatch(order, laneCount + 1);
        batch.factorise(triangles);
        batch.solveSystems(sides);
        batch.computeQuadraticForms(triangles);

        for (int lane = 0; lane < laneCount; lane++) {
            DoubleMatrix solution = inverses.get(lane).times(originalSides.columnRange(lane, lane + 1), TASK);
            for (int i = 0, row = 0; i < order; i++) {
                assertEquals(solution.get(i, 0), sides.get(i, lane), 1e-4);
                for (int j = 0; j <= i; j++) {
                    assertEquals((i == j ? 1 : 2) * inverses.get(lane).get(i, j), triangles.get(row++, lane), 1e-4);
                }
            }
        }
    }

    @Test
    void regularisationMendsASingularMatrixAndEndsOnNaN() {
        assertTrue(Double.isFinite(Cholesky.factoriseRegularised(
                () -> DoubleMatrix.wrap(new double[] {1, 1, 1, 1}, 2, 2), TASK).computeLogDeterminant()));
        assertThrows(ArithmeticException.class, () -> Cholesky.factoriseRegularised(
                () -> DoubleMatrix.wrap(new double[] {1, Double.NaN, Double.NaN, 1}, 2, 2), TASK));
    }
}
