package org.lampflow.stitch;

import java.util.Arrays;
import org.lampflow.linalg.Matrix;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.task.Task;

/**
 * The cross-validated prediction of a window.
 *
 * @param latents training frames x modes
 * @param foldMeans folds x modes: what the mean of the other frames predicts
 */
record HeldOutLatents(Window target, Folds folds, Matrix latents, Matrix foldMeans) {
    private static final int SMOOTHING_PASS_COUNT = 8;
    /** A value that was measured in fewer training frames gets the flow's own variance. */
    private static final int MIN_SAMPLE_COUNT = 5;

    /** The fields that the regression was to predict. */
    interface ReferenceReader {
        /** Training rows {@code first} up to {@code end} x values, with NaN where there is no reference. */
        Matrix readRows(int first, int end);
    }

    Calibration fitCalibration(ReferenceReader reference, Task task) {
        int valueCount = target.flowVariances().length;
        ErrorSums sums = new ErrorSums(valueCount);
        Matrix means = foldMeans.times(target.basis().t(), task);
        int length = Window.countBlockFrames(valueCount);
        for (int fold = 0; fold < Folds.COUNT; fold++) {
            int foldEnd = folds.getStart(fold + 1);
            float[] mean = means.rowRange(fold, fold + 1).copy().data;
            for (int first = folds.getStart(fold); first < foldEnd; first += length) {
                int end = Math.min(foldEnd, first + length);
                Matrix expected = reference.readRows(first, end);
                Matrix predicted = latents.rowRange(first, end).times(target.basis().t(), task);
                for (int row = 0; row < end - first; row++) {
                    sums.addRow(expected.data, predicted.data, expected.at(row), mean);
                }
            }
        }
        float[] products = poolSums(sums.products, target.getBounds());
        float[] energies = poolSums(sums.predictedSquares, target.getBounds());
        float[] gains = RunMoments.createArray(valueCount, i -> {
            int point = i % products.length;
            return energies[point] > 0 ? Math.clamp(products[point] / energies[point], 0, 1) : 0;
        });
        return new Calibration(gains, RunMoments.createArray(valueCount, i -> sums.counts[i] < MIN_SAMPLE_COUNT
                ? target.flowVariances()[i] : Math.max(0, sums.expectedSquares[i] - 2 * gains[i] * sums.products[i]
                        + (double) gains[i] * gains[i] * sums.predictedSquares[i]) / sums.counts[i]));
    }

    /** The held-out residuals against the target's own run: listed rows, which ascend, x listed values. */
    Matrix computeResiduals(Calibration calibration, int[] rows, int[] values, Task task) {
        Matrix modes = target.basis().selectRows(values).t();
        Matrix residuals = target.readFluctuations(Arrays.stream(rows).map(row -> target.trainingFrames()[row])
                .toArray(), values, false);
        Matrix predicted = latents.selectRows(rows).times(modes, task);
        Matrix means = foldMeans.times(modes, task);
        for (int fold = 0, row = 0; fold < Folds.COUNT; fold++) {
            for (; row < rows.length && rows[row] < folds.getStart(fold + 1); row++) {
                for (int i = 0; i < values.length; i++) {
                    float mean = means.data[means.at(fold) + i];
                    residuals.data[residuals.at(row) + i] -= mean
                            + calibration.gains()[values[i]] * (predicted.data[predicted.at(row) + i] - mean);
                }
            }
        }
        return residuals;
    }

    /** Sums over the components and over nearby points, since one value's gain would be fitted to chance. */
    private static float[] poolSums(double[] sums, Bounds bounds) {
        float[] plane = new float[bounds.countPoints()];
        for (int i = 0; i < sums.length; i++) {
            plane[i % plane.length] += (float) sums[i];
        }
        return new PlaneFilter(bounds.width(), bounds.height()).blurPlane(plane, SMOOTHING_PASS_COUNT);
    }

    /** Per value, sums over held-out frames of deviations from the mean of the other frames. */
    private static final class ErrorSums {
        private final int[] counts;
        private final double[] expectedSquares;
        private final double[] predictedSquares;
        private final double[] products;

        ErrorSums(int valueCount) {
            counts = new int[valueCount];
            expectedSquares = new double[valueCount];
            predictedSquares = new double[valueCount];
            products = new double[valueCount];
        }

        void addRow(float[] expected, float[] predicted, int offset, float[] mean) {
            for (int i = 0; i < counts.length; i++) {
                double y = expected[offset + i] - mean[i];
                if (!Double.isNaN(y)) {
                    double p = predicted[offset + i] - mean[i];
                    counts[i]++;
                    expectedSquares[i] += y * y;
                    predictedSquares[i] += p * p;
                    products[i] += y * p;
                }
            }
        }
    }
}
