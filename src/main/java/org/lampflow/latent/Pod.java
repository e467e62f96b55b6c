package org.lampflow.latent;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.linalg.Orthonormal;
import org.lampflow.linalg.SymmetricEigen;
import org.lampflow.task.Task;

/**
 * Proper orthogonal decomposition of T snapshots of D values into at most Ne modes: equation 1.
 *
 * @param basis orthonormal modes, D x Ne
 * @param latents uncorrelated coefficients, T x Ne
 * @param variances the mean square of each latent, descending
 */
public record Pod(Matrix basis, Matrix latents, double[] variances) {
    /** Up to this order, a Gram matrix and its eigenvectors cost no more than a randomised decomposition. */
    private static final int MAX_EXACT_ORDER = 640;
    /** Where the spectrum falls to this ratio over the extra modes, one power iteration is enough; otherwise two. */
    private static final double CONVERGED_RATIO = 0.35;
    /** Modes below this fraction of the first variance are rounding error. */
    private static final double RANK_TOLERANCE = 1e-14;
    /** Below this fraction of the first variance, single precision would leave the latents correlated. */
    private static final double SINGLE_PRECISION_LIMIT = 1e-6;

    /** Decomposes snapshots (T x D). Data of lower rank gives fewer modes. */
    public static Pod decompose(Matrix snapshots, int maxModeCount, Task task) {
        int order = Math.min(snapshots.rows(), snapshots.columns());
        int modeCount = Math.min(maxModeCount, order);
        if (modeCount == 0) {
            return new Pod(new Matrix(snapshots.columns(), 0), new Matrix(snapshots.rows(), 0), new double[0]);
        }
        int sketchSize = modeCount + Math.max(16, modeCount / 6);
        return order <= MAX_EXACT_ORDER || 3 * sketchSize > order ? decomposeExactly(snapshots, modeCount, task)
                : decomposeRandomised(snapshots, modeCount, sketchSize, task);
    }

    private static Pod decomposeExactly(Matrix snapshots, int modeCount, Task task) {
        boolean isWide = snapshots.rows() < snapshots.columns();
        Matrix tall = isWide ? snapshots.t() : snapshots;
        SymmetricEigen eigen = SymmetricEigen.of(tall.gramInDouble(task), modeCount, task);
        double[] energies = eigen.values();
        int rank = 0;
        while (rank < modeCount && energies[rank] > RANK_TOLERANCE * energies[0] && energies[rank] > 0) {
            rank++;
        }
        DoubleMatrix vectors = eigen.vectors().columnRange(0, rank);
        Matrix small = vectors.toFloat();
        Matrix large = rank > 0 && energies[rank - 1] < SINGLE_PRECISION_LIMIT * energies[0]
                ? multiplyInDouble(tall, vectors, task) : tall.times(small, task);
        double[] variances = Arrays.stream(energies, 0, rank).map(energy -> energy / snapshots.rows()).toArray();
        if (!isWide) {
            return new Pod(small, large, variances);
        }
        double[] singularValues = Arrays.stream(energies, 0, rank).map(Math::sqrt).toArray();
        scaleColumns(small, singularValues);
        scaleColumns(large, Arrays.stream(singularValues).map(value -> 1 / value).toArray());
        return new Pod(large, small, variances);
    }

    /** Finds the leading subspace by power iteration on a sketch, then decomposes exactly inside it. */
    private static Pod decomposeRandomised(Matrix snapshots, int modeCount, int sketchSize, Task task) {
        Matrix subspace = Orthonormal.computeBasis(sketchRows(snapshots, sketchSize).t().copy(), task);
        Matrix projected = snapshots.times(subspace, task);
        for (int iteration = 1; ; iteration++) {
            subspace = Orthonormal.computeBasis(snapshots.t().times(Orthonormal.computeBasis(projected, task), task),
                    task);
            projected = snapshots.times(subspace, task);
            Pod inner = decomposeExactly(projected, sketchSize, task);
            double[] spectrum = inner.variances;
            if (iteration == 2 || spectrum.length < sketchSize
                    || spectrum[sketchSize - 1] < CONVERGED_RATIO * spectrum[modeCount - 1]) {
                int rank = Math.min(modeCount, spectrum.length);
                return new Pod(subspace.times(inner.basis.columnRange(0, rank), task),
                        inner.latents.columnRange(0, rank).copy(), Arrays.copyOf(spectrum, rank));
            }
        }
    }

    /** Sums of snapshots with random signs, which cost one pass in place of a product. */
    private static Matrix sketchRows(Matrix snapshots, int rowCount) {
        Matrix sketch = new Matrix(rowCount, snapshots.columns());
        SplittableRandom random = new SplittableRandom(0);
        for (int row = 0; row < snapshots.rows(); row++) {
            float sign = random.nextBoolean() ? 1 : -1;
            int from = snapshots.at(row);
            int to = sketch.at(row % rowCount);
            for (int i = 0; i < snapshots.columns(); i++) {
                sketch.data[to + i] += sign * snapshots.data[from + i];
            }
        }
        return sketch;
    }

    private static Matrix multiplyInDouble(Matrix tall, DoubleMatrix factor, Task task) {
        Matrix product = new Matrix(tall.rows(), factor.columns());
        int step = Math.max(1, (1 << 20) / tall.columns());
        for (int row = 0; row < tall.rows(); row += step) {
            int end = Math.min(tall.rows(), row + step);
            product.rowRange(row, end).copyFrom(tall.rowRange(row, end).toDouble().times(factor, task).toFloat());
        }
        return product;
    }

    /** Multiplies each column by its factor, in place. */
    public static void scaleColumns(Matrix matrix, double[] factors) {
        float[] rounded = DoubleMatrix.wrap(factors, 1, matrix.columns()).toFloat().data;
        // The JIT vectorises a loop only if its arrays have the same index.
        float[] values = new float[rounded.length];
        for (int row = 0; row < matrix.rows(); row++) {
            System.arraycopy(matrix.data, matrix.at(row), values, 0, values.length);
            for (int i = 0; i < values.length; i++) {
                values[i] *= rounded[i];
            }
            System.arraycopy(values, 0, matrix.data, matrix.at(row), values.length);
        }
    }

    /** The mean square of each column. */
    public static double[] computeMeanSquares(Matrix matrix) {
        double[] sums = new double[matrix.columns()];
        for (int row = 0; row < matrix.rows(); row++) {
            for (int column = 0, offset = matrix.at(row); column < sums.length; column++) {
                sums[column] += (double) matrix.data[offset + column] * matrix.data[offset + column];
            }
        }
        return Arrays.stream(sums).map(sum -> sum / matrix.rows()).toArray();
    }
}
