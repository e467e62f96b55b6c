package org.lampflow.estimate;

import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/** An estimator with its parameters. Implementations are immutable. */
public interface Learner {
    /** Its name in the log, which for a method that users can choose is that method's key. */
    String getName();

    /** Whether the learner can contribute to this series at all. Selection skips one that cannot. */
    default boolean isApplicable(TrainingSet training, SeriesProfile profile) {
        return true;
    }

    /** Whether its predictions at measured vectors are free of the measurement's own noise. */
    default boolean isDenoising() {
        return false;
    }

    /** Whether it is fitted tile by tile, and so can be tried on a few sites before the whole field is paid for. */
    default boolean isLocal() {
        return false;
    }

    /** Whether its patches span several frames. */
    default boolean usesLags() {
        return false;
    }

    /** A learner that is cheaper to fit, and whose errors are close enough to this one's to validate it. */
    default Learner createDraft() {
        return this;
    }

    /** Returns the learner of the same kind that has the lowest error on {@code tuning}. */
    default Learner tuneParameters(TrainingSet training, SeriesProfile profile, ValidationSet tuning, Task task) {
        return this;
    }

    /** Fits a predictor for input that has the gap pattern and the noise of {@code profile}. */
    Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task task);

    /** The heap that the fitted predictor holds, in bytes. */
    default long estimateBytes(TrainingSet training, SeriesProfile profile) {
        return 0;
    }

    /** The parameters, for the log. */
    String describeParameters();
}
