package org.lampflow.estimate.temporal;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.kernel.KernelFit;
import org.lampflow.estimate.kernel.LagKernel;
import org.lampflow.field.FrameStack;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.NoiseModel;
import org.lampflow.task.Task;

/** Predicts the lost frames of a block. Any other frame, and one without neighbours, gets the time mean. */
record LostFramePredictor(LostFrameLearner parameters, FrameBlock sample, Scaling scaling, NoiseModel noise,
        List<Tile> tiles) implements Predictor {
    @Override
    public int getLagCount() {
        return LostFrameLearner.MAX_LAG_COUNT;
    }

    @Override
    public Prediction predictBlock(FrameBlock block, int[] frames, Task task) {
        Prediction prediction = Prediction.createPrior(block, frames, scaling.priorVariance());
        Arrays.stream(frames).filter(block::isLost).boxed().collect(Collectors.groupingBy(frame -> IntStream.of(-1, 1)
                .map(direction -> block.findMeasuredLag(frame, direction, getLagCount())).filter(lag -> lag != 0)
                .boxed().toList())).forEach((lags, group) -> predictGroup(block, group, lags, prediction, task));
        return prediction;
    }

    /** Frames whose neighbours lie at the same lags share one factorisation in each tile. */
    private void predictGroup(FrameBlock block, List<Integer> frames, List<Integer> lags, Prediction prediction,
            Task task) {
        int[] rows = Arrays.stream(sample.listFrames()).filter(row -> !sample.isLost(row) && lags.stream().allMatch(
                lag -> FrameBlock.findNeighbour(sample.times(), row, lag) >= 0 && !sample.isLost(row + lag))).toArray();
        if (lags.isEmpty() || rows.length < FrameSampler.BLOCK_LENGTH / 4) {
            return;
        }
        Layout layout = block.layout();
        float[][] neighbours = task.map(frames.size() * lags.size(), i -> {
            float[] values = block.values()[frames.get(i / lags.size()) + lags.get(i % lags.size())].clone();
            new HarmonicInterpolator(layout.width(), layout.height(), scaling.learned(), 0).fillGaps(values);
            IntStream.range(0, values.length).filter(k -> Float.isNaN(values[k])).forEach(k -> values[k] = 0);
            return values;
        }).toArray(float[][]::new);
        List<TileEstimate> estimates = task.map(tiles.size(),
                i -> regressTile(tiles.get(i), neighbours, rows, lags, task));
        task.forEach(frames.size(), row -> averageTiles(estimates, row, prediction, frames.get(row)));
    }

    private TileEstimate regressTile(Tile tile, float[][] neighbours, int[] rows, List<Integer> lags, Task task) {
        // The further the neighbours, the less of a frame follows from them, and the rest acts as noise.
        double ridge = parameters.ridge() * lags.stream().mapToInt(Math::abs).min().orElseThrow();
        Matrix training = new FrameStack(sample.layout(), sample.values())
                .copyPatch(tile.bounds, 0, sample.frameCount());
        Matrix inputs = new FrameStack(sample.layout(), neighbours).copyPatch(tile.bounds, 0, neighbours.length);
        LagKernel kernel = LagKernel.createKernel(tile.products, rows, lags.stream().mapToInt(lag -> lag).toArray(),
                lags.stream().mapToDouble(lag -> 1).toArray(), parameters.width());
        DoubleMatrix similarities = kernel.evaluateInputs(inputs.times(training.t(), task),
                LagKernel.computeSquaredNorms(inputs), IntStream.range(0, neighbours.length / lags.size()).mapToObj(j ->
                        IntStream.range(j * lags.size(), (j + 1) * lags.size()).toArray()).toList(), task);
        Matrix weights = KernelFit.fitKernel(kernel, tile.products, ridge, task).computeWeights(similarities, task);
        double prior = parameters.width() + ridge;
        return new TileEstimate(weights.times(training.selectRows(rows), task),
                IntStream.range(0, weights.rows()).mapToDouble(j -> 1 - IntStream.range(0, rows.length)
                        .mapToDouble(i -> similarities.get(j, i) * weights.get(j, i)).sum() / prior).toArray());
    }

    private void averageTiles(List<TileEstimate> estimates, int row, Prediction prediction, int frame) {
        float[] means = prediction.means()[frame];
        float[] variances = scaling.priorVariance().clone();
        Layout layout = sample.layout();
        float[] taperSums = new float[means.length];
        for (int tile = 0; tile < tiles.size(); tile++) {
            Rectangle bounds = tiles.get(tile).bounds;
            TileEstimate estimate = estimates.get(tile);
            for (int i = 0; i < estimate.means.columns(); i++) {
                int x = i % bounds.width;
                int y = i / bounds.width % bounds.height;
                int index = i / (bounds.width * bounds.height) * layout.points() + (bounds.y + y) * layout.width()
                        + bounds.x + x;
                float taper = (x + 0.5f) * (bounds.width - x - 0.5f) * (y + 0.5f) * (bounds.height - y - 0.5f);
                taperSums[index] += taper;
                means[index] += taper / taperSums[index] * (estimate.means.get(row, i) - means[index]);
                variances[index] += taper / taperSums[index]
                        * ((float) estimate.varianceFractions[row] * scaling.priorVariance()[index] - variances[index]);
            }
        }
        // Nothing predicts a frame's noise, which in a quiet region is all that it has.
        IntStream.range(0, variances.length).forEach(i -> variances[i] += (float) noise.variance(i / layout.points()));
        prediction.variances()[frame] = variances;
    }

    /** @param products of all pairs of training frames, inside the bounds */
    record Tile(Rectangle bounds, Matrix products) { }

    /** For each lost frame, a row of means, and the fraction of the prior variance that the posterior keeps. */
    private record TileEstimate(Matrix means, double[] varianceFractions) { }
}
