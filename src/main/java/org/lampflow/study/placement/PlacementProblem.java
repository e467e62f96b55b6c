package org.lampflow.study.placement;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Patches;
import org.lampflow.latent.Latents;
import org.lampflow.latent.Scaling;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.study.TimeSplit;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Placement as a regression of bounded size: from the readings of some windows to the strongest latents of the whole
 * field, its targets. The first rows are frames to fit on, and the rest are held out beyond a guard gap.
 */
final class PlacementProblem {
    private static final int MIN_FRAME_COUNT = 20;
    private static final int MAX_FITTED_COUNT = 2500;
    private static final int MAX_HELD_OUT_COUNT = 500;
    private static final int MAX_TARGET_COUNT = 1536;
    private static final int MAX_MODE_COUNT = 64;
    /** The readings of all windows that may be chosen, and of those that are. */
    private static final int MAX_READING_COUNT = 8192;
    private static final int MAX_CHOSEN_READING_COUNT = 2048;
    /** A window explains by chance as large a share of the error as its readings are of the frames. */
    private static final int FRAMES_PER_READING = 8;

    final List<Rectangle> windows;
    final int fittedCount;
    /** Frames x targets. */
    final DoubleMatrix targets;
    /** Frames x the readings of all windows side by side. */
    final DoubleMatrix readings;

    private final Patches patches;
    private final float[] variance;
    private final int[] starts;
    private final double[] noise;
    private final int[] patchOfTarget;
    private final double[] untargeted;
    private final double[] patchVariance;

    /** Of the windows, the given number will be chosen. The noise is their variance per value, in scaled units. */
    PlacementProblem(Latents all, Scaling scaling, List<Rectangle> windows, int chosen, double addedNoise, Task task) {
        if (all.frameCount() < MIN_FRAME_COUNT) {
            throw new LampException(Text.format("The model knows %s, too few to tell one window from another. Train "
                    + "on at least %d, and better on hundreds.", Text.count(all.frameCount(), "frame"),
                    MIN_FRAME_COUNT));
        }
        this.windows = windows;
        patches = all.patches();
        variance = scaling.variance();
        TimeSplit split = TimeSplit.createDefault(all.frameCount());
        fittedCount = Math.min(MAX_FITTED_COUNT, split.getTrainingFrameCount());
        int[] frames = IntStream.concat(TimeSplit.sampleFrames(0, split.getTrainingFrameCount(), fittedCount),
                TimeSplit.sampleFrames(split.getTestStart(), split.getTestFrameCount(), MAX_HELD_OUT_COUNT)).toArray();
        int modes = Math.max(1, Math.min(Math.min(MAX_MODE_COUNT, Math.max(2, fittedCount / FRAMES_PER_READING)),
                Math.min(MAX_READING_COUNT / windows.size(), MAX_CHOSEN_READING_COUNT / chosen)));
        long width = (long) modes * windows.size();
        Memory.require(4L * frames.length * all.series().columns()
                + width * (12L * frames.length + 8L * (MAX_TARGET_COUNT + modes * chosen)),
                "Comparing " + Text.count(windows.size(), "window"), "Use larger windows or patches");
        Latents latents = all.selectFrames(frames);
        int[] columns = IntStream.range(0, all.series().columns()).boxed()
                .sorted(Comparator.comparingDouble(column -> -all.variance(column))).limit(MAX_TARGET_COUNT)
                .mapToInt(column -> column).sorted().toArray();
        targets = latents.series().selectColumns(columns).toDouble();
        patchOfTarget = new int[columns.length];
        untargeted = IntStream.range(0, patches.count()).mapToDouble(all::energy).toArray();
        for (int target = 0, patch = 0; target < columns.length; target++) {
            while (columns[target] >= all.start(patch + 1)) {
                patch++;
            }
            patchOfTarget[target] = patch;
            untargeted[patch] = Math.max(0, untargeted[patch] - all.variance(columns[target]));
        }
        patchVariance = IntStream.range(0, patches.count()).mapToDouble(patch ->
                Arrays.stream(patches.indices(patch)).mapToDouble(i -> variance[i]).sum()).toArray();
        WindowEncoder reader = new WindowEncoder(latents, modes, task);
        Matrix[] read = new Matrix[windows.size()];
        task.forEach("Reading windows", read.length, i -> read[i] = reader.encodeWindow(windows.get(i)));
        noise = windows.stream().mapToDouble(window -> addedNoise + reader.computeTruncationNoise(window)).toArray();
        starts = new int[read.length + 1];
        IntStream.range(0, read.length).forEach(i -> starts[i + 1] = starts[i] + read[i].columns());
        readings = new DoubleMatrix(frames.length, starts[read.length]);
        IntStream.range(0, read.length).forEach(i -> readings.columnRange(starts[i], starts[i + 1]).copyFrom(read[i]));
    }

    /** The first column of a window's readings; for the number of windows, their total. */
    int getStartColumn(int window) {
        return starts[window];
    }

    /** The variance that each of a window's readings will have on top of what training shows. */
    double getNoiseVariance(int window) {
        return noise[window];
    }

    /** The error of each patch, given that of each target. */
    double[] sumPatchErrors(double[] ofTargets) {
        double[] errors = untargeted.clone();
        for (int target = 0; target < ofTargets.length; target++) {
            errors[patchOfTarget[target]] += ofTargets[target];
        }
        return errors;
    }

    /** A new layout without windows. */
    UnmeasuredShares createUnmeasuredShares() {
        return new UnmeasuredShares();
    }

    /** The share of each patch's fluctuations that lies outside the windows so far. Inside there is no error. */
    final class UnmeasuredShares {
        private final boolean[] measured = new boolean[patches.layout().points()];
        private final double[] shares = new double[patches.count()];

        private UnmeasuredShares() {
            Arrays.fill(shares, 1);
        }

        void addWindow(int window) {
            SensorPlacement.listPoints(windows.get(window), patches.layout().width()).forEach(point -> {
                shares[patches.at(point)] -= computeShare(point);
                measured[point] = true;
            });
        }

        private double computeShare(int point) {
            double sum = 0;
            for (int i = point; !measured[point] && i < variance.length; i += measured.length) {
                sum += variance[i];
            }
            return sum == 0 ? 0 : sum / patchVariance[patches.at(point)];
        }

        /** The error of the whole field. */
        double sumError(double[] patchErrors) {
            return IntStream.range(0, shares.length).mapToDouble(patch -> Math.max(0, shares[patch])
                    * patchErrors[patch]).sum();
        }

        /** The same, if one more window were measured. */
        double sumErrorWith(int window, double[] patchErrors) {
            return sumError(patchErrors) - SensorPlacement.listPoints(windows.get(window), patches.layout().width())
                    .mapToDouble(point -> computeShare(point) * patchErrors[patches.at(point)]).sum();
        }
    }
}
