package org.lampflow.estimate.attention;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.latent.Latents;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.GapPattern;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * The Gaussian posterior of one patch's latents in some frames, given noisy values at its visible points.
 *
 * @param means frames x Ne
 * @param variances frames x Ne
 * @param isObserved per frame, whether any point is visible
 * @param unexplainedEnergies per frame, the energy outside the basis; NaN unless the patch is whole
 */
record PatchPosterior(Matrix means, Matrix variances, boolean[] isObserved, double[] unexplainedEnergies) {
    /** What the basis leaves out is smooth, and so misleads a fit more than white noise of its size would. */
    private static final double TRUNCATION_WEIGHT = 4;

    /** {@code latentNoise} is the noise variance of each latent of a whole patch. */
    static PatchPosterior inferLatents(Latents latents, int patch, float[][] frames, SeriesProfile profile,
            double[] latentNoise, Task task) {
        Matrix values = latents.gatherPatch(patch, frames);
        PatchPosterior posterior = new PatchPosterior(values.times(latents.basis(patch), task),
                new Matrix(frames.length, latents.modeCount(patch)), new boolean[frames.length],
                new double[frames.length]);
        Arrays.fill(posterior.unexplainedEnergies, Double.NaN);
        int[] indices = latents.patches().indices(patch);
        int learnedCount = GapPattern.countPoints(profile.scaling().learned(), profile.layout().width(),
                latents.patches().bounds(patch));
        double noise = computePartialNoise(latents, patch) + profile.noise().total().meanVariance();
        int[] solvedFor = null;
        DoubleMatrix covariance = null;
        for (int frame = 0; frame < frames.length; frame++) {
            float[] input = frames[frame];
            int visibleCount = countVisible(input, indices, latents.patches().points(patch));
            posterior.isObserved[frame] = visibleCount > 0;
            if (visibleCount > 0 && visibleCount == learnedCount) {
                posterior.unexplainedEnergies[frame] = Math.max(0,
                        sumSquares(values, frame) - sumSquares(posterior.means, frame));
                Attention.shrinkLatents(latents, patch, latentNoise, posterior.means, posterior.variances, frame);
            } else if (visibleCount > 0) {
                int[] visible = IntStream.range(0, indices.length).filter(i -> !Float.isNaN(input[indices[i]]))
                        .toArray();
                if (!Arrays.equals(visible, solvedFor)) {
                    covariance = computeCovariance(latents, patch, visible, noise, task);
                    solvedFor = visible;
                }
                posterior.conditionFrame(frame, covariance, noise);
            }
        }
        return posterior;
    }

    private static int countVisible(float[] frame, int[] points, int pointCount) {
        int count = 0;
        for (int i = 0; i < pointCount; i++) {
            count += Float.isNaN(frame[points[i]]) ? 0 : 1;
        }
        return count;
    }

    private static double sumSquares(Matrix matrix, int row) {
        double sum = 0;
        for (int i = matrix.at(row), end = i + matrix.columns(); i < end; i++) {
            sum += matrix.data[i] * matrix.data[i];
        }
        return sum;
    }

    /** The variance per value that stands for the flow outside the basis. */
    private static double computePartialNoise(Latents latents, int patch) {
        int modeCount = latents.modeCount(patch);
        double truncated = Math.max(TRUNCATION_WEIGHT * latents.computeLostEnergy(patch),
                modeCount == 0 ? 0 : Attention.getPriorVariance(latents, patch, modeCount - 1));
        return truncated / latents.basis(patch).rows() + 1e-10 * latents.energy(patch) + Attention.ERROR_FLOOR;
    }

    private static DoubleMatrix computeCovariance(Latents latents, int patch, int[] visible, double noise, Task task) {
        DoubleMatrix precision = latents.basis(patch).selectRows(visible).gramInDouble(task);
        for (int i = 0; i < precision.rows(); i++) {
            for (int j = 0; j < precision.rows(); j++) {
                precision.set(i, j, precision.get(i, j) / noise
                        + (i == j ? 1 / Attention.getPriorVariance(latents, patch, i) : 0));
            }
        }
        return Cholesky.factoriseRegularised(precision::copy, task).inverse(task);
    }

    private void conditionFrame(int frame, DoubleMatrix covariance, double noise) {
        float[] projected = Arrays.copyOfRange(means.data, means.at(frame), means.at(frame) + means.columns());
        for (int i = 0; i < projected.length; i++) {
            double sum = 0;
            for (int j = 0, offset = covariance.at(i); j < projected.length; j++) {
                sum += covariance.data[offset + j] * projected[j];
            }
            means.set(frame, i, (float) (sum / noise));
            variances.set(frame, i, (float) covariance.get(i, i));
        }
    }
}
