package org.lampflow.plane;

import java.util.Arrays;

/** Order statistics of float arrays. */
public final class Quantiles {
    private static final int MAX_SAMPLE_COUNT = 512;

    private Quantiles() {
    }

    /** Of a few values, which it leaves sorted. The exchanges do not depend on the values, and need no branch. */
    public static float computeMedian(float[] values, int count) {
        for (int i = 1; i < count; i++) {
            int carried = flipNegative(Float.floatToRawIntBits(values[i]));
            for (int j = 0; j < i; j++) {
                int other = flipNegative(Float.floatToRawIntBits(values[j]));
                values[j] = Float.intBitsToFloat(flipNegative(Math.min(carried, other)));
                carried = Math.max(carried, other);
            }
            values[i] = Float.intBitsToFloat(flipNegative(carried));
        }
        return (values[(count - 1) / 2] + values[count / 2]) / 2;
    }

    /** Turns the bits of a float into an integer of the same order, and back. */
    private static int flipNegative(int bits) {
        return bits ^ bits >> 31 >>> 1;
    }

    /** The quantile of the values that are not NaN, or NaN if there are none. A long array is subsampled evenly. */
    public static float estimateQuantile(float[] values, double fraction) {
        float[] sample = new float[values.length];
        int count = 0;
        for (float value : values) {
            sample[count] = value;
            count += Float.isNaN(value) ? 0 : 1;
        }
        int sampleCount = Math.min(count, MAX_SAMPLE_COUNT);
        for (int i = 0; sampleCount < count && i < sampleCount; i++) {
            // The offset within each stratum varies, so that the sample does not follow one column of a plane.
            sample[i] = sample[(int) ((long) i * count / sampleCount) + i * i % (count / sampleCount)];
        }
        Arrays.sort(sample, 0, sampleCount);
        return count == 0 ? Float.NaN : sample[(int) (fraction * (sampleCount - 1) + 0.5)];
    }
}
