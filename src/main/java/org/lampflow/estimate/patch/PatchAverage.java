package org.lampflow.estimate.patch;

import java.util.stream.IntStream;
import org.lampflow.estimate.Prediction;
import org.lampflow.field.Layout;
import org.lampflow.task.Task;

/**
 * The running weighted average of patches in some frames. Threads may add to different frames at once.
 *
 * @param offsets see {@link PatchShape#listOffsets}
 * @param tapers per layer and value
 * @param sums a row per frame, which is null for a frame that is not predicted
 */
record PatchAverage(int[] offsets, float[][] tapers, float[][] sums, double[] misfitSums, int[] patchCounts) {
    /** Each value's sums of tapers, of precisions and of weighted means lie together, and so in one cache line. */
    private static final int SUM_COUNT = 3;

    static PatchAverage createAverage(Layout layout, PatchShape shape, int frameCount, int[] frames, Task task) {
        int[] offsets = shape.listOffsets(layout, shape.componentCount());
        float[] taper = shape.computeTaper();
        float[][] tapers = new float[shape.depth()][offsets.length];
        IntStream.range(0, shape.valueCount())
                .forEach(i -> tapers[i / offsets.length][i % offsets.length] = taper[shape.getVector(i)]);
        float[][] sums = new float[frameCount][];
        task.forEach(frames.length, i -> sums[frames[i]] = new float[SUM_COUNT * layout.values()]);
        return new PatchAverage(offsets, tapers, sums, new double[frameCount], new int[frameCount]);
    }

    /** Adds one layer of the patch at the point {@code origin}, which is a row of the posterior. */
    void addPatch(int frame, int origin, int layer, PatchSolver.Posterior posterior, int row) {
        float[] means = posterior.means().data;
        float[] variances = posterior.variances().data;
        float[] target = sums[frame];
        float[] taper = tapers[layer];
        int from = posterior.means().at(row) + layer * offsets.length;
        for (int i = 0; i < offsets.length; i++) {
            float variance = variances[from + i];
            if (variance > 0) {
                float precision = taper[i] / variance;
                int to = SUM_COUNT * (origin + offsets[i]);
                target[to] += taper[i];
                target[to + 1] += precision;
                target[to + 2] += precision * means[from + i];
            }
        }
        misfitSums[frame] += posterior.misfits()[row];
        patchCounts[frame]++;
    }

    /**
     * Writes one frame, and frees its sums. Values that no patch estimated get the time mean and their prior variance.
     * A training frame fits its own covariance too well, so variances keep only how the misfit varies within the frame.
     */
    void writeFrame(int frame, Prediction prediction, float[] priorVariances) {
        double misfit = misfitSums[frame] / Math.max(1, patchCounts[frame]);
        float factor = misfit > 0 ? (float) (1 / misfit) : 1;
        float[] source = sums[frame];
        float[] means = new float[priorVariances.length];
        float[] variances = priorVariances.clone();
        for (int i = 0, from = 0; i < means.length; i++, from += SUM_COUNT) {
            if (source[from + 1] > 0) {
                float reciprocal = 1 / source[from + 1];
                means[i] = source[from + 2] * reciprocal;
                variances[i] = source[from] * reciprocal * factor;
            }
        }
        prediction.means()[frame] = means;
        prediction.variances()[frame] = variances;
        prediction.misfits()[frame] = misfit;
        sums[frame] = null;
    }
}
