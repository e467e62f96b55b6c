package org.lampflow.estimate.patch;

import java.util.Arrays;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.profile.FrameSampler;
import org.lampflow.task.Task;

/**
 * A patch POD that returns to each measured vector the part of its residual that is flow below the modes' resolution.
 * Residuals beyond the noise of the quiet regions are either uneven noise or such flow. They are flow where the
 * resolved flow has many degrees of freedom, as turbulence has, and noise where it has few.
 */
record DenoisingPredictor(PatchPredictor patches) implements Predictor {
    /**
     * The degrees of freedom per value from which all the excess is flow: where the noise is isotropic, and where it
     * follows the shear and so is known to be uneven.
     */
    private static final float[] TURBULENT_LEVERAGES = {0.095f, 0.33f};
    /** A flow with this fraction of the variance of the training's noise gives no mode, and is removed with it. */
    private static final float UNDETECTABLE_FRACTION = 0.06f;
    private static final int BLUR_PASS_COUNT = 4;

    /** Gaps alone need no more than the patches. */
    static Predictor wrapPatches(PatchPredictor patches) {
        return patches.isDenoising() ? new DenoisingPredictor(patches) : patches;
    }

    @Override
    public int getLagCount() {
        return patches.getLagCount();
    }

    @Override
    public Prediction predictBlock(FrameBlock block, int[] frames, Task task) {
        return restoreSmallScales(block, frames, patches.predictBlock(block, frames, task), task);
    }

    /** Changes the patches' {@code prediction} of a block in place, and returns it. */
    Prediction restoreSmallScales(FrameBlock block, int[] frames, Prediction prediction, Task task) {
        int pointCount = block.layout().points();
        for (int c = 0; c < block.layout().components(); c++) {
            int plane = c * pointCount;
            float[][] moments = measureResiduals(block, frames, prediction, plane, task);
            float[] limits = computeMaxFlowFractions(moments[0], moments[1], block.hasNoiseShapes());
            float noise = (float) patches.profile().noise().total().variance(c);
            float factor = patches.profile().noise().computeComponentFactors()[c];
            float minVariance = UNDETECTABLE_FRACTION * (float) patches.profile().noise().shared().variance(c)
                    + Float.MIN_NORMAL;
            float noiseGain = estimateNoiseGain(block, frames, prediction, plane, moments);
            task.forEach(frames.length, k -> {
                float[] values = block.values()[frames[k]];
                float[] means = prediction.means()[frames[k]];
                float[] variances = prediction.variances()[frames[k]];
                for (int point = 0, i = plane; point < pointCount; point++, i++) {
                    float weight = block.weights()[frames[k]][point];
                    // Turbulence is intermittent, so the residuals of this frame count as much as the usual ones.
                    float energy = weight > 0 ? (moments[0][point] + factor / weight) / 2 : moments[0][point];
                    float fraction = energy > noise ? Math.min(limits[point], 1 - noise / energy) : 0;
                    float gain = Float.isNaN(values[i]) ? 0 : fraction;
                    means[i] += gain > 0 ? gain * (values[i] - means[i]) : 0;
                    variances[i] = Math.max(minVariance, (1 - gain) * (noiseGain * variances[i] + fraction * energy));
                }
            });
        }
        return prediction;
    }

    /** Per point of one component, the local means of the expected squared residual and of the posterior variance. */
    private static float[][] measureResiduals(FrameBlock block, int[] frames, Prediction prediction, int plane,
            Task task) {
        Layout layout = block.layout();
        float[][] sums = new float[3][layout.points()];
        task.forEach(layout.height(), y -> {
            for (int frame : frames) {
                for (int point = y * layout.width(); point < (y + 1) * layout.width(); point++) {
                    float residual = block.values()[frame][plane + point] - prediction.means()[frame][plane + point];
                    if (!Float.isNaN(residual)) {
                        sums[0][point] += residual * residual + prediction.variances()[frame][plane + point];
                        sums[1][point] += prediction.variances()[frame][plane + point];
                        sums[2][point]++;
                    }
                }
            }
        });
        Arrays.setAll(sums, k -> new PlaneFilter(layout).blurPlane(sums[k], BLUR_PASS_COUNT));
        for (int point = 0; point < layout.points(); point++) {
            sums[0][point] /= sums[2][point] + Float.MIN_NORMAL;
            sums[1][point] /= sums[2][point] + Float.MIN_NORMAL;
        }
        return sums;
    }

    /**
     * How much more of the noise passes through smooth modes than of white noise, by its correlation between
     * neighbours. That comes from the signs of the residuals, which the fit itself makes alternate.
     */
    private static float estimateNoiseGain(FrameBlock block, int[] frames, Prediction prediction, int plane,
            float[][] moments) {
        double agreement = 0;
        double leverage = 0;
        int count = 0;
        int step = block.layout().width() > 1 ? 1 : 0;
        for (int k : FrameSampler.spreadFrames(frames.length, FrameSampler.countFrames(FrameSampler.SMALL_VALUE_COUNT
                / 16, block.layout(), 2, FrameSampler.BLOCK_LENGTH))) {
            float[] values = block.values()[frames[k]];
            float[] means = prediction.means()[frames[k]];
            for (int point = step, i = plane + step; point < moments[0].length; point++, i++) {
                float product = (values[i] - means[i]) * (values[i - step] - means[i - step]);
                if (!Float.isNaN(product)) {
                    agreement += Math.signum(product);
                    leverage += moments[1][point] / moments[0][point];
                    count++;
                }
            }
        }
        double correlation = Math.clamp(Math.sin(Math.PI / 2 * agreement / Math.max(1, count))
                + 1.5 * leverage / Math.max(1, count), 0, 0.5);
        return (float) Math.pow((1 + correlation) / (1 - correlation), 2);
    }

    /** If the user gave the noise, every residual beyond it is flow. */
    private float[] computeMaxFlowFractions(float[] energies, float[] variances, boolean isSheared) {
        float[] limits = new float[energies.length];
        for (int point = 0; point < limits.length; point++) {
            limits[point] = patches.profile().noise().isGiven() ? 1 : (float) Math.pow(variances[point]
                    / (energies[point] + Float.MIN_NORMAL) / TURBULENT_LEVERAGES[isSheared ? 1 : 0], 4);
        }
        return limits;
    }
}
