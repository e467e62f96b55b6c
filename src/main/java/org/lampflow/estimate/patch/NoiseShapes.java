package org.lampflow.estimate.patch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.estimate.Prediction;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.plane.Quantiles;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * The noise covariance of each vector in a frame, up to a factor. An interrogation window samples the velocities inside
 * it at a few particles, so under a velocity gradient J its noise grows along J J'.
 *
 * @param precisions the inverse covariances: a plane per component for the diagonal and, if {@code isSheared}, one more
 *     for the element that couples the first two components
 */
record NoiseShapes(Layout layout, float[] precisions, boolean isSheared) {
    private static final int TESTED_FRAME_COUNT = 8;
    /** The variance that the upper quartile of a frame's shear adds, in units of that without shear. */
    private static final float SHEAR_GAIN = 5;
    /** The fraction of it that goes in every direction. */
    private static final float ISOTROPIC_FRACTION = 0.07f;

    static NoiseShapes createIsotropic(SeriesProfile profile) {
        Layout layout = profile.layout();
        float[] precisions = new float[layout.values()];
        float[] factors = profile.noise().computeComponentFactors();
        for (int c = 0; c < factors.length; c++) {
            Arrays.fill(precisions, c * layout.points(), (c + 1) * layout.points(), 1 / factors[c]);
        }
        return new NoiseShapes(layout, precisions, false);
    }

    /** Whether shapes that follow the shear of an estimate explain the directions of its residuals better. */
    static boolean isShearSupported(FrameBlock block, Prediction estimate, SeriesProfile profile, Task task) {
        if (profile.layout().components() < 2 || profile.noise().isGiven()) {
            return false;
        }
        NoiseShapes isotropic = createIsotropic(profile);
        int[] frames = FrameSampler.spreadFrames(block.frameCount(), TESTED_FRAME_COUNT);
        return task.map(frames.length, i -> {
            float[] residuals = FrameBlock.subtractValues(block.values()[frames[i]], estimate.means()[frames[i]]);
            NoiseShapes sheared = createSheared(estimate.means()[frames[i]], profile);
            return IntStream.range(0, profile.layout().points()).mapToDouble(point -> Math.log(
                    sheared.scoreDirection(residuals, point) / isotropic.scoreDirection(residuals, point)))
                    .filter(Double::isFinite).sum();
        }).stream().mapToDouble(Double::doubleValue).sum() < 0;
    }

    static NoiseShapes createSheared(float[] means, SeriesProfile profile) {
        Layout layout = profile.layout();
        int pointCount = layout.points();
        float[] field = new float[2 * pointCount];
        for (int c = 0; c < 2; c++) {
            profile.scaling().restoreValues(c, c * pointCount, (c + 1) * pointCount, means, field);
        }
        float[] factors = profile.noise().computeComponentFactors();
        float uScale = (float) (1 / profile.scaling().scale()[0] / Math.sqrt(factors[0]));
        float vScale = (float) (1 / profile.scaling().scale()[1] / Math.sqrt(factors[1]));
        float[] uu = new float[pointCount];
        float[] uv = new float[pointCount];
        float[] vv = new float[pointCount];
        float[] traces = new float[pointCount];
        for (int y = 0, point = 0; y < layout.height(); y++) {
            for (int x = 0; x < layout.width(); x++, point++) {
                int left = x > 0 ? 1 : 0;
                int right = x < layout.width() - 1 ? 1 : 0;
                int up = y > 0 ? layout.width() : 0;
                int down = y < layout.height() - 1 ? layout.width() : 0;
                float ux = uScale * differentiate(field, point, left, right);
                float uy = uScale * differentiate(field, point, up, down);
                float vx = vScale * differentiate(field, pointCount + point, left, right);
                float vy = vScale * differentiate(field, pointCount + point, up, down);
                uu[point] = ux * ux + uy * uy;
                uv[point] = ux * vx + uy * vy;
                vv[point] = vx * vx + vy * vy;
                traces[point] = uu[point] + vv[point];
            }
        }
        float usual = Quantiles.estimateQuantile(traces, 0.75);
        float[] precisions = Arrays.copyOf(createIsotropic(profile).precisions, layout.values() + pointCount);
        float crossFactor = (float) Math.sqrt(factors[0] * factors[1]);
        for (int point = 0; point < pointCount; point++) {
            float gain = SHEAR_GAIN / (float) Math.sqrt(usual * traces[point] + Float.MIN_NORMAL);
            float floor = 1 + gain * ISOTROPIC_FRACTION * traces[point];
            float a = floor + gain * uu[point];
            float b = gain * uv[point];
            float d = floor + gain * vv[point];
            float reciprocal = 1 / (a * d - b * b);
            precisions[point] *= d * reciprocal;
            precisions[pointCount + point] *= a * reciprocal;
            precisions[layout.values() + point] = -b * reciprocal / crossFactor;
            for (int i = 2 * pointCount + point; i < layout.values(); i += pointCount) {
                precisions[i] *= 2 / (a + d);
            }
        }
        return new NoiseShapes(layout, precisions, true);
    }

    /** Central, or one-sided at an edge; 0 beside a point that was not learned. */
    private static float differentiate(float[] field, int index, int before, int after) {
        float difference = (field[index + after] - field[index - before]) / (before == after ? 2 : 1);
        return Float.isNaN(difference) ? 0 : difference;
    }

    /** The inverse likelihood of the in-plane residual's direction, whatever its size. */
    private double scoreDirection(float[] residuals, int point) {
        double u = residuals[point];
        double v = residuals[layout.points() + point];
        double a = precisions[point];
        double b = isSheared ? precisions[layout.values() + point] : 0;
        double d = precisions[layout.points() + point];
        return (a * u * u + 2 * b * u * v + d * v * v) / Math.sqrt(a * d - b * b);
    }

    /** Per vector, the expected squared Mahalanobis length of its noise, per component; NaN at gaps. */
    float[] computeEnergies(float[] residuals, float[] variances) {
        int pointCount = layout.points();
        float[] energies = new float[pointCount];
        float factor = 1f / layout.components();
        for (int plane = 0; plane < residuals.length; plane += pointCount) {
            for (int point = 0, i = plane; point < pointCount; point++, i++) {
                energies[point] += factor * precisions[i] * (residuals[i] * residuals[i] + variances[i]);
            }
        }
        for (int point = 0; isSheared && point < pointCount; point++) {
            energies[point] += 2 * precisions[residuals.length + point] * residuals[point]
                    * residuals[pointCount + point] * factor;
        }
        return energies;
    }
}
