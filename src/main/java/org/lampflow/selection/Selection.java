package org.lampflow.selection;

import java.util.Map;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.baseline.BaselineLearner;
import org.lampflow.profile.SeriesProfile;

/**
 * The learner that was selected, and what its test frames showed.
 *
 * @param tuningErrors by the name of each learner that was tried, its error on the tuning set over the time mean's
 * @param coverages the fraction of the tuning set's values that lie within two calibrated standard deviations
 * @param interpolationRatio the test error of spatial interpolation over the learner's; NaN if nothing was tested
 * @param energyRatio the mean square of the test values, over that of their predictions plus that of their errors
 */
public record Selection(Learner learner, VarianceCalibration calibration, NoveltyDetector novelty,
        Map<String, Double> tuningErrors, Map<GapClass, Double> coverages, double interpolationRatio,
        double energyRatio) {
    private static final VarianceCalibration UNCALIBRATED = (input, depths, means, variances) -> variances;

    /** A learner whose parameters are given, where neither error bars nor an error are requested. */
    public static Selection withoutValidation(Learner learner, SeriesProfile profile) {
        return new Selection(learner, UNCALIBRATED, NoveltyDetector.createDefault(profile), Map.of(), Map.of(),
                Double.NaN, 1);
    }

    /** The time mean with the flow's own variance, which needs no test. */
    public static Selection createPrior(SeriesProfile profile) {
        return new Selection(BaselineLearner.MEAN, UNCALIBRATED,
                NoveltyDetector.createDefault(profile), Map.of(BaselineLearner.MEAN.getName(), 1.0), Map.of(), 1, 1);
    }

    public boolean isValidated() {
        return !tuningErrors.isEmpty();
    }
}
