package org.lampflow.io.piv;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Evenly spaced coordinates, ascending, found from rounded ones in any order. */
final class GridAxis {
    /** The share of a step by which a rounded coordinate may miss its place. */
    static final double TOLERANCE = 0.05;

    final double first;
    final double last;
    /** Beyond any limit if the coordinates are scattered. */
    final long count;
    private final double stepsPerUnit;
    /** As a fraction of the step. */
    private final double tolerance;

    private GridAxis(double first, double last, long count) {
        this(first, last, count, TOLERANCE);
    }

    private GridAxis(double first, double last, long count, double tolerance) {
        this.tolerance = tolerance;
        this.first = first;
        this.last = last;
        this.count = count;
        stepsPerUnit = 1 / getStep();
    }

    /** The axis that most of these finite coordinates lie on. Whether all do is for the caller to check. */
    static GridAxis fitAxis(double[] coordinates, int length) {
        double[] sorted = Arrays.copyOf(coordinates, length);
        Arrays.sort(sorted);
        GridAxis axis = fitSteps(sorted);
        return sorted[0] == sorted[length - 1] || axis.countMisses(sorted) == 0 ? axis
                : fitRounded(sorted).orElse(axis);
    }

    /** The least-squares axis of coordinates with so few decimals that rounding explains their uneven steps. */
    private static Optional<GridAxis> fitRounded(double[] sorted) {
        double[] lines = Arrays.stream(sorted).distinct().toArray();
        double quantum = Math.pow(10, -Arrays.stream(lines).mapToInt(line -> new BigDecimal(line)
                .round(new MathContext(12)).stripTrailingZeros().scale()).max().orElseThrow());
        double middle = (lines.length - 1) / 2.0;
        double mean = Arrays.stream(lines).average().orElseThrow();
        double step = IntStream.range(0, lines.length).mapToDouble(i -> (i - middle) * (lines[i] - mean)).sum()
                / IntStream.range(0, lines.length).mapToDouble(i -> (i - middle) * (i - middle)).sum();
        double maxError = 0.75 * quantum;
        boolean fits = step >= 2 * quantum && IntStream.range(0, lines.length)
                .allMatch(i -> Math.abs(lines[i] - mean - (i - middle) * step) <= maxError);
        return Optional.of(new GridAxis(mean - middle * step, mean + middle * step, lines.length,
                Math.max(TOLERANCE, maxError / step))).filter(axis -> fits);
    }

    private static GridAxis fitSteps(double[] sorted) {
        int length = sorted.length;
        double[] jumps = new double[length];
        int count = 0;
        for (int i = 1; i < length; i++) {
            if (sorted[i] > sorted[i - 1]) {
                jumps[count++] = sorted[i] - sorted[i - 1];
            }
        }
        if (count == 0) {
            return new GridAxis(sorted[0], sorted[0], 1);
        }
        Arrays.sort(jumps, 0, count);
        // The copies of one coordinate may differ in their last digits. Such jumps are far below the large ones.
        int noise = 0;
        while (jumps[noise] < 2 * TOLERANCE * jumps[count - 1]) {
            noise++;
        }
        GridAxis coarse = countSteps(sorted, jumps[(noise + count - 1) / 2]);
        if (noise == 0) {
            return coarse;
        }
        // Or else the small jumps are the steps, and the large ones cross a hole.
        GridAxis fine = countSteps(sorted, jumps[(count - 1) / 2]);
        return coarse.countMisses(sorted) == 0 && coarse.count > 2 || fine.count > length ? coarse : fine;
    }

    /** Counts the steps from line to line, so that the rounding of the first guess does not add up. */
    private static GridAxis countSteps(double[] sorted, double guess) {
        double steps = 0;
        double reached = sorted[0];
        for (double coordinate : sorted) {
            double jump = (coordinate - reached) / (steps < 4 ? guess : (reached - sorted[0]) / steps);
            if (jump > 0.5 && Math.abs(jump - Math.rint(jump)) < 4 * TOLERANCE) {
                steps += Math.rint(jump);
                reached = coordinate;
            }
        }
        return new GridAxis(sorted[0], reached, (long) Math.min(steps + 1, Integer.MAX_VALUE));
    }

    private long countMisses(double[] coordinates) {
        return Arrays.stream(coordinates).filter(coordinate -> findIndex(coordinate) < 0).count();
    }

    double getStep() {
        return (last - first) / (count - 1);
    }

    /** The step in up to five digits, if that moves no point by {@code maxDrift} steps: 0.3, not 0.29999998. */
    double getRoundedStep(double maxDrift) {
        double round = new BigDecimal(getStep()).round(new MathContext(5)).doubleValue();
        return Math.abs(round / getStep() - 1) * (count - 1) < maxDrift ? round : getStep();
    }

    /** The place of a coordinate, or -1 if it lies off the axis. */
    int findIndex(double coordinate) {
        double index = (coordinate - first) * stepsPerUnit;
        double nearest = Math.rint(index);
        return Math.abs(index - nearest) <= tolerance && nearest >= 0 && nearest < count ? (int) nearest : -1;
    }

    boolean matches(GridAxis other) {
        return count == other.count && findIndex(other.first) == 0 && findIndex(other.last) == count - 1;
    }

    /** This axis, lengthened by whole steps to reach from low to high. */
    GridAxis extendTo(double low, double high) {
        double before = Math.max(0, Math.rint((first - low) / getStep()));
        double after = Math.max(0, Math.rint((high - last) / getStep()));
        return new GridAxis(before > 0 ? low : first, after > 0 ? high : last,
                (long) Math.min(count + before + after, Integer.MAX_VALUE), tolerance);
    }
}
