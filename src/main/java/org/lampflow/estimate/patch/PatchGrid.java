package org.lampflow.estimate.patch;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Layout;
import org.lampflow.profile.GapPattern;

/**
 * Overlapping patches, in regions. The patches of a region share one Gaussian model, which is fitted to
 * patches at shifted positions in and around it, because a flow's statistics change slowly in space.
 *
 * @param poolingRadius the scale of those shifts, in vectors
 */
record PatchGrid(Layout layout, PatchShape shape, int poolingRadius, List<List<Rectangle>> regions) {
    /** The pooling radii that are tried: 1, 2, 4 and so on. */
    static final int POOLING_OPTION_COUNT = 5;

    /** The values that the models of all regions may hold together. */
    private static final long MAX_MODEL_VALUE_COUNT = 32L << 20;

    /**
     * Regions have at least {@code minSpan} patches along each axis. They grow with the radius, and further until their
     * models of {@code modelValueCount} values fit.
     */
    static PatchGrid createGrid(Layout layout, PatchShape shape, int poolingRadius, int minSpan, long modelValueCount) {
        int[] lefts = GapPattern.listOrigins(layout.width(), shape.width(), shape.computeStride(shape.width()));
        int[] tops = GapPattern.listOrigins(layout.height(), shape.height(), shape.computeStride(shape.height()));
        int span = Math.max(minSpan, Math.round(1.5f * poolingRadius / shape.computeStride(shape.getSide())));
        while (span < Math.max(lefts.length, tops.length) && modelValueCount * Math.ceilDiv(lefts.length, span)
                * Math.ceilDiv(tops.length, span) > MAX_MODEL_VALUE_COUNT) {
            span++;
        }
        int columnCount = Math.ceilDiv(lefts.length, span);
        int rowCount = Math.ceilDiv(tops.length, span);
        List<List<Rectangle>> regions = Stream.<List<Rectangle>>generate(ArrayList::new)
                .limit((long) columnCount * rowCount).toList();
        for (int row = 0; row < tops.length; row++) {
            for (int column = 0; column < lefts.length; column++) {
                regions.get(row * rowCount / tops.length * columnCount + column * columnCount / lefts.length)
                        .add(new Rectangle(lefts[column], tops[row], shape.width(), shape.height()));
            }
        }
        return new PatchGrid(layout, shape, poolingRadius, regions);
    }

    int countPatches() {
        return regions.stream().mapToInt(List::size).sum();
    }

    /** The patches around each site, as a region of their own, or this grid if there are no sites. */
    PatchGrid moveToSites(GapPattern gaps) {
        return gaps.sites().isEmpty() ? this : new PatchGrid(layout, shape, poolingRadius,
                gaps.sites().stream().map(this::listSitePatches).toList());
    }

    /** As many as give each point of the site the middle part of a patch, as the whole grid does. */
    private List<Rectangle> listSitePatches(Point site) {
        int stride = shape.computeStride(shape.getSide());
        int count = Math.max(2, Math.round((float) GapPattern.SITE_SIDE / stride));
        int margin = (count - 1) * stride;
        return IntStream.range(0, count * count).mapToObj(i -> new Rectangle(
                Math.clamp(site.x - (shape.width() + margin) / 2 + i % count * stride, 0,
                        layout.width() - shape.width()),
                Math.clamp(site.y - (shape.height() + margin) / 2 + i / count * stride, 0,
                        layout.height() - shape.height()), shape.width(), shape.height())).distinct().toList();
    }

    /** Every other patch, as on a checkerboard, and those along the edges. They still cover the field twice. */
    PatchGrid selectAlternatePatches() {
        int[] lefts = GapPattern.listOrigins(layout.width(), shape.width(), shape.computeStride(shape.width()));
        int[] tops = GapPattern.listOrigins(layout.height(), shape.height(), shape.computeStride(shape.height()));
        return new PatchGrid(layout, shape, poolingRadius, regions.stream().map(region -> region.stream()
                .filter(patch -> {
                    int column = Arrays.binarySearch(lefts, patch.x);
                    int row = Arrays.binarySearch(tops, patch.y);
                    return (column + row) % 2 == 0 || column == lefts.length - 1 || row == tops.length - 1
                            || column * row == 0;
                }).toList()).toList());
    }

    /** Without the patches that have no point to predict, or none that is ever measured. */
    PatchGrid restrictTo(GapPattern gaps) {
        return new PatchGrid(layout, shape, poolingRadius, regions.stream().map(region -> region.stream()
                .filter(patch -> GapPattern.countPoints(gaps.targetPoints(), layout.width(), patch) > 0
                        && GapPattern.countPoints(gaps.observedPoints(), layout.width(), patch) > 0).toList())
                .toList());
    }
}
