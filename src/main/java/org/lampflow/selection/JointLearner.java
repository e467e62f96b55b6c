package org.lampflow.selection;

import java.util.List;
import java.util.stream.Collectors;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/** Several learners and their blend. The first gives the variances. */
public record JointLearner(List<Learner> members, Blend blend) implements Learner {
    @Override
    public String getName() {
        return "joint";
    }

    @Override
    public boolean isDenoising() {
        return members.getFirst().isDenoising();
    }

    @Override
    public Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task task) {
        return joinPredictors(members.stream().map(member -> member.fitPredictor(training, profile, task)).toList(),
                profile);
    }

    /** The blend of the members' fitted predictors. */
    public Predictor joinPredictors(List<Predictor> predictors, SeriesProfile profile) {
        return new JointPredictor(predictors, blend, profile.scaling().priorVariance());
    }

    @Override
    public long estimateBytes(TrainingSet training, SeriesProfile profile) {
        return members.stream().mapToLong(member -> member.estimateBytes(training, profile)).sum();
    }

    @Override
    public String describeParameters() {
        return members.stream().map(Learner::describeParameters).collect(Collectors.joining("; "));
    }

    private record JointPredictor(List<Predictor> members, Blend blend, float[] priorVariances)
            implements Predictor {
        @Override
        public Prediction predictBlock(FrameBlock block, int[] frames, Task task) {
            return blend.blendPredictions(members.stream().map(member -> member.predictBlock(block, frames, task))
                    .toList(), block, frames, priorVariances, task);
        }

        @Override
        public int getLagCount() {
            return members.stream().mapToInt(Predictor::getLagCount).max().orElseThrow();
        }
    }
}
