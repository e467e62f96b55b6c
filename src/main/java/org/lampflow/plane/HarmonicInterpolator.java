package org.lampflow.plane;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;

/**
 * Fills gaps with the smoothest surface that meets the known values. Conjugate gradients start from the solution on a
 * coarser grid, so the time stays proportional to the points however large a gap is.
 *
 * @param isOpen per point, whether it takes part; the others are walls with a zero normal gradient
 * @param decay above 0, it pulls the surface to 0 over about 1 / sqrt(decay) points
 */
public record HarmonicInterpolator(int width, int height, boolean[] isOpen, double decay) {
    private static final int MAX_ITERATION_COUNT = 60;
    private static final double TOLERANCE = 1e-8;
    /** Deeper gaps start from the coarser grid. */
    private static final int MAX_DIRECT_DEPTH = 6;

    /** Every point is open, and nothing decays. */
    public HarmonicInterpolator(Layout layout) {
        this(layout.width(), layout.height(), new boolean[layout.points()], 0);
        Arrays.fill(isOpen, true);
    }

    /** Replaces NaN at the open points of every component, in place; by 0 if nothing is known. */
    public void fillGaps(float[] values) {
        int pointCount = width * height;
        int[] unknowns = IntStream.range(0, pointCount).filter(point -> isOpen[point] && Float.isNaN(values[point]))
                .toArray();
        if (unknowns.length == 0) {
            return;
        }
        byte[] depths = GapDepths.computeDepths(values, width, height);
        boolean isDeep = pointCount > 1 && Arrays.stream(unknowns).anyMatch(point -> depths[point] > MAX_DIRECT_DEPTH);
        float[] coarse = isDeep ? solveCoarseGrid(values) : null;
        Equations equations = buildEquations(unknowns);
        for (int plane = 0; plane < values.length; plane += pointCount) {
            int coarsePlane = plane / pointCount * countCoarsePoints();
            double level = isDeep ? 0 : computeKnownMean(values, plane);
            equations.solvePlane(values, plane, point -> isDeep ? coarse[coarsePlane + getCoarsePoint(point)] : level);
        }
    }

    private double computeKnownMean(float[] values, int plane) {
        double sum = 0;
        int count = 0;
        for (int point = 0; point < isOpen.length; point++) {
            if (isOpen[point] && !Float.isNaN(values[plane + point])) {
                sum += values[plane + point];
                count++;
            }
        }
        return count == 0 || decay > 0 ? 0 : sum / count;
    }

    private int countCoarsePoints() {
        return Math.ceilDiv(width, 2) * Math.ceilDiv(height, 2);
    }

    private int getCoarsePoint(int point) {
        return point / width / 2 * Math.ceilDiv(width, 2) + point % width / 2;
    }

    private float[] solveCoarseGrid(float[] values) {
        int coarseCount = countCoarsePoints();
        int componentCount = values.length / isOpen.length;
        float[] coarse = new float[coarseCount * componentCount];
        int[] counts = new int[coarseCount];
        boolean[] isCoarseOpen = new boolean[coarseCount];
        for (int point = 0; point < isOpen.length; point++) {
            int coarsePoint = getCoarsePoint(point);
            isCoarseOpen[coarsePoint] |= isOpen[point];
            if (isOpen[point] && !Float.isNaN(values[point])) {
                counts[coarsePoint]++;
                for (int c = 0; c < componentCount; c++) {
                    coarse[c * coarseCount + coarsePoint] += values[c * isOpen.length + point];
                }
            }
        }
        for (int i = 0; i < coarse.length; i++) {
            coarse[i] /= counts[i % coarseCount];
        }
        new HarmonicInterpolator(Math.ceilDiv(width, 2), Math.ceilDiv(height, 2), isCoarseOpen, 4 * decay)
                .fillGaps(coarse);
        return coarse;
    }

    private Equations buildEquations(int[] unknowns) {
        int count = unknowns.length;
        int[] unknownIndices = new int[isOpen.length];
        Arrays.fill(unknownIndices, count);
        IntStream.range(0, count).forEach(i -> unknownIndices[unknowns[i]] = i);
        Equations equations = new Equations(unknowns, new int[4 * count], new int[4 * count], new double[count]);
        for (int i = 0; i < count; i++) {
            int point = unknowns[i];
            int x = point % width;
            int[] neighbours = {x > 0 ? point - 1 : -1, x < width - 1 ? point + 1 : -1, point - width, point + width};
            equations.diagonal[i] = decay;
            for (int side = 0; side < 4; side++) {
                int other = neighbours[side];
                boolean isLinked = other >= 0 && other < isOpen.length && isOpen[other];
                equations.links[4 * i + side] = isLinked ? unknownIndices[other] : count;
                equations.knownPoints[4 * i + side] = isLinked && unknownIndices[other] == count ? other : -1;
                equations.diagonal[i] += isLinked ? 1 : 0;
            }
        }
        return equations;
    }

    /**
     * Each unknown equals the mean of its open neighbours. Vectors have one more entry, which stays 0.
     *
     * @param links four per unknown: the neighbour's index among the unknowns, or that last entry
     * @param knownPoints four per unknown: the neighbour's point if its value is known, or -1
     */
    private record Equations(int[] unknowns, int[] links, int[] knownPoints, double[] diagonal) {
        void solvePlane(float[] values, int plane, IntToDoubleFunction getStart) {
            int count = diagonal.length;
            double[] solution = new double[count + 1];
            Arrays.setAll(solution, i -> i < count ? getStart.applyAsDouble(unknowns[i]) : 0);
            double[] residual = new double[count + 1];
            double[] product = new double[count + 1];
            applyLaplacian(solution, product);
            double norm = 0;
            for (int i = 0; i < count; i++) {
                residual[i] = -product[i];
                for (int link = 4 * i; link < 4 * i + 4; link++) {
                    residual[i] += knownPoints[link] < 0 ? 0 : values[plane + knownPoints[link]];
                }
                norm += residual[i] * residual[i];
            }
            double[] direction = residual.clone();
            double finalNorm = TOLERANCE * norm;
            for (int iteration = 0; iteration < MAX_ITERATION_COUNT && norm > finalNorm; iteration++) {
                double curvature = applyLaplacian(direction, product);
                if (curvature <= 0) {
                    break;
                }
                double step = norm / curvature;
                double nextNorm = 0;
                for (int i = 0; i < count; i++) {
                    solution[i] += step * direction[i];
                    residual[i] -= step * product[i];
                    nextNorm += residual[i] * residual[i];
                }
                double ratio = nextNorm / norm;
                for (int i = 0; i < count; i++) {
                    direction[i] = residual[i] + ratio * direction[i];
                }
                norm = nextNorm;
            }
            for (int i = 0; i < count; i++) {
                values[plane + unknowns[i]] = (float) solution[i];
            }
        }

        /** Returns the dot product of the vector with its product. */
        private double applyLaplacian(double[] vector, double[] product) {
            double dot = 0;
            for (int i = 0; i < diagonal.length; i++) {
                product[i] = diagonal[i] * vector[i] - vector[links[4 * i]] - vector[links[4 * i + 1]]
                        - vector[links[4 * i + 2]] - vector[links[4 * i + 3]];
                dot += vector[i] * product[i];
            }
            return dot;
        }
    }
}
