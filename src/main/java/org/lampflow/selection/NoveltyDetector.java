package org.lampflow.selection;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.lampflow.estimate.Prediction;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.SeriesProfile;

/**
 * Tells how far a frame is from what training saw: by its energy, its overall speed and the predictor's misfit to it.
 *
 * @param centre per value, the mean of the frames that the gaps were learned from; empty if those are all frames
 * @param variances per value, those that training saw, with the noise that only the input has
 * @param ranges of those three quantities over the test frames
 */
public record NoveltyDetector(Scaling scaling, float[] centre, float[] variances, List<UsualRange> ranges) {
    /** A frame is unusual from this novelty on, and no error is more than this many times its energy. */
    private static final double UNUSUAL_NOVELTY = 3;
    /** The least ratio of a range's upper end to its mean, since few test frames may differ little by chance. */
    private static final double MIN_RANGE = 1.5;
    /** A smaller relative change in speed is never novel. */
    private static final double MIN_SPEED_CHANGE = 0.1;

    /**
     * @param energy over the expected one
     * @param speedChange the square of the factor on the mean flow that fits best
     */
    record FrameFigures(double energy, double misfit, double speedChange, int vectorCount) { }

    /** The mean of a quantity, and the value up to which it is usual. Without an upper end, every value is. */
    record UsualRange(ToDoubleFunction<FrameFigures> getValue, double mean, double upper) {
        /** 1 within the range, and beyond it soon the ratio to the mean, for which the variances were calibrated. */
        double computeNovelty(FrameFigures figures) {
            double value = getValue.applyAsDouble(figures);
            return upper > 0 && value > upper ? Math.min(Math.pow(value / upper, 3), value / mean) : 1;
        }
    }

    /** A frame's energy over the expected one, and how many times its usual variance its error has: at least 1. */
    public record Novelty(double energy, double factor) {
    }

    /** Without a test set, only the energy tells. */
    static NoveltyDetector createDefault(SeriesProfile profile) {
        float[] variances = profile.scaling().priorVariance().clone();
        float extraNoise = (float) profile.noise().getExtraNoise().meanVariance();
        IntStream.range(0, variances.length).forEach(i -> variances[i] += extraNoise);
        return new NoveltyDetector(profile.scaling(), new float[0], variances,
                List.of(new UsualRange(FrameFigures::energy, 1, MIN_RANGE)));
    }

    static NoveltyDetector fitDetector(ValidationSplit split, Prediction prediction, SeriesProfile profile) {
        FrameBlock sample = split.training().sample();
        int[] frames = split.training().findFramesCovering(profile.gaps().commonPoints());
        // A region that was lost for good is known only in the state that the flow had before.
        float[] centre = new float[frames.length < sample.frameCount() ? sample.layout().values() : 0];
        for (int frame : frames) {
            IntStream.range(0, centre.length).forEach(i -> centre[i] += sample.values()[frame][i] / frames.length);
        }
        NoveltyDetector detector = new NoveltyDetector(profile.scaling(), centre, createDefault(profile).variances,
                List.of());
        List<FrameFigures> tested = Arrays.stream(split.test().listFrames()).mapToObj(frame -> detector
                .measureFrame(split.test().input().values()[frame], prediction.misfits()[frame])).toList();
        if (tested.isEmpty()) {
            return detector;
        }
        // The speed has one degree of freedom, and so a long tail. Errors do not grow in proportion to it.
        double speedLimit = Math.max(UNUSUAL_NOVELTY * fitRange(tested, FrameFigures::speedChange).upper,
                MIN_SPEED_CHANGE * MIN_SPEED_CHANGE);
        return new NoveltyDetector(detector.scaling, detector.centre, detector.variances, List.of(
                fitRange(tested, FrameFigures::energy), fitRange(tested, FrameFigures::misfit),
                new UsualRange(FrameFigures::speedChange, speedLimit, speedLimit)));
    }

    private static UsualRange fitRange(List<FrameFigures> tested, ToDoubleFunction<FrameFigures> getValue) {
        double[] sorted = tested.stream().mapToDouble(getValue).sorted().toArray();
        double mean = Arrays.stream(sorted).average().orElseThrow();
        return new UsualRange(getValue, mean, Math.max(MIN_RANGE * mean, sorted[9 * sorted.length / 10]));
    }

    /**
     * Judges a frame by its inliers, which are scaled, and by the predictor's misfit to them.
     *
     * @param measuredCount its measured vectors at learned points, with the outliers
     */
    public Novelty measureNovelty(float[] input, double misfit, int measuredCount) {
        FrameFigures figures = measureFrame(input, misfit);
        // Where most vectors are outliers, the rest passed by chance and so look usual.
        double outlierRatio = measuredCount / (figures.vectorCount + 1.0);
        return new Novelty(figures.energy, ranges.stream().mapToDouble(range -> range.computeNovelty(figures))
                .reduce(outlierRatio > UNUSUAL_NOVELTY ? outlierRatio : 1, Math::max));
    }

    /** The novelty above which a frame is unusual: any at all, among frames of which most are clearly novel. */
    public static double computeThreshold(List<Novelty> novelties) {
        return 2 * novelties.stream().filter(novelty -> novelty.factor > MIN_RANGE).count() > novelties.size() + 2 ? 1
                : UNUSUAL_NOVELTY;
    }

    /**
     * Multiplies a frame's variances by its novelty. A misfit can be enormous, as that of a frame of noise is, but an
     * error is never much larger than the frame.
     */
    public float[] widenVariances(float[] calibrated, Novelty novelty) {
        float factor = (float) novelty.factor;
        float limit = (float) (UNUSUAL_NOVELTY * Math.max(1, novelty.energy));
        float[] widened = new float[calibrated.length];
        for (int i = 0; i < widened.length; i++) {
            widened[i] = Math.min(factor * calibrated[i], limit * (variances[i] + 1));
        }
        return widened;
    }

    private FrameFigures measureFrame(float[] input, double misfit) {
        float[] fluctuations = centre.length == 0 ? input : FrameBlock.subtractValues(input, centre);
        double energy = 0;
        double expected = Double.MIN_NORMAL;
        int count = 0;
        for (int i = 0; i < fluctuations.length; i++) {
            if (!Float.isNaN(fluctuations[i])) {
                energy += fluctuations[i] * fluctuations[i];
                expected += variances[i];
                count++;
            }
        }
        return new FrameFigures(energy / expected, misfit, Math.pow(scaling.fitSpeedChange(fluctuations), 2),
                count / scaling.layout().components());
    }
}
