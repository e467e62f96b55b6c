package org.lampflow.workflow;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.patch.RobustWeighter;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeriesStatistics;
import org.lampflow.task.Task;

/** Corrects the time mean of a series with gaps. All offsets are in scaled units. */
final class MeanEstimator {
    private static final int SMOOTHING_PASS_COUNT = 3;

    private MeanEstimator() {
    }

    /**
     * The offsets from the scaling's mean to a better one, from a sample that holds the whole series.
     *
     * @param estimate of the gaps of {@code block}, and if {@code isDenoised} of its measured values too
     */
    static float[] estimateOffsets(FrameBlock block, Prediction estimate, boolean isDenoised, Scaling scaling,
            Task task) {
        float[] offsets = averageFrames(block, estimate, isDenoised,
                (index, mean, residualSum, weightSum) -> mean + residualSum / weightSum, task);
        task.forEach(block.layout().components(), c -> shrinkRoughness(offsets, c, block, scaling));
        return offsets;
    }

    /**
     * The offsets from a sample of a longer series. Its residuals show the error that the missing frames gave each
     * point's mean, and count as far as their own noise is smaller than that error.
     */
    static float[] estimateGapOffsets(RobustWeighter.Result weighted, SeriesStatistics statistics, Scaling scaling,
            Task task) {
        return averageFrames(weighted.block(), weighted.estimate(), true, (index, mean, residualSum, weightSum) -> {
            double variance = scaling.variance()[index] * (1.0 / statistics.countMeasured(index % scaling.layout()
                    .points()) - 1.0 / statistics.frameCount());
            return variance * residualSum / (variance * weightSum + 1);
        }, task);
    }

    /**
     * The offsets at the points that many frames lack together, or that lack a quarter of the frames in succession. The
     * frames that measured such a point differ from the whole series around it, by chance or by a drift, and are taken
     * to differ alike at the point.
     */
    static float[] estimateRegionOffsets(TrainingSet gappy, boolean[] commonPoints, Task task) {
        FrameBlock sample = gappy.sample();
        boolean[] learned = gappy.scaling().learned();
        int[] frames = Arrays.stream(sample.listFrames()).filter(frame -> !sample.isLost(frame)).toArray();
        int[] gapLengths = new int[learned.length];
        boolean[] isRegion = commonPoints.clone();
        for (int frame : frames) {
            for (int point = 0; point < learned.length; point++) {
                gapLengths[point] = sample.weights()[frame][point] > 0 ? 0 : gapLengths[point] + 1;
                isRegion[point] |= 4 * gapLengths[point] > frames.length;
            }
        }
        int[] indices = IntStream.range(0, sample.layout().values())
                .filter(i -> learned[i % learned.length] && isRegion[i % learned.length]).toArray();
        List<float[]> residuals = task.map(indices.length == 0 ? 0 : frames.length,
                k -> subtractSurroundings(sample.copyMeasuredValues(frames[k]), indices, gappy.scaling()));
        float[] offsets = new float[sample.layout().values()];
        int[] counts = new int[indices.length];
        for (float[] row : residuals) {
            for (int k = 0; k < row.length; k++) {
                offsets[indices[k]] += Float.isNaN(row[k]) ? 0 : (row[k] - offsets[indices[k]]) / ++counts[k];
            }
        }
        return offsets;
    }

    /** The listed values, less what the others predict: a change of the mean flow's speed, and a smooth remainder. */
    private static float[] subtractSurroundings(float[] values, int[] indices, Scaling scaling) {
        float[] residuals = new float[indices.length];
        for (int k = 0; k < indices.length; k++) {
            residuals[k] = values[indices[k]];
            values[indices[k]] = Float.NaN;
        }
        float speedChange = scaling.fitSpeedChange(values);
        for (int i = 0; i < values.length; i++) {
            values[i] -= speedChange * scaling.getScaledMean(i);
        }
        new HarmonicInterpolator(scaling.layout().width(), scaling.layout().height(), scaling.learned(), 0)
                .fillGaps(values);
        for (int k = 0; k < indices.length; k++) {
            residuals[k] -= values[indices[k]] + speedChange * scaling.getScaledMean(indices[k]);
        }
        return residuals;
    }

    /**
     * Per value, the factor on a fill's variance. A mean that was corrected beyond the spread that was measured at its
     * point is a further excursion, of which the learners explain no larger a fraction than of the usual ones.
     */
    static float[] computeExtrapolationFactors(Scaling measured, Scaling corrected) {
        float[] factors = new float[measured.mean().length];
        for (int i = 0; i < factors.length; i++) {
            double shift = (corrected.mean()[i] - measured.mean()[i])
                    / measured.scale()[i / measured.layout().points()];
            factors[i] = Double.isNaN(shift) ? 1 : (float) (1 + shift * shift / measured.priorVariance()[i]);
        }
        return factors;
    }

    /** Gives a value's offset from its mean estimate, and the sums of its weighted residuals and of its weights. */
    private interface OffsetFunction {
        double computeOffset(int index, double mean, double residualSum, double weightSum);
    }

    /**
     * The mean of the measured values alone differs from point to point by which frames happen to be missing, and has
     * the noise of the worst vectors. So it is the estimate's mean, plus the weighted mean of the residuals.
     */
    private static float[] averageFrames(FrameBlock block, Prediction estimate, boolean isDenoised,
            OffsetFunction function, Task task) {
        float[] mean = new float[block.layout().values()];
        int width = block.layout().width();
        task.forEach(mean.length / width, row -> {
            double[][] sums = new double[3][width];
            for (int frame = 0; frame < block.frameCount(); frame++) {
                for (int x = 0, i = row * width, point = i % block.layout().points(); x < width; x++, i++, point++) {
                    float weight = block.weights()[frame][point];
                    float expected = isDenoised || weight == 0 ? estimate.means()[frame][i] : block.values()[frame][i];
                    sums[0][x] += expected;
                    sums[1][x] += weight > 0 ? weight * (block.values()[frame][i] - expected) : 0;
                    sums[2][x] += weight;
                }
            }
            for (int x = 0; x < width; x++) {
                mean[row * width + x] = sums[2][x] > 0
                        ? (float) function.computeOffset(row * width + x, sums[0][x] / block.frameCount(), sums[1][x],
                        sums[2][x]) : 0;
            }
        });
        return mean;
    }

    /** Smooths one component's mean as far as its roughness is the sampling error of few frames: James and Stein. */
    private static void shrinkRoughness(float[] offsets, int component, FrameBlock block, Scaling scaling) {
        int pointCount = block.layout().points();
        int plane = component * pointCount;
        PlaneFilter filter = new PlaneFilter(block.layout());
        float[] mean = new float[pointCount];
        for (int point = 0; point < pointCount; point++) {
            mean[point] = scaling.getScaledMean(plane + point) + offsets[plane + point];
        }
        float[] roughness = subtractLocalMean(mean, filter);
        float[] squareSums = new float[pointCount];
        float[] counts = new float[pointCount];
        int[] frames = FrameSampler.spreadFrames(block.frameCount(), FrameSampler.BLOCK_LENGTH);
        for (int frame : frames) {
            float[] rough = subtractLocalMean(Arrays.copyOfRange(block.values()[frame], plane, plane + pointCount),
                    filter);
            for (int point = 0; point < pointCount; point++) {
                squareSums[point] += Float.isNaN(rough[point]) ? 0 : rough[point] * rough[point];
                counts[point] += Float.isNaN(rough[point]) ? 0 : 1;
            }
        }
        float[] samplingErrors = new float[pointCount];
        float[] energies = new float[pointCount];
        for (int point = 0; point < pointCount; point++) {
            samplingErrors[point] = squareSums[point] / (counts[point] * counts[point]) * frames.length
                    / block.frameCount();
            energies[point] = roughness[point] * roughness[point];
        }
        samplingErrors = filter.averageLocally(samplingErrors, 2 * SMOOTHING_PASS_COUNT, 0);
        energies = filter.averageLocally(energies, 2 * SMOOTHING_PASS_COUNT, 0);
        for (int point = 0; point < pointCount; point++) {
            float change = Math.min(1, samplingErrors[point] / energies[point]) * roughness[point];
            offsets[plane + point] -= Float.isNaN(change) ? 0 : change;
        }
    }

    private static float[] subtractLocalMean(float[] plane, PlaneFilter filter) {
        float[] rough = filter.averageLocally(plane, SMOOTHING_PASS_COUNT, 0);
        for (int point = 0; point < rough.length; point++) {
            rough[point] = plane[point] - rough[point];
        }
        return rough;
    }
}
