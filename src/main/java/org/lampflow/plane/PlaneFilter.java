package org.lampflow.plane;

import org.lampflow.field.Layout;

/** Smooths planes of {@code width} x {@code height} values. */
public record PlaneFilter(int width, int height) {
    public PlaneFilter(Layout layout) {
        this(layout.width(), layout.height());
    }

    /**
     * Returns the plane under a binomial filter whose variance is {@code passCount / 2}, with zeros outside the plane.
     * The ratio of two such results is a weighted local mean.
     */
    public float[] blurPlane(float[] plane, int passCount) {
        float[] blurred = plane.clone();
        float[] before = new float[plane.length];
        float[] after = new float[plane.length];
        for (int pass = 0; pass < 2 * passCount; pass++) {
            // Shifted copies, since the JIT vectorises a loop only if its arrays have the same index.
            boolean isAlongX = pass % 2 == 0;
            int step = isAlongX ? 1 : width;
            System.arraycopy(blurred, 0, before, step, plane.length - step);
            System.arraycopy(blurred, step, after, 0, plane.length - step);
            for (int i = 0, end = isAlongX ? plane.length : width; i < end; i += isAlongX ? width : 1) {
                before[i] = 0;
                after[plane.length - 1 - i] = 0;
            }
            averageNeighbours(blurred, before, after);
        }
        return blurred;
    }

    private static void averageNeighbours(float[] values, float[] before, float[] after) {
        for (int i = 0; i < values.length; i++) {
            values[i] = (before[i] + 2 * values[i] + after[i]) / 4;
        }
    }

    /** The local mean of the values that are not NaN; {@code fallback} where there are none nearby. */
    public float[] averageLocally(float[] plane, int passCount, float fallback) {
        float[] values = new float[plane.length];
        float[] counts = new float[plane.length];
        for (int i = 0; i < plane.length; i++) {
            values[i] = Float.isNaN(plane[i]) ? 0 : plane[i];
            counts[i] = Float.isNaN(plane[i]) ? 0 : 1;
        }
        values = blurPlane(values, passCount);
        counts = blurPlane(counts, passCount);
        for (int i = 0; i < plane.length; i++) {
            values[i] = counts[i] > 0 ? values[i] / counts[i] : fallback;
        }
        return values;
    }
}
