package org.lampflow.linalg;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;
import org.ejml.dense.row.mult.MatrixMatrixMult_DDRM;
import org.ejml.dense.row.mult.MatrixMatrixMult_FDRM;
import org.lampflow.task.Task;

/** The pure Java back end. */
final class Ejml implements Backend {
    /** Keeps a block of the right operand in the second-level cache. */
    private static final int DEPTH = 64;
    private static final int MAX_UNSPLIT_ORDER = 80;

    private final String reason;

    Ejml(String reason) {
        this.reason = reason;
    }

    @Override
    public String name() {
        return "EJML (" + reason + ")";
    }

    @Override
    public void multiply(Product product, Dense<?> c, boolean add, Task task) {
        if (product.lower && c.rows() > MAX_UNSPLIT_ORDER) {
            multiplyInHalves(product, c, add, task);
            return;
        }
        Dense<?> sum = add ? c.copy() : c.create(c.rows(), c.columns());
        for (int first = 0; first < product.getDepth(); first += DEPTH) {
            task.checkCancelled();
            Product terms = product.sliceTerms(first, DEPTH);
            Dense<?> a = c.create(c.rows(), terms.getDepth());
            Dense<?> b = c.create(terms.getDepth(), c.columns());
            a.copyFrom(terms.a);
            b.copyFrom(terms.b);
            if (c instanceof DoubleMatrix) {
                MatrixMatrixMult_DDRM.multAdd_reorder(product.alpha, wrapDoubles(a), wrapDoubles(b), wrapDoubles(sum));
            } else {
                MatrixMatrixMult_FDRM.multAdd_reorder((float) product.alpha, wrapFloats(a), wrapFloats(b),
                        wrapFloats(sum));
            }
        }
        c.copyFrom(sum);
    }

    @Override
    public void eigen(Dense<?> symmetric, double[] values, DoubleMatrix vectors) {
        int n = symmetric.rows();
        SymmetricQRAlgorithmDecomposition_DDRM eigen = new SymmetricQRAlgorithmDecomposition_DDRM(!vectors.isEmpty());
        DoubleMatrix copy = new DoubleMatrix(n, n);
        copy.copyFrom(symmetric);
        if (!eigen.decompose(wrapDoubles(copy))) {
            throw new ArithmeticException("EJML's eigensolver did not converge");
        }
        int[] ascending = IntStream.range(0, n).boxed()
                .sorted(Comparator.comparingDouble(i -> eigen.getEigenvalue(i).real)).mapToInt(i -> i).toArray();
        for (int i = 0; i < n; i++) {
            values[i] = eigen.getEigenvalue(ascending[i]).real;
        }
        for (int row = 0; row < vectors.rows(); row++) {
            double[] vector = eigen.getEigenVector(ascending[n - vectors.rows() + row]).data;
            System.arraycopy(vector, 0, vectors.data, vectors.at(row), n);
        }
    }

    @Override
    public Matrix householder(Matrix tall) {
        QRDecompositionHouseholderColumn_DDRM qr = new QRDecompositionHouseholderColumn_DDRM();
        // Its result reports dependent columns, for which Q is orthonormal all the same.
        qr.decompose(wrapDoubles(tall.toDouble()));
        return DoubleMatrix.wrap(qr.getQ(null, true).data, tall.rows(), tall.columns()).toFloat();
    }

    /** EJML has no fast symmetric product, so this leaves out the quarter above the diagonal. */
    private void multiplyInHalves(Product product, Dense<?> c, boolean add, Task task) {
        int half = c.rows() / 2;
        int rest = c.rows() - half;
        Dense<?> top = product.a.rowRange(0, half);
        Dense<?> bottom = product.a.rowRange(half, c.rows());
        multiply(Product.lowerOuter(product.alpha, top), c.block(0, 0, half, half), add, task);
        multiply(Product.of(product.alpha, bottom, top.t()), c.block(half, 0, rest, half), add, task);
        multiply(Product.lowerOuter(product.alpha, bottom), c.block(half, half, rest, rest), add, task);
    }

    private static DMatrixRMaj wrapDoubles(Dense<?> contiguous) {
        return DMatrixRMaj.wrap(contiguous.rows(), contiguous.columns(), (double[]) contiguous.array());
    }

    private static FMatrixRMaj wrapFloats(Dense<?> contiguous) {
        return FMatrixRMaj.wrap(contiguous.rows(), contiguous.columns(), (float[]) contiguous.array());
    }
}
