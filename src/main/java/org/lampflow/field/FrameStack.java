package org.lampflow.field;

import java.awt.Rectangle;
import net.imglib2.FinalInterval;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.blocks.PrimitiveBlocks;
import net.imglib2.img.basictypeaccess.array.FloatArray;
import net.imglib2.img.cell.Cell;
import net.imglib2.img.cell.CellGrid;
import net.imglib2.img.cell.LazyCellImg;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import org.lampflow.linalg.Matrix;

/** Frames in memory as one ImgLib2 image with the axes (x, y, component, frame). Not thread-safe. */
public final class FrameStack {
    private final RandomAccessibleInterval<FloatType> image;
    private final PrimitiveBlocks<FloatType> blocks;

    /** Wraps the arrays without a copy. Each is ordered (component, y, x), with any number of components. */
    public FrameStack(Layout layout, float[][] frames) {
        int[] cellSize = {layout.width(), layout.height(), frames[0].length / layout.points(), 1};
        CellGrid grid = new CellGrid(new long[] {cellSize[0], cellSize[1], cellSize[2], frames.length}, cellSize);
        // A cell per frame is what Views.stack gives, in a form that ImgLib2 copies row by row.
        image = new LazyCellImg<FloatType, FloatArray>(grid, new FloatType(),
                index -> new Cell<>(cellSize, new long[] {0, 0, 0, index}, new FloatArray(frames[(int) index])));
        blocks = PrimitiveBlocks.of(image, PrimitiveBlocks.OnFallback.FAIL);
    }

    /** One patch through {@code frameCount} frames, as a view. */
    public RandomAccessibleInterval<FloatType> viewPatch(Rectangle bounds, int firstFrame, int frameCount) {
        return Views.interval(image, FinalInterval.createMinSize(new long[] {bounds.x, bounds.y, 0, firstFrame},
                new long[] {bounds.width, bounds.height, image.dimension(2), frameCount}));
    }

    /** A copy of that view, with a row for each frame, ordered (component, y, x). */
    public Matrix copyPatch(Rectangle bounds, int firstFrame, int frameCount) {
        Matrix rows = new Matrix(frameCount, bounds.width * bounds.height * (int) image.dimension(2));
        blocks.copy(viewPatch(bounds, firstFrame, frameCount), rows.data);
        return rows;
    }
}
