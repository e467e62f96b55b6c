package org.lampflow.linalg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.lang.reflect.Array;
import java.util.Random;
import java.util.stream.IntStream;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** Seeded matrices, and the slow definitions that the fast code is held to. */
final class Matrices {
    private final Random random;

    Matrices(long seed) {
        random = new Random(seed);
    }

    Matrix floats(int rows, int columns) {
        Matrix matrix = new Matrix(rows, columns);
        for (int i = 0; i < matrix.data.length; i++) {
            matrix.data[i] = 2 * random.nextFloat() - 1;
        }
        return matrix;
    }

    /** Its diagonal dominates. */
    DoubleMatrix positiveDefinite(int n) {
        DoubleMatrix matrix = identity(n);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                matrix.set(i, j, (2 * random.nextDouble() - 1) / n);
                matrix.set(j, i, matrix.get(i, j));
            }
        }
        return matrix;
    }

    static Task threads(int count) {
        return new Task(new Listener() { }, count);
    }

    static DoubleMatrix identity(int n) {
        DoubleMatrix identity = new DoubleMatrix(n, n);
        for (int i = 0; i < n; i++) {
            identity.set(i, i, 1);
        }
        return identity;
    }

    /** The values, in the precision of kind, as a view into a larger matrix of NaN. */
    static <M extends Dense<M>> M embed(M kind, Dense<?> values, boolean transposed) {
        int rows = values.rows() + 3;
        int columns = values.columns() + 5;
        M frame = transposed ? kind.create(columns, rows).t() : kind.create(rows, columns);
        for (int i = 0; i < rows * columns; i++) {
            frame.write(i, Double.NaN);
        }
        M view = frame.block(1, 2, values.rows(), values.columns());
        view.copyFrom(values);
        return view;
    }

    static void assertSurroundingsUntouched(Dense<?> embedded) {
        assertEquals(embedded.rows() * embedded.columns(), IntStream.range(0, Array.getLength(embedded.array()))
                .filter(i -> !Double.isNaN(embedded.read(i))).count());
    }

    static DoubleMatrix slowProduct(Dense<?> a, Dense<?> b) {
        DoubleMatrix product = new DoubleMatrix(a.rows(), b.columns());
        for (int i = 0; i < a.rows(); i++) {
            for (int k = 0; k < a.columns(); k++) {
                double factor = a.read(a.index(i, k));
                for (int j = 0; j < b.columns(); j++) {
                    product.data[product.at(i) + j] += factor * b.read(b.index(k, j));
                }
            }
        }
        return product;
    }

    static void assertClose(Dense<?> expected, Dense<?> actual, double tolerance) {
        assertEquals(expected.toString(), actual.toString());
        for (int i = 0; i < expected.rows(); i++) {
            for (int j = 0; j < expected.columns(); j++) {
                double error = Math.abs(expected.read(expected.index(i, j)) - actual.read(actual.index(i, j)));
                if (!(error <= tolerance)) {
                    fail("(" + i + ", " + j + ") is off by " + error + ", more than " + tolerance);
                }
            }
        }
    }
}
