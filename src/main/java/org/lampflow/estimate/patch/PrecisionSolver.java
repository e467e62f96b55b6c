package org.lampflow.estimate.patch;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * Conditions a patch's gaps m on its measured values o, under a covariance of full rank with the inverse P. Their mean
 * is -inverse(P_mm) P_mo y_o, so the system has the size of the gaps. Patches with equal gaps share its factor.
 */
record PrecisionSolver(Matrix precision) implements PatchSolver {
    /** A patch's variance follows its own energy, as under a Student distribution with these degrees of freedom. */
    private static final double DEGREES_OF_FREEDOM = 8;

    @Override
    public Posterior solvePatches(PatchRows patches, Task task) {
        Matrix values = patches.gatherValues();
        Matrix variances = new Matrix(values.rows(), values.columns());
        Map<IntBuffer, List<Integer>> rowsByGaps = new LinkedHashMap<>();
        for (int row = 0; row < values.rows(); row++) {
            rowsByGaps.computeIfAbsent(IntBuffer.wrap(zeroGaps(values, row)), key -> new ArrayList<>()).add(row);
        }
        Matrix gradients = values.times(precision, task);
        float[] misfits = new float[values.rows()];
        int maxGapCount = rowsByGaps.keySet().stream().mapToInt(IntBuffer::capacity).max().orElse(0);
        float[] buffer = new float[maxGapCount * maxGapCount];
        rowsByGaps.forEach((key, rows) -> {
            task.checkCancelled();
            int[] gaps = key.array().clone();
            int firstRequested = moveRequestedLast(gaps, patches, rows);
            Matrix solutions = new Matrix(rows.size(), gaps.length);
            for (int k = 0; k < rows.size(); k++) {
                gatherValues(gradients, rows.get(k), gaps, 0, solutions, k);
            }
            Matrix block = Matrix.wrap(buffer, gaps.length, gaps.length);
            for (int i = 0; i < gaps.length; i++) {
                gatherValues(precision, gaps[i], gaps, i, block, i);
            }
            double[] gapVariances = Cholesky.solveInFloat(block, solutions, firstRequested, task);
            for (int k = 0; k < rows.size(); k++) {
                int row = rows.get(k);
                for (int i = 0; i < gaps.length; i++) {
                    values.set(row, gaps[i], -solutions.get(k, i));
                }
                misfits[row] = computeMisfit(values, gradients, row, gaps.length);
                for (int i = firstRequested; i < gaps.length; i++) {
                    variances.set(row, gaps[i], (float) (misfits[row] * gapVariances[i]));
                }
            }
        });
        return new Posterior(values, variances, misfits);
    }

    /** Returns the index of the first gap that any of the rows requests. The variances of the last gaps cost least. */
    private static int moveRequestedLast(int[] gaps, PatchRows patches, List<Integer> rows) {
        int otherCount = 0;
        for (int i = 0; i < gaps.length; i++) {
            int gap = gaps[i];
            int k = 0;
            while (k < rows.size() && !patches.isRequested(rows.get(k), gap)) {
                k++;
            }
            if (k == rows.size()) {
                gaps[i] = gaps[otherCount];
                gaps[otherCount++] = gap;
            }
        }
        return otherCount;
    }

    /** Overwrites a row's NaN with 0, and returns their columns. */
    private static int[] zeroGaps(Matrix values, int row) {
        int[] gaps = new int[values.columns()];
        int gapCount = 0;
        for (int i = 0, offset = values.at(row); i < gaps.length; i++) {
            if (Float.isNaN(values.data[offset + i])) {
                values.data[offset + i] = 0;
                gaps[gapCount++] = i;
            }
        }
        return Arrays.copyOf(gaps, gapCount);
    }

    /** Copies a row's values in the listed columns, from the {@code first} of those on. */
    private static void gatherValues(Matrix source, int row, int[] columns, int first, Matrix target, int targetRow) {
        for (int i = first, from = source.at(row), to = target.at(targetRow); i < columns.length; i++) {
            target.data[to + i] = source.data[from + columns[i]];
        }
    }

    /** The squared Mahalanobis distance per measured value, shrunk towards 1. */
    private static float computeMisfit(Matrix completed, Matrix gradients, int row, int gapCount) {
        double distance = 0;
        for (int i = completed.at(row), end = i + completed.columns(); i < end; i++) {
            distance += (double) completed.data[i] * gradients.data[i];
        }
        return (float) ((DEGREES_OF_FREEDOM + Math.max(0, distance))
                / (DEGREES_OF_FREEDOM + completed.columns() - gapCount));
    }
}
