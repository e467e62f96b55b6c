package org.lampflow.estimate.patch;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * Draws the patches that the model of a region is fitted to.
 *
 * @param gapCosts per frame, the summed-area table of its gaps' costs, with a leading row and column of 0
 */
record PatchSampler(Layout layout, PatchShape shape, int poolingRadius, FrameBlock sample, List<int[]> gapCosts) {
    private static final int MIN_SHIFT_COUNT = 32;
    /** A cost of 1 in the tables, which each gap of a lost frame has. */
    private static final int FULL_COST = 256;

    /** {@code getCost} gives the cost of a gap, from 0 to 1, from the fraction of the frames that lack its point. */
    static PatchSampler createSampler(PatchGrid grid, FrameBlock sample, DoubleUnaryOperator getCost, Task task) {
        float[] measuredCounts = new float[grid.layout().points()];
        for (float[] weights : sample.weights()) {
            for (int point = 0; point < weights.length; point++) {
                measuredCounts[point] += Math.signum(weights[point]);
            }
        }
        int[] costs = IntStream.range(0, measuredCounts.length).map(point ->
                (int) (FULL_COST * getCost.applyAsDouble(1 - measuredCounts[point] / sample.frameCount()))).toArray();
        return new PatchSampler(grid.layout(), grid.shape(), grid.poolingRadius(), sample,
                task.map(sample.frameCount(), frame -> tabulateCosts(sample, frame, costs)));
    }

    private static int[] tabulateCosts(FrameBlock sample, int frame, int[] costs) {
        float[] weights = sample.weights()[frame];
        boolean isLost = sample.isLost(frame);
        int width = sample.layout().width();
        int[] table = new int[(width + 1) * (sample.layout().height() + 1)];
        for (int point = 0, to = width + 2; point < weights.length; to++) {
            for (int end = point + width, rowSum = 0; point < end; point++, to++) {
                rowSum += weights[point] > 0 ? 0 : isLost ? FULL_COST : costs[point];
                table[to] = table[to - width - 1] + rowSum;
            }
        }
        return table;
    }

    /**
     * Up to {@code maxRowCount} patches from in and around a region, as rows whose Gram matrix is their covariance. A
     * patch counts for less the more of it was imputed. Each component is divided by the root of its factor.
     */
    Matrix sampleRows(List<Rectangle> region, int maxRowCount, float[] componentFactors) {
        // More rows than there are patches in reach would only repeat them.
        int rowCount = (int) Math.min(maxRowCount, 2L * sample.frameCount() * region.size()
                * Math.min(layout.width() - shape.width() + 1, 4 * poolingRadius)
                * Math.min(layout.height() - shape.height() + 1, 4 * poolingRadius));
        int frameCount = Math.min(sample.frameCount(), rowCount / MIN_SHIFT_COUNT + shape.depth());
        int shiftCount = Math.ceilDiv(rowCount, Math.max(1, frameCount - shape.depth() + 1));
        List<Row> rows = listRows(region, shiftCount, frameCount);
        double total = rows.stream().mapToDouble(Row::weight).sum();
        int[] offsets = shape.listOffsets(layout, 1);
        Matrix values = new Matrix(rows.size(), shape.valueCount());
        for (int i = 0, to = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            for (int frame = row.frame; frame < row.frame + shape.depth(); frame++) {
                for (int c = 0; c < componentFactors.length; c++, to += offsets.length) {
                    PatchShape.gatherValues(sample.values()[frame], c * layout.points() + row.origin, offsets,
                            (float) Math.sqrt(row.weight / total / componentFactors[c]), values.data, to);
                }
            }
        }
        return values;
    }

    /** Each shift takes its own range of frames. They are listed frame by frame, since they share cache lines. */
    private List<Row> listRows(List<Rectangle> region, int shiftCount, int frameCount) {
        int[] origins = new int[shiftCount];
        Arrays.setAll(origins, shift -> shiftPatch(region.get(shift % region.size()), shift));
        int[] firstFrames = new int[shiftCount];
        Arrays.setAll(firstFrames,
                shift -> (int) ((long) shift * (sample.frameCount() - frameCount) / Math.max(1, shiftCount - 1)));
        List<Row> rows = new ArrayList<>();
        for (int frame = 0; frame < sample.frameCount(); frame++) {
            boolean isWhole = FrameBlock.findNeighbour(sample.times(), frame, shape.depth() - 1) >= 0;
            for (int shift = 0; isWhole && shift < shiftCount && firstFrames[shift] <= frame; shift++) {
                if (frame + shape.depth() <= firstFrames[shift] + frameCount) {
                    rows.add(new Row(frame, origins[shift], computeRowWeight(origins[shift], frame)));
                }
            }
        }
        return rows;
    }

    private double computeRowWeight(int origin, int firstFrame) {
        int top = origin + origin / layout.width();
        int bottom = top + shape.height() * (layout.width() + 1);
        double cost = 0;
        for (int frame = firstFrame; frame < firstFrame + shape.depth(); frame++) {
            int[] table = gapCosts.get(frame);
            cost += table[bottom + shape.width()] - table[bottom] - table[top + shape.width()] + table[top];
        }
        double square = Math.pow(1 - cost / FULL_COST / (shape.vectorCount() + 1), 2);
        return square * square;
    }

    /** The origin of a patch, moved by the {@code index}-th of a low-discrepancy sequence with Laplace marginals. */
    private int shiftPatch(Rectangle patch, int index) {
        return shiftOrigin(patch.x, 0.5 + index * 0.7548776662, layout.width() - patch.width)
                + shiftOrigin(patch.y, 0.5 + index * 0.5698402910, layout.height() - patch.height) * layout.width();
    }

    private int shiftOrigin(int origin, double phase, int maxOrigin) {
        double uniform = 2 * (phase % 1) - 1;
        double shift = Math.copySign(poolingRadius / 2.0 * Math.log1p(-Math.abs(uniform)), uniform);
        long shifted = Math.abs(origin + Math.round(shift));
        return Math.clamp(Math.min(shifted, 2L * maxOrigin - shifted), 0, maxOrigin);
    }

    private record Row(int frame, int origin, double weight) { }
}
