package org.lampflow.estimate.unseen;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.profile.GapPattern;
import org.lampflow.task.Task;

/**
 * Learns a hole that every frame has from the measured positions nearby whose mean and RMS are most like those around
 * it. Each such donor is scaled by the RMS of its ring, and one ridge regression from ring to tile is fitted to all.
 */
public final class RingRegressionLearner {
    private static final int TILE_SIDE = 10;
    private static final int RING_WIDTH = 2;
    private static final int MAX_RING_COUNT = 128;
    /** The furthest that a donor lies along each axis, in vectors. */
    private static final int MAX_SHIFT = 64;
    private static final int DONOR_COUNT = 150;
    /** The rows that are fitted per value of the ring. With fewer than the least, a tile is left to interpolation. */
    private static final int ROWS_PER_INPUT = 120;
    private static final int MIN_ROWS_PER_INPUT = 6;
    private static final double RIDGE = 0.003;
    /** The hole is less like its donors than they are like each other. */
    private static final double VARIANCE_FACTOR = 1.2;

    private final Layout layout;
    /** Interpolated at the gaps of the usable points. */
    private final List<float[]> frames;
    /** Per point, whether at least half of the frames measured it. */
    private final boolean[] isUsable;
    /** Two planes per component: the logarithm of the RMS, and the mean in units of half the flow's speed. */
    private final float[] descriptors;

    private RingRegressionLearner(Layout layout, List<float[]> sample, Task task) {
        this.layout = layout;
        isUsable = new boolean[layout.points()];
        IntStream.range(0, isUsable.length).forEach(point -> isUsable[point]
                = 2 * sample.stream().filter(frame -> !Float.isNaN(frame[point])).count() >= sample.size());
        frames = task.map(sample.size(), frame -> {
            float[] values = sample.get(frame).clone();
            new HarmonicInterpolator(layout.width(), layout.height(), isUsable, 0).fillGaps(values);
            return values;
        });
        double[] means = new double[layout.values()];
        double[] variances = new double[means.length];
        frames.forEach(frame -> Arrays.setAll(means, i -> means[i] + frame[i] / frames.size()));
        frames.forEach(frame -> Arrays.setAll(variances, i -> variances[i] + Math.pow(frame[i] - means[i], 2)));
        double speed = Math.sqrt(Arrays.stream(means).filter(Double::isFinite).map(mean -> mean * mean).average()
                .orElse(0)) + Float.MIN_NORMAL;
        descriptors = new float[2 * means.length];
        for (int i = 0; i < means.length; i++) {
            descriptors[i] = (float) Math.log(variances[i] + 1e-12 * speed * speed) / 2;
            descriptors[means.length + i] = (float) (2 * means[i] / speed);
        }
    }

    /**
     * A regression for each tile of the holes that has enough donors.
     *
     * @param sample frames in the data's units, with NaN at their gaps
     */
    public static List<RingRegression> fitRegressions(Layout layout, List<float[]> sample, boolean[] isHole,
            Task task) {
        List<int[]> tiles = splitHoles(isHole, layout.width());
        if (tiles.isEmpty()) {
            return List.of();
        }
        RingRegressionLearner learner = new RingRegressionLearner(layout, sample, task);
        int[] rim = IntStream.range(0, isHole.length).filter(point -> learner.isUsable[point] && !isHole[point]
                && GapPattern.countPoints(isHole, layout.width(), new Rectangle(point % layout.width() - RING_WIDTH,
                point / layout.width() - RING_WIDTH, 2 * RING_WIDTH + 1, 2 * RING_WIDTH + 1)
                .intersection(new Rectangle(layout.width(), layout.height()))) > 0).toArray();
        return task.map(tiles.size(), tile -> learner.fitTile(tiles.get(tile), rim, task)).stream()
                .flatMap(Optional::stream).toList();
    }

    /** Each tile is a square that begins at the first point that is left, and at the leftmost in its rows. */
    private static List<int[]> splitHoles(boolean[] isHole, int width) {
        boolean[] isLeft = isHole.clone();
        List<int[]> tiles = new ArrayList<>();
        for (int first = 0; first < isLeft.length; first++) {
            if (isLeft[first]) {
                int start = first;
                IntFunction<IntStream> listSquare = left -> IntStream.range(0, TILE_SIDE * TILE_SIDE)
                        .filter(i -> left + i % TILE_SIDE < width)
                        .map(i -> (start / width + i / TILE_SIDE) * width + left + i % TILE_SIDE)
                        .filter(point -> point < isLeft.length && isLeft[point]);
                int left = listSquare.apply(Math.max(0, first % width - TILE_SIDE / 2)).map(point -> point % width)
                        .min().orElseThrow();
                tiles.add(listSquare.apply(left).toArray());
                Arrays.stream(tiles.getLast()).forEach(point -> isLeft[point] = false);
            }
        }
        return tiles;
    }

    private Optional<RingRegression> fitTile(int[] tile, int[] rim, Task task) {
        int width = layout.width();
        Rectangle bounds = computeBounds(tile);
        IntUnaryOperator measureDistance = point -> Math.max(
                Math.max(bounds.x - point % width, point % width - bounds.x - bounds.width + 1),
                Math.max(bounds.y - point / width, point / width - bounds.y - bounds.height + 1));
        // The ring reaches as far as the nearest measured point, and as far again.
        int reach = RING_WIDTH * Math.max(1, Arrays.stream(rim).map(measureDistance).min().orElse(0));
        int[] ring = Arrays.stream(rim).filter(point -> measureDistance.applyAsInt(point) <= reach).boxed()
                .sorted(Comparator.comparingInt(measureDistance::applyAsInt)).limit(MAX_RING_COUNT)
                .mapToInt(point -> point).toArray();
        Stencil stencil = Stencil.createStencil(layout, ring, tile);
        int[] shifts = findDonors(stencil, Math.max(DONOR_COUNT, ROWS_PER_INPUT / 2 * stencil.countInputs()
                / frames.size()));
        int frameCount = Math.min(frames.size(), Math.ceilDiv(ROWS_PER_INPUT * stencil.countInputs(),
                Math.max(1, shifts.length)));
        if (ring.length == 0 || shifts.length * frameCount < MIN_ROWS_PER_INPUT * stencil.countInputs()) {
            return Optional.empty();
        }
        double[] energies = gatherRows(stencil, 0, 0, new Matrix(frames.size(), stencil.countValues()));
        Matrix rows = new Matrix(shifts.length * frameCount, stencil.countValues());
        for (int donor = 0; donor < shifts.length; donor++) {
            task.checkCancelled();
            Matrix donorRows = rows.rowRange(donor * frameCount, (donor + 1) * frameCount);
            double[] own = gatherRows(stencil, shifts[donor], donor, donorRows);
            // One factor for all components keeps the relation between them, such as continuity.
            double ratio = IntStream.range(0, own.length).mapToDouble(c -> own[c] / energies[c]).average()
                .orElseThrow();
            Pod.scaleColumns(donorRows, IntStream.range(0, rows.columns())
                    .mapToDouble(column -> 1 / Math.sqrt(ratio * energies[column % own.length])).toArray());
        }
        return Optional.of(solveRegression(stencil, rows.gramInDouble(task), rows.rows(), energies, task));
    }

    private Rectangle computeBounds(int[] points) {
        return Arrays.stream(points).mapToObj(point -> new Rectangle(point % layout.width(), point / layout.width(), 1,
                1)).reduce(Rectangle::union).orElseThrow();
    }

    /** The shifts, in points, to the positions where the whole stencil is usable and its ring is most alike. */
    private int[] findDonors(Stencil stencil, int maxCount) {
        Rectangle bounds = computeBounds(stencil.points());
        int[] points = stencil.points();
        Map<Integer, Float> distances = new TreeMap<>();
        for (int y = Math.max(0, bounds.y - MAX_SHIFT); y <= Math.min(layout.height() - bounds.height,
                bounds.y + MAX_SHIFT); y++) {
            for (int x = Math.max(0, bounds.x - MAX_SHIFT); x <= Math.min(layout.width() - bounds.width,
                    bounds.x + MAX_SHIFT); x++) {
                int shift = (y - bounds.y) * layout.width() + x - bounds.x;
                if (Arrays.stream(points).allMatch(point -> isUsable[point + shift])) {
                    float distance = 0;
                    for (int plane = 0; plane < descriptors.length; plane += isUsable.length) {
                        for (int i = 0; i < stencil.ringCount(); i++) {
                            float difference = descriptors[plane + points[i] + shift] - descriptors[plane + points[i]];
                            distance += difference * difference;
                        }
                    }
                    distances.put(shift, distance);
                }
            }
        }
        return distances.entrySet().stream().sorted(Map.Entry.comparingByValue()).limit(maxCount)
                .mapToInt(Map.Entry::getKey).toArray();
    }

    /** Fills the rows from frames all over the sample, and returns the ring's mean energy in each component. */
    private double[] gatherRows(Stencil stencil, int shift, int firstFrame, Matrix rows) {
        double[] sums = new double[layout.components()];
        double[] energies = new double[sums.length];
        for (int row = 0; row < rows.rows(); row++) {
            stencil.gatherRow(frames.get((firstFrame + row * frames.size() / rows.rows()) % frames.size()), shift,
                    rows.data, rows.at(row), energies);
            Arrays.setAll(sums, c -> sums[c] + energies[c] / rows.rows() + Float.MIN_NORMAL);
        }
        return sums;
    }

    private static RingRegression solveRegression(Stencil stencil, DoubleMatrix gram, int rowCount, double[] energies,
            Task task) {
        int inputCount = stencil.countInputs();
        double ridge = RIDGE * rowCount;
        Cholesky factor = Cholesky.factoriseRegularised(() -> {
            DoubleMatrix normal = gram.block(0, 0, inputCount, inputCount).copy();
            IntStream.range(0, inputCount).forEach(i -> normal.set(i, i, normal.get(i, i) + ridge));
            return normal;
        }, task);
        DoubleMatrix weights = gram.rowRange(0, inputCount).copy();
        factor.solve(weights, task);
        double freedom = IntStream.range(0, inputCount).mapToDouble(i -> weights.get(i, i)).sum() + Float.MIN_NORMAL;
        double[] variances = IntStream.range(inputCount, gram.columns()).mapToDouble(j -> {
            double residual = gram.get(j, j) - IntStream.range(0, inputCount).mapToDouble(i -> weights.get(i, j)
                    * (gram.get(i, j) + ridge * weights.get(i, j))).sum();
            // Generalised cross-validation turns the residual of the fit into that of a new row.
            return VARIANCE_FACTOR * energies[j % energies.length] * residual * rowCount
                    / Math.pow(rowCount - freedom, 2);
        }).toArray();
        DoubleMatrix whitening = new DoubleMatrix(inputCount, inputCount);
        IntStream.range(0, inputCount).forEach(i -> whitening.set(i, i, Math.sqrt(rowCount / freedom)));
        factor.solveLower(whitening, task);
        weights.columnRange(0, inputCount).copyFrom(whitening.t());
        for (int i = 0; i < inputCount; i++) {
            for (int j = 0; j < weights.columns(); j++) {
                weights.set(i, j, weights.get(i, j) * Math.sqrt((j < inputCount ? 1 : energies[j % energies.length])
                        / energies[i % energies.length]));
            }
        }
        return new RingRegression(stencil, weights.toFloat(), variances);
    }
}
