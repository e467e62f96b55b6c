package org.lampflow.study.analysis;

/** Bilinear interpolation in planes that are ordered (y, x). */
public record PlaneSampler(int width, int height) {
    /** A position this close to a grid line lies on it, and so needs no neighbour. */
    private static final double TOLERANCE = 1e-6;

    /** The value of the plane that starts at {@code offset}. NaN outside the grid and beside a NaN. */
    public double sampleValue(float[] values, int offset, double column, double row) {
        if (!contains(column, row)) {
            return Double.NaN;
        }
        int left = (int) (column + TOLERANCE);
        int top = (int) (row + TOLERANCE);
        int index = offset + top * width + left;
        double upper = sampleRow(values, index, column - left);
        return row - top <= TOLERANCE ? upper
                : upper + (row - top) * (sampleRow(values, index + width, column - left) - upper);
    }

    public boolean contains(double column, double row) {
        return column > -TOLERANCE && row > -TOLERANCE && column - (width - 1) < TOLERANCE
                && row - (height - 1) < TOLERANCE;
    }

    private static double sampleRow(float[] values, int index, double fraction) {
        return fraction <= TOLERANCE ? values[index] : values[index] + fraction * (values[index + 1] - values[index]);
    }
}
