package org.lampflow.estimate;

import org.lampflow.latent.FrameBlock;
import org.lampflow.task.Task;

/** A fitted estimator. It is stateless: a prediction depends on the arguments alone. */
public interface Predictor {
    /** Predicts the listed frames, which are ascending. The block's other frames serve as neighbours in time. */
    Prediction predictBlock(FrameBlock block, int[] frames, Task task);

    /** Predicts a validation set for its error alone, so only the means at its targets need be defined. */
    default Prediction predictMeans(ValidationSet set, Task task) {
        return set.predictTargets(this, task);
    }

    /** How many neighbours in time a prediction reads on each side. */
    default int getLagCount() {
        return 0;
    }
}
