package org.lampflow.workflow;

import java.util.Optional;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.patch.RobustWeighter;

/**
 * A job that is ready for selection.
 *
 * @param weighter the one that weighed the training sample, if that came from the input
 */
record PreparedJob(FillJob job, TrainingSet training, Optional<RobustWeighter> weighter) {
    PreparedJob withTraining(TrainingSet newTraining) {
        return new PreparedJob(job, newTraining, weighter);
    }
}
