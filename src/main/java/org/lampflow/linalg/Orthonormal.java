package org.lampflow.linalg;

import org.lampflow.task.Task;

/** Orthonormal bases. */
public final class Orthonormal {
    /** Up to this squared condition number, Cholesky QR in double is orthogonal to the precision of a float. */
    private static final double MAX_CONDITION = 1e9;
    private static final int CHUNK_ROWS = 384;

    private Orthonormal() {
    }

    /**
     * As many orthonormal columns as the matrix has columns (or rows, if those are fewer). The first k span its first
     * k columns; where those are dependent, arbitrary directions make up the number.
     */
    public static Matrix computeBasis(Matrix tall, Task task) {
        Matrix a = tall.columnRange(0, Math.min(tall.rows(), tall.columns()));
        Cholesky gram = factoriseGram(a, task);
        if (gram == null) {
            return Linalg.getBackend().householder(a);
        }
        Matrix basis = new Matrix(a.rows(), a.columns());
        task.forEach((a.rows() + CHUNK_ROWS - 1) / CHUNK_ROWS, chunk -> {
            int first = chunk * CHUNK_ROWS;
            int end = Math.min(a.rows(), first + CHUNK_ROWS);
            DoubleMatrix rows = a.rowRange(first, end).toDouble();
            gram.solveLower(rows.t(), task);
            basis.rowRange(first, end).copyFrom(rows);
        });
        return basis;
    }

    private static Cholesky factoriseGram(Matrix a, Task task) {
        DoubleMatrix gram = a.gramInDouble(task);
        Cholesky factor = Cholesky.of(gram.copy(), task);
        if (factor == null) {
            return null;
        }
        // The trace of the inverse, were the columns of unit length: their lengths do no harm.
        double[] inverse = factor.computeInverseDiagonal(task);
        double condition = 0;
        for (int i = 0; i < inverse.length; i++) {
            condition += inverse[i] * gram.get(i, i);
        }
        return condition <= MAX_CONDITION ? factor : null;
    }
}
