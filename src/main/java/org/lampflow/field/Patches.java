package org.lampflow.field;

import java.awt.Rectangle;
import net.imglib2.Cursor;
import net.imglib2.FinalInterval;
import net.imglib2.Interval;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.integer.IntType;
import net.imglib2.view.Views;

/** Cuts frames into square patches, row by row. Patches at the right and bottom edges may be smaller. */
public final class Patches {
    private final Layout layout;
    private final int size;
    private final int[][] indices;

    /** The size is P in the paper. */
    public Patches(Layout layout, int size) {
        this.layout = layout;
        this.size = size;
        int[] positions = new int[layout.values()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = i;
        }
        RandomAccessibleInterval<IntType> image =
                ArrayImgs.ints(positions, layout.width(), layout.height(), layout.components());
        indices = new int[columns() * rows()][];
        for (int patch = 0; patch < indices.length; patch++) {
            indices[patch] = new int[width(patch) * height(patch) * layout.components()];
            Cursor<IntType> cursor = Views.flatIterable(view(patch, image)).cursor();
            for (int i = 0; i < indices[patch].length; i++) {
                indices[patch][i] = cursor.next().get();
            }
        }
    }

    /** How many patches of this size a layout has. */
    public static int count(Layout layout, int size) {
        return ((layout.width() - 1) / size + 1) * ((layout.height() - 1) / size + 1);
    }

    public Layout layout() {
        return layout;
    }

    public int size() {
        return size;
    }

    /** N in the paper. */
    public int count() {
        return indices.length;
    }

    public int columns() {
        return (layout.width() - 1) / size + 1;
    }

    public int rows() {
        return (layout.height() - 1) / size + 1;
    }

    public int left(int patch) {
        return patch % columns() * size;
    }

    public int top(int patch) {
        return patch / columns() * size;
    }

    public int width(int patch) {
        return Math.min(size, layout.width() - left(patch));
    }

    public int height(int patch) {
        return Math.min(size, layout.height() - top(patch));
    }

    public int points(int patch) {
        return width(patch) * height(patch);
    }

    /** In vectors. */
    public Rectangle bounds(int patch) {
        return new Rectangle(left(patch), top(patch), width(patch), height(patch));
    }

    /** The patch that holds a point. */
    public int at(int point) {
        return point / layout.width() / size * columns() + point % layout.width() / size;
    }

    /** The patch of an image whose first two axes are x and y, through all its other axes. */
    public <T> RandomAccessibleInterval<T> view(int patch, RandomAccessibleInterval<T> image) {
        long[] min = image.minAsLongArray();
        long[] max = image.maxAsLongArray();
        min[0] += left(patch);
        min[1] += top(patch);
        max[0] = min[0] + width(patch) - 1;
        max[1] = min[1] + height(patch) - 1;
        Interval interval = new FinalInterval(min, max);
        return Views.interval(image, interval);
    }

    /**
     * Where the patch's D values are in a frame, ordered (component, y, x), so that the first {@link #points} of them
     * are also its points. The caller must not change the array.
     */
    public int[] indices(int patch) {
        return indices[patch];
    }

    /** Copies a patch's D values from a frame to a row. */
    public void gather(int patch, float[] frame, float[] row, int offset) {
        int[] from = indices[patch];
        for (int i = 0, width = width(patch); i < from.length; i += width) {
            System.arraycopy(frame, from[i], row, offset + i, width);
        }
    }
}
