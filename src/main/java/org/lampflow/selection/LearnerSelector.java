package org.lampflow.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lampflow.estimate.CoordinateSearch;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.Target;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.estimate.baseline.BaselineLearner;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/** Tunes each learner once, blends those that help, and tests and calibrates the result on other frames. */
public final class LearnerSelector {
    /** The fraction by which a blend must lower the error of a simpler method. */
    private static final double MIN_GAIN = 0.01;
    /** A local learner with over this many times the first one's error adds too little to repay its fit. */
    private static final double MAX_ERROR_RATIO = 1.15;

    private LearnerSelector() {
    }

    /**
     * @param learners the members of the blend, of which the first that applies gives the variances
     * @param standaloneNames the learners, simplest first, that are taken alone unless the blend is clearly better
     * @param isBlended false to take the one learner as it is
     */
    public static Selection selectLearner(List<Learner> learners, List<String> standaloneNames, boolean isBlended,
            ValidationSplit split, SeriesProfile profile, Task task) {
        ValidationSet tuning = split.tuning();
        double meanError = tuning.computeMeanSquare();
        Map<String, Double> errors = new LinkedHashMap<>();
        List<Candidate> candidates = new ArrayList<>();
        for (Learner learner : learners) {
            task.progress("Choosing the method", learners.indexOf(learner), learners.size());
            if (!learner.isApplicable(split.training(), profile)) {
                continue;
            }
            Learner tuned = learner.tuneParameters(split.training(), profile, tuning, task);
            if (candidates.isEmpty() || isPromising(tuned, candidates.getFirst().learner, split, profile, task)) {
                Memory.require(tuned.estimateBytes(split.training(), profile), "Fitting " + tuned.getName(),
                        "Use another method, crop the series");
                Predictor predictor = tuned.createDraft().fitPredictor(split.training(), profile, task);
                candidates.add(new Candidate(tuned, predictor, tuning.predictTargets(predictor, task)));
                errors.put(tuned.getName(), tuning.computeError(candidates.getLast().prediction) / meanError);
            }
        }
        Candidate best = candidates.getFirst();
        if (isBlended) {
            List<Candidate> members = selectMembers(candidates, tuning, profile);
            Blend blend = fitBlend(members, tuning, profile);
            errors.put("joint", Arrays.stream(blend.computeErrors(listPredictions(members), tuning,
                    profile.scaling().priorVariance())).average().orElse(0) / meanError);
            best = standaloneNames.stream().flatMap(name -> candidates.stream().filter(candidate ->
                    candidate.learner.getName().equals(name) && (candidate.learner.isDenoising()
                    || !profile.isDenoising()) && !(errors.get("joint") < (1 - MIN_GAIN) * errors.get(name))))
                    .findFirst().orElseGet(() -> joinMembers(members, blend, tuning, profile, task));
        }
        return testCandidate(best, errors, split, profile, task);
    }

    private static boolean isPromising(Learner learner, Learner first, ValidationSplit split, SeriesProfile profile,
            Task task) {
        if (!learner.isLocal() || !first.isLocal()) {
            return true;
        }
        ValidationSet cells = split.tuning().preferTargets(target -> !target.isProbe()).sampleCells();
        return cells.evaluateLearner(learner, split.training(), profile, task)
                < MAX_ERROR_RATIO * cells.evaluateLearner(first.createDraft(), split.training(), profile, task);
    }

    /** Forward selection: adds the candidate that gains most, at gaps or at measured values, while one gains enough. */
    private static List<Candidate> selectMembers(List<Candidate> candidates, ValidationSet tuning,
            SeriesProfile profile) {
        List<ValidationSet> parts = List.of(tuning.preferTargets(Target::isProbe),
                tuning.preferTargets(target -> !target.isProbe()));
        Function<List<Candidate>, List<double[]>> computeErrors = members -> {
            Blend blend = fitBlend(members, tuning, profile);
            return parts.stream().map(part ->
                    blend.computeErrors(listPredictions(members), part, profile.scaling().priorVariance())).toList();
        };
        List<Candidate> members = List.of(candidates.getFirst());
        while (true) {
            List<double[]> errors = computeErrors.apply(members);
            List<Candidate> best = members;
            double bestGain = CoordinateSearch.MIN_GAIN;
            for (Candidate candidate : candidates) {
                if (members.stream().noneMatch(member -> member == candidate)) {
                    List<Candidate> extended = Stream.concat(members.stream(), Stream.of(candidate)).toList();
                    List<double[]> extendedErrors = computeErrors.apply(extended);
                    double gain = Math.max(measureGain(errors.get(0), extendedErrors.get(0)),
                            measureGain(errors.get(1), extendedErrors.get(1)));
                    best = gain > bestGain ? extended : best;
                    bestGain = gain > bestGain ? gain : bestGain;
                }
            }
            if (best == members) {
                return members;
            }
            members = best;
        }
    }

    /** The fraction by which paired errors fall, less two standard errors, since the weights were fitted to them. */
    private static double measureGain(double[] before, double[] after) {
        double sum = 0;
        double squareSum = 0;
        for (int i = 0; i < before.length; i++) {
            sum += before[i] - after[i];
            squareSum += (before[i] - after[i]) * (before[i] - after[i]);
        }
        return (sum - 2 * Math.sqrt(squareSum)) / Arrays.stream(before).sum();
    }

    private static Blend fitBlend(List<Candidate> members, ValidationSet tuning, SeriesProfile profile) {
        return Blend.fitBlend(listPredictions(members), members.stream().map(Candidate::learner).toList(), tuning,
                profile.scaling().priorVariance());
    }

    private static Candidate joinMembers(List<Candidate> members, Blend blend, ValidationSet tuning,
            SeriesProfile profile, Task task) {
        JointLearner joint = new JointLearner(members.stream().map(Candidate::learner).toList(), blend);
        return new Candidate(joint, joint.joinPredictors(members.stream().map(Candidate::predictor).toList(), profile),
                blend.blendPredictions(listPredictions(members), tuning.input(), tuning.listFrames(),
                        profile.scaling().priorVariance(), task));
    }

    private static List<Prediction> listPredictions(List<Candidate> members) {
        return members.stream().map(Candidate::prediction).toList();
    }

    private static Selection testCandidate(Candidate candidate, Map<String, Double> tuningErrors,
            ValidationSplit split, SeriesProfile profile, Task task) {
        Prediction prediction = split.test().predictTargets(candidate.predictor, task);
        ValidationSet gaps = split.test().preferTargets(target -> !target.isProbe());
        VarianceCalibration calibration = FactorCalibration.fitCalibration(split, prediction, profile, task);
        return new Selection(candidate.learner, calibration, NoveltyDetector.fitDetector(split, prediction,
                profile), tuningErrors, measureCoverages(split.tuning(), candidate.prediction, calibration, task),
                gaps.evaluateLearner(BaselineLearner.INTERPOLATE, split.training(), profile, task)
                        / gaps.computeError(prediction),
                gaps.computeMeanSquare() / (gaps.computeError(prediction) + gaps.targets().stream()
                .mapToDouble(target ->
                        Math.pow(target.value() + target.computeResidual(prediction), 2)).average().orElse(0)));
    }

    /** Measured on other frames than the calibration was fitted to. A target's own noise adds to its variance. */
    private static Map<GapClass, Double> measureCoverages(ValidationSet set, Prediction prediction,
            VarianceCalibration calibration, Task task) {
        List<byte[]> depths = set.input().listGapDepths(task);
        List<Boolean> isLost = task.map(depths.size(), set.input()::isLost);
        List<float[]> variances = task.map(depths.size(), frame -> prediction.variances()[frame] == null ? null
                : calibration.calibrateVariances(set.input().values()[frame], depths.get(frame),
                        prediction.means()[frame], prediction.variances()[frame]));
        return set.targets().stream().filter(target -> !target.isProbe()).collect(Collectors.groupingBy(target ->
                GapClass.classifyVector(depths.get(target.frame())[target.index() % set.input().layout().points()],
                        isLost.get(target.frame())), Collectors.averagingInt(target ->
                Math.pow(target.computeResidual(prediction) / 2, 2)
                        <= variances.get(target.frame())[target.index()] + target.noiseVariance() ? 1 : 0)));
    }

    /** A tuned learner, fitted to the training frames, with its prediction of the tuning set. */
    private record Candidate(Learner learner, Predictor predictor, Prediction prediction) {
    }
}
