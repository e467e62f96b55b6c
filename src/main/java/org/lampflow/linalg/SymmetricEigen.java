package org.lampflow.linalg;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.task.Task;

/** The eigenvalues of a symmetric matrix, and the eigenvectors of the largest. */
public final class SymmetricEigen {
    /** A library call cannot be stopped, and beyond this order it may take a good part of a second. */
    private static final int MAX_UNINTERRUPTED_ORDER = 400;

    private final double[] spectrum;
    private final DoubleMatrix vectors;

    private SymmetricEigen(double[] spectrum, DoubleMatrix vectors) {
        this.spectrum = spectrum;
        this.vectors = vectors;
    }

    /** Decomposes a matrix that has both triangles filled, in its own precision. At most n vectors are found. */
    public static SymmetricEigen of(Dense<?> symmetric, int leading, Task task) {
        int n = symmetric.rows();
        if (symmetric.columns() != n) {
            throw new IllegalArgumentException("Cannot decompose " + symmetric);
        }
        int count = Math.min(leading, n);
        double[] ascending = new double[n];
        DoubleMatrix rows = new DoubleMatrix(count, n);
        if (n > 0) {
            requireFinite(symmetric);
            Runnable solve = () -> Linalg.getBackend().eigen(symmetric, ascending, rows);
            if (n > MAX_UNINTERRUPTED_ORDER) {
                task.runAbandonable(solve);
            } else {
                solve.run();
            }
        }
        DoubleMatrix descending = rows.selectRows(IntStream.range(0, count).map(i -> count - 1 - i).toArray());
        for (int i = 0; i < count; i++) {
            makeLargestPositive(descending.data, i * n, (i + 1) * n);
        }
        return new SymmetricEigen(IntStream.range(0, n).mapToDouble(i -> ascending[n - 1 - i]).toArray(),
                descending.t().copy());
    }

    /** The eigenvalues that belong to {@link #vectors()}, in descending order. */
    public double[] values() {
        return Arrays.copyOf(spectrum, vectors.columns());
    }

    /** All n eigenvalues, in descending order. */
    public double[] spectrum() {
        return spectrum.clone();
    }

    /** The leading eigenvectors as columns. The largest element of each is positive, so back ends agree. */
    public DoubleMatrix vectors() {
        return vectors;
    }

    /** LAPACK may loop for ever on NaN. */
    private static void requireFinite(Dense<?> matrix) {
        for (int row = 0; row < matrix.rows(); row++) {
            for (int column = 0; column <= row; column++) {
                double value = matrix.read(matrix.index(row, column));
                if (!Double.isFinite(value)) {
                    throw new ArithmeticException("Cannot decompose a matrix that holds " + value);
                }
            }
        }
    }

    private static void makeLargestPositive(double[] vector, int first, int end) {
        double largest = 0;
        for (int i = first; i < end; i++) {
            largest = Math.abs(vector[i]) > Math.abs(largest) ? vector[i] : largest;
        }
        for (int i = first; largest < 0 && i < end; i++) {
            vector[i] = -vector[i];
        }
    }
}
