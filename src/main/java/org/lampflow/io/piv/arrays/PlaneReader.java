package org.lampflow.io.piv.arrays;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.lampflow.task.Memory;

/** Reads one frame of a variable at a time, in (y, x) order, and undoes its CF packing. It is not thread-safe. */
final class PlaneReader {
    /** The most values in a block of frames, which is read at once where the frames are interleaved. */
    private static final long MAX_BLOCK_LENGTH = Math.min(1 << 23, Memory.limit() / 256);
    /** What netCDF writes to a packed 16-bit variable that has no _FillValue. */
    private static final double DEFAULT_SHORT_FILL = -32767;

    private final Variable variable;
    private final int[] shape;
    /** The variable's own axis for each of y, x, t and c, or -1. */
    private final int[] axes = {-1, -1, -1, -1};
    private final int height;
    private final int width;
    private final int blockLength;
    /** Two blocks, so that threads on either side of a boundary evict nothing. */
    private final double[][] blocks = new double[2][];
    private final int[] blockStarts = {-1, -1};

    /** {@code roles} has a letter for each axis of the variable that is longer than 1. */
    PlaneReader(Variable variable, String roles, AxisOrder order) {
        this.variable = variable;
        shape = variable.getShape();
        int next = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            if (shape[axis] != 1) {
                axes["yxtc".indexOf(roles.replace('p', 'x').charAt(next++))] = axis;
            }
        }
        height = order.getLength('y');
        width = order.getLength('x') * order.getLength('p');
        int timeAxis = axes[2];
        if (timeAxis < 0) {
            blockLength = 1;
        } else {
            String spatial = roles.replace("c", "");
            boolean isSlowest = variable.isColumnMajor() ? spatial.endsWith("t") : spatial.startsWith("t");
            long affordable = Math.max(1, MAX_BLOCK_LENGTH / (variable.getSize() / shape[timeAxis]));
            int chunkLength = variable.getChunkLength(timeAxis);
            blockLength = (int) (isSlowest || affordable < chunkLength ? Math.min(affordable, chunkLength)
                    : affordable / chunkLength * chunkLength);
        }
    }

    /** Fills {@code plane}. Blocks are reused, since garbage of their size would pile up in the old generation. */
    double[] readPlane(int frame, int component, double[] plane) throws IOException {
        int[] start = new int[shape.length];
        int[] size = shape.clone();
        int blockStart = axes[2] < 0 ? 0 : frame / blockLength * blockLength;
        if (axes[2] >= 0) {
            start[axes[2]] = blockStart;
            size[axes[2]] = Math.min(blockLength, shape[axes[2]] - blockStart);
        }
        int slot = blockStart / blockLength % 2;
        if (blockStarts[slot] != blockStart) {
            blockStarts[slot] = -1;
            if (blocks[slot] == null || blocks[slot].length != Arrays.stream(size).reduce(1, Math::multiplyExact)) {
                blocks[slot] = Slices.allocateSlice(size);
            }
            variable.readSlice(start, size, blocks[slot]);
            unpackValues(variable, blocks[slot]);
            blockStarts[slot] = blockStart;
        }
        return extractPlane(blocks[slot], size, frame - blockStart, component, plane);
    }

    private double[] extractPlane(double[] block, int[] size, int frame, int component, double[] plane) {
        boolean reversed = variable.isColumnMajor();
        long[] stored = Slices.computeStrides(Slices.reverseIf(reversed, size));
        int[] strides = Arrays.stream(axes)
                .map(axis -> axis < 0 ? 0 : (int) stored[reversed ? size.length - 1 - axis : axis]).toArray();
        for (int row = 0; row < height; row++) {
            int first = row * strides[0] + frame * strides[2] + component * strides[3];
            for (int column = 0; column < width; column++) {
                plane[row * width + column] = block[first + column * strides[1]];
            }
        }
        return plane;
    }

    /** Applies the attributes of the CF conventions, in place. Missing and out-of-range values become NaN. */
    static double[] unpackValues(Variable variable, double[] values) throws IOException {
        double scale = variable.getAttribute("scale_factor").readScalar(1);
        double offset = variable.getAttribute("add_offset").readScalar(0);
        double fill = variable.getAttribute("_FillValue").readScalar(scale == 1 ? Double.NaN : DEFAULT_SHORT_FILL);
        Variable range = variable.getAttribute("valid_range");
        double[] limits = range.isNumeric() && range.getSize() == 2 ? range.readAll() : new double[] {
            variable.getAttribute("valid_min").readScalar(Double.NaN),
            variable.getAttribute("valid_max").readScalar(Double.NaN)};
        Variable missing = variable.getAttribute("missing_value");
        for (double marker : missing.isNumeric() ? missing.readAll() : new double[0]) {
            // The attribute may be stored in a wider type than the values.
            Arrays.setAll(values, i -> values[i] == marker || values[i] == (float) marker ? Double.NaN : values[i]);
        }
        if (scale != 1 || offset != 0 || DoubleStream.of(fill, limits[0], limits[1]).anyMatch(n -> !Double.isNaN(n))) {
            for (int i = 0; i < values.length; i++) {
                double value = values[i];
                values[i] = value == fill || value < limits[0] || value > limits[1] ? Double.NaN
                        : value * scale + offset;
            }
        }
        return values;
    }
}
