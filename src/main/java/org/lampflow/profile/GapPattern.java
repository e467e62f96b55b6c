package org.lampflow.profile;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Layout;

/**
 * Where a series has gaps. Each array has a flag per point.
 *
 * @param observedPoints measured in some frame
 * @param targetPoints to be predicted in some frame
 * @param commonPoints the region that many frames lack together, such as a mask or a shadow; it may be empty
 * @param sites if not empty, a local learner fits just one model around each, which is enough to compare parameters
 */
public record GapPattern(boolean[] observedPoints, boolean[] targetPoints, boolean[] commonPoints, List<Point> sites) {
    /** The side of the square around a site that has the targets. */
    public static final int SITE_SIDE = 8;

    public GapPattern(boolean[] observedPoints, boolean[] targetPoints, boolean[] commonPoints) {
        this(observedPoints, targetPoints, commonPoints, List.of());
    }

    public boolean hasCommonRegion() {
        return IntStream.range(0, commonPoints.length).anyMatch(point -> commonPoints[point]);
    }

    /** Squares of {@code side}, cut to the field and at most {@code step} apart, that have points to predict. */
    public List<Rectangle> listTiles(Layout layout, int side, int step) {
        int width = Math.min(side, layout.width());
        int height = Math.min(side, layout.height());
        Stream<Point> origins = sites.isEmpty() ? Arrays.stream(listOrigins(layout.height(), height, step)).boxed()
                .flatMap(y -> Arrays.stream(listOrigins(layout.width(), width, step)).mapToObj(x -> new Point(x, y)))
                : sites.stream().map(site -> new Point(Math.clamp(site.x - width / 2, 0, layout.width() - width),
                        Math.clamp(site.y - height / 2, 0, layout.height() - height))).distinct();
        return origins.map(origin -> new Rectangle(origin.x, origin.y, width, height))
                .filter(tile -> countPoints(targetPoints, layout.width(), tile) > 0).toList();
    }

    /** Evenly spaced and at most {@code step} apart, from one edge to the other. */
    public static int[] listOrigins(int length, int side, int step) {
        int stepCount = Math.ceilDiv(length - side, step);
        return IntStream.rangeClosed(0, stepCount).map(i -> i * (length - side) / Math.max(1, stepCount)).toArray();
    }

    /** How many points of a rectangle are flagged, on a grid of the given width. */
    public static int countPoints(boolean[] flags, int width, Rectangle bounds) {
        int count = 0;
        for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
            for (int point = y * width + bounds.x, end = point + bounds.width; point < end; point++) {
                count += flags[point] ? 1 : 0;
            }
        }
        return count;
    }
}
