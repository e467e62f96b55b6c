package org.lampflow.selection;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.estimate.LearnerFixture;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Target;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.estimate.baseline.BaselineLearner;
import org.lampflow.field.Layout;
import org.lampflow.field.Waves;
import org.lampflow.latent.FrameBlock;
import org.lampflow.task.Task;

class CalibrationTest {
    private static final Layout LAYOUT = Layout.uncalibrated(24, 20, 2);
    private static final Task TASK = Task.silent();
    private static final LearnerFixture FIXTURE = LearnerFixture.createFixture(Waves.of(LAYOUT, 140, 0.05, 1), 60,
            Waves.scattered(LAYOUT, 0.3), 0);
    private static final float[] PRIOR = FIXTURE.profile().scaling().priorVariance();

    /** The truth plus Gaussian errors, whose size depends on the target. Its variances are the prior's. */
    private static Prediction createPrediction(long seed, Function<Target, Double> getDeviation) {
        Random random = new Random(seed);
        ValidationSet test = FIXTURE.test();
        Prediction prediction = Prediction.createPrior(test.input(), test.listFrames(), PRIOR);
        test.targets().forEach(target -> prediction.means()[target.frame()][target.index()]
                = (float) (target.value() + getDeviation.apply(target) * random.nextGaussian()));
        return prediction;
    }

    @Test
    void independentErrorsAreBlendedByTheirPrecisions() {
        List<Prediction> predictions = List.of(createPrediction(1, target -> 0.2), createPrediction(2, target -> 0.1));
        Blend blend = Blend.fitBlend(predictions, List.of(BaselineLearner.MEAN, BaselineLearner.MEAN), FIXTURE.test(),
                PRIOR);
        assertArrayEquals(new float[] {0.2f, 0.8f}, blend.weights()[0], 0.02f);
        assertArrayEquals(new float[] {1, 0}, blend.weights()[ValueClasses.MEASURED]);
        assertEquals(0.008, FIXTURE.test().computeError(blend.blendPredictions(predictions, FIXTURE.test().input(),
                FIXTURE.test().listFrames(), PRIOR, TASK)), 4e-4);
    }

    @Test
    void variancesOfARareConfidenceAreScaledLikeTheOthers() {
        Prediction prediction = createPrediction(1, target -> 1e-3);
        ValidationSet test = FIXTURE.test();
        VarianceCalibration calibration = FactorCalibration.fitCalibration(
                new ValidationSplit(FIXTURE.training(), test, test, 60), prediction, FIXTURE.profile(), TASK);
        Target target = test.targets().getFirst();
        float[] confident = PRIOR.clone();
        confident[target.index()] /= 4;
        assertEquals(1e-6 / 4, calibration.calibrateVariances(test.input().values()[target.frame()],
                test.input().computeGapDepths(target.frame()), prediction.means()[target.frame()],
                confident)[target.index()], 2e-7);
    }

    @Test
    void variancesFollowTheErrorsOfEachComponentAndPosition() {
        Function<Target, Double> getDeviation = target -> (target.index() < LAYOUT.points() ? 0.02 : 0.06)
                * (target.index() % 24 < 12 ? 1 : 2);
        Prediction prediction = createPrediction(1, getDeviation);
        ValidationSet test = FIXTURE.test();
        VarianceCalibration calibration = FactorCalibration.fitCalibration(
                new ValidationSplit(FIXTURE.training(), test, test, 60), prediction, FIXTURE.profile(), TASK);
        float[] variances = calibration.calibrateVariances(test.input().values()[0], test.input().computeGapDepths(0),
                prediction.means()[0], PRIOR);
        for (int column : new int[] {3, 20}) {
            test.targets().stream().filter(target -> target.frame() == 0 && target.index() % 24 == column)
                    .forEach(target -> assertEquals(1, Math.sqrt(variances[target.index()])
                            / getDeviation.apply(target), 0.3));
        }
    }

    @Test
    void roughnessClassesSpanAFactorOfTwo() {
        FrameBlock frame = FIXTURE.training().sample().selectFrames(new int[] {3});
        RoughnessClassifier classifier = RoughnessClassifier.fitClassifier(frame, TASK);
        float[] gaps = new float[LAYOUT.values()];
        Arrays.fill(gaps, Float.NaN);
        Map.of(0f, 0, 0.8f, 2, 1.1f, 3, 1.5f, 4, 9f, 5).forEach((factor, expected) -> {
            float[] means = frame.values()[0].clone();
            IntStream.range(0, means.length).forEach(i -> means[i] *= factor);
            assertEquals(expected, classifier.classifyPoints(gaps, means)[100]);
        });
    }

    @Test
    void noveltyIsOneInTheUsualRangeAndThenTheRatioToTheMean() {
        NoveltyDetector.UsualRange range = new NoveltyDetector.UsualRange(NoveltyDetector.FrameFigures::misfit, 2, 4);
        assertEquals(List.of(1.0, 1.953125, 10.0), IntStream.of(4, 5, 20)
                .mapToObj(misfit -> range.computeNovelty(new NoveltyDetector.FrameFigures(0, misfit, 0, 0))).toList());
        NoveltyDetector detector = NoveltyDetector.createDefault(FIXTURE.profile());
        float[] input = new float[PRIOR.length];
        IntStream.range(0, input.length).forEach(i -> input[i] = 3 * (float) Math.sqrt(PRIOR[i]));
        NoveltyDetector.Novelty novelty = detector.measureNovelty(input, 0, 0);
        assertEquals(9, novelty.factor(), 1e-4);
        assertArrayEquals(new float[] {4.5f, 27 * (PRIOR[1] + 1)},
                detector.widenVariances(new float[] {0.5f, 100}, novelty), 1e-3f);
    }
}
