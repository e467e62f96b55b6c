package org.lampflow.study.statistics;

import java.util.List;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;

/** Everything that {@link FlowStatistics} needs of a series and its error bars, gathered in one pass. */
final class SeriesSums {
    private static final int MIN_BLOCK_COUNT = 12;
    private static final int MAX_BLOCK_COUNT = 64;
    private static final long MAX_BLOCK_VALUE_COUNT = 1L << 23;

    final Layout layout;
    final int frameCount;
    final MomentSums measured;
    /** Measured and estimated vectors. */
    final MomentSums all;
    private final List<Moment> stresses;
    /** For each stress, the sums of the products of its components' error bars. */
    private final double[][] errorProducts;
    private final int[] solidCounts;
    private final int[] interpolatedCounts;
    private int addedCount;

    SeriesSums(Layout layout, int frameCount) {
        if (frameCount < 2) {
            throw new LampException("Statistics need at least two frames, and the series has " + frameCount
                    + ". Check that time runs along the frames or slices.");
        }
        this.layout = layout;
        this.frameCount = frameCount;
        stresses = Moment.listStresses(layout.components());
        long termCount = (layout.components() + stresses.size() + 1L) * layout.points();
        int blockCount = Math.min(frameCount,
                Math.clamp(MAX_BLOCK_VALUE_COUNT / termCount, MIN_BLOCK_COUNT, MAX_BLOCK_COUNT));
        Memory.require(termCount * (2L * Float.BYTES * blockCount + 64), "Statistics of this grid", "Crop the series");
        measured = new MomentSums(layout, blockCount);
        all = new MomentSums(layout, blockCount);
        errorProducts = new double[stresses.size()][layout.points()];
        solidCounts = new int[layout.points()];
        interpolatedCounts = new int[layout.points()];
    }

    void addFrame(Frame frame, float[] deviations) {
        int block = (int) ((long) addedCount++ * all.getBlockCount() / frameCount);
        int pointCount = layout.points();
        for (int point = 0; point < pointCount; point++) {
            byte status = frame.status[point];
            solidCounts[point] += status == Status.SOLID ? 1 : 0;
            interpolatedCounts[point] += status == Status.INTERPOLATED ? 1 : 0;
            if (status == Status.MEASURED) {
                measured.addVector(frame.values, point, block);
            }
            if (Status.hasValue(status)) {
                all.addVector(frame.values, point, block);
                for (int i = 0; i < errorProducts.length; i++) {
                    errorProducts[i][point] += (double) deviations[stresses.get(i).first() * pointCount + point]
                            * deviations[stresses.get(i).second() * pointCount + point];
                }
            }
        }
    }

    /** The number of frames in the blocks up to and including {@code block}. */
    int countFramesThrough(int block) {
        return (int) Math.ceilDiv((block + 1L) * frameCount, all.getBlockCount());
    }

    double getErrorProduct(Moment stress, int point) {
        return errorProducts[stresses.indexOf(stress)][point];
    }

    int countEstimated(int point) {
        return all.getCount(point) - measured.getCount(point);
    }

    int countInterpolated(int point) {
        return interpolatedCounts[point];
    }

    boolean isSolid(int point) {
        return solidCounts[point] == frameCount;
    }
}
