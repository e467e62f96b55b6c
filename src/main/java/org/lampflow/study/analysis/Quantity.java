package org.lampflow.study.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.lampflow.field.Layout;
import org.lampflow.field.RateUnit;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.task.LampException;

/**
 * A scalar that can be drawn.
 *
 * @param key its name in options and in the viewer's selector
 * @param symbol its name on a colour bar
 * @param formula its plane, ordered (y, x)
 */
public record Quantity(String key, String symbol, Dimension dimension, Range range,
        Function<Snapshot, float[]> formula) {
    public static final String VORTICITY = "vorticity";
    public static final String SPEED = "speed";
    private static final String OMEGA = "\u03c9";

    /** The values that a quantity can take. */
    public enum Range {
        /** A velocity component, which may keep one sign throughout. */
        ANY,
        SIGNED,
        NONNEGATIVE,
        STATUS_CODES
    }

    /** What a series offers. {@code power} is a map of predictive power on its grid, or null. */
    public static List<Quantity> listQuantities(Source flow, boolean hasErrorBars, float[] power) {
        Layout layout = flow.layout();
        int pointCount = layout.points();
        boolean isStatistics = flow.getMetadata().content() == SeriesMetadata.Content.STATISTICS;
        List<Quantity> quantities = new ArrayList<>();
        for (String name : layout.componentNames()) {
            int start = quantities.size() * pointCount;
            quantities.add(new Quantity(name, name.equals(VORTICITY) ? OMEGA : name,
                    isStatistics ? findStatisticDimension(name) : Dimension.VELOCITY,
                    name.equals(VORTICITY) ? Range.SIGNED : Range.ANY,
                    snapshot -> Arrays.copyOfRange(snapshot.frame().values, start, start + pointCount)));
        }
        int velocityCount = FlowQuantities.countVelocities(layout);
        if (hasVectors(flow)) {
            quantities.add(new Quantity(SPEED, "|u|", Dimension.VELOCITY, Range.NONNEGATIVE,
                    snapshot -> FlowQuantities.computeMagnitudes(snapshot.frame().values, pointCount, velocityCount)));
            if (!layout.componentNames().contains(VORTICITY)) {
                quantities.add(createRate(layout, VORTICITY, OMEGA, Range.SIGNED, Derivative.VORTICITY));
            }
            quantities.add(createRate(layout, "swirl", "\u03bbci", Range.NONNEGATIVE, Derivative.SWIRL));
            quantities.add(createRate(layout, "divergence", "div u", Range.SIGNED, Derivative.DIVERGENCE));
        }
        if (hasErrorBars) {
            quantities.add(new Quantity("error", "error bar", Dimension.VELOCITY, Range.NONNEGATIVE,
                    snapshot -> FlowQuantities.computeMagnitudes(snapshot.deviations(), pointCount, velocityCount)));
        }
        quantities.add(new Quantity("status", "status", Dimension.NONE, Range.STATUS_CODES, Quantity::copyStatus));
        if (power != null) {
            quantities.add(new Quantity("power", "predictive power", Dimension.NONE, Range.ANY,
                    snapshot -> power.clone()));
        }
        return quantities;
    }

    /** Whether the first two components are u and v. The statistics maps of a scalar have no v. */
    public static boolean hasVectors(Source flow) {
        List<String> names = flow.layout().componentNames();
        return names.size() > 1 && switch (flow.getMetadata().content()) {
            case SERIES -> true;
            case STATISTICS -> names.get(1).startsWith("mean ") && !names.get(1).endsWith(" SE");
            case UNCERTAINTY -> false;
        };
    }

    public static Quantity findQuantity(List<Quantity> quantities, String key) {
        return quantities.stream().filter(quantity -> quantity.key.equalsIgnoreCase(key.trim())).findFirst()
                .orElseThrow(() -> new LampException("quantity must be one of " + quantities.stream()
                        .map(Quantity::key).collect(Collectors.joining(", ")) + " for this series; got \"" + key + "\"."
                        + (key.equals("error") ? " Give its error bars as uncertainty." : "")
                        + (key.equals("power") ? " Give the map of LAMP Predictive Power as power." : "")));
    }

    public float[] computePlane(Snapshot snapshot) {
        return formula.apply(snapshot);
    }

    private static Dimension findStatisticDimension(String name) {
        return name.matches("(mean|RMS) .*") ? Dimension.VELOCITY : name.equals(VORTICITY) ? Dimension.RATE
                : name.contains("'") || name.equals("TKE") ? Dimension.STRESS : Dimension.NONE;
    }

    private static Quantity createRate(Layout layout, String key, String symbol, Range range, Derivative derivative) {
        double factor = new RateUnit(layout).getFactor();
        return new Quantity(key, symbol, Dimension.RATE, range,
                snapshot -> derivative.computePlane(layout.grid(), factor, snapshot.frame().values));
    }

    private static float[] copyStatus(Snapshot snapshot) {
        float[] codes = new float[snapshot.frame().status.length];
        for (int point = 0; point < codes.length; point++) {
            codes[point] = snapshot.frame().status[point];
        }
        return codes;
    }
}
