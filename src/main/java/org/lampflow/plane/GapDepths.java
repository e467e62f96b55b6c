package org.lampflow.plane;

/** The distance transform of a frame's gaps. */
public final class GapDepths {
    private GapDepths() {
    }

    /** The city-block distance from each point to the nearest whose first component is not NaN, at most 127. */
    public static byte[] computeDepths(float[] values, int width, int height) {
        byte[] depths = new byte[width * height];
        int outside = Byte.MAX_VALUE - 1;
        for (int y = 0, point = 0; y < height; y++) {
            for (int x = 0; x < width; x++, point++) {
                if (Float.isNaN(values[point])) {
                    int nearest = Math.min(x > 0 ? depths[point - 1] : outside,
                            y > 0 ? depths[point - width] : outside);
                    depths[point] = (byte) Math.min(Byte.MAX_VALUE, nearest + 1);
                }
            }
        }
        for (int y = height - 1, point = depths.length - 1; y >= 0; y--) {
            for (int x = width - 1; x >= 0; x--, point--) {
                int nearest = Math.min(x < width - 1 ? depths[point + 1] : outside,
                        y < height - 1 ? depths[point + width] : outside);
                depths[point] = (byte) Math.min(depths[point], nearest + 1);
            }
        }
        return depths;
    }
}
