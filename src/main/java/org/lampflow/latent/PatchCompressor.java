package org.lampflow.latent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Patches;
import org.lampflow.field.SeriesStore;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Patch-wise POD of a series, a band of patches at a time, so that the series is never in memory whole. */
public final class PatchCompressor {
    /** The values of all the patches that are in memory together. */
    private static final long BAND_VALUE_COUNT = 50L << 20;
    /** The latents, and likewise the basis values, that a model may hold when it chooses its own modes. */
    private static final long MODEL_VALUE_COUNT = 24L << 20;
    /** Modes below this fraction of the mean variance of a value are not worth keeping. */
    private static final double MIN_MODE_VARIANCE = 1e-7;

    private static final int SUM_COUNT = 1024;

    private PatchCompressor() {
    }

    /**
     * Compresses frames that are complete at every learned point. With a {@code modeCount} of 0, the strongest modes of
     * all patches are kept, as many as a model of bounded size holds.
     */
    public static Latents compressSeries(Source source, int[] times, Scaling scaling, int patchSize, int modeCount,
            Task task) {
        Layout layout = scaling.layout();
        int frameCount = source.frames();
        requireMemory(layout, frameCount, patchSize, modeCount);
        if (!source.readsRowsCheaply() && (long) frameCount * layout.values() > BAND_VALUE_COUNT) {
            try (SeriesStore copy = SeriesStore.copyOf(source, 0, task)) {
                return compressSeries(copy, times, scaling, patchSize, modeCount, task);
            }
        }
        Patches patches = new Patches(layout, patchSize);
        double[] energies = new double[patches.count()];
        Matrix coverage = new Matrix(frameCount, patches.count());
        List<Pod> pods = decomposeBands(new Band(source, scaling, patches, coverage),
                countComputedModes(layout, frameCount, patchSize, modeCount), energies, task);
        double minVariance = modeCount > 0 ? 0 : findMinVariance(pods, MODEL_VALUE_COUNT / frameCount);
        List<Matrix> bases = new ArrayList<>();
        for (Pod pod : pods) {
            int keptCount = (int) Arrays.stream(pod.variances()).filter(variance -> variance >= minVariance).count();
            bases.add(keptCount == pod.basis().columns() ? pod.basis() : pod.basis().columnRange(0, keptCount).copy());
        }
        Matrix series = new Matrix(frameCount, bases.stream().mapToInt(Matrix::columns).sum());
        for (int patch = 0, column = 0; patch < patches.count(); column += bases.get(patch++).columns()) {
            int keptCount = bases.get(patch).columns();
            series.columnRange(column, column + keptCount)
                    .copyFrom(pods.get(patch).latents().columnRange(0, keptCount));
        }
        return Latents.assemble(patches, bases, series, times, energies, coverage);
    }

    /** Refuses a compression that cannot fit. */
    public static void requireMemory(Layout layout, int frameCount, int patchSize, int modeCount) {
        long computedCount = countComputedModes(layout, frameCount, patchSize, modeCount);
        long latentCount = computedCount * Patches.count(layout, patchSize) * frameCount;
        long onePatch = (long) frameCount * countPatchValues(layout, patchSize);
        long band = Math.min((long) frameCount * layout.values(), Math.max(BAND_VALUE_COUNT, onePatch));
        if (Math.max(latentCount, onePatch) > Integer.MAX_VALUE / 2) {
            throw new LampException(Text.format("Patches of %d with %s are more than a model of %s holds. Use fewer "
                    + "modes or frames, or leave the patch size and modes out to have them chosen.", patchSize,
                    Text.count(computedCount, "mode"), Text.count(frameCount, "frame")));
        }
        Memory.require(Float.BYTES * (computedCount * layout.values() + latentCount
                + Math.max(band + onePatch / 2, latentCount)), "Training on " + Text.count(frameCount, "frame"),
                "Use fewer modes, smaller patches or fewer frames");
    }

    /** The mean number of modes per patch that a model can hold. */
    static int countAffordableModes(Layout layout, int frameCount, int patchSize) {
        return (int) Math.max(2, MODEL_VALUE_COUNT
                / Math.max((long) frameCount * Patches.count(layout, patchSize), layout.values()));
    }

    private static int countPatchValues(Layout layout, int patchSize) {
        return Math.min(patchSize, layout.width()) * Math.min(patchSize, layout.height()) * layout.components();
    }

    private static int countComputedModes(Layout layout, int frameCount, int patchSize, int modeCount) {
        // Energetic patches take the modes that quiet ones don't need.
        long requestedCount = modeCount > 0 ? modeCount : Math.max(2, Math.min(
                2L * countAffordableModes(layout, frameCount, patchSize), MODEL_VALUE_COUNT / layout.values()));
        return (int) Math.min(requestedCount, Math.min(frameCount, countPatchValues(layout, patchSize)));
    }

    /** The variance of the weakest of the {@code count} strongest modes. */
    private static double findMinVariance(List<Pod> pods, long count) {
        double[] all = pods.stream().flatMapToDouble(pod -> Arrays.stream(pod.variances())).sorted().toArray();
        return Math.max(MIN_MODE_VARIANCE, all.length > count ? all[(int) (all.length - count)] : 0);
    }

    private static List<Pod> decomposeBands(Band band, int modeCount, double[] energies, Task task) {
        Patches patches = band.patches;
        int frameCount = band.source.frames();
        int maxLength = patches.indices(0).length;
        int bandSize = Math.clamp(BAND_VALUE_COUNT / frameCount / maxLength, 1, patches.count());
        // Whole rows of patches read no row of the source twice.
        bandSize -= bandSize > patches.columns() ? bandSize % patches.columns() : 0;
        float[][] buffers = task.map(bandSize, i -> new float[frameCount * maxLength]).toArray(float[][]::new);
        List<Pod> pods = new ArrayList<>();
        for (int start = 0; start < patches.count(); start += bandSize) {
            int first = start;
            int count = Math.min(bandSize, patches.count() - start);
            band.readPatches(first, count, buffers, task);
            pods.addAll(task.map(count, i -> {
                task.progress("Compressing patches", first + i, patches.count());
                int length = patches.indices(first + i).length;
                energies[first + i] = sumSquares(buffers[i], frameCount * length) / frameCount;
                return Pod.decompose(Matrix.wrap(buffers[i], frameCount, length), modeCount, task);
            }));
        }
        return pods;
    }

    /** In several sums, so that no addition waits for the one before. */
    static double sumSquares(float[] values, int length) {
        double[] sums = new double[SUM_COUNT];
        float[] chunk = new float[SUM_COUNT];
        for (int first = 0; first < length; first += SUM_COUNT) {
            int count = Math.min(SUM_COUNT, length - first);
            System.arraycopy(values, first, chunk, 0, count);
            for (int i = 0; i < count; i++) {
                sums[i] += (double) chunk[i] * chunk[i];
            }
        }
        return Arrays.stream(sums).sum();
    }

    /** Reads consecutive patches of all frames, and records in {@code coverage} how much of each was measured. */
    private record Band(Source source, Scaling scaling, Patches patches, Matrix coverage) {
        void readPatches(int first, int count, float[][] buffers, Task task) {
            int top = patches.top(first);
            int bottom = patches.top(first + count - 1) + patches.height(first + count - 1);
            int width = source.layout().width();
            int[] unlearned = IntStream.range(0, scaling.mean().length).filter(i -> Double.isNaN(scaling.mean()[i]))
                    .toArray();
            task.forEach(task.threads(), part -> {
                Frame frame = new Frame(source.layout());
                for (int index = part; index < source.frames(); index += task.threads()) {
                    task.checkCancelled();
                    source.readRows(index, top, bottom, frame);
                    scaling.standardiseValues(frame.values, top * width, bottom * width, frame.values);
                    zeroGaps(frame, unlearned, top * width, bottom * width);
                    gatherPatches(frame, index, countFilled(frame.status, top * width, bottom * width) == 0, first,
                            count, buffers);
                }
            });
        }

        private void gatherPatches(Frame frame, int index, boolean isMeasured, int first, int count,
                float[][] buffers) {
            for (int i = 0; i < count; i++) {
                patches.gather(first + i, frame.values, buffers[i], index * patches.indices(first + i).length);
                coverage.set(index, first + i, isMeasured ? 1 : measureCoverage(frame.status, first + i));
            }
        }

        private static void zeroGaps(Frame frame, int[] unlearned, int first, int end) {
            for (int i : unlearned) {
                frame.values[i] = 0;
            }
            for (int start = first, stop; start < end; start = stop) {
                stop = Status.findRunEnd(frame.status, start, end);
                for (int plane = 0; !Status.hasValue(frame.status[start]) && plane < frame.values.length;
                        plane += frame.status.length) {
                    Arrays.fill(frame.values, plane + start, plane + stop, 0);
                }
            }
        }

        private float measureCoverage(byte[] status, int patch) {
            int filledCount = 0;
            for (int row = 0; row < patches.height(patch); row++) {
                int start = (patches.top(patch) + row) * source.layout().width() + patches.left(patch);
                filledCount += countFilled(status, start, start + patches.width(patch));
            }
            return 1 - (float) filledCount / patches.points(patch);
        }

        private static int countFilled(byte[] status, int first, int end) {
            int count = 0;
            for (int start = first, stop; start < end; start = stop) {
                stop = Status.findRunEnd(status, start, end);
                count += status[start] == Status.FILLED ? stop - start : 0;
            }
            return count;
        }
    }
}
