package org.lampflow.study.analysis;

import org.lampflow.field.Grid;

/**
 * A scalar of the in-plane velocity gradient. Differences are central, and one-sided beside an edge, a gap or a solid,
 * so that none reaches across one.
 */
public enum Derivative {
    /** Positive where the picture turns anticlockwise: dv/dx - du/dy when y points up. */
    VORTICITY,
    /** The imaginary part of the gradient's eigenvalues, which is 0 in pure shear. */
    SWIRL,
    DIVERGENCE;

    /** {@code velocity} starts with the planes u and v. {@code factor} converts velocity per grid unit to a rate. */
    public float[] computePlane(Grid grid, double factor, float[] velocity) {
        int width = grid.width();
        int pointCount = grid.points();
        double xScale = factor / grid.dx();
        double yScale = factor / grid.dy();
        double handedness = -Math.signum(grid.dx()) * Math.signum(grid.dy());
        float[] plane = new float[pointCount];
        for (int row = 0; row < grid.height(); row++) {
            int up = row > 0 ? width : 0;
            int down = row + 1 < grid.height() ? width : 0;
            for (int column = 0; column < width; column++) {
                int point = row * width + column;
                int left = column > 0 ? 1 : 0;
                int right = column + 1 < width ? 1 : 0;
                double dudx = xScale * computeSlope(velocity, point, left, right);
                double dudy = yScale * computeSlope(velocity, point, up, down);
                double dvdx = xScale * computeSlope(velocity, pointCount + point, left, right);
                double dvdy = yScale * computeSlope(velocity, pointCount + point, up, down);
                plane[point] = (float) switch (this) {
                    case VORTICITY -> handedness * (dvdx - dudy);
                    case SWIRL -> Math.sqrt(Math.max(0, -dudy * dvdx - (dudx - dvdy) * (dudx - dvdy) / 4));
                    case DIVERGENCE -> dudx + dvdy;
                };
            }
        }
        return plane;
    }

    /** The change per step. An offset is 0 at an edge. NaN if neither neighbour has a value. */
    private static double computeSlope(float[] values, int index, int backOffset, int aheadOffset) {
        int back = Float.isNaN(values[index - backOffset]) ? index : index - backOffset;
        int ahead = Float.isNaN(values[index + aheadOffset]) ? index : index + aheadOffset;
        return back == ahead || Float.isNaN(values[index]) ? Double.NaN
                : ((double) values[ahead] - values[back]) * (back != index && ahead != index ? 0.5 : 1);
    }
}
