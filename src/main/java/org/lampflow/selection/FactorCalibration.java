package org.lampflow.selection;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Target;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.field.Layout;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * Multiplies a variance by one factor each for its class, its component, its depth in the gap, the roughness around it
 * and its position. The factors are fitted in turn to the errors on the test set, and each stays near 1 where that has
 * few targets.
 *
 * @param roughnessFactors for gaps alone
 * @param pointFactors per point, likewise
 */
record FactorCalibration(Layout layout, float[] priorVariances, float[] classFactors, float[] componentFactors,
        float[] depthFactors, RoughnessClassifier classifier, float[] roughnessFactors, float[] pointFactors)
        implements VarianceCalibration {
    private static final int ROUND_COUNT = 3;
    /** The targets at which a factor goes half way, in its logarithm, from 1 to what they show. */
    private static final double PRIOR_TARGET_COUNT = 30;
    /** A posterior knows nothing of the errors in its own modes and weights, and noisy targets hardly show them. */
    private static final float DENOISING_FACTOR = 1.5f;
    private static final int BLUR_PASS_COUNT = 12;

    static FactorCalibration fitCalibration(ValidationSplit split, Prediction prediction, SeriesProfile profile,
            Task task) {
        ValidationSet test = split.test();
        Layout layout = profile.layout();
        FactorCalibration calibration = new FactorCalibration(layout, profile.scaling().priorVariance(),
                createFactors(ValueClasses.COUNT), createFactors(layout.components()), createFactors(Byte.SIZE),
                RoughnessClassifier.fitClassifier(split.training().sample(), task),
                createFactors(RoughnessClassifier.CLASS_COUNT), createFactors(layout.points()));
        Arrays.fill(calibration.classFactors, 1, ValueClasses.COUNT, profile.isDenoising() ? DENOISING_FACTOR : 1);
        List<byte[]> depths = test.input().listGapDepths(task);
        List<byte[]> roughness = task.map(depths.size(), frame -> prediction.means()[frame] == null ? null
                : calibration.classifier.classifyPoints(test.input().values()[frame], prediction.means()[frame]));
        List<Observation> observations = test.targets().stream().map(target -> new Observation(target,
                target.isProbe() ? 0 : depths.get(target.frame())[target.index() % layout.points()],
                roughness.get(target.frame())[target.index() % layout.points()],
                prediction.variances()[target.frame()][target.index()], target.computeResidual(prediction))).toList();
        List<Observation> gaps = observations.stream().filter(observation -> observation.depth > 0).toList();
        for (int round = 0; round < ROUND_COUNT; round++) {
            // The largest bins come first and take the overall scale, which a rare class could not reach.
            calibration.fitFactors(calibration.componentFactors, observations,
                    observation -> observation.target.index() / layout.points(), 0);
            calibration.fitFactors(calibration.depthFactors, observations,
                    observation -> classifyDepth(observation.depth), 0);
            calibration.fitFactors(calibration.classFactors, observations, observation ->
                    calibration.classifyValue(observation.variance, observation.target.index(), observation.depth), 0);
            calibration.fitFactors(calibration.roughnessFactors, gaps, Observation::roughness, 0);
            if (round == 0) {
                calibration.fitFactors(calibration.pointFactors, gaps,
                        observation -> observation.target.index() % layout.points(), BLUR_PASS_COUNT);
            }
        }
        // A variance that was estimated on few frames is itself uncertain, as in Student's predictive distribution.
        for (int c = 0; c < layout.components(); c++) {
            calibration.componentFactors[c] *= 1 + 1f / split.testFrameCount();
        }
        return calibration;
    }

    @Override
    public float[] calibrateVariances(float[] input, byte[] depths, float[] means, float[] variances) {
        byte[] roughness = classifier.classifyPoints(input, means);
        float[] calibrated = new float[variances.length];
        for (int c = 0, index = 0; c < layout.components(); c++) {
            float measuredFactor = calibrateVariance(1, c, 0, 0, 0);
            for (int point = 0; point < depths.length; point++, index++) {
                calibrated[index] = depths[point] == 0 ? measuredFactor * variances[index]
                        : calibrateVariance(variances[index], c, point, depths[point], roughness[point]);
            }
        }
        return calibrated;
    }

    private float calibrateVariance(float variance, int component, int point, int depth, int roughness) {
        return variance * classFactors[classifyValue(variance, component * pointFactors.length + point, depth)]
                * componentFactors[component] * depthFactors[classifyDepth(depth)]
                * (depth == 0 ? 1 : roughnessFactors[roughness] * pointFactors[point]);
    }

    private int classifyValue(float variance, int index, int depth) {
        return ValueClasses.classifyValue(depth == 0, variance, priorVariances[index]);
    }

    /** 0, 1, 2 to 3, 4 to 7 and so on. */
    private static int classifyDepth(int depth) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(depth);
    }

    /**
     * Multiplies each factor by the ratio of its targets' squared errors to their present variances. Where targets have
     * noise of their own, that is known only roughly. The residuals less that noise may even be negative, so a variance
     * falls only as far as it is large beside the noise.
     */
    private void fitFactors(float[] factors, List<Observation> observations, ToIntFunction<Observation> getBin,
            int blurPassCount) {
        float[][] sums = new float[5][factors.length];
        for (Observation observation : observations) {
            int index = observation.target.index();
            float variance = calibrateVariance(observation.variance, index / layout.points(), index % layout.points(),
                    observation.depth, observation.roughness);
            double noise = observation.target.noiseVariance();
            double gain = variance / (variance + noise + Double.MIN_NORMAL);
            double squaredResidual = observation.residual * observation.residual;
            int bin = getBin.applyAsInt(observation);
            sums[0][bin] += noise > 0 ? (float) ((1 - Math.pow(gain, 16)) * variance) : 0;
            sums[1][bin] += variance;
            sums[2][bin]++;
            sums[3][bin] += (float) (gain * gain * (squaredResidual - noise));
            sums[4][bin] += (float) (gain * gain * variance);
        }
        for (int k = 0; blurPassCount > 0 && k < sums.length; k++) {
            sums[k] = new PlaneFilter(layout).blurPlane(sums[k], blurPassCount);
        }
        for (int bin = 0; bin < factors.length; bin++) {
            // The filter averages over about pi times its pass count points, of which few are independent.
            double count = sums[2][bin] * Math.max(1, blurPassCount / 2.0);
            if (sums[1][bin] > 0) {
                double ratio = Math.max(sums[0][bin] / sums[1][bin], sums[3][bin] / (sums[4][bin] + Float.MIN_NORMAL));
                factors[bin] *= (float) Math.pow(Math.max(ratio, 1e-8), count / (count + PRIOR_TARGET_COUNT));
            }
        }
    }

    private static float[] createFactors(int count) {
        float[] factors = new float[count];
        Arrays.fill(factors, 1);
        return factors;
    }

    /** A target with its depth in the gap, its roughness class, the predictor's variance and its residual. */
    private record Observation(Target target, int depth, int roughness, float variance, double residual) {
    }
}
