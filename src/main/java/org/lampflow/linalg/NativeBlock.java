package org.lampflow.linalg;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * Memory outside the heap for one operand, since JavaCPP would copy the whole of a Java array on every call. It comes
 * from malloc, to which JavaCPP's limits, which follow the size of the heap, do not apply.
 */
final class NativeBlock implements AutoCloseable {
    /** Kernels may sum in another order at another alignment. */
    private static final int ALIGNMENT = 64;
    private static final int MIN_CAPACITY = 1 << 16;

    FloatPointer floats;
    DoublePointer doubles;
    IntPointer ints;
    private Pointer allocation;
    private long capacity;
    private FloatBuffer floatView;
    private DoubleBuffer doubleView;
    private double[] widened = new double[0];

    /** Ensures the capacity, and may discard the contents. */
    NativeBlock reserve(long count, boolean inDouble) {
        long bytes = count * (inDouble ? Double.BYTES : Float.BYTES);
        if (allocation == null || bytes > capacity) {
            close();
            allocate(Math.max(MIN_CAPACITY, bytes));
        }
        return this;
    }

    /** Packs a matrix as it is stored, without the gaps between its rows, and returns the length of those. */
    int load(Dense<?> matrix, boolean inDouble) {
        Dense<?> stored = matrix.stored();
        int width = stored.columns();
        reserve((long) stored.rows() * width, inDouble);
        floatView.clear();
        doubleView.clear();
        if (inDouble && stored instanceof Matrix) {
            widen((Matrix) stored);
            return width;
        }
        int step = countContiguousRows(stored);
        for (int row = 0; row < stored.rows(); row += step) {
            if (inDouble) {
                doubleView.put((double[]) stored.array(), stored.at(row), step * width);
            } else {
                floatView.put((float[]) stored.array(), stored.at(row), step * width);
            }
        }
        return width;
    }

    /** The reverse of {@link #load}, in the precision of the matrix. */
    void store(Dense<?> matrix) {
        store(matrix, 0);
    }

    /** Unpacks a matrix that starts at the given element of the block. */
    void store(Dense<?> matrix, int start) {
        Dense<?> stored = matrix.stored();
        boolean inDouble = stored instanceof DoubleMatrix;
        (inDouble ? doubleView : floatView).position(start);
        int step = countContiguousRows(stored);
        for (int row = 0; row < stored.rows(); row += step) {
            if (inDouble) {
                doubleView.get((double[]) stored.array(), stored.at(row), step * stored.columns());
            } else {
                floatView.get((float[]) stored.array(), stored.at(row), step * stored.columns());
            }
        }
    }

    @Override
    public void close() {
        if (allocation != null) {
            Pointer.free(allocation);
            allocation = null;
        }
    }

    private void allocate(long bytes) {
        allocation = bytes > Integer.MAX_VALUE ? null : Pointer.malloc(bytes + ALIGNMENT);
        if (allocation == null) {
            throw new LampException("The linear algebra could not get " + Text.bytes(bytes)
                    + " of memory outside Java's heap. Close other programs, or use a smaller patch or fewer modes.");
        }
        capacity = bytes;
        Pointer start = new Aligned(allocation);
        floats = new FloatPointer(start);
        doubles = new DoublePointer(start);
        ints = new IntPointer(start);
        ByteBuffer view = new BytePointer(start).capacity(bytes).asByteBuffer();
        floatView = view.asFloatBuffer();
        doubleView = view.asDoubleBuffer();
    }

    private void widen(Matrix stored) {
        int width = stored.columns();
        if (widened.length < width) {
            widened = new double[width];
        }
        double[] line = widened;
        for (int row = 0; row < stored.rows(); row++) {
            int start = stored.at(row);
            for (int i = 0; i < width; i++) {
                line[i] = stored.data[start + i];
            }
            doubleView.put(line, 0, width);
        }
    }

    private static int countContiguousRows(Dense<?> stored) {
        return stored.stride == stored.columns() ? stored.rows() : 1;
    }

    private static final class Aligned extends Pointer {
        Aligned(Pointer unaligned) {
            address = unaligned.address() + ALIGNMENT - 1 & -ALIGNMENT;
        }
    }
}
