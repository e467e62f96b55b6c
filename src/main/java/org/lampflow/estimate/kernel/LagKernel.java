package org.lampflow.estimate.kernel;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * A kernel between frames. The product of two frames is the weighted sum of their features' products over a range of
 * lags; the kernel is that product, or a Gaussian of the distance that it defines.
 *
 * @param rows the training frames that the kernel is evaluated against, ascending
 * @param width of the Gaussian; infinite for the product
 * @param norms per row, its squared norm over the lags
 */
public record LagKernel(int[] rows, int[] lags, double[] lagWeights, double width, double[] norms, double meanNorm) {
    /** The widths that tuning tries. */
    public static final List<Double> WIDTHS = List.of(Double.POSITIVE_INFINITY, 8.0, 3.0, 1.5, 0.8, 0.4);

    /** {@code products} are those of all pairs of training frames' features. */
    public static LagKernel createKernel(Matrix products, int[] rows, int[] lags, double[] lagWeights, double width) {
        double[] norms = Arrays.stream(rows).mapToDouble(row ->
                sumOverLags(k -> products.get(row + lags[k], row + lags[k]), lagWeights)).toArray();
        return new LagKernel(rows, lags, lagWeights, width, norms,
                Math.max(Arrays.stream(norms).average().orElse(0), Float.MIN_NORMAL));
    }

    /** Of each row of features. */
    public static double[] computeSquaredNorms(Matrix features) {
        double[] squaredNorms = new double[features.rows()];
        features.t().toDouble().addColumnSquares(squaredNorms, 0);
        return squaredNorms;
    }

    /** For each frame, the frames at its lags. */
    public List<int[]> addLags(int[] frames) {
        return Arrays.stream(frames).mapToObj(frame -> Arrays.stream(lags).map(lag -> frame + lag).toArray()).toList();
    }

    /** The lower triangle of the kernel between the rows, with a ridge on its diagonal. */
    public DoubleMatrix buildTriangle(Matrix products, double ridge, Task task) {
        DoubleMatrix matrix = new DoubleMatrix(rows.length, rows.length);
        List<int[]> frames = addLags(rows);
        task.forEach(rows.length, i -> {
            evaluateRow(products, frames.get(i), norms[i], i + 1, matrix.data, matrix.at(i));
            matrix.data[matrix.at(i) + i] += ridge;
        });
        return matrix;
    }

    /**
     * The kernel between some inputs and the rows: inputs x rows.
     *
     * @param products of the features of the input frames with those of the training frames
     * @param frames per input, its frame at each lag
     */
    public DoubleMatrix evaluateInputs(Matrix products, double[] squaredNorms, List<int[]> frames, Task task) {
        DoubleMatrix matrix = new DoubleMatrix(frames.size(), rows.length);
        task.forEach(rows.length == 0 ? 0 : frames.size(), i -> evaluateRow(products, frames.get(i),
                sumOverLags(k -> squaredNorms[frames.get(i)[k]], lagWeights), rows.length, matrix.data, matrix.at(i)));
        return matrix;
    }

    /** Writes the kernel between one input and the first {@code count} rows. */
    private void evaluateRow(Matrix products, int[] frames, double norm, int count, double[] into, int offset) {
        // Summing over all frames between the rows keeps the loop contiguous, so that it vectorises.
        double[] sums = new double[rows[count - 1] + 1 - rows[0]];
        for (int k = 0; k < lags.length; k++) {
            addScaled(lagWeights[k] / meanNorm, products.data, products.at(frames[k]) + rows[0] + lags[k], sums);
        }
        for (int j = 0; j < count; j++) {
            double product = sums[rows[j] - rows[0]];
            // Times the width, a wide Gaussian tends to the linear kernel, so that one ridge suits both.
            into[offset + j] = width == Double.POSITIVE_INFINITY ? product
                    : width * Math.exp((product - (norm + norms[j]) / (2 * meanNorm)) / width);
        }
    }

    private static void addScaled(double factor, float[] values, int offset, double[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += factor * values[offset + i];
        }
    }

    private static double sumOverLags(IntToDoubleFunction term, double[] lagWeights) {
        return IntStream.range(0, lagWeights.length).mapToDouble(k -> lagWeights[k] * term.applyAsDouble(k)).sum();
    }
}
