package org.lampflow.linalg;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.lampflow.task.Task;

/** The factorisation A = L L<sup>T</sup> of a symmetric positive definite matrix. Any thread may solve with it. */
public final class Cholesky {
    /** Larger triangles are halved, which turns nearly all their work into products. */
    private static final int LEAF_ORDER = 256;
    /** Up to these sizes, in rows and in multiplications, plain loops beat a native call. */
    private static final int MAX_LOOP_ORDER = 9;
    private static final int MAX_LOOP_COST = 300;
    /** How many right-hand sides one thread takes at a time. */
    private static final int PANEL_WIDTH = 384;

    private final DoubleMatrix l;

    private Cholesky(DoubleMatrix l) {
        this.l = l;
    }

    /**
     * Factorises in place: reads the lower triangle of a, and leaves L there with zeros above it.
     *
     * @return null if a is not positive definite, in which case its values are lost
     */
    public static Cholesky of(DoubleMatrix a, Task task) {
        int n = a.rows();
        if (a.columns() != n || a.transposed) {
            throw new IllegalArgumentException("Cannot factorise " + a + " that is not square, or is transposed");
        }
        if (!factor(a, task)) {
            return null;
        }
        for (int i = 0; i < n; i++) {
            if (!Double.isFinite(a.get(i, i))) {
                return null;
            }
            Arrays.fill(a.data, a.at(i) + i + 1, a.at(i) + n, 0);
        }
        return new Cholesky(a);
    }

    /**
     * Factorises a matrix that is positive definite but for rounding. While it is not, it is made anew with a diagonal
     * that is raised by a growing fraction of its largest element.
     *
     * @throws ArithmeticException if the matrix is not finite
     */
    public static Cholesky factoriseRegularised(Supplier<DoubleMatrix> createMatrix, Task task) {
        for (double fraction = 0; fraction < 100; fraction = Math.max(1e-12, 10 * fraction)) {
            DoubleMatrix a = createMatrix.get();
            double raise = 0;
            for (int i = 0; fraction > 0 && i < a.rows(); i++) {
                raise = Math.max(raise, fraction * (Math.abs(a.get(i, i)) + Float.MIN_NORMAL));
            }
            for (int i = 0; fraction > 0 && i < a.rows(); i++) {
                a.set(i, i, a.get(i, i) + raise);
            }
            Cholesky factor = of(a, task);
            if (factor != null) {
                return factor;
            }
        }
        throw new ArithmeticException("Cannot factorise a matrix that is not finite or far from positive definite");
    }

    /**
     * Overwrites each row of b with A<sup>-1</sup> times it, and returns the diagonal of A<sup>-1</sup>, which is
     * defined from the index {@code start} on. It reads the upper triangle of a. For many small systems, which are
     * solved in single precision where that succeeds.
     */
    public static double[] solveInFloat(Matrix a, Matrix b, int start, Task task) {
        double[] diagonal = a.isEmpty() ? new double[0] : Linalg.getBackend().solveInFloat(a, b, start);
        if (diagonal != null) {
            return diagonal;
        }
        Cholesky factor = factoriseRegularised(a.t()::toDouble, task);
        DoubleMatrix solutions = b.t().toDouble();
        factor.solve(solutions, task);
        b.copyFrom(solutions.t());
        return factor.computeInverseDiagonal(task);
    }

    /** Overwrites b, which is n x k, with A<sup>-1</sup> b. */
    public void solve(DoubleMatrix b, Task task) {
        requireRows(b.rows());
        forEachPanel(b, task, panel -> {
            substitute(l, panel, task);
            substitute(l.t(), panel, task);
        });
    }

    /** Overwrites the first n values of b with A<sup>-1</sup> b. */
    public void solve(double[] b) {
        Dense.requireCapacity(b, l.rows(), 1);
        Loops.solve(l, b, 0);
        Loops.solve(l.t(), b, 0);
    }

    /** Overwrites b, which is n x k, with L<sup>-1</sup> b. */
    public void solveLower(DoubleMatrix b, Task task) {
        requireRows(b.rows());
        forEachPanel(b, task, panel -> substitute(l, panel, task));
    }

    /** A<sup>-1</sup>, with both triangles filled. */
    public DoubleMatrix inverse(Task task) {
        int n = l.rows();
        DoubleMatrix inverse = new DoubleMatrix(n, n);
        forEachTrailingPanel(task, (first, trailing, width) -> {
            DoubleMatrix panel = inverse.block(first, first, trailing.rows(), width);
            invert(trailing, panel, task);
            substitute(trailing.t(), panel, task);
        });
        inverse.mirrorLower(task);
        return inverse;
    }

    /** The diagonal of A<sup>-1</sup>, for half the work of the whole and little memory. */
    public double[] computeInverseDiagonal(Task task) {
        double[] diagonal = new double[l.rows()];
        forEachTrailingPanel(task, (first, trailing, width) -> {
            DoubleMatrix panel = new DoubleMatrix(trailing.rows(), width);
            invert(trailing, panel, task);
            panel.addColumnSquares(diagonal, first);
        });
        return diagonal;
    }

    /** The natural logarithm of the determinant of A. */
    public double computeLogDeterminant() {
        double sum = 0;
        for (int i = 0; i < l.rows(); i++) {
            sum += Math.log(l.get(i, i));
        }
        return 2 * sum;
    }

    private void requireRows(int rows) {
        if (rows != l.rows()) {
            throw new IllegalArgumentException("Cannot solve " + rows + " rows with " + l);
        }
    }

    /** Fills a panel of zeros with the first columns of the inverse of a triangle. */
    private static void invert(DoubleMatrix triangle, DoubleMatrix panel, Task task) {
        for (int i = 0; i < panel.columns(); i++) {
            panel.set(i, i, 1);
        }
        substitute(triangle, panel, task);
    }

    /** Columns of the inverse, from the diagonal down, depend only on the part of L that trails them. */
    private void forEachTrailingPanel(Task task, TrailingPanel body) {
        int n = l.rows();
        int width = Math.max(32, Math.min(LEAF_ORDER, n / 8 & -16));
        int panelCount = (n + width - 1) / width;
        IntConsumer job = panel -> {
            int first = panel * width;
            body.run(first, l.block(first, first, n - first, n - first), Math.min(width, n - first));
        };
        if (n > LEAF_ORDER) {
            task.forEach(panelCount, job);
        } else {
            for (int panel = 0; panel < panelCount; panel++) {
                job.accept(panel);
            }
        }
    }

    private static void forEachPanel(DoubleMatrix b, Task task, Consumer<DoubleMatrix> body) {
        int columns = b.columns();
        int panelCount = Product.countParts(columns, PANEL_WIDTH);
        if (panelCount == 1) {
            body.accept(b);
        } else {
            task.forEach(panelCount, panel -> body.accept(b.columnRange(Product.getStart(panel, panelCount, columns),
                    Product.getStart(panel + 1, panelCount, columns))));
        }
    }

    private static boolean factor(DoubleMatrix a, Task task) {
        int n = a.rows();
        if (n <= LEAF_ORDER) {
            return n <= MAX_LOOP_ORDER ? Loops.factor(a) : Linalg.getBackend().factor(a);
        }
        int half = Product.getStart(1, 2, n);
        DoubleMatrix head = a.block(0, 0, half, half);
        DoubleMatrix below = a.block(half, 0, n - half, half);
        DoubleMatrix tail = a.block(half, half, n - half, n - half);
        if (!factor(head, task)) {
            return false;
        }
        forEachPanel(below.t(), task, panel -> substitute(head, panel, task));
        Product.lowerOuter(-1, below).writeTo(tail, true, task);
        return factor(tail, task);
    }

    /** Forward substitution with a lower triangle, or back substitution with the transposed view of one. */
    private static void substitute(DoubleMatrix triangle, DoubleMatrix b, Task task) {
        int n = triangle.rows();
        if ((long) n * n * b.columns() <= MAX_LOOP_COST || n <= LEAF_ORDER && b.columns() == 1) {
            Loops.solve(triangle, b);
        } else if (n <= LEAF_ORDER) {
            Linalg.getBackend().solve(triangle, b);
        } else {
            int size = Product.getStart(1, 2, n);
            int rest = n - size;
            int first = triangle.transposed ? rest : 0;
            int second = triangle.transposed ? 0 : size;
            DoubleMatrix solved = b.rowRange(first, first + size);
            DoubleMatrix unsolved = b.rowRange(second, second + rest);
            substitute(triangle.block(first, first, size, size), solved, task);
            unsolved.addProduct(-1, triangle.block(second, first, rest, size), solved, task);
            substitute(triangle.block(second, second, rest, rest), unsolved, task);
        }
    }

    private interface TrailingPanel {
        void run(int first, DoubleMatrix trailing, int width);
    }
}
