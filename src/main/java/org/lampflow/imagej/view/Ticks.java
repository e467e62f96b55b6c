package org.lampflow.imagej.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.lampflow.task.Text;

/** Round numbers for axes and colour bars. */
public final class Ticks {
    private static final double TOLERANCE = 1e-9;

    private Ticks() {
    }

    /** The smallest of 1, 2 and 5 times a power of ten that cuts {@code span} into at most {@code maxCount} steps. */
    public static double chooseStep(double span, double maxCount) {
        double least = span / maxCount * (1 - TOLERANCE);
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    }

    /** The multiples of {@code step} between two limits, in either order. */
    public static double[] listMultiples(double first, double last, double step) {
        return LongStream.rangeClosed((long) Math.ceil(Math.min(first, last) / step - TOLERANCE),
                (long) Math.floor(Math.max(first, last) / step + TOLERANCE)).mapToDouble(i -> i * step).toArray();
    }

    /** At most {@code maxCount} + 1 round values between two different limits, and at least two. */
    public static double[] listTicks(double first, double last, double maxCount) {
        double[] ticks = listMultiples(first, last, chooseStep(Math.abs(last - first), maxCount));
        return ticks.length >= 2 || maxCount > 100 ? ticks : listTicks(first, last, maxCount + 1);
    }

    /** With as many decimals as any of {@code ticks} has. */
    public static String formatTick(double value, double[] ticks) {
        String text = formatTick(value);
        int decimalCount = Arrays.stream(ticks).mapToObj(Ticks::formatTick).mapToInt(other -> other.contains("e")
                || !other.contains(".") ? 0 : other.length() - other.indexOf('.') - 1).max().orElse(0);
        return value == 0 || text.contains("e") ? text
                : Text.format("%." + decimalCount + "f", value).replace('-', '\u2212');
    }

    /** With a true minus sign, and an exponent for very small and very large values. */
    public static String formatTick(double value) {
        BigDecimal number = new BigDecimal(value).round(new MathContext(10)).stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        return (number.precision() <= 3 && (exponent < -4 || exponent > 5)
                ? number.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent
                : number.toPlainString()).replace('-', '\u2212');
    }
}
