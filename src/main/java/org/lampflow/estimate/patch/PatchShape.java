package org.lampflow.estimate.patch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.task.Text;

/**
 * The box of values that one overlapping patch holds, ordered (frame, component, y, x).
 *
 * @param depth its frames
 * @param overlapCount how many patches cover a value along each axis
 */
record PatchShape(int width, int height, int depth, int componentCount, int overlapCount) {
    /** A square of {@code side}, cut to the field. */
    static PatchShape fitSquare(Layout layout, int side, int depth, int overlapCount) {
        return new PatchShape(Math.min(side, layout.width()), Math.min(side, layout.height()), depth,
                layout.components(), overlapCount);
    }

    /** The even side of a square patch that has about {@code valueCount} values in one frame. */
    static int computeSide(int valueCount, Layout layout) {
        return 2 * (int) Math.round(Math.sqrt((double) valueCount / layout.components()) / 2);
    }

    /** The sides to try, ascending, among which is {@code side}. */
    static int[] listSides(int side, boolean isFixed) {
        return isFixed ? new int[] {side} : IntStream.of(4, 6, 8, 10, 12, 16, 20, side).distinct().sorted().toArray();
    }

    static String describeSquare(int side, int depth) {
        return side + " x " + side + (depth > 1 ? " x " + Text.count(depth, "frame") : "");
    }

    int getSide() {
        return Math.max(width, height);
    }

    /** The step between patches along an axis on which a patch has this length. */
    int computeStride(int length) {
        return Math.ceilDiv(length, overlapCount);
    }

    int area() {
        return width * height;
    }

    /** D in the paper. */
    int valueCount() {
        return area() * componentCount * depth;
    }

    int vectorCount() {
        return area() * depth;
    }

    int getComponent(int valueIndex) {
        return valueIndex / area() % componentCount;
    }

    /** The index among the patch's vectors, ordered (frame, y, x), of the one that holds a value. */
    int getVector(int valueIndex) {
        return valueIndex / (area() * componentCount) * area() + valueIndex % area();
    }

    /** The index of each value of one layer, for a patch at the origin of a frame that has this many planes. */
    int[] listOffsets(Layout layout, int planeCount) {
        int[] offsets = new int[planeCount * area()];
        for (int row = 0, i = 0; row < planeCount * height; row++) {
            for (int x = 0, start = row / height * layout.points() + row % height * layout.width(); x < width; x++) {
                offsets[i++] = start + x;
            }
        }
        return offsets;
    }

    /** Copies one layer of the patch at the point {@code origin}, times a factor. */
    static void gatherValues(float[] frame, int origin, int[] offsets, float factor, float[] target, int start) {
        for (int i = 0; i < offsets.length; i++) {
            target[start + i] = factor * frame[origin + offsets[i]];
        }
    }

    /** A Hann window over the patch's vectors. */
    float[] computeTaper() {
        double[] alongX = computeHann(width);
        double[] alongY = computeHann(height);
        double[] alongTime = computeHann(depth);
        float[] taper = new float[vectorCount()];
        for (int i = 0; i < taper.length; i++) {
            taper[i] = (float) (alongX[i % width] * alongY[i / width % height] * alongTime[i / area()]);
        }
        return taper;
    }

    /** The first frame of each patch that holds one of {@code frames}, with the bounds of that frame's run. */
    List<TimeWindow> listTimeWindows(int[] times, int[] frames) {
        List<TimeWindow> windows = new ArrayList<>();
        int stride = computeStride(depth);
        for (int first = 0, end = 1; first < times.length; first = end++) {
            while (end < times.length && times[end] == times[end - 1] + 1) {
                end++;
            }
            // Anchored to the time index, so that a frame gets the same windows in any block.
            for (int start = first - Math.floorMod(times[first], stride) - (depth - 1) / stride * stride; start < end;
                    start += stride) {
                TimeWindow window = new TimeWindow(start, Math.max(start, first), Math.min(start + depth, end));
                if (IntStream.range(window.first, window.end).anyMatch(row -> Arrays.binarySearch(frames, row) >= 0)) {
                    windows.add(window);
                }
            }
        }
        return windows;
    }

    private static double[] computeHann(int length) {
        double[] window = new double[length];
        Arrays.setAll(window, i -> Math.pow(Math.sin(Math.PI * (i + 1) / (length + 1)), 2));
        return window;
    }

    /** The frames of a patch begin at {@code start}. Those from {@code first} up to {@code end} exist in its run. */
    record TimeWindow(int start, int first, int end) {
        boolean hasFrame(int frame) {
            return frame >= first && frame < end;
        }
    }
}
