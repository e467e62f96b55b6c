package org.lampflow.stitch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.Source;
import org.lampflow.linalg.Matrix;

/**
 * A row of features for each frame, in the order of time.
 *
 * @param isStart per row, whether it does not follow the one before it in time
 */
record FeatureSeries(Matrix features, boolean[] isStart) {
    /** Rows with their neighbours in time, and the indices of the rows themselves among those. */
    record Context(Matrix features, int[] rows) {
    }

    /** {@code features} has a row for each of the listed frames of {@code run}. */
    static FeatureSeries createSeries(Matrix features, Source run, int[] frames) {
        boolean[] isStart = new boolean[frames.length];
        for (int row = 0; row < frames.length; row++) {
            isStart[row] = row == 0 || frames[row] != frames[row - 1] + 1 || run.startsRun(frames[row]);
        }
        return new FeatureSeries(features, isStart);
    }

    /** The mean number of rows between two breaks in time. */
    int measureSegmentLength() {
        return isStart.length / (int) IntStream.range(0, isStart.length).filter(row -> isStart[row]).count();
    }

    /** Gives ascending rows {@code span} neighbours on each side. Beyond a break in time, the nearest row stands in. */
    Context addContext(int[] rows, int span) {
        int[] selected = new int[rows.length * (2 * span + 1)];
        int[] indices = new int[rows.length];
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            boolean isContinued = i > 0 && rows[i] == rows[i - 1] + 1 && !isStart[rows[i]];
            for (int lag = isContinued ? span : -span; lag <= span; lag++, count++) {
                selected[count] = findNeighbour(rows[i], lag);
            }
            indices[i] = count - 1 - span;
        }
        return new Context(features.selectRows(Arrays.copyOf(selected, count)), indices);
    }

    private int findNeighbour(int row, int lag) {
        int neighbour = row;
        while (neighbour > Math.max(0, row + lag) && !isStart[neighbour]) {
            neighbour--;
        }
        while (neighbour < Math.min(row + lag, isStart.length - 1) && !isStart[neighbour + 1]) {
            neighbour++;
        }
        return neighbour;
    }

    /** The correlation of rows that are {@code lag} apart, about 0 and over all columns. */
    static double computeAutocorrelation(Matrix rows, int lag) {
        double productSum = 0;
        double squareSum = 0;
        for (int row = lag; row < rows.rows(); row++) {
            for (int i = 0; i < rows.columns(); i++) {
                double a = rows.data[rows.at(row) + i];
                double b = rows.data[rows.at(row - lag) + i];
                productSum += a * b;
                squareSum += (a * a + b * b) / 2;
            }
        }
        return productSum / squareSum;
    }
}
