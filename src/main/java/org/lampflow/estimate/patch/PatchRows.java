package org.lampflow.estimate.patch;

import java.util.Arrays;
import java.util.List;
import org.lampflow.latent.FrameBlock;
import org.lampflow.linalg.Matrix;

/**
 * Patches of a block that are solved together. Each is a row of the matrices that a solver gathers.
 *
 * @param requests per frame and point, whether a gap there needs an estimate
 */
record PatchRows(FrameBlock block, boolean[][] requests, PatchShape shape, List<Row> rows) {
    /** @param origin the point of the patch's first vector */
    record Row(int origin, PatchShape.TimeWindow window) { }

    /** Patches x D, with NaN at gaps. */
    Matrix gatherValues() {
        return gatherPlanes(block.values(), Float.NaN);
    }

    /** Patches x vectors. */
    Matrix gatherWeights() {
        return gatherPlanes(block.weights(), 0);
    }

    /** See {@link FrameBlock#noiseShapes}, which must not be empty. */
    Matrix gatherNoiseShapes() {
        return gatherPlanes(block.noiseShapes(), 0);
    }

    /** Whether the value in a column of {@link #gatherValues} needs an estimate. */
    boolean isRequested(int row, int column) {
        PatchShape.TimeWindow window = rows.get(row).window;
        int frame = window.start() + column / (shape.area() * shape.componentCount());
        return window.hasFrame(frame) && requests[frame][rows.get(row).origin
                + column % shape.area() / shape.width() * block.layout().width() + column % shape.width()];
    }

    /** The layers of a patch that lie outside its run get the padding. */
    private Matrix gatherPlanes(float[][] frames, float padding) {
        int[] offsets = shape.listOffsets(block.layout(), frames[0].length / block.layout().points());
        Matrix target = new Matrix(rows.size(), shape.depth() * offsets.length);
        int to = 0;
        for (Row row : rows) {
            for (int frame = row.window.start(); frame < row.window.start() + shape.depth(); frame++) {
                if (row.window.hasFrame(frame)) {
                    PatchShape.gatherValues(frames[frame], row.origin, offsets, 1, target.data, to);
                } else {
                    Arrays.fill(target.data, to, to + offsets.length, padding);
                }
                to += offsets.length;
            }
        }
        return target;
    }
}
