package org.lampflow.estimate.patch;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/** Both solvers against the textbook formula for a Gaussian's conditional mean and variance. */
class PatchSolverTest {
    private static final Task TASK = Task.silent();
    private static final PatchShape SHAPE = new PatchShape(3, 2, 2, 2, 2);
    private static final int SIZE = SHAPE.valueCount();
    private static final int MODE_COUNT = 7;

    private final Random random = new Random(3);
    private final Matrix basis = createRandomMatrix(SIZE, MODE_COUNT);
    private final Matrix values = createRandomMatrix(1, SIZE);
    private final Matrix weights = new Matrix(1, SHAPE.vectorCount());
    private final DoubleMatrix signal = basis.toDouble().t().gram(TASK);
    private final DoubleMatrix noise = new DoubleMatrix(SIZE, SIZE);

    private Matrix createRandomMatrix(int rowCount, int columnCount) {
        Matrix matrix = new Matrix(rowCount, columnCount);
        IntStream.range(0, matrix.data.length).forEach(i -> matrix.data[i] = (float) random.nextGaussian());
        return matrix;
    }

    /** Every third vector is a gap. */
    private void setWeights(DoubleSupplier nextWeight) {
        IntStream.range(0, weights.columns()).forEach(i -> weights.data[i] = i % 3 == 1 ? 0
                : (float) nextWeight.getAsDouble());
        IntStream.range(0, SIZE).filter(i -> weights.data[SHAPE.getVector(i)] == 0)
                .forEach(i -> values.data[i] = Float.NaN);
    }

    /** The means and the variances of the signal. */
    private double[][] conditionDirectly() {
        int[] measured = IntStream.range(0, SIZE).filter(i -> !Float.isNaN(values.data[i])).toArray();
        DoubleMatrix total = signal.copy();
        Arrays.setAll(total.data, i -> total.data[i] + noise.data[i]);
        DoubleMatrix cross = signal.selectRows(measured);
        DoubleMatrix gains = cross.copy();
        Cholesky.of(total.selectRows(measured).selectColumns(measured), TASK).solve(gains, TASK);
        DoubleMatrix explained = cross.t().times(gains, TASK);
        return new double[][] {values.selectColumns(measured).toDouble().times(gains, TASK).data,
            IntStream.range(0, SIZE).mapToDouble(i -> signal.get(i, i) - explained.get(i, i)).toArray()};
    }

    private void assertLatentSolution(float[] componentFactors, Matrix noiseShapes) {
        double[][] expected = conditionDirectly();
        PatchSolver.Posterior posterior = new LatentSolver(SHAPE, basis, componentFactors, true)
                .solvePatches(createRows(noiseShapes, vector -> true), TASK);
        assertArrayEquals(expected[0], posterior.means().toDouble().data, 1e-4);
        assertArrayEquals(expected[1], posterior.variances().toDouble().data, 1e-4);
    }

    /** The one patch that is a whole block. */
    private PatchRows createRows(Matrix noiseShapes, IntPredicate isRequested) {
        boolean[][] requests = new boolean[2][SHAPE.area()];
        IntStream.range(0, SHAPE.vectorCount()).filter(isRequested)
                .forEach(vector -> requests[vector / SHAPE.area()][vector % SHAPE.area()] = true);
        return new PatchRows(new FrameBlock(Layout.uncalibrated(3, 2, 2), splitFrames(values), splitFrames(weights),
                new int[] {0, 1}, noiseShapes.columns() == 0 ? new float[0][] : splitFrames(noiseShapes)), requests,
                SHAPE, List.of(new PatchRows.Row(0, new PatchShape.TimeWindow(0, 0, 2))));
    }

    private static float[][] splitFrames(Matrix row) {
        return new float[][] {Arrays.copyOf(row.data, row.columns() / 2),
            Arrays.copyOfRange(row.data, row.columns() / 2, row.columns())};
    }

    @Test
    void latentSolverConditionsOnUnevenNoise() {
        float[] factors = {0.5f, 1.5f};
        setWeights(() -> Math.exp(2 * random.nextGaussian()));
        IntStream.range(0, SIZE).forEach(i ->
                noise.set(i, i, factors[SHAPE.getComponent(i)] / weights.data[SHAPE.getVector(i)]));
        assertLatentSolution(factors, new Matrix(1, 0));
    }

    @Test
    void latentSolverConditionsOnAnisotropicNoise() {
        setWeights(() -> Math.exp(random.nextGaussian()));
        int area = SHAPE.area();
        Matrix shapes = new Matrix(1, SIZE + SHAPE.vectorCount());
        for (int vector = 0; vector < SHAPE.vectorCount(); vector++) {
            float a = 1 + random.nextFloat();
            float b = random.nextFloat() - 0.5f;
            float d = 1 + random.nextFloat();
            int offset = vector / area * 3 * area + vector % area;
            shapes.data[offset] = a;
            shapes.data[offset + area] = d;
            shapes.data[offset + 2 * area] = b;
            int u = vector / area * 2 * area + vector % area;
            double determinant = weights.data[vector] * (a * d - b * b);
            noise.set(u, u, d / determinant);
            noise.set(u + area, u + area, a / determinant);
            noise.set(u, u + area, -b / determinant);
            noise.set(u + area, u, -b / determinant);
        }
        assertLatentSolution(new float[] {1, 1}, shapes);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void precisionSolverConditionsTheRequestedGapsOnMeasuredValues(int requestStep) {
        setWeights(() -> 1);
        IntStream.range(0, SIZE).forEach(i -> signal.set(i, i, signal.get(i, i) + 0.3));
        double[][] expected = conditionDirectly();
        IntPredicate isRequested = vector -> vector % requestStep == 0;
        PatchSolver.Posterior posterior = new PrecisionSolver(Cholesky.of(signal.copy(), TASK).inverse(TASK).toFloat())
                .solvePatches(createRows(new Matrix(1, 0), isRequested), TASK);
        assertArrayEquals(expected[0], posterior.means().toDouble().data, 1e-5);
        assertArrayEquals(IntStream.range(0, SIZE).mapToDouble(i -> isRequested.test(SHAPE.getVector(i))
                ? posterior.misfits()[0] * expected[1][i] : 0).toArray(), posterior.variances().toDouble().data, 1e-4);
    }
}
