package org.lampflow.stitch;

import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.plane.GapDepths;

/** Where a run lies on the union grid, and the statistics of its measured vectors there. */
record Footprint(Run run, Bounds bounds, RunMoments moments) {
    int countComponents() {
        return run.series().layout().components();
    }

    /** Whether the run measured the lattice point (x, y) often enough for it to be learned. */
    boolean isKnown(int x, int y) {
        int point = bounds.findPoint(x, y);
        return point >= 0 && moments.isKnown(point);
    }

    /** The points of this footprint that are known in both runs. */
    int[] listOverlap(Footprint other) {
        return IntStream.range(0, bounds.countPoints()).filter(point -> moments.isKnown(point)
                && other.isKnown(bounds.getX(point), bounds.getY(point))).toArray();
    }

    /** The points of this footprint that are known in this run and not in the other. */
    int[] listExtension(Footprint other) {
        return IntStream.range(0, bounds.countPoints()).filter(point -> moments.isKnown(point)
                && !other.isKnown(bounds.getX(point), bounds.getY(point))).toArray();
    }

    int countKnown() {
        return listOverlap(this).length;
    }

    /**
     * Per point, a weight that falls linearly towards the edges beyond which another run continues, so that a weighted
     * mean of the runs has no seam. It is 0 where the point is not known.
     */
    float[] computeTaper(List<Footprint> all) {
        Bounds padded = new Bounds(bounds.left() - 1, bounds.top() - 1, bounds.width() + 2, bounds.height() + 2);
        float[] outside = RunMoments.createArray(padded.countPoints(), point -> {
            int x = padded.getX(point);
            int y = padded.getY(point);
            return !isKnown(x, y) && all.stream().anyMatch(other -> other.isKnown(x, y)) ? 0 : Double.NaN;
        });
        byte[] depths = GapDepths.computeDepths(outside, padded.width(), padded.height());
        return RunMoments.createArray(bounds.countPoints(),
                point -> moments.isKnown(point) ? depths[bounds.mapPoint(point, padded)] : 0);
    }
}
