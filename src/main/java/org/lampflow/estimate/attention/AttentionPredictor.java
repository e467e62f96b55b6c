package org.lampflow.estimate.attention;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.SeamCorrection;
import org.lampflow.field.Layout;
import org.lampflow.field.Patches;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Latents;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.GapPattern;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * Equations 5 and 6: every observed patch predicts every other, and a softmax of their confidence weighs the
 * predictions. Noise shrinks a source's latents, and what that loses is added to its expected error.
 *
 * @param predicted the latents with no modes in the patches that need no prediction
 * @param targets the other patches
 */
record AttentionPredictor(Latents latents, Latents predicted, SeriesProfile profile, List<SourcePatch> sources,
        int[] targets) implements Predictor {
    /** The attention weights of all the frames that are predicted together. */
    private static final int BATCH_WEIGHT_COUNT = 1 << 22;
    /** A basis fits its own training frames too well, so a misfit below this fraction of the energy says nothing. */
    private static final double MIN_MISFIT = 0.01;

    static AttentionPredictor fitPredictor(Latents latents, SeriesProfile profile, Task task) {
        Patches patches = latents.patches();
        int width = patches.layout().width();
        int[] sourcePatches = IntStream.range(0, patches.count()).filter(patch ->
                GapPattern.countPoints(profile.gaps().observedPoints(), width, patches.bounds(patch)) > 0).toArray();
        boolean[] isTarget = markTargets(patches, profile);
        Latents predicted = latents.truncateModes(patch -> isTarget[patch] ? Integer.MAX_VALUE : 0);
        long rowCount = Arrays.stream(sourcePatches).map(latents::modeCount).sum();
        if (rowCount * predicted.series().columns() > Integer.MAX_VALUE) {
            throw new LampException("Attention between " + patches.count() + " patches of " + latents.maxModeCount()
                    + " modes is too large. Train with larger patches or fewer modes.");
        }
        Memory.require(Float.BYTES * rowCount * (predicted.series().columns() + latents.frameCount()
                + 2L * patches.count()), "Attention between " + patches.count() + " patches",
                "Train with larger patches or fewer modes");
        List<Attention> attention = Attention.fitSources(latents, sourcePatches, predicted, task);
        return new AttentionPredictor(latents, predicted, profile, task.map(sourcePatches.length,
                i -> describeSource(latents, sourcePatches[i], attention.get(i), profile)),
                IntStream.range(0, patches.count()).filter(patch -> isTarget[patch]).toArray());
    }

    /** The patches with target points and, where a gap cuts a patch and so needs a seam, those beside one. */
    private static boolean[] markTargets(Patches patches, SeriesProfile profile) {
        boolean[] points = profile.gaps().targetPoints();
        boolean[] observed = profile.gaps().observedPoints();
        Layout layout = patches.layout();
        boolean hasSeams = IntStream.range(0, patches.count()).mapToObj(patches::bounds).anyMatch(bounds ->
                GapPattern.countPoints(points, layout.width(), bounds) > 0
                && GapPattern.countPoints(observed, layout.width(), bounds) > 0);
        boolean[] isTarget = new boolean[patches.count()];
        for (int patch = 0; patch < isTarget.length; patch++) {
            Rectangle bounds = patches.bounds(patch);
            bounds.grow(hasSeams ? 1 : 0, hasSeams ? 1 : 0);
            isTarget[patch] = GapPattern.countPoints(points, layout.width(),
                    bounds.intersection(new Rectangle(layout.width(), layout.height()))) > 0;
        }
        return isTarget;
    }

    private static SourcePatch describeSource(Latents latents, int patch, Attention attention, SeriesProfile profile) {
        Rectangle bounds = latents.patches().bounds(patch);
        double[] shared = profile.noise().shared().projectVariance(latents.basis(patch), bounds.width, bounds.height);
        double[] signalFractions = IntStream.range(0, shared.length).mapToDouble(mode -> !profile.isDenoising() ? 1
                : Math.max(0, 1 - shared[mode] / latents.variance(latents.start(patch) + mode))).toArray();
        return new SourcePatch(patch, attention, profile.noise().getExtraNoise().projectVariance(latents.basis(patch),
                bounds.width, bounds.height), signalFractions);
    }

    @Override
    public Prediction predictBlock(FrameBlock block, int[] frames, Task task) {
        Prediction prediction = Prediction.createPrior(block, frames, profile.scaling().priorVariance());
        int step = Math.max(8, BATCH_WEIGHT_COUNT / Math.max(1, sources.size() * latents.patches().count()));
        for (int first = 0; first < frames.length; first += step) {
            int[] batch = Arrays.copyOfRange(frames, first, Math.min(frames.length, first + step));
            predictBatch(block.selectFrames(batch).values(), batch, prediction, task);
        }
        return prediction;
    }

    private void predictBatch(float[][] values, int[] frames, Prediction prediction, Task task) {
        List<PatchPosterior> posteriors = task.map(sources.size(), i -> PatchPosterior.inferLatents(latents,
                sources.get(i).patch, values, profile, sources.get(i).extraNoise, task));
        List<Matrix> weights = task.map(sources.size(), i -> computeWeights(sources.get(i), posteriors.get(i), task));
        List<float[][]> series = task.map(sources.size(), i -> Attention.splitColumns(posteriors.get(i).means()));
        float[][] means = prediction.selectMeans(frames);
        int latentCount = sources.stream().mapToInt(source -> latents.modeCount(source.patch)).sum();
        int partCount = Math.min(targets.length, 4 * task.threads());
        task.forEach(partCount, part -> {
            Matrix weighted = new Matrix(latentCount, frames.length);
            for (int k = part; k < targets.length; k += partCount) {
                task.checkCancelled();
                weighLatents(series, weights, k, weighted);
                latents.decodePatch(targets[k], weighted.t().times(stackValueWeights(targets[k], latentCount), task),
                        means,
                        task);
            }
        });
        task.forEach(frames.length, row -> {
            double unexplained = 0;
            double expected = 0;
            boolean cutsPatch = false;
            for (int i = 0; i < sources.size(); i++) {
                double energy = posteriors.get(i).unexplainedEnergies()[row];
                cutsPatch |= posteriors.get(i).isObserved()[row] && Double.isNaN(energy);
                unexplained += Double.isNaN(energy) ? 0 : energy;
                expected += Double.isNaN(energy) ? 0 : latents.energy(sources.get(i).patch);
            }
            prediction.misfits()[frames[row]] = expected == 0 ? 0 : unexplained / expected + MIN_MISFIT;
            if (cutsPatch && !profile.isDenoising()) {
                SeamCorrection.correctMeans(means[row], values[row], profile.scaling());
            }
        });
    }

    /** The exponential of the attention, which is 1 over the expected error: targets x frames. */
    private Matrix computeWeights(SourcePatch source, PatchPosterior posterior, Task task) {
        double ownError = 0;
        for (int mode = 0; mode < source.signalFractions.length; mode++) {
            double fraction = source.signalFractions[mode];
            ownError += fraction * (1 - fraction) * latents.variance(latents.start(source.patch) + mode);
        }
        Matrix weights = source.attention.computeWeights(posterior.means(), posterior.variances(), ownError, targets,
                task);
        for (int frame = 0; frame < weights.columns(); frame++) {
            for (int k = 0; !posterior.isObserved()[frame] && k < targets.length; k++) {
                weights.set(k, frame, 0);
            }
        }
        return weights;
    }

    /**
     * Writes all sources' latents, one row each, times their softmax weight for one target. The JIT vectorises a loop
     * only if its arrays have the same index, so rows pass through arrays of their own.
     */
    private static void weighLatents(List<float[][]> series, List<Matrix> weights, int target, Matrix weighted) {
        int frameCount = weighted.columns();
        float[] normalisers = new float[frameCount];
        float[] softmax = new float[frameCount];
        float[] row = new float[frameCount];
        for (Matrix weight : weights) {
            for (int frame = 0, offset = weight.at(target); frame < frameCount; frame++) {
                normalisers[frame] += weight.data[offset + frame];
            }
        }
        for (int frame = 0; frame < frameCount; frame++) {
            normalisers[frame] = normalisers[frame] == 0 ? 0 : 1 / normalisers[frame];
        }
        for (int source = 0, next = 0; source < series.size(); source++) {
            System.arraycopy(weights.get(source).data, weights.get(source).at(target), row, 0, frameCount);
            multiplyElements(row, normalisers, softmax);
            for (float[] latent : series.get(source)) {
                multiplyElements(softmax, latent, row);
                System.arraycopy(row, 0, weighted.data, weighted.at(next++), frameCount);
            }
        }
    }

    private static void multiplyElements(float[] a, float[] b, float[] product) {
        for (int i = 0; i < product.length; i++) {
            product[i] = a[i] * b[i];
        }
    }

    /** All sources' value weights for one target. */
    private Matrix stackValueWeights(int target, int rowCount) {
        Matrix values = new Matrix(rowCount, latents.modeCount(target));
        int row = 0;
        for (SourcePatch source : sources) {
            Matrix block = values.rowRange(row, row + latents.modeCount(source.patch));
            if (source.patch == target) {
                for (int mode = 0; mode < block.rows(); mode++) {
                    block.set(mode, mode, (float) source.signalFractions[mode]);
                }
            } else {
                block.copyFrom(source.attention.valueWeights()
                        .columnRange(predicted.start(target), predicted.start(target + 1)));
            }
            row += block.rows();
        }
        return values;
    }

    /**
     * A patch that is observed in some frame.
     *
     * @param extraNoise per latent, the variance of the noise that training has not seen
     * @param signalFractions per latent, the fraction of its training variance that denoising keeps
     */
    record SourcePatch(int patch, Attention attention, double[] extraNoise, double[] signalFractions) {
    }
}
