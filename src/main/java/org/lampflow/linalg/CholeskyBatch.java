package org.lampflow.linalg;

import java.util.Arrays;

/**
 * Factorises many small systems I + A side by side, where each A is positive semidefinite. Every matrix element is an
 * array with one lane per system, because the JIT vectorises a loop only if all its arrays have the same index. Lower
 * triangles are packed row by row. Not thread-safe.
 */
public final class CholeskyBatch {
    private final int order;
    /** Symmetric views of the factor L, whose diagonal holds reciprocals: [i][j] and [j][i] are one array. */
    private final float[][][] factor;
    private final float[][] vector;
    private final int maxLaneCount;
    /** [j][i] is element (i, j) of the inverse of L. */
    private final float[][][] inverse;
    private int laneCount;

    public CholeskyBatch(int order, int maxLaneCount) {
        this.order = order;
        this.maxLaneCount = maxLaneCount;
        factor = new float[order][order][];
        inverse = new float[order][order][];
        vector = new float[order][maxLaneCount];
        for (int i = 0; i < order; i++) {
            for (int j = 0; j <= i; j++) {
                factor[i][j] = new float[maxLaneCount];
                factor[j][i] = factor[i][j];
            }
        }
    }

    /** The number of elements in a packed triangle. */
    public static int countElements(int order) {
        return order * (order + 1) / 2;
    }

    /** Factorises I + A, where each column of {@code triangles} is one packed A. */
    public void factorise(Matrix triangles) {
        laneCount = triangles.columns();
        for (int i = 0, row = 0; i < order; i++) {
            for (int j = 0; j <= i; j++, row++) {
                float[] element = factor[i][j];
                System.arraycopy(triangles.data, triangles.at(row), element, 0, laneCount);
                subtractProducts(element, factor[i], factor[j], 0, j);
                if (j < i) {
                    multiplyLanes(element, factor[j][j]);
                }
            }
            float[] pivots = factor[i][i];
            for (int lane = 0; lane < laneCount; lane++) {
                // Only rounding takes a pivot of I + A below 1, and its size then shows the rounding error.
                pivots[lane] = 1 / (float) Math.sqrt(1 + Math.abs(pivots[lane]));
            }
        }
    }

    /** Overwrites each column of {@code sides} with the solution of its system. */
    public void solveSystems(Matrix sides) {
        for (int i = 0; i < order; i++) {
            System.arraycopy(sides.data, sides.at(i), vector[i], 0, laneCount);
            subtractProducts(vector[i], factor[i], vector, 0, i);
            multiplyLanes(vector[i], factor[i][i]);
        }
        for (int i = order - 1; i >= 0; i--) {
            subtractProducts(vector[i], factor[i], vector, i + 1, order);
            multiplyLanes(vector[i], factor[i][i]);
            System.arraycopy(vector[i], 0, sides.data, sides.at(i), laneCount);
        }
    }

    /**
     * Overwrites each column of {@code triangles} with the coefficients of the quadratic form x' inverse(I + A) x: the
     * packed inverse, with the elements below the diagonal doubled.
     */
    public void computeQuadraticForms(Matrix triangles) {
        for (int j = 0; j < order; j++) {
            for (int i = j; i < order; i++) {
                inverse[j][i] = inverse[j][i] == null ? new float[maxLaneCount] : inverse[j][i];
                Arrays.fill(inverse[j][i], i == j ? 1 : 0);
                subtractProducts(inverse[j][i], factor[i], inverse[j], j, i);
                multiplyLanes(inverse[j][i], factor[i][i]);
            }
        }
        float[] element = new float[maxLaneCount];
        float[][] multipliers = new float[2][maxLaneCount];
        Arrays.fill(multipliers[0], -1);
        Arrays.fill(multipliers[1], -2);
        for (int i = 0, row = 0; i < order; i++) {
            for (int j = 0; j <= i; j++, row++) {
                Arrays.fill(element, 0);
                subtractProducts(element, inverse[i], inverse[j], i, order);
                multiplyLanes(element, multipliers[i == j ? 0 : 1]);
                System.arraycopy(element, 0, triangles.data, triangles.at(row), laneCount);
            }
        }
    }

    /** Subtracts a[k] b[k] for k from {@code first} up to {@code end}, in every lane. */
    private void subtractProducts(float[] target, float[][] a, float[][] b, int first, int end) {
        int k = first;
        for (; k + 3 < end; k += 4) {
            subtractFour(target, a[k], b[k], a[k + 1], b[k + 1], a[k + 2], b[k + 2], a[k + 3], b[k + 3]);
        }
        for (; k < end; k++) {
            subtractOne(target, a[k], b[k]);
        }
    }

    private void subtractFour(float[] target, float[] a0, float[] b0, float[] a1, float[] b1, float[] a2, float[] b2,
            float[] a3, float[] b3) {
        for (int lane = 0; lane < laneCount; lane++) {
            target[lane] -= a0[lane] * b0[lane] + a1[lane] * b1[lane] + (a2[lane] * b2[lane] + a3[lane] * b3[lane]);
        }
    }

    private void subtractOne(float[] target, float[] a, float[] b) {
        for (int lane = 0; lane < laneCount; lane++) {
            target[lane] -= a[lane] * b[lane];
        }
    }

    private void multiplyLanes(float[] target, float[] factors) {
        for (int lane = 0; lane < laneCount; lane++) {
            target[lane] *= factors[lane];
        }
    }
}
