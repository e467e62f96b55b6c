package org.lampflow.stitch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.field.Status;

/** Sums over the vectors that were written for one run, in physical units. */
final class RunTotals {
    private final long[] statusCounts = new long[Status.HIDDEN + 1];
    /** Per point of the union grid, the error variances of its predictions, and those of the time mean. */
    private final double[] errorSums;
    private final double[] meanErrorSums;
    private long predictedCount;

    RunTotals(Layout layout) {
        errorSums = new double[layout.points()];
        meanErrorSums = new double[layout.points()];
    }

    void addStatus(byte[] status) {
        // Counting runs of one status avoids a chain of increments of one counter.
        for (int start = 0, end = 0; start < status.length; start = end) {
            while (end < status.length && status[end] == status[start]) {
                end++;
            }
            statusCounts[status[start]] += end - start;
        }
    }

    /** The predictions are the points whose status is filled. The variances are per value. */
    void addPredictions(byte[] status, float[] errorVariances, float[] meanErrorVariances) {
        for (int plane = 0; plane < errorVariances.length; plane += status.length) {
            int count = 0;
            for (int point = 0; point < status.length; point++) {
                if (status[point] == Status.FILLED) {
                    errorSums[point] += errorVariances[plane + point];
                    meanErrorSums[point] += meanErrorVariances[plane + point];
                    count++;
                }
            }
            predictedCount += plane == 0 ? count : 0;
        }
    }

    void addTotals(RunTotals other) {
        Arrays.setAll(statusCounts, status -> statusCounts[status] + other.statusCounts[status]);
        predictedCount += other.predictedCount;
        Arrays.setAll(meanErrorSums, point -> meanErrorSums[point] + other.meanErrorSums[point]);
        Arrays.setAll(errorSums, point -> errorSums[point] + other.errorSums[point]);
    }

    long countVectors(byte status) {
        return statusCounts[status];
    }

    long countPredicted() {
        return predictedCount;
    }

    double sumErrors() {
        return Arrays.stream(errorSums).sum();
    }

    /** The expected error as a fraction of the time mean's. */
    double computeRelativeError() {
        return sumErrors() / Arrays.stream(meanErrorSums).sum();
    }

    /** For each distance from the window, starting at 1, the expected error there as a fraction of the mean's. */
    double[] computeErrorProfile(Bounds window, Bounds union) {
        int[] distances = IntStream.range(0, errorSums.length).map(point -> meanErrorSums[point] == 0 ? 0
                : window.measureDistance(union.getX(point), union.getY(point))).toArray();
        double[] errors = new double[Arrays.stream(distances).max().orElseThrow() + 1];
        double[] variances = new double[errors.length];
        for (int point = 0; point < distances.length; point++) {
            errors[distances[point]] += errorSums[point];
            variances[distances[point]] += meanErrorSums[point];
        }
        return IntStream.range(1, errors.length).mapToDouble(i -> errors[i] / variances[i]).toArray();
    }
}
