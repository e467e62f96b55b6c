package org.lampflow.linalg;

import org.lampflow.task.Task;

/** The kernels that a library supplies. Each works on the calling thread, on operands that are not empty. */
interface Backend {
    String name();

    /** Adds one tile of a product to c, or overwrites c with it. c is not transposed, and sets the precision. */
    void multiply(Product product, Dense<?> c, boolean add, Task task);

    /** Replaces the lower triangle with its Cholesky factor. False if a pivot is not positive. */
    default boolean factor(DoubleMatrix a) {
        return Loops.factor(a);
    }

    /** Overwrites b with l<sup>-1</sup> b, where l is a lower triangle or the transposed view of one. */
    default void solve(DoubleMatrix l, DoubleMatrix b) {
        Loops.solve(l, b);
    }

    /** See {@link Cholesky#solveInFloat}. Null, with b unchanged, if single precision fails or is not supported. */
    default double[] solveInFloat(Matrix a, Matrix b, int start) {
        return null;
    }

    /**
     * Solves a symmetric eigenproblem. Fills values with all the eigenvalues, and the rows of vectors with the
     * eigenvectors of the largest, both in ascending order.
     */
    void eigen(Dense<?> symmetric, double[] values, DoubleMatrix vectors);

    /** The Q of a Householder QR decomposition of a matrix with no more columns than rows. */
    Matrix householder(Matrix tall);

    /** Frees any scratch space that is not in use. */
    default void release() {
    }
}
