package org.lampflow.study.statistics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What filling removes from the sums of products. The true covariance is that of the estimates, plus that of their
 * errors, plus a cross term. The cross term is 0 for a regression, positive for an estimator that shrinks further
 * (attention), and negative for one that copies noise (interpolation). One coefficient for each stress is fitted to
 * the difference between measured and filled frames, over all points.
 */
final class FillCorrection {
    /** With fewer measured vectors, the filled series tells better how a point's components are correlated. */
    private static final int MIN_COUNT_FOR_CORRELATION = 30;
    /** A fitted coefficient counts from this many standard errors on. */
    private static final double MIN_SIGNIFICANCE = 2;
    /** The coefficient is twice a correlation. That of a shear stress also corrects the errors' own correlation. */
    private static final double MAX_COEFFICIENT = 2;

    private final SeriesSums sums;
    private final Map<Moment, Double> coefficients;

    private FillCorrection(SeriesSums sums, Map<Moment, Double> coefficients) {
        this.sums = sums;
        this.coefficients = coefficients;
    }

    static FillCorrection fitCorrection(SeriesSums sums, int minMeasuredCount) {
        FillCorrection uncorrelated = new FillCorrection(sums, Map.of());
        int[] points = IntStream.range(0, sums.layout.points()).filter(point -> sums.countEstimated(point) > 0
                && sums.measured.getCount(point) >= minMeasuredCount).toArray();
        Map<Moment, Double> coefficients = new HashMap<>();
        List<Moment> stresses = Moment.listStresses(sums.layout.components());
        stresses.forEach(stress -> coefficients.put(stress, uncorrelated.fitCoefficient(stress, points)));
        boolean isInterpolated = IntStream.of(points)
                .mapToLong(point -> 2L * sums.countInterpolated(point) - sums.countEstimated(point)).sum() > 0;
        // If the gaps hold more variance than the measured frames, they depend on the flow, as in vortex cores. The
        // measured frames are then no reference.
        boolean dependsOnFlow = !isInterpolated
                && stresses.stream().anyMatch(stress -> !stress.isShear() && coefficients.get(stress) < 0);
        return dependsOnFlow ? uncorrelated : new FillCorrection(sums, coefficients);
    }

    /** What is added to the sum of the products of the filled series. */
    double computeCorrection(Moment stress, int point) {
        double errorProduct = sums.getErrorProduct(stress, point);
        if (errorProduct == 0) {
            return 0;
        }
        double coefficient = coefficients.getOrDefault(stress, 0.0);
        return errorProduct * (stress.isShear() ? estimateErrorCorrelation(stress, point) : 1)
                + (coefficient == 0 ? 0 : coefficient * computeCrossScale(stress, point));
    }

    /**
     * Error bars give the errors' sizes alone. A fill without skill misses the whole fluctuation, so its errors are
     * correlated as the flow is, and a good one misses only small eddies, which carry little shear. So the flow's
     * correlation is weighted by the fraction of the variance that the fills miss.
     */
    private double estimateErrorCorrelation(Moment shear, int point) {
        int count = sums.countEstimated(point) > 0 ? sums.countEstimated(point) : sums.all.getCount(point);
        double missedFraction = sums.getErrorProduct(shear, point) / count / computeScale(shear, point);
        return Math.min(1, missedFraction) * computeCorrelation(
                sums.measured.getCount(point) >= MIN_COUNT_FOR_CORRELATION ? sums.measured : sums.all, shear, point);
    }

    /** The product of the standard deviations of the two components, with the error bars put back. */
    private double computeScale(Moment stress, int point) {
        double product = 1;
        for (int component : new int[] {stress.first(), stress.second()}) {
            Moment normal = new Moment(component, component);
            product *= sums.all.computeMoment(normal, point)
                    + sums.getErrorProduct(normal, point) / sums.all.getCount(point);
        }
        return Math.sqrt(product);
    }

    private static double computeCorrelation(MomentSums from, Moment stress, int point) {
        double product = from.computeMoment(new Moment(stress.first(), stress.first()), point)
                * from.computeMoment(new Moment(stress.second(), stress.second()), point);
        return product > 0 ? from.computeMoment(stress, point) / Math.sqrt(product) : 0;
    }

    /** The sum of estimate times error, if the two were fully correlated. */
    private double computeCrossScale(Moment stress, int point) {
        double product = 1;
        for (int component : new int[] {stress.first(), stress.second()}) {
            Moment normal = new Moment(component, component);
            product *= Math.max(0, sumEstimatedProducts(normal, point)) * sums.getErrorProduct(normal, point);
        }
        return Math.pow(product, 0.25) * computeCorrelation(sums.all, stress, point);
    }

    private double sumEstimatedProducts(Moment stress, int point) {
        return sums.all.sumProducts(stress, point, sums.all) - sums.measured.sumProducts(stress, point, sums.all);
    }

    /** Weighted least squares, shrunk to 0 where the sampling error of the blocks could explain it. */
    private double fitCoefficient(Moment stress, int[] points) {
        double[] residuals = new double[sums.all.getBlockCount()];
        double numerator = 0;
        double denominator = 0;
        for (int point : points) {
            double measuredCount = sums.measured.getCount(point);
            double estimatedCount = sums.countEstimated(point);
            double regressor = computeCrossScale(stress, point) / estimatedCount;
            double weight = regressor / Math.pow(computeScale(stress, point), 2)
                    / (1 / measuredCount + 1 / estimatedCount);
            if (!Double.isFinite(weight)) {
                continue;
            }
            double measured = sums.measured.sumProducts(stress, point, sums.all) / measuredCount;
            double estimated = sumEstimatedProducts(stress, point) / estimatedCount;
            numerator += weight * (measured - estimated - computeCorrection(stress, point) / estimatedCount);
            denominator += weight * regressor;
            double[] measuredSums = sums.measured.sumBlocks(stress, point, sums.all);
            double[] allSums = sums.all.sumBlocks(stress, point, sums.all);
            for (int block = 0; block < residuals.length; block++) {
                int count = sums.measured.getCount(point, block);
                residuals[block] += weight * ((measuredSums[block] - count * measured) / measuredCount
                        - (allSums[block] - measuredSums[block] - (sums.all.getCount(point, block) - count) * estimated)
                        / estimatedCount);
            }
        }
        double variance = SerialCorrelation.computeIndependentVariance(residuals)
                * SerialCorrelation.estimateInflation(residuals);
        double squaredScore = numerator * numerator / variance;
        double limit = (stress.isShear() ? 2 : 1) * MAX_COEFFICIENT;
        return squaredScore > MIN_SIGNIFICANCE * MIN_SIGNIFICANCE
                ? Math.clamp(numerator / denominator * (1 - 1 / squaredScore), -limit, limit) : 0;
    }
}
