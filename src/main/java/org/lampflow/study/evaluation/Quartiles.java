package org.lampflow.study.evaluation;

import java.util.Arrays;

/** The median and the quartiles of some numbers, leaving out NaN. They are NaN if no number is left. */
public final class Quartiles {
    private final double[] sorted;

    public Quartiles(double... values) {
        sorted = Arrays.stream(values).filter(value -> !Double.isNaN(value)).sorted().toArray();
    }

    public double getMedian() {
        return getQuantile(0.5);
    }

    public double getLowerQuartile() {
        return getQuantile(0.25);
    }

    public double getUpperQuartile() {
        return getQuantile(0.75);
    }

    /** Ascending. */
    public double[] getValues() {
        return sorted.clone();
    }

    /** Linear between ranks, as NumPy's is. */
    private double getQuantile(double share) {
        if (sorted.length == 0) {
            return Double.NaN;
        }
        double rank = share * (sorted.length - 1);
        double below = sorted[(int) rank];
        return below + (rank - (int) rank) * (sorted[(int) Math.ceil(rank)] - below);
    }
}
