package org.lampflow.field;

import java.util.Locale;

/** The unit of a velocity gradient. Velocities in m/s on a grid in mm give 1/s, with a factor of 1000. */
public final class RateUnit {
    private static final String PIXELS = "px|pix|pixels?";
    private static final String[] LENGTHS = {"km", "m|met(er|re)s?", "cm", "mm|millimet(er|re)s?",
        "[u\u00b5\u03bc]m|microns?|micromet(er|re)s?", "nm", "in|inch(es)?", "ft"};
    private static final double[] METRES = {1e3, 1, 1e-2, 1e-3, 1e-6, 1e-9, 0.0254, 0.3048};

    private final String name;
    private final double factor;

    public RateUnit(Layout layout) {
        String step = layout.grid().unit().trim();
        // "m s^-1" and "m s-1" are m/s.
        String[] velocity = layout.unit().trim().replaceFirst("[ .*\u00b7]+(\\w+)\\^?-1$", "/$1").split("\\s*/\\s*", 2);
        double ratio = computeRatio(velocity[0].toLowerCase(Locale.ROOT), step.toLowerCase(Locale.ROOT));
        factor = Double.isNaN(ratio) ? 1 : ratio;
        if (velocity[0].isEmpty()) {
            name = "";
        } else if (Double.isNaN(ratio)) {
            name = "(" + layout.unit() + ")/" + (step.isEmpty() ? "grid unit" : step);
        } else {
            // A length alone is the displacement between the two exposures.
            name = "1/" + (velocity.length > 1 ? velocity[1] : "frame");
        }
    }

    /** Empty where the velocities state no unit. */
    public String getName() {
        return name;
    }

    /** What turns a velocity difference per grid unit into this unit. */
    public double getFactor() {
        return factor;
    }

    private static double computeRatio(String length, String step) {
        return length.equals(step) || length.matches(PIXELS) && step.matches(PIXELS) ? 1
                : getMetres(length) / getMetres(step);
    }

    private static double getMetres(String unit) {
        for (int i = 0; i < LENGTHS.length; i++) {
            if (unit.matches(LENGTHS[i])) {
                return METRES[i];
            }
        }
        return Double.NaN;
    }
}
