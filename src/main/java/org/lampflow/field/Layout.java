package org.lampflow.field;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** What all frames of a series share: the grid, the components, their unit and the time between frames. */
public final class Layout {
    public static final int MAX_COMPONENTS = 16;

    private final Grid grid;
    private final List<String> components;
    /** Hot loops read the count, and a call of the list's size is not inlined there. */
    private final int componentCount;
    private final String unit;
    private final double interval;

    /** The unit is empty where none is stated. The interval is in seconds, and 0 where it is not known. */
    public Layout(Grid grid, List<String> components, String unit, double interval) {
        checkComponents(components.size());
        if (!Double.isFinite(interval) || interval < 0) {
            throw new LampException("The frame interval must be a positive number of seconds, not " + interval + ".");
        }
        this.grid = grid;
        this.components = Collections.unmodifiableList(new ArrayList<>(components));
        componentCount = components.size();
        this.unit = Objects.requireNonNull(unit);
        this.interval = interval;
    }

    /** No units, and the usual component names. */
    public static Layout uncalibrated(int width, int height, int components) {
        return new Layout(Grid.uncalibrated(width, height), usualNames(components), "", 0);
    }

    /** u, v, w, then c4, c5 and so on. */
    public static List<String> usualNames(int count) {
        checkComponents(count);
        List<String> names = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            names.add(i < 3 ? "uvw".substring(i, i + 1) : "c" + (i + 1));
        }
        return names;
    }

    private static void checkComponents(int count) {
        if (count < 1 || count > MAX_COMPONENTS) {
            throw new LampException(Text.format("A series has 1 to %d components, and this one has %d. Components "
                    + "are channels and time is frames; an array is (frame, component, y, x).", MAX_COMPONENTS, count));
        }
    }

    public Grid grid() {
        return grid;
    }

    public int width() {
        return grid.width();
    }

    public int height() {
        return grid.height();
    }

    /** Vectors in a frame. */
    public int points() {
        return grid.points();
    }

    public int components() {
        return componentCount;
    }

    /** Numbers in a frame: points times components. */
    public int values() {
        return points() * components();
    }

    public List<String> componentNames() {
        return components;
    }

    public String unit() {
        return unit;
    }

    public double interval() {
        return interval;
    }

    public Layout withGrid(Grid other) {
        return new Layout(other, components, unit, interval);
    }

    public Layout withUnit(String value) {
        return new Layout(grid, components, value, interval);
    }

    public Layout withInterval(double seconds) {
        return new Layout(grid, components, unit, seconds);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Layout)) {
            return false;
        }
        Layout layout = (Layout) other;
        return grid.equals(layout.grid) && components.equals(layout.components) && unit.equals(layout.unit)
                && interval == layout.interval;
    }

    @Override
    public int hashCode() {
        return Objects.hash(grid, components, unit);
    }

    @Override
    public String toString() {
        return grid + ", " + Text.count(components(), "component") + (unit.isEmpty() ? "" : " in " + unit);
    }
}
