package org.lampflow.stitch;

import java.util.stream.IntStream;
import org.lampflow.estimate.kernel.LagKernel;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * Kernel ridge regression with an intercept, from the features of a frame and its neighbours to targets.
 *
 * @param features of the training frames and their neighbours
 * @param weights training frames x targets
 */
record KernelRegression(RegressionParameters parameters, LagKernel kernel, Matrix features, DoubleMatrix weights) {
    private static final int BLOCK_LENGTH = 128;

    /** @param heldOut per training frame, its prediction by a fit without its fold and that fold's guard */
    record Fit(KernelRegression regression, Matrix heldOut) {
    }

    /** {@code targets} has a row for each of the listed rows of {@code inputs}. */
    static Fit fitRegression(RegressionParameters parameters, FeatureSeries inputs, int[] rows, Matrix targets,
            Folds folds, Task task) {
        FeatureSeries.Context context = inputs.addContext(rows, parameters.getSpan());
        Matrix products = context.features().t().gram(task);
        LagKernel kernel = parameters.createKernel(products, context.rows());
        DoubleMatrix inverse = Cholesky.factoriseRegularised(() ->
                addIntercept(kernel.buildTriangle(products, parameters.ridge(), task), parameters), task).inverse(task);
        DoubleMatrix weights = inverse.times(targets.toDouble(), task);
        Matrix heldOut = targets.copy();
        for (int fold = 0; fold < Folds.COUNT; fold++) {
            int first = folds.getGuardStart(fold);
            int count = folds.getGuardEnd(fold) - first;
            // The residuals of rows that are left out together follow from their block of the inverse.
            DoubleMatrix residuals = weights.rowRange(first, first + count).copy();
            Cholesky.factoriseRegularised(inverse.block(first, first, count, count)::copy, task).solve(residuals, task);
            for (int i = heldOut.at(folds.getStart(fold)); i < heldOut.at(folds.getStart(fold + 1)); i++) {
                heldOut.data[i] -= (float) residuals.data[i - first * heldOut.columns()];
            }
        }
        return new Fit(new KernelRegression(parameters, kernel, context.features(), weights), heldOut);
    }

    /** The targets for every row of {@code inputs}. */
    Matrix predictTargets(FeatureSeries inputs, Task task) {
        Matrix targets = new Matrix(inputs.features().rows(), weights.columns());
        task.forEach(Math.ceilDiv(targets.rows(), BLOCK_LENGTH), block -> {
            int first = block * BLOCK_LENGTH;
            int end = Math.min(targets.rows(), first + BLOCK_LENGTH);
            FeatureSeries.Context context = inputs.addContext(IntStream.range(first, end).toArray(),
                    parameters.getSpan());
            DoubleMatrix matrix = addIntercept(kernel.evaluateInputs(context.features().times(features.t(), task),
                    LagKernel.computeSquaredNorms(context.features()), kernel.addLags(context.rows()), task),
                    parameters);
            targets.rowRange(first, end).copyFrom(matrix.times(weights, task));
        });
        return targets;
    }

    /** A constant that grows with the ridge leaves the intercept free. */
    private static DoubleMatrix addIntercept(DoubleMatrix kernel, RegressionParameters parameters) {
        double constant = 1 + parameters.ridge();
        for (int i = 0; i < kernel.data.length; i++) {
            kernel.data[i] += constant;
        }
        return kernel;
    }
}
