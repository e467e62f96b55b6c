package org.lampflow.study.analysis;

import org.lampflow.field.Layout;
import org.lampflow.field.RateUnit;

/** The physical dimension of a quantity. */
public enum Dimension {
    NONE, LENGTH, VELOCITY, STRESS, RATE;

    /** Empty where {@code layout} states no unit. */
    public String getUnit(Layout layout) {
        return switch (this) {
            case NONE -> "";
            case LENGTH -> layout.grid().unit();
            case VELOCITY -> layout.unit();
            case STRESS -> layout.unit().isEmpty() ? "" : "(" + layout.unit() + ")^2";
            case RATE -> new RateUnit(layout).getName();
        };
    }
}
