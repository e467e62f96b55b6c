package org.lampflow.latent;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.lampflow.field.FrameStack;
import org.lampflow.field.Patches;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * The training frames, compressed: a basis per patch, which encodes and decodes (equation 2), and the latents of all
 * patches side by side. Patches may have different numbers of modes, and a constant one has none.
 *
 * @param bases each is D x Ne
 * @param series T x L
 * @param times the time index of each frame, as in {@link FrameBlock}
 * @param energies per patch, the mean sum of squares of its scaled fluctuations
 * @param coverage T x N: the fraction of each patch that was measured, and not filled, in each frame
 * @param starts the first column of each patch's latents, and last L
 * @param variances the mean square of each column: lambda
 */
public record Latents(Patches patches, List<Matrix> bases, Matrix series, int[] times, double[] energies,
        Matrix coverage, int[] starts, double[] variances) {
    public static Latents assemble(Patches patches, List<Matrix> bases, Matrix series, int[] times, double[] energies,
            Matrix coverage) {
        int[] starts = new int[patches.count() + 1];
        for (int patch = 0; patch < patches.count(); patch++) {
            starts[patch + 1] = starts[patch] + bases.get(patch).columns();
        }
        return new Latents(patches, bases, series, times, energies, coverage, starts, Pod.computeMeanSquares(series));
    }

    public Matrix basis(int patch) {
        return bases.get(patch);
    }

    /** One patch's latents, T x Ne, as a view. */
    public Matrix series(int patch) {
        return series.columnRange(starts[patch], starts[patch + 1]);
    }

    public int frameCount() {
        return series.rows();
    }

    public int start(int patch) {
        return starts[patch];
    }

    public int modeCount(int patch) {
        return starts[patch + 1] - starts[patch];
    }

    public int maxModeCount() {
        return bases.stream().mapToInt(Matrix::columns).max().orElse(0);
    }

    public double variance(int column) {
        return variances[column];
    }

    public double energy(int patch) {
        return energies[patch];
    }

    /** The energy of a patch that its basis leaves out. */
    public double computeLostEnergy(int patch) {
        return Math.max(0, energies[patch] - Arrays.stream(variances, starts[patch], starts[patch + 1]).sum());
    }

    /** The fraction of all fluctuation energy that compression loses. */
    public double computeLoss() {
        double total = Arrays.stream(energies).sum();
        return total == 0 ? 0 : Math.max(0, 1 - Arrays.stream(variances).sum() / total);
    }

    /** Only the leading modes of each patch. POD is nested, so this equals training with fewer. */
    public Latents truncateModes(int maxModeCount) {
        return truncateModes(patch -> maxModeCount);
    }

    /** Likewise, with a limit for each patch. */
    public Latents truncateModes(IntUnaryOperator getLimit) {
        if (IntStream.range(0, patches.count()).allMatch(patch -> getLimit.applyAsInt(patch) >= modeCount(patch))) {
            return this;
        }
        List<Matrix> truncated = IntStream.range(0, patches.count())
                .mapToObj(patch -> basis(patch).columnRange(0, Math.min(getLimit.applyAsInt(patch), modeCount(patch))))
                .toList();
        int[] columns = IntStream.range(0, patches.count())
                .flatMap(patch -> IntStream.range(starts[patch], starts[patch] + truncated.get(patch).columns()))
                .toArray();
        return assemble(patches, truncated, series.selectColumns(columns), times, energies, coverage);
    }

    /** The same bases with the listed frames only. */
    public Latents selectFrames(int[] frames) {
        return frames.length == frameCount() ? this : assemble(patches, bases, series.selectRows(frames),
                Arrays.stream(frames).map(frame -> times[frame]).toArray(), energies, coverage.selectRows(frames));
    }

    /** The latents of the same frames with an offset subtracted from each value. */
    public Latents subtractOffsets(float[] offsets, Task task) {
        Matrix shifted = series.copy();
        Matrix ones = new Matrix(frameCount(), 1);
        Arrays.fill(ones.data, 1);
        task.forEach(patches.count(), patch -> shifted.columnRange(starts[patch], starts[patch + 1])
                .addProduct(-1, ones, encodePatch(patch, new float[][] {offsets}, task), task));
        return assemble(patches, bases, shifted, times, energies, coverage);
    }

    /** A patch's values in the given frames, one row each, with 0 for NaN. */
    public Matrix gatherPatch(int patch, float[][] frames) {
        Matrix values = new FrameStack(patches.layout(), frames).copyPatch(patches.bounds(patch), 0, frames.length);
        for (int i = 0; i < values.data.length; i++) {
            values.data[i] = Float.isNaN(values.data[i]) ? 0 : values.data[i];
        }
        return values;
    }

    /** A patch's latents in the given frames, with NaN counted as 0. */
    public Matrix encodePatch(int patch, float[][] frames, Task task) {
        return gatherPatch(patch, frames).times(basis(patch), task);
    }

    /** Writes the values that a patch's latents (one row per frame) stand for into the frames. */
    public void decodePatch(int patch, Matrix latents, float[][] frames, Task task) {
        int[] indices = patches.indices(patch);
        Matrix values = latents.times(basis(patch).t(), task);
        for (int frame = 0; frame < frames.length; frame++) {
            float[] target = frames[frame];
            for (int i = 0, offset = values.at(frame); i < indices.length; i++) {
                target[indices[i]] = values.data[offset + i];
            }
        }
    }
}
