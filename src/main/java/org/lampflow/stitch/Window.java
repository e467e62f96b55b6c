package org.lampflow.stitch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Status;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.FrameSampler;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * A clean run with the POD of its window. Its fluctuations are about its own mean, and divided by {@code scales}.
 *
 * @param scales per component; the same for all windows
 * @param flowVariances per value, the expected squared error of the run's mean as a prediction; 0 where not known
 * @param trainingFrames blocks of consecutive frames, on which regressions are fitted
 * @param basis values x modes
 * @param latents training frames x modes
 */
record Window(CleanRun run, float[] scales, float[] flowVariances, int[] trainingFrames, Matrix basis, Matrix latents) {
    /** The cost of a kernel regression grows with the cube of its frames. */
    private static final int MAX_TRAINING_COUNT = 2000;
    private static final int TRAINING_BLOCK_LENGTH = 500;
    private static final int MAX_MODE_COUNT = 128;
    private static final int MAX_POD_FRAME_COUNT = 384;
    private static final int MIN_POD_FRAME_COUNT = 64;
    private static final long POD_VALUE_COUNT = 16L << 20;

    static Window compressRun(CleanRun run, float[] scales, Task task) {
        RunMoments moments = run.footprint().moments();
        int pointCount = run.footprint().bounds().countPoints();
        float[] meanErrors = RunMoments.computeSquaredErrors(moments.batchMeans());
        // The sample variance lacks the error of the mean, and a prediction by that mean has it once more.
        float[] flowVariances = RunMoments.createArray(meanErrors.length, i -> !moments.isKnown(i % pointCount) ? 0
                : (moments.variances()[i] + 2 * (Float.isNaN(meanErrors[i]) ? 0 : meanErrors[i]))
                        / Math.pow(scales[i / pointCount], 2));
        int[] frames = FrameSampler.drawBlocks(IntStream.range(0, run.values().frames()).toArray(),
                MAX_TRAINING_COUNT, TRAINING_BLOCK_LENGTH, frame -> 0);
        Window raw = new Window(run, scales, flowVariances, frames, new Matrix(0, 0), new Matrix(0, 0));
        Matrix basis = raw.fitBasis(raw.listAllValues(), MAX_MODE_COUNT, task);
        return new Window(run, scales, flowVariances, frames, basis,
                raw.projectFrames(frames, raw.listAllValues(), basis, task));
    }

    Footprint getFootprint() {
        return run.footprint();
    }

    Bounds getBounds() {
        return run.footprint().bounds();
    }

    String getName() {
        return run.footprint().run().name();
    }

    int[] listAllValues() {
        return IntStream.range(0, flowVariances.length).toArray();
    }

    float getScale(int value) {
        return scales[value / getBounds().countPoints()];
    }

    /** The leading POD modes of the listed values. There is at least one column, which is 0 for a steady flow. */
    Matrix fitBasis(int[] values, int maxModeCount, Task task) {
        int frameCount = Math.clamp(POD_VALUE_COUNT / values.length, MIN_POD_FRAME_COUNT, MAX_POD_FRAME_COUNT);
        Memory.require((long) Float.BYTES * values.length * (frameCount + 2 * maxModeCount), "The POD of " + getName(),
                "Crop the runs");
        Matrix modes = Pod.decompose(readFluctuations(FrameSampler.spreadFrames(run.values().frames(), frameCount),
                values, false), maxModeCount, task).basis();
        return modes.columns() > 0 ? modes : new Matrix(values.length, 1);
    }

    /** The coefficients of the listed values on {@code modes}: frames x modes. */
    Matrix projectFrames(int[] frames, int[] values, Matrix modes, Task task) {
        Matrix coefficients = new Matrix(frames.length, modes.columns());
        int length = countBlockFrames(values.length);
        task.forEach(Math.ceilDiv(frames.length, length), block -> {
            int end = Math.min(frames.length, (block + 1) * length);
            coefficients.rowRange(block * length, end).setProduct(
                    readFluctuations(Arrays.copyOfRange(frames, block * length, end), values, false), modes, task);
        });
        return coefficients;
    }

    /** The frames that are processed together, where each has {@code valueCount} values. */
    static int countBlockFrames(int valueCount) {
        return Math.clamp((1 << 20) / valueCount, 8, 128);
    }

    /**
     * Frames x listed values.
     *
     * @param isMeasuredOnly whether all that was not measured is NaN; otherwise fills count, and the rest is 0
     */
    Matrix readFluctuations(int[] frames, int[] values, boolean isMeasuredOnly) {
        Matrix fluctuations = new Matrix(frames.length, values.length);
        float[] all = new float[flowVariances.length];
        Frame frame = new Frame(run.values().layout());
        for (int row = 0; row < frames.length; row++) {
            run.values().read(frames[row], frame);
            scaleFrame(frame, isMeasuredOnly, all);
            gatherValues(all, values, fluctuations.data, fluctuations.at(row));
        }
        return fluctuations;
    }

    private void scaleFrame(Frame frame, boolean isMeasuredOnly, float[] into) {
        float[] means = getFootprint().moments().means();
        int pointCount = frame.status.length;
        for (int c = 0; c < scales.length; c++) {
            float factor = 1 / scales[c];
            for (int i = c * pointCount; i < (c + 1) * pointCount; i++) {
                into[i] = (frame.values[i] - means[i]) * factor;
            }
        }
        for (int point = 0; point < pointCount; point++) {
            if (Float.isNaN(into[point]) || isMeasuredOnly && frame.status[point] != Status.MEASURED) {
                for (int i = point; i < into.length; i += pointCount) {
                    into[i] = isMeasuredOnly ? Float.NaN : 0;
                }
            }
        }
    }

    /** The indices ascend, so as many as there are values are all of them. */
    private static void gatherValues(float[] all, int[] indices, float[] into, int offset) {
        if (indices.length == all.length) {
            System.arraycopy(all, 0, into, offset, all.length);
            return;
        }
        for (int i = 0; i < indices.length; i++) {
            into[offset + i] = all[indices[i]];
        }
    }
}
