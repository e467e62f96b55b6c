package org.lampflow.study.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.estimate.attention.Attention;
import org.lampflow.latent.Latents;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * LAMP's error (equation 9) for one layout at several noise levels. The bases are orthonormal, so it is the error of
 * the latents plus what compression loses. The frames of all noise levels lie side by side, as cases.
 */
final class LatentScorer {
    /** The sums for this many target latents stay in the cache. */
    private static final int BLOCK_LATENT_COUNT = 48;

    private final Latents latents;
    private final EncodedFrames test;
    /** By source patch, and null for a patch that no layout measures. */
    private final Attention[] attentions;

    /** A measured patch, with the posterior mean and variance of its latents in every case. */
    private record SourcePatch(int patch, Matrix mean, Matrix variance) {
    }

    private LatentScorer(Latents latents, EncodedFrames test, Attention[] attentions) {
        this.latents = latents;
        this.test = test;
        this.attentions = attentions;
    }

    /** Fits the attention of each patch that any of the layouts measures, once. */
    static LatentScorer fitLayouts(Latents latents, EncodedFrames test, int[][] layouts, int levelCount, Task task) {
        int[] sources = Arrays.stream(layouts).flatMapToInt(Arrays::stream).distinct().toArray();
        long rowCount = Arrays.stream(sources).map(latents::modeCount).sum();
        int patchCount = latents.patches().count();
        Memory.require(4 * rowCount * (latents.series().columns() + 2L * patchCount + 2L * levelCount
                * test.getFrameCount())
                + 8L * sources.length * patchCount, "Attention between " + patchCount + " patches",
                "Use larger patches or fewer modes");
        Attention[] attentions = new Attention[patchCount];
        task.forEach(sources.length, i -> attentions[sources[i]] = Attention.fitSource(latents, sources[i], task));
        return new LatentScorer(latents, test, attentions);
    }

    /** The squared error of a frame for each of {@code noiseVariances}, which are in the data's units. */
    double[] computeErrors(int[] measuredPatches, double[] noiseVariances, Task task) {
        List<SourcePatch> sources = task.map(measuredPatches.length,
                i -> encodeSource(measuredPatches[i], noiseVariances));
        List<int[]> blocks = listTargetBlocks();
        List<double[]> parts = task.map(blocks.size(),
                block -> sumBlockErrors(sources, blocks.get(block), noiseVariances.length, task));
        return IntStream.range(0, noiseVariances.length).mapToDouble(level -> test.getLostEnergy(latents.maxModeCount())
                + parts.stream().mapToDouble(part -> part[level]).sum() / test.getFrameCount()).toArray();
    }

    private SourcePatch encodeSource(int patch, double[] noiseVariances) {
        Matrix mean = new Matrix(noiseVariances.length * test.getFrameCount(), latents.modeCount(patch));
        Matrix variance = new Matrix(mean.rows(), mean.columns());
        int row = 0;
        for (double level : noiseVariances) {
            double[] noise = Arrays.stream(test.getNoiseVariances(patch)).map(unit -> unit * level).toArray();
            for (int frame = 0; frame < test.getFrameCount(); frame++, row++) {
                for (int mode = 0; mode < mean.columns(); mode++) {
                    mean.set(row, mode, (float) (test.getTruth(patch).get(frame, mode)
                            + Math.sqrt(level) * test.getNoise(patch).get(frame, mode)));
                }
                Attention.shrinkLatents(latents, patch, noise, mean, variance, row);
            }
        }
        return new SourcePatch(patch, mean, variance);
    }

    /** Runs of consecutive target patches. */
    private List<int[]> listTargetBlocks() {
        List<int[]> blocks = new ArrayList<>();
        int count = latents.patches().count();
        for (int first = 0, end = 1; end <= count; end++) {
            if (end == count
                    || Math.max(end - first, latents.start(end) - latents.start(first)) >= BLOCK_LATENT_COUNT) {
                blocks.add(IntStream.range(first, end).toArray());
                first = end;
            }
        }
        return blocks;
    }

    private double[] sumBlockErrors(List<SourcePatch> sources, int[] targets, int levelCount, Task task) {
        int caseCount = levelCount * test.getFrameCount();
        int first = latents.start(targets[0]);
        int end = latents.start(targets[targets.length - 1] + 1);
        float[][] sums = new float[end - first][caseCount];
        float[][] totals = new float[targets.length][caseCount];
        Matrix predicted = new Matrix(end - first, caseCount);
        // The compiler vectorises loops over whole arrays only, so rows are copied out of their matrices.
        float[] weight = new float[caseCount];
        float[] value = new float[caseCount];
        for (SourcePatch source : sources) {
            task.checkCancelled();
            Attention attention = attentions[source.patch];
            Matrix weights = attention.computeWeights(source.mean, source.variance, 0, targets, task);
            predicted.setProduct(attention.valueWeights().columnRange(first, end).t(), source.mean.t(), task);
            if (Arrays.binarySearch(targets, source.patch) >= 0) {
                predicted.rowRange(latents.start(source.patch) - first, latents.start(source.patch + 1) - first)
                        .copyFrom(source.mean.t());
            }
            for (int k = 0; k < targets.length; k++) {
                System.arraycopy(weights.data, weights.at(k), weight, 0, caseCount);
                addTerms(totals[k], weight);
                for (int row = latents.start(targets[k]) - first; row < latents.start(targets[k] + 1) - first; row++) {
                    System.arraycopy(predicted.data, predicted.at(row), value, 0, caseCount);
                    addProducts(sums[row], weight, value);
                }
            }
        }
        double[] errors = new double[levelCount];
        for (int k = 0, row = 0; k < targets.length; k++) {
            Matrix truth = test.getTruth(targets[k]);
            for (int mode = 0; mode < latents.modeCount(targets[k]); mode++, row++) {
                for (int level = 0, i = 0; level < levelCount; level++) {
                    for (int frame = 0; frame < test.getFrameCount(); frame++, i++) {
                        double residual = sums[row][i] / totals[k][i] - truth.get(frame, mode);
                        errors[level] += residual * residual;
                    }
                }
            }
        }
        return errors;
    }

    private static void addTerms(float[] sums, float[] terms) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += terms[i];
        }
    }

    private static void addProducts(float[] sums, float[] a, float[] b) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += a[i] * b[i];
        }
    }
}
