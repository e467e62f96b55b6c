package org.lampflow.latent;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.FrameStack;
import org.lampflow.field.Layout;
import org.lampflow.field.Patches;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/** Chooses a model's patch size by how well it compresses held-out frames, at the same size of model. */
public final class PatchSizeSelector {
    /** Attention grows with the square of the patches. */
    private static final int MAX_PATCH_COUNT = 256;
    private static final int SAMPLED_PATCH_COUNT = 4;
    private static final int SAMPLED_FRAME_COUNT = 400;
    /** Smaller patches follow a mask more closely, so larger ones must lose less than this fraction as much. */
    private static final double MAX_LOSS_RATIO = 0.7;
    private static final double NEGLIGIBLE_LOSS = 0.01;

    private PatchSizeSelector() {
    }

    /** The sample holds complete frames, out of a series of {@code frameCount}. */
    public static int selectSize(FrameBlock sample, int frameCount, int modeCount, Task task) {
        Layout layout = sample.layout();
        int size = 4;
        while (Patches.count(layout, size) > MAX_PATCH_COUNT) {
            size *= 2;
        }
        if (Patches.count(layout, 2 * size) < 3 * SAMPLED_PATCH_COUNT || sample.frameCount() < 5) {
            return size;
        }
        Patches large = new Patches(layout, 2 * size);
        Patches small = new Patches(layout, size);
        int[] sampled = IntStream.range(0, SAMPLED_PATCH_COUNT)
                .map(i -> (2 * i + 1) * large.count() / (2 * SAMPLED_PATCH_COUNT)).toArray();
        int[] inside = IntStream.range(0, small.count())
                .filter(patch -> Arrays.binarySearch(sampled, large.at(small.indices(patch)[0])) >= 0).toArray();
        double smallLoss = computeLoss(small, inside, sample, frameCount, modeCount, task);
        return smallLoss >= NEGLIGIBLE_LOSS && computeLoss(large, sampled, sample, frameCount, modeCount, task)
                < MAX_LOSS_RATIO * smallLoss ? 2 * size : size;
    }

    /** The fraction of the last fifth's energy that bases from the other frames leave out. */
    private static double computeLoss(Patches patches, int[] sampled, FrameBlock sample, int frameCount, int modeCount,
            Task task) {
        int keptCount = modeCount > 0 ? modeCount
                : PatchCompressor.countAffordableModes(patches.layout(), frameCount, patches.size());
        int rowCount = Math.min(SAMPLED_FRAME_COUNT, sample.frameCount());
        float[][] frames = sample.selectFrames(IntStream.range(0, rowCount)
                .map(row -> row * sample.frameCount() / rowCount).toArray()).values();
        double[] sums = task.map(sampled.length, i -> {
            Matrix values = new FrameStack(sample.layout(), frames).copyPatch(patches.bounds(sampled[i]), 0, rowCount);
            Matrix heldOut = values.rowRange(rowCount * 4 / 5, rowCount).copy();
            Matrix latents = heldOut.times(Pod.decompose(values.rowRange(0, rowCount * 4 / 5), keptCount, task).basis(),
                    task);
            return new double[] {PatchCompressor.sumSquares(latents.data, latents.data.length),
                PatchCompressor.sumSquares(heldOut.data, heldOut.data.length)};
        }).stream().reduce(new double[2], (a, b) -> new double[] {a[0] + b[0], a[1] + b[1]});
        return sums[1] == 0 ? 0 : 1 - sums[0] / sums[1];
    }
}
