package org.lampflow.plane;

import java.util.stream.IntStream;
import org.lampflow.field.Layout;

/**
 * The eight neighbours of a point, or fewer along an edge.
 *
 * @param offsetsByEdges indexed by a bit each for the left, right, top and bottom edge that a point lies on
 */
public record Neighbourhood(int width, int height, int[][] offsetsByEdges) {
    public static final int MAX_COUNT = 8;

    public static Neighbourhood createNeighbourhood(Layout layout) {
        return new Neighbourhood(layout.width(), layout.height(), IntStream.range(0, 16).mapToObj(edges ->
                IntStream.range(0, 9).filter(k -> k != 4 && (findEdges(k % 3, k / 3, 3, 3) & edges) == 0)
                        .map(k -> (k / 3 - 1) * layout.width() + k % 3 - 1).toArray()).toArray(int[][]::new));
    }

    /** From a point's index to those of its neighbours. The array is shared. */
    public int[] getOffsets(int point) {
        return offsetsByEdges[findEdges(point % width, point / width, width, height)];
    }

    private static int findEdges(int x, int y, int width, int height) {
        return (x == 0 ? 1 : 0) | (x == width - 1 ? 2 : 0) | (y == 0 ? 4 : 0) | (y == height - 1 ? 8 : 0);
    }
}
