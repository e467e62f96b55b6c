package org.lampflow.io.piv.arrays;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.task.Memory;

/** Index arithmetic for blocks of row-major arrays. A column-major array is one with its axes reversed. */
final class Slices {
    private Slices() {
    }

    /** Receives consecutive elements: their index in the source, their index in the target, and their count. */
    interface RunConsumer {
        void acceptRun(long from, int to, int length) throws IOException;
    }

    static double[] allocateSlice(int[] size) {
        long count = Arrays.stream(size).asLongStream().reduce(1, Math::multiplyExact);
        Memory.require(Math.multiplyExact(count, 2L * Double.BYTES), "Reading an array of shape "
                + Arrays.toString(size), "Save smaller frames");
        return new double[Math.toIntExact(count)];
    }

    static int[] reverseIf(boolean reversed, int[] values) {
        return !reversed ? values : IntStream.range(0, values.length).map(i -> values[values.length - 1 - i]).toArray();
    }

    static long[] computeStrides(int[] shape) {
        long[] strides = new long[shape.length];
        long stride = 1;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            strides[axis] = stride;
            stride = Math.multiplyExact(stride, shape[axis]);
        }
        return strides;
    }

    /** Visits the block of {@code size} at {@code start} in an array of {@code shape}, to copy it out whole. */
    static void forEachRun(int[] shape, int[] start, int[] size, RunConsumer consumer) throws IOException {
        forEachRun(computeStrides(shape), start, computeStrides(size), new int[size.length], size, consumer);
    }

    /** Visits a block of {@code size} that lies at {@code fromStart} in the source and at {@code toStart}. */
    static void forEachRun(long[] fromStrides, int[] fromStart, long[] toStrides, int[] toStart, int[] size,
            RunConsumer consumer) throws IOException {
        int outerRank = size.length;
        int length = 1;
        while (outerRank > 0 && fromStrides[outerRank - 1] == length && toStrides[outerRank - 1] == length) {
            length *= size[--outerRank];
        }
        int runCount = length == 0 ? 0 : Arrays.stream(size, 0, outerRank).reduce(1, Math::multiplyExact);
        for (int run = 0; run < runCount; run++) {
            long from = 0;
            long to = 0;
            int rest = run;
            for (int axis = size.length - 1; axis >= 0; axis--) {
                int index = axis < outerRank ? rest % size[axis] : 0;
                rest = axis < outerRank ? rest / size[axis] : rest;
                from += (fromStart[axis] + index) * fromStrides[axis];
                to += (toStart[axis] + index) * toStrides[axis];
            }
            consumer.acceptRun(from, (int) to, length);
        }
    }
}
