package org.lampflow.estimate.attention;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.latent.Latents;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * How one source patch predicts all N patches: its value weights (equation 7) and attention weights (equation 8). The
 * latents are uncorrelated, so both regressions are products, and only sources that are observed need fitting.
 *
 * @param valueWeights W^V, Ne x L: the source's latents times this are its prediction of the targets' latents
 * @param slopes W^A, Ne x N: the source's latents times this, plus the biases, are the expected -log error
 * @param biases per target, the mean -log error with which the source predicts it
 * @param sensitivities Ne x N: the error that a unit of variance in each source latent adds to each prediction
 */
public record Attention(int source, Matrix valueWeights, Matrix slopes, double[] biases, Matrix sensitivities) {
    /** Keeps the logarithm of an exact prediction's error finite, and bounds the division by a variance. */
    public static final double ERROR_FLOOR = 1e-12;

    /** Latents are predicted in blocks that stay in the cache. */
    private static final int BLOCK_VALUE_COUNT = 1 << 17;
    /** Keeps the exponential within a float. */
    private static final float MAX_LOGIT = 60;

    /** Fits the weights of one source. */
    public static Attention fitSource(Latents latents, int source, Task task) {
        return fitSources(latents, new int[] {source}, latents, task).getFirst();
    }

    /**
     * Fits several sources. Their value weights are one product, which reads the latents once. The targets are the same
     * latents, but with no modes in the patches that need no prediction.
     */
    static List<Attention> fitSources(Latents latents, int[] sources, Latents targets, Task task) {
        int[] starts = new int[sources.length + 1];
        for (int i = 0; i < sources.length; i++) {
            starts[i + 1] = starts[i] + latents.modeCount(sources[i]);
        }
        Matrix whitened = new Matrix(latents.frameCount(), starts[sources.length]);
        task.forEach(sources.length, i -> {
            Matrix own = whitened.columnRange(starts[i], starts[i + 1]);
            own.copyFrom(latents.series(sources[i]));
            Pod.scaleColumns(own, IntStream.range(0, own.columns())
                    .mapToDouble(mode -> 1 / (latents.frameCount() * getPriorVariance(latents, sources[i], mode)))
                    .toArray());
        });
        Matrix values = whitened.t().times(targets.series(), task);
        float[][] actual = splitColumns(targets.series());
        return task.map(sources.length, i -> fitAttentionWeights(targets, actual, sources[i], latents.series(sources[i])
                .t().copy(),
                whitened.columnRange(starts[i], starts[i + 1]), values.rowRange(starts[i], starts[i + 1]), task));
    }

    /**
     * @param actual the targets' latents, L x T
     * @param own the source's latents, Ne x T
     * @param whitened the source's latents over their sums of squares, T x Ne, which regresses anything on them
     */
    private static Attention fitAttentionWeights(Latents targets, float[][] actual, int source, Matrix own,
            Matrix whitened, Matrix values, Task task) {
        int patchCount = targets.patches().count();
        float[][] errors = computeErrors(targets, actual, own, values, task);
        Matrix confidence = new Matrix(patchCount, own.columns());
        double[] biases = new double[patchCount];
        for (int target = 0; target < patchCount; target++) {
            biases[target] = target == source || errors[target] == null ? -Math.log(ERROR_FLOOR)
                    : centreConfidence(errors[target], confidence.data, confidence.at(target));
        }
        Matrix sensitivities = new Matrix(own.rows(), patchCount);
        for (int mode = 0; mode < own.rows(); mode++) {
            for (int target = 0; target < patchCount; target++) {
                float sum = 0;
                for (int i = values.at(mode) + targets.start(target), end = i + targets.modeCount(target); i < end;
                        i++) {
                    sum += values.data[i] * values.data[i];
                }
                sensitivities.set(mode, target, sum);
            }
        }
        return new Attention(source, values, whitened.t().times(confidence.t(), task), biases, sensitivities);
    }

    /** Per target that has modes, the squared error of its prediction in each frame: equation 7b. */
    private static float[][] computeErrors(Latents targets, float[][] actual, Matrix own, Matrix values, Task task) {
        int frameCount = own.columns();
        int step = Math.max(2 * own.rows(), BLOCK_VALUE_COUNT / frameCount + 1);
        Matrix predicted = new Matrix(Math.min(step, actual.length), frameCount);
        float[] row = new float[frameCount];
        float[][] errors = new float[targets.patches().count()][];
        for (int target = 0; target < errors.length; target++) {
            errors[target] = targets.modeCount(target) == 0 ? null : new float[frameCount];
            for (int latent = targets.start(target); latent < targets.start(target + 1); latent++) {
                if (latent % step == 0) {
                    task.checkCancelled();
                    int count = Math.min(step, actual.length - latent);
                    predicted.rowRange(0, count).setProduct(values.columnRange(latent, latent + count).t(), own, task);
                }
                System.arraycopy(predicted.data, predicted.at(latent % step), row, 0, frameCount);
                addSquaredDifferences(actual[latent], row, errors[target]);
            }
        }
        return errors;
    }

    private static void addSquaredDifferences(float[] a, float[] b, float[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += (a[i] - b[i]) * (a[i] - b[i]);
        }
    }

    /** Writes -log of each error less the mean of those, and returns that mean. */
    private static double centreConfidence(float[] errors, float[] confidence, int offset) {
        double sum = 0;
        for (int i = 0; i < errors.length; i++) {
            confidence[offset + i] = (float) -Math.log(errors[i] + ERROR_FLOOR);
            sum += confidence[offset + i];
        }
        float mean = (float) (sum / errors.length);
        for (int i = offset; i < offset + errors.length; i++) {
            confidence[i] -= mean;
        }
        return sum / errors.length;
    }

    /** Each column as an array, since the JIT vectorises a loop only if its arrays have the same index. */
    static float[][] splitColumns(Matrix matrix) {
        Matrix columns = matrix.t().copy();
        return IntStream.range(0, columns.rows()).mapToObj(column -> Arrays.copyOfRange(columns.data,
                columns.at(column), columns.at(column + 1))).toArray(float[][]::new);
    }

    /** The expected -log error (equation 6), targets x frames, given the source's latents in those frames. */
    public Matrix computeLogits(Matrix means, int[] targets, Task task) {
        Matrix logits = slopes.selectColumns(targets).t().times(means.t(), task);
        for (int k = 0; k < targets.length; k++) {
            float bias = (float) biases[targets[k]];
            for (int i = logits.at(k), end = i + logits.columns(); i < end; i++) {
                float logit = logits.data[i] + bias;
                logits.data[i] = Math.abs(logit) > MAX_LOGIT ? Math.copySign(MAX_LOGIT, logit) : logit;
            }
        }
        return logits;
    }

    /**
     * The softmax weights before they are normalised, targets x frames: 1 over the expected error, which includes what
     * the variance of the source's latents loses.
     *
     * @param ownError what is added to the error with which the source predicts itself
     */
    public Matrix computeWeights(Matrix means, Matrix variances, double ownError, int[] targets, Task task) {
        Matrix weights = computeLogits(means, targets, task);
        Matrix losses = sensitivities.selectColumns(targets).t().times(variances.t(), task);
        for (int k = 0; k < targets.length; k++) {
            double addedError = targets[k] == source ? ownError : 0;
            for (int i = weights.at(k), end = i + weights.columns(); i < end; i++) {
                weights.data[i] = (float) (1 / (Math.exp(-weights.data[i]) + losses.data[i] + addedError));
            }
        }
        return weights;
    }

    /** Turns one frame's noisy latents of a whole patch into their posterior mean, and sets their variance. */
    public static void shrinkLatents(Latents latents, int patch, double[] noise, Matrix means, Matrix variances,
            int frame) {
        for (int mode = 0; mode < means.columns(); mode++) {
            double prior = getPriorVariance(latents, patch, mode);
            double gain = prior / (prior + noise[mode]);
            means.set(frame, mode, (float) (gain * means.get(frame, mode)));
            variances.set(frame, mode, (float) (gain * noise[mode]));
        }
    }

    /** The variance of a latent, which is safe to divide by. */
    static double getPriorVariance(Latents latents, int patch, int mode) {
        return Math.max(latents.variance(latents.start(patch) + mode), ERROR_FLOOR);
    }
}
