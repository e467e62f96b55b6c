package org.lampflow.estimate.patch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.latent.Scaling;
import org.lampflow.plane.Neighbourhood;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.profile.SeriesProfile;

/**
 * One frame's residuals from a patch POD, and the noise that they show.
 *
 * @param residuals per value; NaN at gaps
 * @param variances of the estimate that they are taken from
 * @param shapes the noise covariance of each vector, up to a factor
 * @param energies see {@link NoiseShapes#computeEnergies}
 * @param level the frame's noise, relative to that which is usual at each point
 */
record FrameResiduals(float[] residuals, float[] variances, NoiseShapes shapes, float[] energies, float level,
        SeriesProfile profile) {
    /** A vector raises its neighbours' noise as if it had at most this many times the usual variance. */
    private static final float MAX_SHARED_RATIO = 6;
    /** The weight of the usual variance beside that of the neighbours, which is 1 where all are measured. */
    private static final float USUAL_WEIGHT = 0.6f;
    /** What a squared residual has beyond this many times the local variance is the vector's own error. */
    private static final float OWN_ERROR_RATIO = 4;
    /** The fraction of the local variance that is left to a vector without such an error. */
    private static final float INLIER_FRACTION = 0.8f;
    /** An outlier's squared residual, in units of the usual variance, and in units of the estimate's variance. */
    private static final float OUTLIER_NOISE_RATIO = 25;
    private static final float OUTLIER_ESTIMATE_RATIO = 9;

    static FrameResiduals measureResiduals(float[] residuals, float[] variances, NoiseShapes shapes,
            SeriesProfile profile) {
        float[] energies = shapes.computeEnergies(residuals, variances);
        float[] pointWeights = profile.noise().pointWeights();
        float[] relative = energies.clone();
        for (int point = 0; point < relative.length; point++) {
            relative[point] *= pointWeights[point];
        }
        return new FrameResiduals(residuals, variances, shapes, energies,
                NoiseProfile.estimateVariance(relative, profile.layout().components()), profile);
    }

    /** Per vector, the factor on its shape's precision. */
    float[] computeWeights() {
        NoiseProfile noise = profile.noise();
        float[] sums = new float[energies.length];
        float[] counts = new float[energies.length];
        for (int point = 0; point < energies.length; point++) {
            if (!Float.isNaN(energies[point])) {
                float limit = MAX_SHARED_RATIO * level / noise.pointWeights()[point];
                sums[point] = energies[point] < limit ? energies[point] : limit;
                counts[point] = 1;
            }
        }
        sums = new PlaneFilter(profile.layout()).blurPlane(sums, 2);
        counts = new PlaneFilter(profile.layout()).blurPlane(counts, 2);
        float given = (float) noise.total().meanVariance();
        float[] weights = new float[energies.length];
        for (int point = 0; point < weights.length; point++) {
            float usual = level / noise.pointWeights()[point];
            float local = noise.isGiven() ? Math.max(given, usual)
                    : (sums[point] + USUAL_WEIGHT * usual) / (counts[point] + USUAL_WEIGHT);
            float excess = energies[point] - OWN_ERROR_RATIO * local;
            weights[point] = Float.isNaN(excess) ? 0
                    : 1 / (INLIER_FRACTION * local + (excess > 0 ? 2 * excess : 0) + NoiseProfile.MIN_VARIANCE);
        }
        return weights;
    }

    /**
     * The points whose residual is far beyond the noise that is usual there, and the estimate's own error.
     * @param givenWeights 0 for a suspect, which an earlier test has rejected
     * @param misfits per value, the variance of the residuals that the model has in any frame
     */
    int[] findOutliers(float[] values, float[] givenWeights, float[] minResiduals, float[] misfits,
            Neighbourhood neighbourhood) {
        float[] pointWeights = profile.noise().pointWeights();
        float[] factors = profile.noise().computeComponentFactors();
        float isotropicLevel = !shapes.isSheared() ? level
                : measureResiduals(residuals, variances, NoiseShapes.createIsotropic(profile), profile).level;
        // A frame is judged by its own residuals, which may be the modes' fault. A suspect in a frame of noise is not.
        float suspectLevel = Math.min(isotropicLevel, MAX_SHARED_RATIO);
        float[] limits = new float[pointWeights.length];
        for (int point = 0; point < limits.length; point++) {
            limits[point] = OUTLIER_NOISE_RATIO / pointWeights[point]
                    * (givenWeights[point] == 0 ? suspectLevel : isotropicLevel);
        }
        float[] scores = new float[pointWeights.length];
        for (int c = 0; c < factors.length; c++) {
            addScores(c * scores.length, minResiduals[c] * minResiduals[c], factors[c], limits, misfits, scores);
        }
        // Modes blur a discontinuity, but a vector beside one agrees with the neighbours on its own side.
        return IntStream.range(0, scores.length).filter(point -> scores[point] > 1
                && countEqualInliers(values, point, neighbourhood.getOffsets(point), scores, minResiduals) < 2)
                .toArray();
    }

    /** Adds one component's squared residuals, in units of the least that an outlier has. */
    private void addScores(int plane, float minSquare, float factor, float[] limits, float[] misfits, float[] scores) {
        float[] own = Arrays.copyOfRange(residuals, plane, plane + scores.length);
        float[] ownMisfits = Arrays.copyOfRange(misfits, plane, plane + scores.length);
        float[] ownVariances = Arrays.copyOfRange(variances, plane, plane + scores.length);
        for (int point = 0; point < scores.length; point++) {
            scores[point] += own[point] * own[point] / Math.max(minSquare,
                    Math.max(factor * limits[point], OUTLIER_NOISE_RATIO * ownMisfits[point])
                            + OUTLIER_ESTIMATE_RATIO * ownVariances[point]);
        }
    }

    private int countEqualInliers(float[] values, int point, int[] offsets, float[] scores, float[] minResiduals) {
        int count = 0;
        for (int offset : offsets) {
            count += scores[point + offset] <= 1 && haveEqualValues(values, point, offset, minResiduals) ? 1 : 0;
        }
        return count;
    }

    private boolean haveEqualValues(float[] values, int point, int offset, float[] minResiduals) {
        Scaling scaling = profile.scaling();
        for (int c = 0, i = point; c < minResiduals.length; c++, i += profile.layout().points()) {
            if (Math.abs(values[i] - values[i + offset] + scaling.getScaledMean(i) - scaling.getScaledMean(i + offset))
                    >= minResiduals[c] / 3) {
                return false;
            }
        }
        return true;
    }
}
