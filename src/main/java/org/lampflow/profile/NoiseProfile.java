package org.lampflow.profile;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.plane.Quantiles;
import org.lampflow.task.Task;

/**
 * The noise of a series that is to be filled, in scaled units.
 *
 * @param total all the noise in the input, where the flow is quietest
 * @param shared the part of it that the training frames have too
 * @param pointWeights per point, the inverse of the noise variance that is usual there
 * @param isGiven whether the user stated the level of {@code total}
 */
public record NoiseProfile(NoiseModel total, NoiseModel shared, float[] pointWeights, boolean isGiven) {
    /** The least noise variance that single precision can tell from none. */
    public static final float MIN_VARIANCE = 2e-5f;

    /** The least ratio of two components' noise variances. */
    private static final double MIN_COMPONENT_RATIO = 0.05;
    private static final int MAX_FRAME_COUNT = 48;
    private static final int BLUR_PASS_COUNT = 4;

    /** The part of the noise that training has not seen. */
    public NoiseModel getExtraNoise() {
        return total.withVariances(IntStream.range(0, total.componentCount())
                .mapToDouble(c -> total.variance(c) - shared.variance(c)).toArray());
    }

    /** Per component, the factor on the noise variance that a vector's weight stands for. */
    public float[] computeComponentFactors() {
        float[] factors = new float[total.componentCount()];
        for (int c = 0; c < factors.length; c++) {
            factors[c] = (float) Math.max(MIN_COMPONENT_RATIO,
                    (total.variance(c) + MIN_VARIANCE) / (total.meanVariance() + MIN_VARIANCE));
        }
        return factors;
    }

    /** Estimates {@code pointWeights} from the mixed fourth differences of frames, which remove most of a flow. */
    public static float[] estimatePointWeights(FrameBlock sample, Scaling scaling, Task task) {
        Layout layout = sample.layout();
        HarmonicInterpolator interpolator = new HarmonicInterpolator(layout.width(), layout.height(),
                scaling.learned(), 0);
        int[] frames = FrameSampler.spreadFrames(sample.frameCount(), MAX_FRAME_COUNT);
        List<float[]> energies = task.map(frames.length, i -> {
            float[] values = sample.copyMeasuredValues(frames[i]);
            interpolator.fillGaps(values);
            return computeHighPassEnergy(values, sample.weights()[frames[i]], layout);
        });
        float[] variances = new float[layout.points()];
        task.forEach(layout.height(), y -> {
            float[] series = new float[frames.length];
            for (int point = y * layout.width(); point < (y + 1) * layout.width(); point++) {
                for (int i = 0; i < series.length; i++) {
                    series[i] = energies.get(i)[point];
                }
                variances[point] = estimateVariance(series, layout.components());
            }
        });
        float usual = Quantiles.estimateQuantile(variances, 0.5);
        float[] weights = new PlaneFilter(layout).averageLocally(variances, BLUR_PASS_COUNT,
                Float.isNaN(usual) ? 0 : usual);
        for (int point = 0; point < weights.length; point++) {
            weights[point] = 1 / (weights[point] + MIN_VARIANCE);
        }
        return weights;
    }

    /**
     * The variance of Gaussian noise, from its squares averaged over {@code componentCount} components. It takes their
     * lower tertile, which outliers barely move, over that of a chi-squared variable by Wilson and Hilferty.
     */
    public static float estimateVariance(float[] energies, int componentCount) {
        double spread = 2.0 / (9 * componentCount);
        return (float) (Quantiles.estimateQuantile(energies, 1 / 3.0)
                / Math.pow(1 - spread - 0.4307 * Math.sqrt(spread), 3));
    }

    /** Normalised so that white noise gives its variance; NaN at gaps and beside the edge. */
    private static float[] computeHighPassEnergy(float[] values, float[] weights, Layout layout) {
        int stepX = layout.width() > 2 ? 1 : 0;
        int stepY = layout.height() > 2 ? layout.width() : 0;
        float[] energies = new float[weights.length];
        Arrays.fill(energies, Float.NaN);
        for (int y = Math.min(1, stepY); y < layout.height() - Math.min(1, stepY); y++) {
            for (int point = y * layout.width() + stepX; point < (y + 1) * layout.width() - stepX; point++) {
                float sum = 0;
                for (int i = point; i < values.length; i += weights.length) {
                    float difference = computeCurvature(values, i, stepX);
                    difference = stepY == 0 ? difference : (computeCurvature(values, i - stepY, stepX)
                            + computeCurvature(values, i + stepY, stepX) - 2 * difference) / (float) Math.sqrt(6);
                    sum += difference * difference;
                }
                energies[point] = weights[point] > 0 ? sum / layout.components() : Float.NaN;
            }
        }
        return energies;
    }

    private static float computeCurvature(float[] values, int index, int step) {
        return step == 0 ? values[index]
                : (values[index - step] + values[index + step] - 2 * values[index]) / (float) Math.sqrt(6);
    }
}
