package org.lampflow.estimate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Minimises an error over a grid of parameters, one axis at a time. A position holds an option index per axis. */
public final class CoordinateSearch {
    /** The relative gain below which two errors count as equal. */
    public static final double MIN_GAIN = 0.003;
    /** The relative gain for which a slower option is worth its time, and that is unlikely to be chance. */
    public static final double MIN_COSTLY_GAIN = 0.012;

    private final ToDoubleFunction<int[]> errorFunction;
    private final Map<String, Double> errors = new HashMap<>();
    private int[] best;

    /** The error function returns infinity or NaN for a position that is not allowed. */
    public CoordinateSearch(int[] start, ToDoubleFunction<int[]> errorFunction) {
        this.errorFunction = errorFunction;
        best = start.clone();
    }

    public int[] getBestPosition() {
        return best.clone();
    }

    public double getBestError() {
        return computeError(best);
    }

    /** Steps up or else down one axis for as long as that lowers the error, and returns whether it moved. */
    public boolean searchAxis(int axis, int optionCount) {
        return searchAxis(axis, optionCount, MIN_GAIN);
    }

    /** Each step must lower the error by the fraction {@code minGain}. */
    public boolean searchAxis(int axis, int optionCount, double minGain) {
        int start = best[axis];
        for (int direction = 1; direction >= -1 && best[axis] == start; direction -= 2) {
            int[] next = best.clone();
            do {
                next[axis] += direction;
            } while (next[axis] >= 0 && next[axis] < optionCount && tryPosition(next, minGain));
        }
        return best[axis] != start;
    }

    /** Moves to a position if it lowers the error by the fraction {@code minGain}, and returns whether it did. */
    public boolean tryPosition(int[] position, double minGain) {
        boolean isBetter = computeError(position) < (1 - minGain) * computeError(best);
        best = isBetter ? position.clone() : best;
        return isBetter;
    }

    private double computeError(int[] position) {
        return errors.computeIfAbsent(Arrays.toString(position), key -> {
            double error = errorFunction.applyAsDouble(position);
            return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
        });
    }
}
