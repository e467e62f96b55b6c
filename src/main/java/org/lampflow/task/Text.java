package org.lampflow.task;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Numbers for messages and logs, the same in every locale. */
public final class Text {
    private static final double MEGABYTE = 1 << 20;
    private static final double GIGABYTE = 1 << 30;

    private Text() {
    }

    public static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    /** Three significant digits. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (value != 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e7)) {
            return format("%.2e", value);
        }
        return new BigDecimal(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
    }

    /** At most {@code digitCount} significant digits of a finite value, without an exponent. */
    public static String formatDigits(double value, int digitCount) {
        return new BigDecimal(value).round(new MathContext(digitCount)).stripTrailingZeros().toPlainString();
    }

    /** The shortest text that parses back to a finite value, without an exponent. */
    public static String formatExact(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** A coordinate, rounded to {@code digitCount} digits below the leading digit of the grid's {@code step}. */
    public static String formatCoordinate(double value, double step, int digitCount) {
        int scale = digitCount - (int) Math.floor(Math.log10(Math.abs(step)));
        return BigDecimal.valueOf(value).setScale(scale, RoundingMode.HALF_EVEN).stripTrailingZeros().toPlainString();
    }

    public static String percent(double share) {
        return number(100 * share) + "%";
    }

    public static String bytes(long count) {
        return count < GIGABYTE ? number(count / MEGABYTE) + " MB" : number(count / GIGABYTE) + " GB";
    }

    /** "u (m/s)", or the name alone if {@code unit} is empty. */
    public static String appendUnit(String name, String unit) {
        return unit.isEmpty() ? name : name + (unit.contains("(") ? " [" + unit + "]" : " (" + unit + ")");
    }

    /** {@code text} as the content of an XML or HTML element, or of an attribute in double quotes. */
    public static String escapeMarkup(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\"", "&quot;");
    }

    /** "1 frame", "2 frames". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
