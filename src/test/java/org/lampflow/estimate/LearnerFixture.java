package org.lampflow.estimate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Sources;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.CommonGapDetector;
import org.lampflow.profile.GapPattern;
import org.lampflow.profile.NoiseModel;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

/** A complete series, split into training frames and test frames with gaps, as a learner meets them. */
public record LearnerFixture(TrainingSet training, SeriesProfile profile, ValidationSet test) {
    private static final Task TASK = Task.silent();

    /** The last {@code testCount} frames get the gaps. The model has patches of 4. */
    public static LearnerFixture createFixture(Series series, int testCount, Mask gaps, int lagCount) {
        int trainingCount = series.frames() - testCount;
        TrainingSet training = Training.train(Sources.range(series, 0, trainingCount),
                TrainSettings.DEFAULT.withPatch(4), TASK).trainingSet();
        Layout layout = series.layout();
        List<Target> targets = new ArrayList<>();
        float[][] values = new float[testCount][];
        for (int frame = 0; frame < testCount; frame++) {
            values[frame] = training.scaling().standardiseValues(series.frame(trainingCount + frame).values);
            boolean[] hidden = gaps.at(frame);
            for (int i = 0; i < layout.values(); i++) {
                if (hidden[i % hidden.length]) {
                    targets.add(new Target(frame, i, values[frame][i], 0, false));
                    values[frame][i] = Float.NaN;
                }
            }
        }
        float[] pointWeights = new float[layout.points()];
        Arrays.fill(pointWeights, 100);
        FrameBlock input = FrameBlock.fromValues(layout, values, pointWeights, IntStream.range(0, testCount).toArray());
        NoiseModel none = NoiseModel.createWhite(new double[layout.components()]);
        boolean[] learned = training.scaling().learned();
        return new LearnerFixture(training, new SeriesProfile(training.scaling(), new GapPattern(learned, learned,
                CommonGapDetector.findCommonGaps(input, training.scaling())),
                new NoiseProfile(none, none, pointWeights, false), testCount, lagCount, false),
                new ValidationSet(input, targets));
    }

    public Learner tuneLearner(Learner learner) {
        return learner.tuneParameters(training, profile, test, TASK);
    }

    /** The learner's error at the gaps, as a fraction of the time mean's. */
    public double computeRelativeError(Learner learner) {
        return test.evaluateLearner(learner, training, profile, TASK) / test.computeMeanSquare();
    }
}
