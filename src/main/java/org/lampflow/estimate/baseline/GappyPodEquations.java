package org.lampflow.estimate.baseline;

import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * The normal equations of gappy POD in some frames. They serve every lower rank too.
 *
 * @param gapChanges the index in {@code frames} at which each sequence of equal gaps starts, and last their count
 * @param normalMatrices one for each such sequence
 * @param projections frames x modes
 */
record GappyPodEquations(Pod pod, FrameBlock block, int[] frames, int[] gapChanges, List<DoubleMatrix> normalMatrices,
        Matrix projections) {
    static GappyPodEquations buildEquations(Pod pod, FrameBlock block, int[] frames, Task task) {
        FrameBlock selected = block.selectFrames(frames);
        int[] gapChanges = selected.findGapChanges();
        return new GappyPodEquations(pod, block, frames, gapChanges, task.map(gapChanges.length - 1,
                i -> buildNormalMatrix(pod.basis(), selected.values()[gapChanges[i]], task)),
                selected.toMatrix().times(pod.basis(), task));
    }

    /** The basis is orthonormal, so the smaller of its measured and its missing part gives the matrix. */
    private static DoubleMatrix buildNormalMatrix(Matrix basis, float[] values, Task task) {
        int[] gaps = IntStream.range(0, values.length).filter(i -> Float.isNaN(values[i])).toArray();
        if (2 * gaps.length > values.length) {
            return basis.selectRows(IntStream.range(0, values.length).filter(i -> !Float.isNaN(values[i])).toArray())
                    .gramInDouble(task);
        }
        DoubleMatrix normal = basis.selectRows(gaps).gramInDouble(task);
        for (int i = 0; i < normal.rows(); i++) {
            for (int j = 0; j < normal.rows(); j++) {
                normal.set(i, j, (i == j ? 1 : 0) - normal.get(i, j));
            }
        }
        return normal;
    }

    /** The fitted frames, one row each. */
    Matrix solveFrames(int maxRank, double ridge, Task task) {
        int rank = Math.min(maxRank, pod.variances().length);
        Matrix coefficients = new Matrix(frames.length, rank);
        task.forEach(normalMatrices.size(), sequence -> {
            Cholesky factor = Cholesky.factoriseRegularised(() -> {
                DoubleMatrix normal = normalMatrices.get(sequence).block(0, 0, rank, rank).copy();
                for (int mode = 0; mode < rank; mode++) {
                    normal.set(mode, mode, normal.get(mode, mode) + ridge / pod.variances()[mode]);
                }
                return normal;
            }, task);
            int first = gapChanges[sequence];
            int count = gapChanges[sequence + 1] - first;
            DoubleMatrix sides = projections.block(first, 0, count, rank).t().copy().toDouble();
            factor.solve(sides, task);
            coefficients.rowRange(first, first + count).copyFrom(sides.toFloat().t());
        });
        return coefficients.times(pod.basis().columnRange(0, rank).t(), task);
    }
}
