package org.lampflow.imagej.figure;

import java.awt.geom.Path2D;
import java.util.Arrays;

/**
 * Marching squares. The plane is extended over its gaps and past its edges, so every outline is closed. Coordinates
 * are in cells: the vector of column 0 lies at 0.5.
 */
final class Contours {
    /** One ring repeats the edge, and a second lies below every level. */
    private static final int BORDER = 2;
    private static final int EXTENSION_PASS_COUNT = 2;

    private final int width;
    private final float[] padded;

    Contours(float[] plane, int planeWidth) {
        int planeHeight = plane.length / planeWidth;
        width = planeWidth + 2 * BORDER;
        padded = new float[width * (planeHeight + 2 * BORDER)];
        Arrays.fill(padded, -Float.MAX_VALUE);
        float[] extended = extendOverGaps(plane, planeWidth);
        for (int row = -1; row <= planeHeight; row++) {
            for (int column = -1; column <= planeWidth; column++) {
                float value = extended[Math.clamp(row, 0, planeHeight - 1) * planeWidth
                        + Math.clamp(column, 0, planeWidth - 1)];
                padded[(row + BORDER) * width + column + BORDER] = Float.isNaN(value) ? -Float.MAX_VALUE : value;
            }
        }
    }

    /** Gives the gaps next to values the mean of those, so that colours reach the edge of a gap or a body. */
    static float[] extendOverGaps(float[] plane, int width) {
        float[] current = plane;
        for (int pass = 0; pass < EXTENSION_PASS_COUNT; pass++) {
            float[] next = current.clone();
            for (int point = 0; point < plane.length; point++) {
                if (Float.isNaN(current[point])) {
                    float sum = 0;
                    int count = 0;
                    for (int other : new int[] {point - width, point + width, point % width > 0 ? point - 1 : -1,
                        (point + 1) % width > 0 ? point + 1 : -1}) {
                        if (other >= 0 && other < plane.length && !Float.isNaN(current[other])) {
                            sum += current[other];
                            count++;
                        }
                    }
                    next[point] = sum / count;
                }
            }
            current = next;
        }
        return current;
    }

    /** The region where the plane is at least {@code level}. Its holes run the other way round. */
    Path2D traceRegion(double level) {
        // Edge 2 i joins node i to its right neighbour, and edge 2 i + 1 to the node below.
        int[] successors = new int[2 * padded.length];
        int[] corners = {0, 1, width + 1, width};
        int[] edges = {0, 3, 2 * width, 1};
        for (int node = 0; node + width + 1 < padded.length; node++) {
            int inside = 0;
            for (int corner = 0; corner < 4; corner++) {
                inside |= padded[node + corners[corner]] >= level ? 1 << corner : 0;
            }
            for (int side = 0; inside != 0 && side < 4; side++) {
                if ((inside >> side & 1) == 1 && (inside >> (side + 1) % 4 & 1) == 0) {
                    int exit = (side + 1) % 4;
                    while ((inside >> (exit + 1) % 4 & 1) == 0) {
                        exit = (exit + 1) % 4;
                    }
                    successors[2 * node + edges[side]] = 2 * node + edges[exit];
                }
            }
        }
        Path2D region = new Path2D.Float();
        for (int start = 0; start < successors.length; start++) {
            for (int edge = start; successors[edge] != 0;) {
                appendCrossing(region, edge, level, edge == start);
                int next = successors[edge];
                successors[edge] = 0;
                edge = next;
                if (edge == start) {
                    region.closePath();
                }
            }
        }
        return region;
    }

    private void appendCrossing(Path2D region, int edge, double level, boolean isFirst) {
        int node = edge / 2;
        boolean isVertical = edge % 2 == 1;
        double fraction = (level - padded[node]) / ((double) padded[node + (isVertical ? width : 1)] - padded[node]);
        double x = node % width - BORDER + 0.5 + (isVertical ? 0 : fraction);
        double y = node / width - BORDER + 0.5 + (isVertical ? fraction : 0);
        if (isFirst) {
            region.moveTo(x, y);
        } else {
            region.lineTo(x, y);
        }
    }
}
