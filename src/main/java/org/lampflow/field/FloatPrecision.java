package org.lampflow.field;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Refuses 64-bit data whose fluctuations would be lost in the 32-bit values that a series holds. */
public final class FloatPrecision {
    /** The frames to sample, and the most values to take from each. */
    public static final int SAMPLE_FRAME_COUNT = 5;
    public static final int MAX_SAMPLE_LENGTH = 1 << 16;
    /** The RMS rounding error that is accepted, as a fraction of the RMS fluctuation. */
    private static final double MAX_RELATIVE_ERROR = 0.05;
    /** A fluctuation below this fraction of the values is the round-off of a constant field. */
    private static final double ROUND_OFF = 1e-11;

    private FloatPrecision() {
    }

    /** {@code samples} holds the same points of one component in a few frames. NaN is ignored. */
    public static void requireRepresentable(Object origin, String component, List<double[]> samples) {
        double[] first = samples.getFirst();
        double magnitude = computeRms(first.length, i -> first[i]);
        double error = computeRms(first.length, i -> first[i] - (float) first[i]);
        double fluctuation = samples.stream().skip(1).filter(other -> other.length == first.length)
                .mapToDouble(other -> computeRms(first.length, i -> other[i] - first[i])).max().orElse(0);
        if (fluctuation == 0) {
            double mean = Arrays.stream(first).filter(Double::isFinite).average().orElse(0);
            fluctuation = computeRms(first.length, i -> first[i] - mean);
        }
        if (fluctuation > ROUND_OFF * magnitude && error > MAX_RELATIVE_ERROR * fluctuation) {
            throw new LampException(Text.format("%s: %s fluctuates by %s on an offset of %s, and rounding to 32 bits "
                    + "would change it by %s. Subtract the offset or the time mean, and save it again.", origin,
                    component, Text.number(fluctuation), Text.formatDigits(magnitude, 6), Text.number(error)));
        }
    }

    private static double computeRms(int count, IntToDoubleFunction values) {
        double sum = 0;
        int finiteCount = 0;
        for (int i = 0; i < count; i++) {
            double value = values.applyAsDouble(i);
            if (Double.isFinite(value)) {
                sum += value * value;
                finiteCount++;
            }
        }
        return Math.sqrt(sum / Math.max(1, finiteCount));
    }

    /** Up to {@code maxCount} evenly spaced indices below {@code count}, with both ends. */
    public static int[] sampleIndices(int count, int maxCount) {
        int taken = Math.min(count, maxCount);
        return IntStream.range(0, taken).map(i -> (int) ((long) i * (count - 1) / Math.max(1, taken - 1))).toArray();
    }
}
