package org.lampflow.study.statistics;

import java.util.ArrayList;
import java.util.List;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.study.statistics.FlowStatistics.Basis;

/** The standard errors of {@link FlowStatistics}, from the effective number of independent frames at each point. */
public final class StandardErrors {
    /** The inflation of one point is noisy, and that of its neighbours is much the same. */
    private static final int SMOOTHING_PASS_COUNT = 2;

    private StandardErrors() {
    }

    /** The error of the first {@code frameCount} frames, as an RMS over the points. */
    public record ConvergenceStep(int frameCount, double differenceFromAll, double standardError) {
    }

    /**
     * Ordered (y, x). Filled vectors add only the information that their estimator had: the variance that it could
     * not explain is known no better than from the measured frames (two-phase sampling).
     */
    public static float[] computeErrors(FlowStatistics statistics, Basis basis, Moment moment) {
        float[] errors = computeSamplingErrors(statistics, basis, moment);
        if (basis == Basis.MEASURED) {
            return errors;
        }
        float[] measuredErrors = computeSamplingErrors(statistics, Basis.MEASURED, moment);
        SeriesSums sums = statistics.getSums();
        for (int point : statistics.listFilledPoints()) {
            double measuredFraction = (double) sums.measured.getCount(point) / sums.all.getCount(point);
            double added;
            if (sums.measured.getCount(point) < statistics.getMinMeasuredCount()) {
                // Nothing shows that the errors of the fills average out, so they count as one systematic error.
                added = (1 - measuredFraction) * sums.getErrorProduct(new Moment(moment.first(), moment.first()), point)
                        / sums.all.getCount(point);
            } else {
                double explained = computeExplainedFraction(statistics, moment.first(), point)
                        * (moment.isMean() ? 1 : computeExplainedFraction(statistics, moment.second(), point));
                added = (1 - explained) * (1 - measuredFraction * measuredFraction) * measuredErrors[point]
                        * measuredErrors[point];
            }
            errors[point] = (float) Math.sqrt((double) errors[point] * errors[point] + added);
        }
        return errors;
    }

    /** How a corrected moment settles as frames are added, at the end of each block. */
    public static List<ConvergenceStep> computeConvergence(FlowStatistics statistics, Moment moment) {
        SeriesSums sums = statistics.getSums();
        float[] errors = computeErrors(statistics, Basis.CORRECTED, moment);
        double[] squareSums = new double[sums.all.getBlockCount()];
        int[] pointCounts = new int[squareSums.length];
        double errorSquareSum = 0;
        for (int point = 0; point < errors.length; point++) {
            if (Float.isNaN(errors[point]) || sums.measured.getCount(point) < statistics.getMinMeasuredCount()) {
                continue;
            }
            errorSquareSum += (double) errors[point] * errors[point];
            double[] residuals = statistics.computeBlockResiduals(Basis.CORRECTED, moment, point);
            double sum = 0;
            int count = 0;
            for (int block = 0; block < residuals.length; block++) {
                sum += residuals[block];
                count += sums.all.getCount(point, block);
                squareSums[block] += count == 0 ? 0 : sum * sum / count / count;
                pointCounts[block] += count == 0 ? 0 : 1;
            }
        }
        List<ConvergenceStep> steps = new ArrayList<>();
        int last = squareSums.length - 1;
        for (int block = 0; block <= last; block++) {
            int frameCount = sums.countFramesThrough(block);
            steps.add(new ConvergenceStep(frameCount,
                    block == last ? 0 : Math.sqrt(squareSums[block] / pointCounts[block]),
                    Math.sqrt(errorSquareSum / pointCounts[last] * sums.frameCount / frameCount)));
        }
        return steps;
    }

    private static double computeExplainedFraction(FlowStatistics statistics, int component, int point) {
        Moment normal = new Moment(component, component);
        double errorVariance = statistics.getSums().getErrorProduct(normal, point)
                / statistics.getSums().countEstimated(point);
        return errorVariance == 0 ? 1
                : Math.max(0, 1 - errorVariance / statistics.computeMoment(Basis.CORRECTED, normal, point));
    }

    private static float[] computeSamplingErrors(FlowStatistics statistics, Basis basis, Moment moment) {
        int pointCount = statistics.getLayout().points();
        double[] variances = new double[pointCount];
        float[] inflations = new float[pointCount];
        for (int point = 0; point < pointCount; point++) {
            double[] residuals = statistics.computeBlockResiduals(basis, moment, point);
            variances[point] = statistics.getCount(basis, point) < 2 ? Double.NaN
                    : SerialCorrelation.computeIndependentVariance(residuals);
            inflations[point] = variances[point] > 0 ? (float) SerialCorrelation.estimateInflation(residuals)
                    : Float.NaN;
        }
        float[] errors = new PlaneFilter(statistics.getLayout()).averageLocally(inflations, SMOOTHING_PASS_COUNT, 1);
        for (int point = 0; point < pointCount; point++) {
            errors[point] = (float) (Math.sqrt(variances[point] * errors[point]) / statistics.getCount(basis, point));
        }
        return errors;
    }
}
