package org.lampflow.stitch;

import java.util.Arrays;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * The sums over frames that a linear regression needs.
 *
 * @param gram inputs x inputs
 * @param cross inputs x outputs
 */
record NormalEquations(DoubleMatrix gram, DoubleMatrix cross, double[] outputSquares) {
    /** Both matrices have a column for each frame. */
    static NormalEquations accumulate(Matrix inputs, Matrix outputs, Task task) {
        DoubleMatrix x = inputs.toDouble();
        DoubleMatrix y = outputs.t().toDouble();
        double[] outputSquares = new double[outputs.rows()];
        y.addColumnSquares(outputSquares, 0);
        return new NormalEquations(x.t().gram(task), x.times(y, task), outputSquares);
    }

    NormalEquations subtract(NormalEquations part) {
        return new NormalEquations(DoubleMatrix.wrap(subtractArrays(gram.data, part.gram.data), gram.rows(),
                gram.columns()), DoubleMatrix.wrap(subtractArrays(cross.data, part.cross.data), cross.rows(),
                cross.columns()), subtractArrays(outputSquares, part.outputSquares));
    }

    /** The weights, inputs x outputs, under the penalty {@code ridge * penalties[i]} on input i. */
    DoubleMatrix solveRidge(double ridge, double[] penalties, Task task) {
        DoubleMatrix weights = cross.copy();
        Cholesky.factoriseRegularised(() -> {
            DoubleMatrix matrix = gram.copy();
            for (int i = 0; i < penalties.length; i++) {
                matrix.data[matrix.at(i) + i] += ridge * penalties[i];
            }
            return matrix;
        }, task).solve(weights, task);
        return weights;
    }

    /** Adds each output's sum of squared errors under {@code weights}. */
    void addErrors(DoubleMatrix weights, double[] errors, Task task) {
        DoubleMatrix product = gram.times(weights, task);
        Arrays.setAll(errors, output -> errors[output] + outputSquares[output]);
        for (int input = 0; input < weights.rows(); input++) {
            for (int output = 0, i = weights.at(input); output < errors.length; output++, i++) {
                errors[output] += weights.data[i] * (product.data[i] - 2 * cross.data[i]);
            }
        }
    }

    private static double[] subtractArrays(double[] a, double[] b) {
        double[] difference = new double[a.length];
        for (int i = 0; i < a.length; i++) {
            difference[i] = a[i] - b[i];
        }
        return difference;
    }
}
