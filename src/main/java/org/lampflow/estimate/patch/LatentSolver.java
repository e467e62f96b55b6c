package org.lampflow.estimate.patch;

import org.lampflow.linalg.CholeskyBatch;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.task.Task;

/**
 * Conditions a patch's latents on its weighted values. With the modes B, scaled by the roots of their variances, and
 * the weights W, the latents have the covariance G = inverse(B'WB + I) and the mean G B'W y. All components of a
 * vector share its weight, so B'WB of every patch is one product of the weights with a table of outer products.
 *
 * @param basis B: D x K
 * @param componentFactors per component, the factor on the noise variance that a weight stands for
 * @param hasVariances whether posterior variances are computed, which doubles the cost; otherwise they are 1
 */
record LatentSolver(PatchShape shape, Matrix basis, float[] componentFactors, boolean hasVariances)
        implements PatchSolver {
    /** The systems that are factorised side by side. */
    private static final int LANE_COUNT = 192;

    LatentSolver withoutVariances() {
        return new LatentSolver(shape, basis, componentFactors, false);
    }

    @Override
    public Posterior solvePatches(PatchRows patches, Task task) {
        Matrix values = patches.gatherValues();
        Matrix variances = new Matrix(values.rows(), values.columns());
        Matrix valueTable = tabulateOuterProducts();
        boolean isSheared = patches.block().hasNoiseShapes();
        Matrix table = isSheared ? addCrossProducts(valueTable) : sumOverComponents(valueTable);
        Matrix precisions = isSheared ? weighByShapes(values, patches.gatherWeights(), patches.gatherNoiseShapes())
                : weighIsotropically(values, patches.gatherWeights());
        int chunkCount = Math.ceilDiv(values.rows(), LANE_COUNT);
        int laneCount = Math.ceilDiv(values.rows(), chunkCount);
        CholeskyBatch cholesky = new CholeskyBatch(basis.columns(), laneCount);
        Matrix buffer = new Matrix(valueTable.columns(), laneCount);
        for (int first = 0; first < values.rows(); first += laneCount) {
            task.checkCancelled();
            int end = Math.min(values.rows(), first + laneCount);
            Matrix triangles = buffer.columnRange(0, end - first);
            triangles.setProduct(table.t(), precisions.rowRange(first, end).t(), task);
            cholesky.factorise(triangles);
            Matrix latents = basis.t().times(values.rowRange(first, end).t(), task);
            cholesky.solveSystems(latents);
            values.rowRange(first, end).setProduct(latents.t(), basis.t(), task);
            if (hasVariances) {
                cholesky.computeQuadraticForms(triangles);
                variances.rowRange(first, end).setProduct(triangles.t(), valueTable.t(), task);
            }
        }
        addFloor(variances.data, hasVariances ? NoiseProfile.MIN_VARIANCE / 100 : 1);
        return new Posterior(values, variances, new float[values.rows()]);
    }

    private static void addFloor(float[] variances, float floor) {
        for (int i = 0; i < variances.length; i++) {
            variances[i] = Math.abs(variances[i]) + floor;
        }
    }

    /** Replaces y by W y, and returns the elements of W in the place of the shapes. */
    private Matrix weighByShapes(Matrix values, Matrix weights, Matrix shapes) {
        int area = shape.area();
        int layerSize = area * shape.componentCount();
        for (int row = 0; row < values.rows(); row++) {
            for (int layer = 0; layer < shape.depth(); layer++) {
                int shapeStart = shapes.at(row) + layer * (layerSize + area);
                int valueStart = values.at(row) + layer * layerSize;
                for (int i = 0; i < area; i++) {
                    float weight = weights.data[weights.at(row) + layer * area + i];
                    float u = weight > 0 ? values.data[valueStart + i] : 0;
                    float v = weight > 0 ? values.data[valueStart + area + i] : 0;
                    for (int k = i; k < layerSize; k += area) {
                        shapes.data[shapeStart + k] *= weight;
                        values.data[valueStart + k] = weight > 0
                                ? shapes.data[shapeStart + k] * values.data[valueStart + k] : 0;
                    }
                    shapes.data[shapeStart + layerSize + i] *= weight;
                    values.data[valueStart + i] += shapes.data[shapeStart + layerSize + i] * v;
                    values.data[valueStart + area + i] += shapes.data[shapeStart + layerSize + i] * u;
                }
            }
        }
        return shapes;
    }

    /** After each frame's values, for each vector, the symmetric product of its first two components' rows of B. */
    private Matrix addCrossProducts(Matrix valueTable) {
        int layerSize = shape.area() * shape.componentCount();
        Matrix table = new Matrix(shape.valueCount() + shape.vectorCount(), valueTable.columns());
        for (int layer = 0, row = 0; layer < shape.depth(); layer++) {
            table.rowRange(row, row + layerSize).copyFrom(valueTable.rowRange(layer * layerSize,
                    (layer + 1) * layerSize));
            row += layerSize;
            for (int point = 0; point < shape.area(); point++, row++) {
                int u = basis.at(layer * layerSize + point);
                int v = basis.at(layer * layerSize + shape.area() + point);
                for (int i = 0, to = table.at(row); i < basis.columns(); to += ++i) {
                    for (int j = 0; j <= i; j++) {
                        table.data[to + j] = basis.data[u + i] * basis.data[v + j] + basis.data[v + i]
                                * basis.data[u + j];
                    }
                }
            }
        }
        return table;
    }

    /** Replaces y by W y, and returns the weights. */
    private Matrix weighIsotropically(Matrix values, Matrix weights) {
        int area = shape.area();
        for (int plane = 0; plane * area < values.data.length; plane++) {
            weighValues(values.data, plane * area, weights.data, plane / componentFactors.length * area, area,
                    1 / componentFactors[plane % componentFactors.length]);
        }
        return weights;
    }

    private static void weighValues(float[] values, int start, float[] weights, int weightStart, int count,
            float precision) {
        for (int i = 0; i < count; i++) {
            float weight = weights[weightStart + i];
            values[start + i] = weight > 0 ? values[start + i] * weight * precision : 0;
        }
    }

    /** For each value, the packed outer product of its row of B. */
    private Matrix tabulateOuterProducts() {
        Matrix table = new Matrix(basis.rows(), CholeskyBatch.countElements(basis.columns()));
        for (int value = 0, to = 0; value < basis.rows(); value++) {
            for (int i = 0, from = basis.at(value); i < basis.columns(); to += ++i) {
                float factor = basis.data[from + i];
                for (int j = 0; j <= i; j++) {
                    table.data[to + j] = factor * basis.data[from + j];
                }
            }
        }
        return table;
    }

    private Matrix sumOverComponents(Matrix valueTable) {
        Matrix table = new Matrix(shape.vectorCount(), valueTable.columns());
        for (int value = 0; value < valueTable.rows(); value++) {
            float precision = 1 / componentFactors[shape.getComponent(value)];
            for (int i = 0, from = valueTable.at(value), to = table.at(shape.getVector(value)); i < table.columns();
                    i++) {
                table.data[to + i] += precision * valueTable.data[from + i];
            }
        }
        return table;
    }
}
