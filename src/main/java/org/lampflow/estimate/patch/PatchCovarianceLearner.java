package org.lampflow.estimate.patch;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.field.Layout;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.NoiseModel;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Fills gaps from the full covariance of overlapping patches, which may span several frames. It is the limit of
 * {@link PatchPodLearner} with all modes and even noise, in the form whose cost follows the gaps and not the modes.
 *
 * @param side of a patch, in vectors
 * @param depth the frames in a patch
 * @param ridge added to the diagonal, as a fraction of the variance
 * @param overlapCount how many patches cover a value along each axis
 * @param isSideFixed whether the user gave the side
 * @param regionSpan the least number of patches along each axis that share their covariance
 */
public record PatchCovarianceLearner(int side, int depth, int poolingRadius, double ridge, int overlapCount,
        boolean isSideFixed, int regionSpan) implements Learner {
    /** The patches that a covariance is estimated from, per value and per patch that covers it along an axis. */
    static final int ROWS_PER_VALUE = 8;
    static final double DEFAULT_RIDGE = 1e-3;
    private static final int DEFAULT_VALUE_COUNT = 288;
    private static final int MAX_VALUE_COUNT = 1100;
    /** Fewer targets choose by chance. */
    private static final int MIN_TARGET_COUNT = 400;
    /** The fraction of a frame's variance that may be unexplained before the frame counts as unlike the training. */
    private static final double NEGLIGIBLE_RESIDUAL = 2e-4;

    /** The parameters that suit most flows. A {@code side} of 0 is left to tuning. */
    public static PatchCovarianceLearner createDefault(Layout layout, int side) {
        return new PatchCovarianceLearner(side > 0 ? side : PatchShape.computeSide(DEFAULT_VALUE_COUNT, layout), 1,
                4, DEFAULT_RIDGE, 2, side > 0, 1);
    }

    /** Whether its patch is small enough for a full covariance. */
    public boolean fitsLayout(Layout layout) {
        return getShape(layout).valueCount() <= MAX_VALUE_COUNT;
    }

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public boolean usesLags() {
        return depth > 1;
    }

    @Override
    public String getName() {
        return "patch-covariance";
    }

    @Override
    public Learner tuneParameters(TrainingSet training, SeriesProfile profile, ValidationSet tuning, Task task) {
        ValidationSet cells = tuning.preferTargets(target -> !target.isProbe()).sampleCells();
        return cells.targets().size() < MIN_TARGET_COUNT ? this
                : new PatchCovarianceTuner(this, training, profile, cells).searchParameters(task);
    }

    @Override
    public Learner createDraft() {
        return new PatchCovarianceLearner(side, depth, poolingRadius, ridge, 2, isSideFixed, 2);
    }

    @Override
    public Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task task) {
        return fitPatches(training, profile, UnaryOperator.identity(), task);
    }

    /** {@code memoise} wraps the function that estimates a region's covariance, which is the same for any ridge. */
    PatchPredictor fitPatches(TrainingSet training, SeriesProfile profile,
            UnaryOperator<Function<List<Rectangle>, Matrix>> memoise, Task task) {
        PatchGrid grid = createGrid(training.layout());
        // Fills mislead only at points that few frames measured. Elsewhere a full covariance needs every patch.
        PatchSampler sampler = PatchSampler.createSampler(grid, training.sample(),
                fraction -> fraction * fraction * (3 - 2 * fraction), task);
        NoiseModel extraNoise = profile.noise().getExtraNoise();
        float[] factors = new float[training.layout().components()];
        Arrays.fill(factors, 1);
        Function<List<Rectangle>, Matrix> estimateCovariance = memoise.apply(region -> sampler.sampleRows(region,
                ROWS_PER_VALUE * overlapCount * grid.shape().valueCount(), factors).gram(task));
        // A misfit measures residuals against the ridge, so under a small one it varies with what is negligible.
        return PatchPredictor.fitRegions(grid, region -> {
            DoubleMatrix covariance = estimateCovariance.apply(region).toDouble();
            regulariseCovariance(covariance, grid.shape(), extraNoise);
            return new PrecisionSolver(Cholesky.factoriseRegularised(covariance::copy, task).inverse(task).toFloat());
        }, profile, false, NEGLIGIBLE_RESIDUAL / ridge, task);
    }

    private void regulariseCovariance(DoubleMatrix covariance, PatchShape shape, NoiseModel extraNoise) {
        double meanVariance = IntStream.range(0, covariance.rows()).mapToDouble(i -> covariance.get(i, i)).average()
                .orElseThrow();
        for (int i = 0; i < covariance.rows(); i++) {
            covariance.set(i, i, covariance.get(i, i) + ridge * (0.2 * meanVariance + 0.8 * covariance.get(i, i)
                    + NoiseProfile.MIN_VARIANCE));
            double variance = extraNoise.variance(shape.getComponent(i));
            for (int j = i - i % shape.area(); variance > 0 && j <= i; j++) {
                covariance.set(i, j, covariance.get(i, j) + variance * extraNoise.computeCorrelation(
                        i % shape.width() - j % shape.width(), i / shape.width() - j / shape.width()));
            }
        }
    }

    @Override
    public long estimateBytes(TrainingSet training, SeriesProfile profile) {
        long size = getShape(training.layout()).valueCount();
        return Float.BYTES * size * size * (createGrid(training.layout()).regions().size() + ROWS_PER_VALUE * 4L);
    }

    @Override
    public String describeParameters() {
        return Text.format("patch covariance (%s, pooled over %d, ridge %s)", PatchShape.describeSquare(side, depth),
                poolingRadius, Text.number(ridge));
    }

    private PatchShape getShape(Layout layout) {
        return PatchShape.fitSquare(layout, side, depth, overlapCount);
    }

    PatchGrid createGrid(Layout layout) {
        PatchShape shape = getShape(layout);
        return PatchGrid.createGrid(layout, shape, poolingRadius, regionSpan,
                (long) shape.valueCount() * shape.valueCount());
    }
}
