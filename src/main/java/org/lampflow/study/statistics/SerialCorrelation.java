package org.lampflow.study.statistics;

/** The variance of a sum of correlated terms, by Geyer's initial monotone sequence of autocovariances. */
final class SerialCorrelation {
    /** Anticorrelated blocks are mostly sampling noise, and must not give a standard error near 0. */
    private static final double MIN_INFLATION = 0.5;

    private SerialCorrelation() {
    }

    /** The variance of the sum of {@code residuals}, which have had their mean removed, if they were independent. */
    static double computeIndependentVariance(double[] residuals) {
        return sumLagProducts(residuals, 0) * residuals.length / (residuals.length - 1);
    }

    /** The factor by which correlation raises that variance: the number of terms over their effective number. */
    static double estimateInflation(double[] residuals) {
        double squareSum = sumLagProducts(residuals, 0);
        double total = -squareSum;
        double previousPair = Double.POSITIVE_INFINITY;
        int lag = 0;
        for (; lag + 1 < residuals.length / 2; lag += 2) {
            double pair = Math.min(previousPair, sumLagProducts(residuals, lag) + sumLagProducts(residuals, lag + 1));
            if (pair <= 0) {
                break;
            }
            total += 2 * pair;
            previousPair = pair;
        }
        if (lag == 0) {
            return 1;
        }
        // Removing the mean lowers each of the 2 lag - 1 autocovariances by the variance of the mean.
        double bias = Math.max(0.25, (residuals.length - (2.0 * lag - 1)) / (residuals.length - 1));
        return Math.max(MIN_INFLATION, total / squareSum / bias);
    }

    private static double sumLagProducts(double[] values, int lag) {
        double sum = 0;
        for (int i = lag; i < values.length; i++) {
            sum += values[i] * values[i - lag];
        }
        return sum;
    }
}
