package org.lampflow.field;

import java.util.Objects;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Where the vectors lie. Row 0 is the top of the picture, so dy is negative when y points up. */
public final class Grid {
    /** The most vectors in one frame: 4096 x 4096. */
    public static final int MAX_POINTS = 1 << 24;

    private final int width;
    private final int height;
    private final double x0;
    private final double y0;
    private final double dx;
    private final double dy;
    private final String unit;

    /** The top-left vector is at (x0, y0). The unit is empty where none is stated. */
    public Grid(int width, int height, double x0, double y0, double dx, double dy, String unit) {
        if (width < 1 || height < 1 || (long) width * height > MAX_POINTS) {
            throw new LampException(Text.format(
                    "A grid of %d x %d vectors is not supported. A frame holds 1 to %d vectors.",
                    width, height, MAX_POINTS));
        }
        if (!Double.isFinite(x0 + y0 + dx + dy) || dx == 0 || dy == 0) {
            throw new LampException("The grid's origin and spacing must be finite, and the spacing not 0. "
                    + "Check the calibration.");
        }
        this.width = width;
        this.height = height;
        // Adding 0 turns -0 into 0, so that equal grids compare equal.
        this.x0 = x0 + 0.0;
        this.y0 = y0 + 0.0;
        this.dx = dx;
        this.dy = dy;
        this.unit = Objects.requireNonNull(unit);
    }

    /** A grid that knows only its size, as that of an .npy file or a plain image. */
    public static Grid uncalibrated(int width, int height) {
        return new Grid(width, height, 0, 0, 1, 1, "");
    }

    public boolean isCalibrated() {
        return !equals(uncalibrated(width, height));
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int points() {
        return width * height;
    }

    public double x(double column) {
        return x0 + column * dx;
    }

    public double y(double row) {
        return y0 + row * dy;
    }

    public double column(double x) {
        return (x - x0) / dx;
    }

    public double row(double y) {
        return (y - y0) / dy;
    }

    public double dx() {
        return dx;
    }

    public double dy() {
        return dy;
    }

    public boolean yUp() {
        return dy < 0;
    }

    public String unit() {
        return unit;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Grid)) {
            return false;
        }
        Grid grid = (Grid) other;
        return width == grid.width && height == grid.height && x0 == grid.x0 && y0 == grid.y0 && dx == grid.dx
                && dy == grid.dy && unit.equals(grid.unit);
    }

    @Override
    public int hashCode() {
        return Objects.hash(width, height, x0, y0, dx, dy, unit);
    }

    @Override
    public String toString() {
        String size = width + " x " + height + " vectors";
        return !isCalibrated() ? size : Text.format("%s, %s x %s%s apart from (%s, %s), y %s", size,
                Text.formatDigits(dx, 6), Text.formatDigits(Math.abs(dy), 6), unit.isEmpty() ? "" : " " + unit,
                Text.formatCoordinate(x0, dx, 5), Text.formatCoordinate(y0, dy, 5),
                yUp() ? "up" : "down");
    }
}
