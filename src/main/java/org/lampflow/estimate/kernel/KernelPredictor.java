package org.lampflow.estimate.kernel;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Latents;
import org.lampflow.linalg.Matrix;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * Predicts the common gaps of the frames that have them, and when denoising their measured vectors. It gives NaN, and
 * so no estimate, everywhere else.
 *
 * @param centralFit the kernel for frames that have all their neighbours in time
 */
record KernelPredictor(KernelLearner parameters, KernelFeatures features, SeriesProfile profile, KernelFit centralFit)
        implements Predictor {
    /** Frames at the ends of a run are few, and get a smaller kernel when they come. */
    private static final int MAX_END_ROW_COUNT = 2000;

    static KernelPredictor fitPredictor(KernelLearner parameters, KernelFeatures features, SeriesProfile profile,
            Task task) {
        return new KernelPredictor(parameters, features, profile, fitKernel(parameters, features,
                parameters.lagCount(), parameters.lagCount(), Integer.MAX_VALUE, task));
    }

    /** Takes the first {@code maxRowCount} informative frames that have the given neighbours. */
    private static KernelFit fitKernel(KernelLearner parameters, KernelFeatures features, int pastCount,
            int futureCount, int maxRowCount, Task task) {
        int[] times = features.latents().times();
        int[] rows = IntStream.range(0, times.length).filter(frame -> features.isInformative()[frame]
                && FrameBlock.findNeighbour(times, frame, -pastCount) >= 0
                && FrameBlock.findNeighbour(times, frame, futureCount) >= 0).limit(maxRowCount).toArray();
        int[] lags = IntStream.rangeClosed(-pastCount, futureCount).toArray();
        return KernelFit.fitKernel(LagKernel.createKernel(features.products(), rows, lags, Arrays.stream(lags)
                .mapToDouble(lag -> Math.pow(parameters.lagDecay(), Math.abs(lag))).toArray(), parameters.width()),
                features.products(), parameters.ridge(), task);
    }

    @Override
    public int getLagCount() {
        return parameters.lagCount();
    }

    @Override
    public Prediction predictBlock(FrameBlock block, int[] frames, Task task) {
        Prediction prediction = Prediction.createPrior(block, frames, profile.scaling().priorVariance());
        int[] suited = Arrays.stream(frames).filter(frame -> hasCommonGaps(block.values()[frame])).toArray();
        int[] used = FrameBlock.addNeighbours(block.times(), suited, getLagCount());
        Matrix encoded = used.length == 0 ? new Matrix(0, features.training().columns()) : features.encodeFrames(
                task.map(used.length, i -> fillOtherGaps(block.values()[used[i]])).toArray(float[][]::new), task);
        Matrix products = encoded.times(features.training().t(), task);
        double[] squaredNorms = LagKernel.computeSquaredNorms(encoded);
        Arrays.stream(suited).boxed().collect(Collectors.groupingBy(frame -> List.of(
                countLags(block, frame, -1), countLags(block, frame, 1)))).forEach((lags, group) -> {
                    KernelFit fit = lags.equals(List.of(getLagCount(), getLagCount())) ? centralFit
                            : fitKernel(parameters, features, lags.get(0), lags.get(1), MAX_END_ROW_COUNT, task);
                    int[] rows = group.stream().mapToInt(frame -> Arrays.binarySearch(used, frame)).toArray();
                    decodeFrames(fit.kernel().rows(), fit.computeWeights(fit.kernel().evaluateInputs(products,
                            squaredNorms, fit.kernel().addLags(rows), task), task),
                            prediction.selectMeans(group.stream().mapToInt(frame -> frame).toArray()), task);
                });
        boolean[] common = profile.gaps().commonPoints();
        task.forEach(frames.length, k -> {
            float[] means = prediction.means()[frames[k]];
            boolean isSuited = Arrays.binarySearch(suited, frames[k]) >= 0;
            for (int plane = 0; plane < means.length; plane += common.length) {
                for (int point = 0; point < common.length; point++) {
                    boolean isEstimated = isSuited && (common[point] || profile.isDenoising());
                    means[plane + point] = isEstimated ? means[plane + point] : Float.NaN;
                }
            }
        });
        return prediction;
    }

    /** All the lags if the frame has them in that direction, and otherwise none. */
    private int countLags(FrameBlock block, int frame, int direction) {
        return FrameBlock.findNeighbour(block.times(), frame, direction * getLagCount()) >= 0 ? getLagCount() : 0;
    }

    /** Whether a frame lacks most of the common gaps, and not most of the rest. */
    private boolean hasCommonGaps(float[] frame) {
        boolean[] common = profile.gaps().commonPoints();
        boolean[] learned = profile.scaling().learned();
        int[] balances = new int[2];
        for (int point = 0; point < learned.length; point++) {
            balances[common[point] ? 1 : 0] += !learned[point] ? 0 : Float.isNaN(frame[point]) ? 1 : -1;
        }
        return balances[1] > 0 && balances[0] < 0;
    }

    /** The features hold large scales, for which interpolation of the other gaps is enough. */
    private float[] fillOtherGaps(float[] frame) {
        boolean[] isOpen = profile.scaling().learned().clone();
        for (int point = 0; point < isOpen.length; point++) {
            isOpen[point] &= !profile.gaps().commonPoints()[point];
        }
        float[] filled = frame.clone();
        new HarmonicInterpolator(profile.layout().width(), profile.layout().height(), isOpen, 0).fillGaps(filled);
        return filled;
    }

    private void decodeFrames(int[] rows, Matrix weights, float[][] means, Task task) {
        Latents latents = features.latents();
        Matrix frameWeights = new Matrix(means.length, latents.frameCount());
        for (int frame = 0; frame < means.length; frame++) {
            for (int row = 0; row < rows.length; row++) {
                frameWeights.set(frame, rows[row], weights.get(frame, row));
            }
        }
        int[] gapCounts = KernelFeatures.countInPatches(latents.patches(), profile.gaps().commonPoints());
        int[] targets = IntStream.range(0, gapCounts.length)
                .filter(patch -> profile.isDenoising() || gapCounts[patch] > 0).toArray();
        task.forEach(targets.length, i ->
                latents.decodePatch(targets[i], frameWeights.times(latents.series(targets[i]), task), means, task));
    }
}
