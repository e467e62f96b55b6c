package org.lampflow.latent;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;

/**
 * Turns velocities into fluctuations of unit size and back: the time mean is taken from every point, and each
 * component is divided by its fluctuation RMS. Its arrays are shared, not copied, and must not be changed.
 */
public final class Scaling {
    /** Lets error bars be calibrated where training saw no fluctuation at all. */
    private static final float MIN_PRIOR_VARIANCE = 0.01f;

    private final Layout layout;
    private final double[] mean;
    private final double[] scale;
    private final float[] variance;
    private final float[] priorVariance;
    private final float[] scaledMean;
    private final boolean[] learned;
    /** The mean as the sum of two floats, since the JIT vectorises no loop that converts to double. */
    private final float[] coarseMean;
    private final float[] fineMean;

    /** The mean and the scaled variance are per value; the mean is NaN at points that were not learned. */
    public Scaling(Layout layout, double[] mean, double[] scale, float[] variance) {
        this.layout = layout;
        this.mean = mean;
        this.scale = scale;
        this.variance = variance;
        learned = new boolean[layout.points()];
        priorVariance = new float[mean.length];
        scaledMean = new float[mean.length];
        coarseMean = new float[mean.length];
        fineMean = new float[mean.length];
        for (int i = 0; i < mean.length; i++) {
            learned[i % learned.length] = !Double.isNaN(mean[i]);
            priorVariance[i] = variance[i] + MIN_PRIOR_VARIANCE;
            scaledMean[i] = (float) (mean[i] / scale[i / learned.length]);
            coarseMean[i] = (float) mean[i];
            fineMean[i] = (float) (mean[i] - coarseMean[i]);
        }
    }

    /** From each value's mean and variance in the data's units. A constant component takes another's scale. */
    public static Scaling fromMoments(Layout layout, double[] means, double[] variances) {
        long learnedCount = Arrays.stream(means, 0, layout.points()).filter(value -> !Double.isNaN(value)).count();
        double[] scales = IntStream.range(0, layout.components()).mapToDouble(c -> Math.sqrt(Arrays.stream(variances,
                c * layout.points(), (c + 1) * layout.points()).sum() / Math.max(1, learnedCount))).toArray();
        double largest = Arrays.stream(scales).max().orElseThrow();
        double constantScale = largest > 0 ? largest
                : Arrays.stream(means).map(Math::abs).filter(value -> value > 0).max().orElse(1);
        Arrays.setAll(scales, c -> scales[c] > 0 ? scales[c] : constantScale);
        float[] scaled = new float[means.length];
        for (int i = 0; i < scaled.length; i++) {
            scaled[i] = (float) (variances[i] / Math.pow(scales[i / layout.points()], 2));
        }
        return new Scaling(layout, means, scales, scaled);
    }

    public Layout layout() {
        return layout;
    }

    /** Per value, in the data's units; NaN where not learned. */
    public double[] mean() {
        return mean;
    }

    /** Per component, in the data's units. */
    public double[] scale() {
        return scale;
    }

    /** Per value, of the scaled fluctuations; 0 where not learned. */
    public float[] variance() {
        return variance;
    }

    /** The variance of each value before anything is measured; never 0. */
    public float[] priorVariance() {
        return priorVariance;
    }

    /** Per point, whether training saw it often enough. */
    public boolean[] learned() {
        return learned;
    }

    public int countLearnedPoints() {
        return (int) IntStream.range(0, learned.length).filter(point -> learned[point]).count();
    }

    /** The scaled fluctuations of a frame's values: NaN at gaps and at points that were not learned. */
    public float[] standardiseValues(float[] values) {
        float[] scaled = new float[values.length];
        standardiseValues(values, 0, learned.length, scaled);
        return scaled;
    }

    /** Likewise for the points from {@code first} up to {@code end}, into an array that may be the values' own. */
    public void standardiseValues(float[] values, int first, int end, float[] scaled) {
        for (int c = 0; c < scale.length; c++) {
            subtractMean(values, c * learned.length + first, c * learned.length + end, (float) scale[c], scaled);
        }
    }

    private void subtractMean(float[] values, int first, int end, float unit, float[] scaled) {
        for (int i = first; i < end; i++) {
            scaled[i] = (values[i] - coarseMean[i] - fineMean[i]) / unit;
        }
    }

    /** Turns one component's fluctuations, at the indices from {@code first} up to {@code end}, back into values. */
    public void restoreValues(int component, int first, int end, float[] fluctuations, float[] values) {
        for (int i = first; i < end; i++) {
            values[i] = restoreValue(component, i, fluctuations[i]);
        }
    }

    public float restoreValue(int component, int index, float fluctuation) {
        return fluctuation * (float) scale[component] + fineMean[index] + coarseMean[index];
    }

    /** The mean of a value in units of its component's scale. */
    public float getScaledMean(int index) {
        return scaledMean[index];
    }

    /** The factor on the mean flow that fits scaled fluctuations best, where they are not NaN. */
    public float fitSpeedChange(float[] fluctuations) {
        double product = 0;
        double energy = Double.MIN_NORMAL;
        for (int i = 0; i < fluctuations.length; i++) {
            float term = fluctuations[i] * scaledMean[i];
            if (!Float.isNaN(term)) {
                product += term;
                energy += scaledMean[i] * scaledMean[i];
            }
        }
        return (float) (product / energy);
    }

    /** The same scaling about a mean that is moved by these scaled amounts. */
    public Scaling shiftMean(float[] offsets) {
        double[] shifted = new double[mean.length];
        Arrays.setAll(shifted, i -> mean[i] + offsets[i] * scale[i / learned.length]);
        return new Scaling(layout, shifted, scale, variance);
    }
}
