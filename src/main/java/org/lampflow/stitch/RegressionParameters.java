package org.lampflow.stitch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.estimate.CoordinateSearch;
import org.lampflow.estimate.kernel.LagKernel;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.FrameSampler;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * What cross-validation chooses for the regression from one overlap.
 *
 * @param lagCount the frames that are read on each side of a frame
 * @param lagStride the distance between two of them
 */
record RegressionParameters(int lagCount, int lagStride, double width, double ridge) {
    /** Lag counts and strides, in the order of their span. */
    private static final int[][] LAG_OPTIONS = {{0, 1}, {1, 1}, {2, 1}, {4, 1}, {8, 1}, {8, 2}, {8, 4}};
    /** The weight of a frame in the kernel, relative to its neighbour nearer in time. */
    private static final double LAG_DECAY = 0.8;
    private static final int MAX_TUNING_COUNT = 540;
    private static final int TUNING_BLOCK_LENGTH = 180;
    private static final int RIDGE_AXIS = 0;
    private static final int LAG_AXIS = 1;
    private static final int WIDTH_AXIS = 2;
    /** Ridges run from 1e-4 upwards in half decades. */
    private static final int RIDGE_COUNT = 14;

    /** {@code targets} has a row for each training frame of the donor, in units in which squared errors add. */
    static RegressionParameters tuneParameters(Overlap overlap, Matrix targets, Task task) {
        int[] rows = FrameSampler.drawBlocks(IntStream.range(0, targets.rows()).toArray(), MAX_TUNING_COUNT,
                TUNING_BLOCK_LENGTH, row -> 0);
        int[] frames = Arrays.stream(rows).map(row -> overlap.donor().trainingFrames()[row]).toArray();
        Matrix tuningTargets = targets.selectRows(rows);
        Folds folds = Folds.createFolds(tuningTargets);
        int lagOptionCount = (int) Arrays.stream(LAG_OPTIONS)
                .filter(option -> option[0] * option[1] <= overlap.maxLag()).count();
        CoordinateSearch search = new CoordinateSearch(
                new int[] {5, folds.guardCount() > 0 ? Math.min(4, lagOptionCount - 1) : 0, 3}, position -> {
                    RegressionParameters candidate = decodePosition(position);
                    Matrix heldOut = KernelRegression.fitRegression(candidate, overlap.donorFeatures(), frames,
                            tuningTargets, folds.widenGuard(candidate.getSpan()), task).heldOut();
                    return sumSquaredErrors(heldOut.data, tuningTargets.data);
                });
        search.searchAxis(RIDGE_AXIS, RIDGE_COUNT);
        search.searchAxis(LAG_AXIS, lagOptionCount, CoordinateSearch.MIN_COSTLY_GAIN);
        search.searchAxis(WIDTH_AXIS, LagKernel.WIDTHS.size(), CoordinateSearch.MIN_COSTLY_GAIN);
        search.searchAxis(RIDGE_AXIS, RIDGE_COUNT, CoordinateSearch.MIN_COSTLY_GAIN);
        return decodePosition(search.getBestPosition());
    }

    private static double sumSquaredErrors(float[] predicted, float[] expected) {
        double sum = 0;
        for (int i = 0; i < predicted.length; i++) {
            sum += (predicted[i] - expected[i]) * (predicted[i] - expected[i]);
        }
        return sum;
    }

    private static RegressionParameters decodePosition(int[] position) {
        return new RegressionParameters(LAG_OPTIONS[position[LAG_AXIS]][0], LAG_OPTIONS[position[LAG_AXIS]][1],
                LagKernel.WIDTHS.get(position[WIDTH_AXIS]), Math.pow(10, position[RIDGE_AXIS] / 2.0 - 4));
    }

    /** The largest lag, in frames. */
    int getSpan() {
        return lagCount * lagStride;
    }

    LagKernel createKernel(Matrix products, int[] rows) {
        return LagKernel.createKernel(products, rows,
                IntStream.rangeClosed(-lagCount, lagCount).map(lag -> lag * lagStride).toArray(),
                IntStream.rangeClosed(-lagCount, lagCount).mapToDouble(lag -> Math.pow(LAG_DECAY, Math.abs(lag)))
                        .toArray(), width);
    }

    String describeParameters() {
        return Text.format("%s kernel, %s, ridge %s", Double.isInfinite(width) ? "linear" : "Gaussian",
                lagCount == 0 ? "no lags" : "lags up to " + Text.count(getSpan(), "frame"), Text.number(ridge));
    }
}
