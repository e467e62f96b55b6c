package org.lampflow.study.placement;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.field.Patches;
import org.lampflow.latent.Latents;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/** What any window would have measured in the frames of some latents, as the leading POD coefficients of its values. */
final class WindowEncoder {
    /** The POD of a window starts from this many times the modes that it keeps. */
    private static final int OVERSAMPLING = 3;
    /** What a basis leaves out is smooth, and so misleads a part of its patch more than white noise of that size. */
    private static final double TRUNCATION_WEIGHT = 4;

    private final Latents latents;
    private final Patches patches;
    private final int modes;
    private final Task task;
    /** Overlapping windows cut the same parts out of patches. */
    private final Map<Rectangle, Matrix> encoders = new ConcurrentHashMap<>();

    WindowEncoder(Latents latents, int modes, Task task) {
        this.latents = latents;
        this.modes = modes;
        this.task = task;
        patches = latents.patches();
    }

    /** The patches that a window reaches into. */
    static IntStream listOverlappedPatches(Patches patches, Rectangle window) {
        int size = patches.size();
        return IntStream.rangeClosed(window.y / size, (window.y + window.height - 1) / size).flatMap(row ->
                IntStream.rangeClosed(window.x / size, (window.x + window.width - 1) / size)
                        .map(column -> row * patches.columns() + column));
    }

    /** Frames x at most the modes. */
    Matrix encodeWindow(Rectangle window) {
        List<Matrix> parts = listOverlappedPatches(patches, window).filter(patch -> latents.modeCount(patch) > 0)
                .mapToObj(patch -> encodePart(patch, patches.bounds(patch).intersection(window)))
                .collect(Collectors.toList());
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<double[]> strengths = new ArrayList<>();
        parts.forEach(part -> strengths.add(Pod.computeMeanSquares(part)));
        double[] sorted = strengths.stream().flatMapToDouble(Arrays::stream).sorted().toArray();
        double weakest = sorted.length > OVERSAMPLING * modes ? sorted[sorted.length - OVERSAMPLING * modes] : 0;
        for (int i = 0; i < parts.size(); i++) {
            parts.set(i, parts.get(i).columnRange(0,
                    (int) Arrays.stream(strengths.get(i)).filter(strength -> strength >= weakest).count()));
        }
        return Pod.decompose(concatenateColumns(parts, latents.frameCount()), modes, task).latents();
    }

    /** The variance, per value, of what a window sees of patches that it cuts and the model does not hold. */
    double computeTruncationNoise(Rectangle window) {
        return TRUNCATION_WEIGHT * listOverlappedPatches(patches, window).mapToDouble(patch -> {
            Rectangle part = patches.bounds(patch).intersection(window);
            return part.equals(patches.bounds(patch)) ? 0
                    : latents.computeLostEnergy(patch) / patches.indices(patch).length * part.width * part.height;
        }).sum() / window.width / window.height;
    }

    private Matrix encodePart(int patch, Rectangle part) {
        Matrix series = latents.series(patch);
        if (part.equals(patches.bounds(patch))) {
            return series.columnRange(0, Math.min(modes, series.columns()));
        }
        return series.times(encoders.computeIfAbsent(part, key -> fitEncoder(patch, key)), task);
    }

    /** From a patch's latents to the POD coefficients of a part of it. The latents are uncorrelated. */
    private Matrix fitEncoder(int patch, Rectangle part) {
        int[] indices = patches.indices(patch);
        int width = patches.layout().width();
        int points = patches.layout().points();
        Matrix visible = latents.basis(patch).selectRows(IntStream.range(0, indices.length)
                .filter(i -> part.contains(indices[i] % width, indices[i] % points / width)).toArray());
        Matrix weighted = visible.copy();
        Pod.scaleColumns(weighted, IntStream.range(latents.start(patch), latents.start(patch + 1))
                .mapToDouble(column -> Math.sqrt(latents.variance(column))).toArray());
        return visible.t().times(Pod.decompose(weighted.t().copy(), modes, task).basis(), task);
    }

    private static Matrix concatenateColumns(List<Matrix> parts, int rows) {
        Matrix all = new Matrix(rows, parts.stream().mapToInt(Matrix::columns).sum());
        int column = 0;
        for (Matrix part : parts) {
            all.columnRange(column, column + part.columns()).copyFrom(part);
            column += part.columns();
        }
        return all;
    }
}
