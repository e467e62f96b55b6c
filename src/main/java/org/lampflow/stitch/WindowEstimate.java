package org.lampflow.stitch;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.lampflow.linalg.Matrix;

/**
 * One run's estimate of another window, at the points that the run did not measure.
 *
 * @param step empty where the window is out of reach, and its mean is the estimate
 * @param inherited per value of the window, the error variance that does not depend on the frame
 * @param own per value, the error variance that the first link adds in a typical frame
 */
record WindowEstimate(Window window, Optional<ChainStep> step, int[] points, float[] inherited, float[] own) {
    /** An estimate's weight is its taper over this power of its error variance, so that the best one dominates. */
    private static final int WEIGHT_POWER = 4;
    private static final double MIN_VARIANCE = 1e-12;

    /**
     * What an estimate adds to the union grid. All arrays have an element for each of its values, and include the
     * value's weight and its physical scale.
     *
     * @param meanErrors the error variance that the time mean would get
     * @param limits the error variance of a frame whose overlap says nothing
     */
    record Terms(int[] windowValues, int[] unionValues, float[] means, float[] factors, float[] inherited, float[] own,
            float[] meanErrors, float[] limits) {
        /** Adds the window's mean plus a row of {@code fields}. */
        void addValues(Matrix fields, int row, float[] into) {
            for (int i = 0, offset = fields.at(row); i < means.length; i++) {
                into[unionValues[i]] += means[i] + factors[i] * fields.data[offset + windowValues[i]];
            }
        }

        /** {@code unknownFraction} of the overlap's variance is missing from the frame. */
        void addVariances(float ownFactor, float unknownFraction, float[] into) {
            for (int i = 0; i < limits.length; i++) {
                float margin = limits[i] - inherited[i] - ownFactor * own[i];
                into[unionValues[i]] += limits[i] - (1 - unknownFraction) * (margin + Math.abs(margin)) / 2;
            }
        }
    }

    static WindowEstimate createEstimate(Window source, ChainStep step) {
        float[] variances = step.calibration().variances();
        return new WindowEstimate(step.getTarget(), Optional.of(step),
                step.getTarget().getFootprint().listExtension(source.getFootprint()), step.inheritedVariances(),
                step.isDirect() ? step.links().getFirst().seam().reduceVariances(variances) : variances);
    }

    static WindowEstimate createMeanEstimate(Window source, Window window) {
        return new WindowEstimate(window, Optional.empty(), window.getFootprint().listExtension(source.getFootprint()),
                window.flowVariances(), new float[window.flowVariances().length]);
    }

    /** Per point, its weight among the estimates of that point, before they are normalised. */
    double[] computeWeights(List<Footprint> footprints) {
        float[] taper = window.getFootprint().computeTaper(footprints);
        return Arrays.stream(points).mapToDouble(point -> {
            double variance = MIN_VARIANCE;
            for (int i = point; i < own.length; i += taper.length) {
                variance += inherited[i] + own[i];
            }
            return taper[point] / Math.pow(variance, WEIGHT_POWER);
        }).toArray();
    }

    int[] mapPoints(Bounds union) {
        return Arrays.stream(points).map(point -> window.getBounds().mapPoint(point, union)).toArray();
    }

    /** {@code weights} are normalised. */
    Terms createTerms(float[] weights, Bounds union) {
        int[] values = window.getBounds().listValues(points, window.scales().length);
        double inflation = step.map(present -> present.getOverlap().energyRatio()
                * present.links().getFirst().folds().computeVarianceInflation()).orElse(1.0);
        float[] factors = RunMoments.createArray(values.length,
                i -> weights[i % points.length] * window.getScale(values[i]));
        Function<IntToDoubleFunction, float[]> scaleVariances = getVariance -> RunMoments.createArray(values.length,
                i -> inflation * factors[i] * window.getScale(values[i]) * getVariance.applyAsDouble(values[i]));
        float[] flow = window.flowVariances();
        return new Terms(values, union.listValues(mapPoints(union), window.scales().length),
                RunMoments.createArray(values.length,
                        i -> weights[i % points.length] * window.getFootprint().moments().means()[values[i]]),
                factors, scaleVariances.apply(i -> inherited[i]), scaleVariances.apply(i -> own[i]),
                scaleVariances.apply(i -> flow[i]),
                scaleVariances.apply(i -> Math.max(flow[i], inherited[i] + own[i])));
    }
}
