package org.lampflow.field;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Converts between metric units of length and of speed, and between units of time. */
public final class Units {
    private static final Map<String, Double> SECONDS = Map.of("s|secs?|seconds?", 1.0, "ms|msecs?|milliseconds?", 1e-3,
            "[u\u00b5\u03bc]s(ec)?|microseconds?", 1e-6, "ns|nsec|nanoseconds?", 1e-9, "mins?|minutes?", 60.0,
            "h|hrs?|hours?", 3600.0, "d|days?", 86400.0);
    private static final List<String> LENGTHS = Arrays.asList("km", "m", "cm", "mm", "um", "nm");
    private static final double[] NANOMETRES = {1e12, 1e9, 1e7, 1e6, 1e3, 1};

    private Units() {
    }

    static String spelling(String unit) {
        return unit.toLowerCase(Locale.ROOT).replaceAll("pixels?", "px").replaceAll("microns?|[\u00b5\u03bc]m", "um");
    }

    /** What a value is multiplied by to change its unit: 1 if either is not stated, and NaN if there is no telling. */
    public static double factor(String from, String to) {
        if (from.isEmpty() || to.isEmpty() || spelling(from).equals(spelling(to))) {
            return 1;
        }
        String[] own = (spelling(from) + "/").split("/", 2);
        String[] other = (spelling(to) + "/").split("/", 2);
        boolean metric = LENGTHS.contains(own[0]) && LENGTHS.contains(other[0]) && own[1].equals(other[1]);
        return metric ? NANOMETRES[LENGTHS.indexOf(own[0])] / NANOMETRES[LENGTHS.indexOf(other[0])] : Double.NaN;
    }

    /** The seconds in one {@code unit}, or NaN if it is no unit of time. */
    public static double getSeconds(String unit) {
        String spelling = unit.trim().toLowerCase(Locale.ROOT);
        return SECONDS.entrySet().stream().filter(entry -> spelling.matches(entry.getKey()))
                .mapToDouble(Map.Entry::getValue).findFirst().orElse(Double.NaN);
    }

    /** Whether {@code unit} is pixels, or pixels per unit of time. */
    public static boolean isInPixels(String unit) {
        return spelling(unit).matches("(px|pix)\\b.*");
    }
}
