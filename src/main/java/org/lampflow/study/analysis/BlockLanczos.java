package org.lampflow.study.analysis;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.lampflow.field.FloatPrecision;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.linalg.SymmetricEigen;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * The leading eigenvectors of X'X by block Lanczos iteration with full reorthogonalisation. Each step is one pass over
 * the frames, at a cost of T D k where the method of snapshots takes T T D. A small problem is solved in one step.
 */
final class BlockLanczos {
    private static final int MAX_STEP_COUNT = 12;
    private static final int MIN_EXTRA_VECTOR_COUNT = 12;
    private static final int RANDOM_ROW_COUNT = 2;
    /** The residual of each mode, as a fraction of its eigenvalue. The eigenvalue's error is about its square. */
    private static final double TOLERANCE = 2e-3;
    private static final double MAX_BLOCK_RESIDUAL = 0.2;
    /** Up to this many multiplications, the first block spans the whole space. */
    private static final double MAX_EXACT_COST = 4e9;
    /** Single precision resolves no direction below this fraction of the largest energy. */
    private static final double RANK_TOLERANCE = 1e-11;

    private BlockLanczos() {
    }

    /** Modes are rows of unit length, and coefficients are T x k. The eigenvalues are those of X'X, descending. */
    record Solution(Matrix modes, Matrix coefficients, double[] eigenvalues, boolean hasConverged) {
    }

    /** Data of lower rank gives fewer modes. X must not be 0. */
    static Solution findModes(SnapshotMatrix snapshots, int modeCount, Task task) {
        return findModes(snapshots, modeCount, modeCount, task);
    }

    /** Up to {@code returnedCount} modes are returned, of which the first {@code modeCount} have converged. */
    private static Solution findModes(SnapshotMatrix snapshots, int modeCount, int returnedCount, Task task) {
        int frameCount = snapshots.getFrameCount();
        int valueCount = snapshots.getValueCount();
        int order = Math.min(frameCount, valueCount);
        boolean isSmall = (double) frameCount * valueCount * order <= MAX_EXACT_COST;
        int blockSize = isSmall ? order
                : Math.min(order, (modeCount + Math.max(MIN_EXTRA_VECTOR_COUNT, modeCount / 2) + 7) / 8 * 8);
        int capacity = (int) Math.min(order, (long) MAX_STEP_COUNT * blockSize);
        Memory.require(4L * (valueCount + 3L * frameCount) * (capacity + 4L * blockSize) + (1L << 26),
                "A POD of " + modeCount + " modes", "Use fewer modes or crop the series");
        Matrix basis = new Matrix(capacity, valueCount);
        Matrix projections = new Matrix(frameCount, capacity);
        Matrix buffer = snapshots.allocateBlock();
        Matrix block = createFirstBlock(snapshots, modeCount, blockSize, buffer, task);
        int size = 0;
        for (int step = 1; ; step++) {
            int first = size;
            size += block.rows();
            basis.rowRange(first, size).copyFrom(block);
            Matrix spanned = basis.rowRange(0, size);
            Matrix residual = snapshots.multiplyRows(block, projections.columnRange(first, size), buffer,
                    "POD: pass " + step, task);
            removeProjection(residual, spanned, task);
            SymmetricEigen ritz = SymmetricEigen.of(projections.columnRange(0, size).gramInDouble(task), returnedCount,
                    task);
            double[] values = Arrays.stream(ritz.values()).filter(value -> value > RANK_TOLERANCE * ritz.values()[0])
                    .toArray();
            Matrix weights = ritz.vectors().columnRange(0, values.length).toFloat();
            Matrix modeResiduals = weights.rowRange(first, size).t().times(residual, task);
            boolean hasConverged = blockSize == order || isWithinTolerance(modeResiduals, residual,
                    Arrays.copyOf(values, Math.min(modeCount, values.length)));
            block = hasConverged ? block : orthonormalizeRows(residual, spanned, task);
            if (hasConverged || block.rows() == 0 || size == capacity) {
                Matrix modes = weights.t().times(spanned, task);
                if (blockSize < order) {
                    refineModes(modes, modeResiduals, values);
                }
                return new Solution(modes, projections.columnRange(0, size).times(weights, task), values,
                        hasConverged || block.rows() == 0 || size == order);
            }
            block = block.rowRange(0, Math.min(block.rows(), capacity - size));
        }
    }

    /**
     * The time coefficients of the coarse copy are almost those of the series, so their modes often need no further
     * step. Other rows are frames, which are random draws from the covariance, as a sketch of X would give.
     */
    private static Matrix createFirstBlock(SnapshotMatrix snapshots, int modeCount, int blockSize, Matrix buffer,
            Task task) {
        Matrix block = new Matrix(blockSize, snapshots.getValueCount());
        if (blockSize == snapshots.getValueCount()) {
            for (int i = 0; i < blockSize; i++) {
                block.set(i, i, 1);
            }
            return block;
        }
        snapshots.readRows(FloatPrecision.sampleIndices(snapshots.getFrameCount(), blockSize), block, task);
        if (blockSize < snapshots.getFrameCount()) {
            // A mode that is absent from the sampled frames must still be present in the block.
            SplittableRandom random = new SplittableRandom(0);
            double amplitude = 1e-2 * Math.sqrt(snapshots.squareSum() / snapshots.getFrameCount() / block.columns());
            for (int i = 0; i < block.data.length; i++) {
                block.data[i] += Float.isNaN(snapshots.mean()[i % block.columns()]) ? 0
                        : (float) (amplitude * (random.nextDouble() - 0.5));
            }
            SnapshotMatrix coarse = snapshots.surveyCoarseCopy(task);
            if (coarse != null && coarse.squareSum() > 0) {
                // The random rows that remain find a mode that is too fine for the coarse copy.
                Matrix coefficients = findModes(coarse, modeCount, blockSize - RANDOM_ROW_COUNT, task).coefficients();
                Matrix modes = snapshots.multiplyRows(null, coefficients, buffer, "POD: first modes", task);
                block.rowRange(0, modes.rows()).copyFrom(modes);
                normalizeRows(block);
            }
        }
        return orthonormalizeRows(block, block.rowRange(0, 0), task);
    }

    private static void normalizeRows(Matrix matrix) {
        for (int row = 0; row < matrix.rows(); row++) {
            double norm = computeNorm(matrix, row);
            for (int i = matrix.at(row); norm > 0 && i < matrix.at(row) + matrix.columns(); i++) {
                matrix.data[i] = (float) (matrix.data[i] / norm);
            }
        }
    }

    /** One further power step, which the residual gives without another pass. */
    private static void refineModes(Matrix modes, Matrix residuals, double[] eigenvalues) {
        for (int mode = 0; mode < eigenvalues.length; mode++) {
            double ratio = computeNorm(residuals, mode) / eigenvalues[mode];
            for (int i = 0; ratio <= TOLERANCE && i < modes.columns(); i++) {
                modes.data[modes.at(mode) + i] += (float) (residuals.data[residuals.at(mode) + i] / eigenvalues[mode]);
            }
        }
    }

    /** A large residual anywhere in the block may be a leading mode that the basis does not hold yet. */
    private static boolean isWithinTolerance(Matrix residuals, Matrix blockResiduals, double[] eigenvalues) {
        for (int row = 0; row < blockResiduals.rows(); row++) {
            if (computeNorm(blockResiduals, row) > MAX_BLOCK_RESIDUAL * eigenvalues[eigenvalues.length - 1]
                    + 1e-6 * eigenvalues[0]) {
                return false;
            }
        }
        for (int mode = 0; mode < eigenvalues.length; mode++) {
            // The second term is the rounding error of the products.
            if (computeNorm(residuals, mode) > TOLERANCE * eigenvalues[mode] + 1e-6 * eigenvalues[0]) {
                return false;
            }
        }
        return true;
    }

    private static double computeNorm(Matrix matrix, int row) {
        double sum = 0;
        for (int i = matrix.at(row); i < matrix.at(row) + matrix.columns(); i++) {
            sum += (double) matrix.data[i] * matrix.data[i];
        }
        return Math.sqrt(sum);
    }

    private static void removeProjection(Matrix rows, Matrix basis, Task task) {
        rows.addProduct(-1, rows.times(basis.t(), task), basis, task);
    }

    /** Drops dependent rows. The second round removes the rounding error of the first. */
    private static Matrix orthonormalizeRows(Matrix rows, Matrix orthogonalTo, Task task) {
        Matrix result = rows;
        for (int round = 0; round < 2 && result.rows() > 0; round++) {
            SymmetricEigen eigen = SymmetricEigen.of(result.t().gramInDouble(task), result.rows(), task);
            double[] values = eigen.values();
            double floor = round == 0 ? RANK_TOLERANCE * values[0] : 0.25;
            int rank = (int) Arrays.stream(values).filter(value -> value > floor).count();
            DoubleMatrix whitening = eigen.vectors().columnRange(0, rank).t().copy();
            for (int i = 0; i < whitening.data.length; i++) {
                whitening.data[i] /= Math.sqrt(values[i / whitening.columns()]);
            }
            result = whitening.toFloat().times(result, task);
            if (round == 0) {
                removeProjection(result, orthogonalTo, task);
            }
        }
        return result;
    }
}
