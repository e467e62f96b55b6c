package org.lampflow.estimate.kernel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lampflow.estimate.CoordinateSearch;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Conditions the common gaps on everything outside them together, by kernel ridge regression between patch latents. It
 * is Gaussian conditioning in its dual form, where time lags and a nonlinear kernel cost nothing more.
 *
 * @param reach the distance from the gaps, in patches, at which a patch's weight falls to 1 / e
 * @param whitening the power of its variance, from 0 to 1/2, that each feature is divided by
 * @param lagDecay the weight of a frame, relative to its neighbour nearer in time
 * @param width of the Gaussian kernel; infinite for a linear one
 */
public record KernelLearner(double reach, double whitening, int lagCount, double lagDecay, double width, double ridge)
        implements Learner {
    public static final KernelLearner UNTUNED = new KernelLearner(1, 0, 0, 1, 1, 1);

    private static final double[] REACHES = {Double.POSITIVE_INFINITY, 4, 2, 1, 0.5};
    /** Ridges run from 1e-7 upwards in half decades. */
    private static final int RIDGE_COUNT = 20;
    /** The cost grows with the cube of the kernel's rows, so tuning takes a quarter of them. */
    private static final int MAX_ROW_COUNT = 6000;

    @Override
    public String getName() {
        return "kernel";
    }

    @Override
    public boolean isApplicable(TrainingSet training, SeriesProfile profile) {
        return training.latents().isPresent() && profile.gaps().hasCommonRegion();
    }

    @Override
    public boolean isDenoising() {
        return true;
    }

    @Override
    public Learner tuneParameters(TrainingSet training, SeriesProfile profile, ValidationSet tuning, Task task) {
        ValidationSet validation = tuning.preferTargets(target -> !target.isProbe());
        CoordinateSearch search = createSearch(new int[] {0, 0, 0, 2, 0, 11}, MAX_ROW_COUNT / 4, training, profile,
                validation, task);
        boolean hasMoved = true;
        for (int round = 0; round < 3 && hasMoved; round++) {
            search.searchAxis(5, RIDGE_COUNT);
            hasMoved = search.searchAxis(2, profile.lagCount() + 1, CoordinateSearch.MIN_COSTLY_GAIN);
            hasMoved |= search.getBestPosition()[2] > 0 && search.searchAxis(3, 5);
            hasMoved |= search.searchAxis(4, LagKernel.WIDTHS.size());
            search.searchAxis(5, RIDGE_COUNT);
            hasMoved |= search.searchAxis(1, 4);
            hasMoved |= search.searchAxis(0, REACHES.length);
        }
        search.searchAxis(5, RIDGE_COUNT);
        return createLearner(search.getBestPosition());
    }

    /** Most steps of the search keep the features, so the last ones are reused. */
    private static CoordinateSearch createSearch(int[] start, int rowCount, TrainingSet training, SeriesProfile profile,
            ValidationSet validation, Task task) {
        Map<List<Double>, KernelFeatures> lastFeatures = new HashMap<>();
        return new CoordinateSearch(start, position -> {
            KernelLearner candidate = createLearner(position);
            List<Double> key = List.of(candidate.reach, candidate.whitening);
            lastFeatures.keySet().retainAll(List.of(key));
            KernelFeatures features = lastFeatures.computeIfAbsent(key,
                    unused -> candidate.extractFeatures(training, profile, rowCount, task));
            return validation.computeError(validation.predictTargets(
                    KernelPredictor.fitPredictor(candidate, features, profile, task), task));
        });
    }

    private static KernelLearner createLearner(int[] position) {
        return new KernelLearner(REACHES[position[0]], position[1] / 8.0, position[2], Math.max(0.1, position[3] / 4.0),
                LagKernel.WIDTHS.get(position[4]), Math.pow(10, position[5] / 2.0 - 7));
    }

    @Override
    public Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task task) {
        return KernelPredictor.fitPredictor(this, extractFeatures(training, profile, MAX_ROW_COUNT, task), profile,
                task);
    }

    private KernelFeatures extractFeatures(TrainingSet training, SeriesProfile profile, int rowCount, Task task) {
        return KernelFeatures.extractFeatures(training.latents().orElseThrow(), profile, reach, whitening, rowCount,
                task);
    }

    @Override
    public long estimateBytes(TrainingSet training, SeriesProfile profile) {
        long rowCount = Math.min(training.frameCount(), MAX_ROW_COUNT);
        return 2 * Double.BYTES * rowCount * rowCount;
    }

    @Override
    public String describeParameters() {
        return Text.format("%s kernel (%s, ridge %s%s)", Double.isInfinite(width) ? "linear" : "Gaussian",
                Text.count(lagCount, "lag"), Text.number(ridge),
                Double.isInfinite(reach) ? "" : ", reach " + Text.number(reach) + " patches");
    }
}
