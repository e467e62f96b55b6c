package org.lampflow.study.analysis;

import org.lampflow.field.Layout;
import org.lampflow.field.RateUnit;
import org.lampflow.task.Text;

/**
 * The length L, in the unit of the grid, and the speed U, in the unit of the values, that make quantities
 * dimensionless. Either is 0 if it is not given, and a quantity that needs it then keeps its unit.
 */
public record ReferenceScales(Layout layout, double length, double speed) {
    /** Physical units throughout. */
    public ReferenceScales(Layout layout) {
        this(layout, 0, 0);
    }

    public boolean isDimensionless(Dimension dimension) {
        return switch (dimension) {
            case NONE -> false;
            case LENGTH -> length > 0;
            case VELOCITY, STRESS -> speed > 0;
            case RATE -> length > 0 && speed > 0;
        };
    }

    /** What a physical value is multiplied by. For a frequency in Hz, that of RATE gives the Strouhal number. */
    public double getFactor(Dimension dimension) {
        return !isDimensionless(dimension) ? 1 : switch (dimension) {
            case NONE -> 1;
            case LENGTH -> 1 / length;
            case VELOCITY -> 1 / speed;
            case STRESS -> 1 / (speed * speed);
            case RATE -> length / speed / new RateUnit(layout).getFactor();
        };
    }

    /** The label of an axis, such as "u (m/s)" or "u/U". */
    public String formatLabel(String symbol, Dimension dimension) {
        if (!isDimensionless(dimension)) {
            return Text.appendUnit(symbol, dimension.getUnit(layout)
                    .replaceFirst("^\\((\\w+)/(\\w+)\\)\\^2$", "$1\u00b2/$2\u00b2").replace("^2", "\u00b2"));
        }
        return symbol + switch (dimension) {
            case NONE -> "";
            case LENGTH -> "/L";
            case VELOCITY -> "/U";
            case STRESS -> "/U\u00b2";
            case RATE -> (symbol.length() > 1 ? " " : "") + "L/U";
        };
    }
}
