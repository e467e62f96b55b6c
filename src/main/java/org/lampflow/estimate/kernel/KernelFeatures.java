package org.lampflow.estimate.kernel;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Patches;
import org.lampflow.latent.Latents;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.GapPattern;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * What lies outside the common gaps, as weighted patch latents: the same for training frames and for the input.
 *
 * @param latents the training frames in use
 * @param isInformative per training frame, whether the common gaps were measured in it
 * @param sources the patches that give features
 * @param encoders per source, from its values to its features
 * @param training training frames x features
 * @param products the products of all pairs of training frames' features
 */
record KernelFeatures(Latents latents, boolean[] isInformative, int[] sources, List<Matrix> encoders, Matrix training,
        Matrix products) {
    /** The least weight of a patch, and the least variance that whitening divides by. */
    private static final double NEGLIGIBLE = 0.01;

    static KernelFeatures extractFeatures(Latents all, SeriesProfile profile, double reach, double whitening,
            int maxRowCount, Task task) {
        Patches patches = all.patches();
        boolean[] gaps = profile.gaps().commonPoints();
        int[] gapCounts = countInPatches(patches, gaps);
        int[] learnedCounts = countInPatches(patches, profile.scaling().learned());
        boolean[] covering = markCoveringFrames(all, gapCounts);
        int[] frames = selectLatestFrames(covering, profile.lagCount(), maxRowCount);
        Latents latents = all.selectFrames(frames);
        double[] weights = IntStream.range(0, patches.count())
                .mapToDouble(patch -> Math.exp(-measureDistance(patches, patch, gapCounts) / reach)).toArray();
        int[] sources = IntStream.range(0, patches.count())
                .filter(patch -> gapCounts[patch] < learnedCounts[patch] && weights[patch] > NEGLIGIBLE).toArray();
        Matrix training = new Matrix(frames.length, Arrays.stream(sources).map(latents::modeCount).sum());
        List<Matrix> encoders = task.map(sources.length, i -> {
            Matrix encoder = selectVisibleRows(latents, sources[i], gaps);
            Matrix features = selectColumns(training, latents, sources, i);
            if (gapCounts[sources[i]] == 0) {
                features.copyFrom(latents.series(sources[i]));
            } else {
                features.setProduct(latents.series(sources[i]), encoder.gram(task), task);
            }
            double[] factors = Arrays.stream(Pod.computeMeanSquares(features))
                    .map(variance -> weights[sources[i]] * Math.pow(variance + NEGLIGIBLE, -whitening)).toArray();
            Pod.scaleColumns(features, factors);
            Pod.scaleColumns(encoder, factors);
            return encoder;
        });
        boolean[] isInformative = new boolean[frames.length];
        IntStream.range(0, frames.length).forEach(i -> isInformative[i] = covering[frames[i]]);
        return new KernelFeatures(latents, isInformative, sources, encoders, training, training.t().gram(task));
    }

    /** The features of frames that have values everywhere outside the common gaps. */
    Matrix encodeFrames(float[][] frames, Task task) {
        Matrix features = new Matrix(frames.length, training.columns());
        task.forEach(sources.length, i -> selectColumns(features, latents, sources, i)
                .setProduct(latents.gatherPatch(sources[i], frames), encoders.get(i), task));
        return features;
    }

    static int[] countInPatches(Patches patches, boolean[] points) {
        return IntStream.range(0, patches.count())
                .map(patch -> GapPattern.countPoints(points, patches.layout().width(), patches.bounds(patch)))
                .toArray();
    }

    private static Matrix selectColumns(Matrix features, Latents latents, int[] sources, int index) {
        int start = Arrays.stream(sources, 0, index).map(latents::modeCount).sum();
        return features.columnRange(start, start + latents.modeCount(sources[index]));
    }

    /** In patches, to the nearest patch with gaps. */
    private static double measureDistance(Patches patches, int patch, int[] gapCounts) {
        return IntStream.range(0, gapCounts.length).filter(other -> gapCounts[other] > 0)
                .mapToDouble(other -> patches.bounds(other).getLocation().distance(patches.bounds(patch).getLocation()))
                .min().orElse(0) / patches.size();
    }

    private static Matrix selectVisibleRows(Latents latents, int patch, boolean[] gaps) {
        Matrix rows = latents.basis(patch).copy();
        int[] indices = latents.patches().indices(patch);
        for (int i = 0; i < indices.length; i++) {
            if (gaps[indices[i] % gaps.length]) {
                Arrays.fill(rows.data, rows.at(i), rows.at(i) + rows.columns(), 0);
            }
        }
        return rows;
    }

    /** Only frames in which the common gaps were measured can teach what lies in them. */
    private static boolean[] markCoveringFrames(Latents latents, int[] gapCounts) {
        double[] imputed = new double[latents.frameCount()];
        double fullyImputed = 0;
        for (int patch = 0; patch < gapCounts.length; patch++) {
            double gapFraction = (double) gapCounts[patch] / latents.patches().points(patch);
            fullyImputed += gapFraction * gapFraction;
            for (int frame = 0; frame < imputed.length; frame++) {
                imputed[frame] += gapFraction * (1 - latents.coverage().get(frame, patch));
            }
        }
        double limit = Arrays.stream(imputed).min().orElse(0) + fullyImputed / 2;
        boolean[] isCovering = new boolean[imputed.length];
        IntStream.range(0, imputed.length).forEach(frame -> isCovering[frame] = imputed[frame] <= limit);
        return isCovering;
    }

    /** The latest of the flagged frames with their neighbours, about {@code maxCount} in all. */
    private static int[] selectLatestFrames(boolean[] flags, int lagCount, int maxCount) {
        BitSet selected = new BitSet();
        for (int frame = flags.length - 1; frame >= 0 && selected.cardinality() < maxCount; frame--) {
            if (flags[frame]) {
                selected.set(Math.max(0, frame - lagCount), Math.min(flags.length, frame + lagCount + 1));
            }
        }
        return selected.stream().toArray();
    }
}
