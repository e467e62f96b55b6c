package org.lampflow.stitch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.FrameSampler;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * Continues the small scales across the edge of the measured window. What a direct step gets wrong on the overlap is
 * known, and a ridge regression predicts from that what it gets wrong just outside. Points with the same nearest point
 * of the overlap share one stencil.
 */
record SeamRegression(List<Stencil> stencils) {
    static final SeamRegression NONE = new SeamRegression(List.of());
    /** How far from the overlap points are corrected, in vectors. */
    private static final int MAX_DEPTH = 24;
    /** The correction fades over this many vectors before that depth, so that its end leaves no step. */
    private static final double FADE_LENGTH = 12;
    private static final int MAX_FRAME_COUNT = 768;
    private static final int STENCIL_POINT_COUNT = 20;
    /** The distance from the stencil's centre at which an input's weight falls to 1 / e. */
    private static final double WEIGHT_LENGTH = 2;
    private static final int FOLD_COUNT = 4;
    /** As fractions of the inputs' total energy. */
    private static final double[] RIDGES = {1e-4, 1e-3, 1e-2, 1e-1, 1};
    /** Offsets (x, y) in the order of their length. */
    private static final int[][] OFFSETS = IntStream.rangeClosed(-MAX_DEPTH, MAX_DEPTH).boxed()
            .flatMap(y -> IntStream.rangeClosed(-MAX_DEPTH, MAX_DEPTH).mapToObj(x -> new int[] {x, y}))
            .filter(offset -> Math.hypot(offset[0], offset[1]) <= MAX_DEPTH)
            .sorted(Comparator.comparingInt(offset -> offset[0] * offset[0] + offset[1] * offset[1]))
            .toArray(int[][]::new);

    /**
     * @param inputs indices into the overlap's values
     * @param outputs value indices in the donor's window
     * @param weights outputs x inputs
     * @param varianceRatios per output, its cross-validated error variance over that without the correction
     */
    record Stencil(int[] inputs, int[] outputs, Matrix weights, float[] varianceRatios) {
    }

    /** The points of a stencil in the donor's window, with the centre first. */
    private record Site(int[] inputPoints, int[] outputPoints) {
    }

    /** A site's weights and held-out squared errors for each ridge. The last errors are those without a correction. */
    private record SiteFit(int[] depths, List<DoubleMatrix> weights, double[][] errors) {
    }

    static SeamRegression fitRegression(Overlap overlap, HeldOutLatents heldOut, Calibration calibration, Task task) {
        Bounds bounds = overlap.donor().getBounds();
        int componentCount = overlap.donor().scales().length;
        List<Site> sites = listSites(overlap);
        if (sites.isEmpty()) {
            return NONE;
        }
        int[] values = bounds.listValues(sites.stream().flatMapToInt(site -> IntStream.concat(
                Arrays.stream(site.inputPoints), Arrays.stream(site.outputPoints))).distinct().sorted().toArray(),
                componentCount);
        int[] rows = FrameSampler.spreadFrames(heldOut.latents().rows(), MAX_FRAME_COUNT);
        Memory.require(3L * Float.BYTES * values.length * rows.length,
                "The seam regression on " + overlap.donor().getName(), "Crop the runs");
        Matrix residuals = heldOut.computeResiduals(calibration, rows, values, task).t().copy();
        List<SiteFit> fits = task.map(sites.size(), i -> fitSite(sites.get(i), bounds, componentCount,
                points -> residuals.selectRows(findIndices(values, bounds.listValues(points, componentCount))), task));
        // One site has too few frames to choose a ridge, so all outputs at one depth choose together.
        double[][] depthErrors = new double[MAX_DEPTH + 1][RIDGES.length + 1];
        for (SiteFit fit : fits) {
            for (int output = 0; output < fit.depths.length; output++) {
                for (int ridge = 0; ridge <= RIDGES.length; ridge++) {
                    depthErrors[fit.depths[output]][ridge] += fit.errors[ridge][output];
                }
            }
        }
        int[] ridges = Arrays.stream(depthErrors).mapToInt(errors -> IntStream.range(0, errors.length).boxed()
                .min(Comparator.comparingDouble(ridge -> errors[ridge])).orElseThrow()).toArray();
        return new SeamRegression(IntStream.range(0, sites.size()).mapToObj(i -> createStencil(
                findIndices(overlap.donorValues(), bounds.listValues(sites.get(i).inputPoints, componentCount)),
                bounds.listValues(sites.get(i).outputPoints, componentCount), fits.get(i), ridges)).toList());
    }

    /** Adds the corrections to {@code fields}, given their residuals on the overlap: frames x overlap values. */
    void correctFields(Matrix fields, Matrix residuals, Task task) {
        Matrix byValue = residuals.t().copy();
        for (Stencil stencil : stencils) {
            Matrix corrections = stencil.weights.times(byValue.selectRows(stencil.inputs), task);
            for (int output = 0; output < stencil.outputs.length; output++) {
                for (int row = 0; row < fields.rows(); row++) {
                    fields.data[fields.at(row) + stencil.outputs[output]] +=
                            corrections.data[corrections.at(output) + row];
                }
            }
        }
    }

    /** The error variances after the correction. */
    float[] reduceVariances(float[] variances) {
        float[] reduced = variances.clone();
        for (Stencil stencil : stencils) {
            for (int output = 0; output < stencil.outputs.length; output++) {
                reduced[stencil.outputs[output]] *= stencil.varianceRatios[output];
            }
        }
        return reduced;
    }

    private static int[] findIndices(int[] sorted, int[] keys) {
        return Arrays.stream(keys).map(key -> Arrays.binarySearch(sorted, key)).toArray();
    }

    private static List<Site> listSites(Overlap overlap) {
        Footprint donor = overlap.donor().getFootprint();
        Bounds bounds = donor.bounds();
        boolean[] isShared = new boolean[bounds.countPoints()];
        Arrays.stream(donor.listOverlap(overlap.source().getFootprint())).forEach(point -> isShared[point] = true);
        Map<Integer, List<Integer>> outputsByCentre = new TreeMap<>();
        for (int point = 0; point < isShared.length; point++) {
            if (!isShared[point] && donor.moments().isKnown(point)) {
                for (int centre : findNearest(point, bounds, isShared, 1)) {
                    outputsByCentre.computeIfAbsent(centre, key -> new ArrayList<>()).add(point);
                }
            }
        }
        return outputsByCentre.entrySet().stream().map(entry -> new Site(
                findNearest(entry.getKey(), bounds, isShared, STENCIL_POINT_COUNT),
                entry.getValue().stream().mapToInt(point -> point).toArray())).toList();
    }

    private static int[] findNearest(int point, Bounds bounds, boolean[] isShared, int maxCount) {
        int x = bounds.getX(point);
        int y = bounds.getY(point);
        int[] nearest = new int[maxCount];
        int count = 0;
        for (int i = 0; i < OFFSETS.length && count < maxCount; i++) {
            int other = bounds.findPoint(x + OFFSETS[i][0], y + OFFSETS[i][1]);
            if (other >= 0 && isShared[other]) {
                nearest[count++] = other;
            }
        }
        return Arrays.copyOf(nearest, count);
    }

    /** {@code readResiduals} gives values x frames for a list of points. */
    private static SiteFit fitSite(Site site, Bounds bounds, int componentCount, Function<int[], Matrix> readResiduals,
            Task task) {
        Matrix inputs = readResiduals.apply(site.inputPoints);
        Matrix outputs = readResiduals.apply(site.outputPoints);
        double[] penalties = Arrays.stream(measureDistances(site, site.inputPoints, bounds, componentCount))
                .map(distance -> Math.exp(2 * distance / WEIGHT_LENGTH)).toArray();
        double[][] errors = new double[RIDGES.length + 1][outputs.rows()];
        NormalEquations all = NormalEquations.accumulate(inputs, outputs, task);
        double energy = Float.MIN_NORMAL + IntStream.range(0, penalties.length)
                .mapToDouble(i -> all.gram().get(i, i) / penalties[i]).sum();
        for (int fold = 0; fold < FOLD_COUNT; fold++) {
            int first = fold * inputs.columns() / FOLD_COUNT;
            int end = (fold + 1) * inputs.columns() / FOLD_COUNT;
            NormalEquations heldOut = NormalEquations.accumulate(inputs.columnRange(first, end),
                    outputs.columnRange(first, end), task);
            NormalEquations others = all.subtract(heldOut);
            for (int ridge = 0; ridge < RIDGES.length; ridge++) {
                heldOut.addErrors(others.solveRidge(RIDGES[ridge] * energy, penalties, task), errors[ridge], task);
            }
        }
        errors[RIDGES.length] = all.outputSquares();
        return new SiteFit(Arrays.stream(measureDistances(site, site.outputPoints, bounds, componentCount))
                .mapToInt(distance -> (int) Math.round(distance)).toArray(),
                Arrays.stream(RIDGES).mapToObj(ridge -> all.solveRidge(ridge * energy, penalties, task)).toList(),
                errors);
    }

    /** From the site's centre, for each value of the listed points. */
    private static double[] measureDistances(Site site, int[] points, Bounds bounds, int componentCount) {
        int centre = site.inputPoints[0];
        return IntStream.range(0, componentCount * points.length).map(i -> points[i % points.length])
                .mapToDouble(point -> Math.hypot(bounds.getX(point) - bounds.getX(centre),
                        bounds.getY(point) - bounds.getY(centre))).toArray();
    }

    private static Stencil createStencil(int[] inputs, int[] outputs, SiteFit fit, int[] ridgesByDepth) {
        Matrix weights = new Matrix(outputs.length, inputs.length);
        float[] ratios = new float[outputs.length];
        for (int output = 0; output < outputs.length; output++) {
            int ridge = ridgesByDepth[fit.depths[output]];
            double uncorrected = fit.errors[RIDGES.length][output];
            double gain = Math.min(1, (MAX_DEPTH + 1 - fit.depths[output]) / FADE_LENGTH);
            double reduction = uncorrected > 0 ? 1 - Math.max(0, fit.errors[ridge][output]) / uncorrected : 0;
            ratios[output] = (float) (1 - gain * (2 - gain) * reduction);
            for (int input = 0; ridge < RIDGES.length && input < inputs.length; input++) {
                weights.set(output, input, (float) (gain * fit.weights.get(ridge).get(input, output)));
            }
        }
        return new Stencil(inputs, outputs, weights, ratios);
    }
}
