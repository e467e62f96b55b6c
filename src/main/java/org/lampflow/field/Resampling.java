package org.lampflow.field;

import java.util.function.IntToDoubleFunction;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * A series on another grid, by physical coordinates and bilinear interpolation. Nothing is extrapolated or bridged: a
 * point outside the series, or beside a vector without a value, is a gap. Closing it leaves its source open.
 */
public final class Resampling implements DerivedSource {
    /** Files round their coordinates, so a point this share of a step from a vector takes that vector unchanged. */
    private static final double SNAP = 0.02;

    private final Source source;
    private final Layout layout;
    private final double velocityFactor;
    /** For each column and row of the new grid, its place on the old one, or NaN outside. */
    private final double[] columns;
    private final double[] rows;

    private Resampling(Layout target, Source source, double lengthFactor, double velocityFactor) {
        this.source = source;
        this.velocityFactor = velocityFactor;
        Layout own = source.layout();
        Grid from = own.grid();
        Grid to = target.grid();
        layout = new Layout(to, own.componentNames(), own.unit().isEmpty() || target.unit().isEmpty() ? own.unit()
                : target.unit(), own.interval());
        columns = places(to.width(), from.width(), i -> from.column(to.x(i) / lengthFactor));
        rows = places(to.height(), from.height(), i -> from.row(to.y(i) / lengthFactor));
    }

    /** Takes the target's grid, and converts to its units where both are metric. */
    public static Resampling onto(Layout target, Source source) {
        Layout own = source.layout();
        double length = Units.factor(own.grid().unit(), target.grid().unit());
        double velocity = Units.factor(own.unit(), target.unit());
        String remedy = null;
        Resampling resampled = null;
        if (Double.isNaN(length * velocity)) {
            remedy = "Their units cannot be converted: export the vectors in the units of the other.";
        } else if (!(target.grid().isCalibrated() && own.grid().isCalibrated())
                && !(countsVectors(target.grid()) && countsVectors(own.grid()))) {
            remedy = "One of them has no coordinates, as is so for a plain .npy: import it from its vector files.";
        } else {
            resampled = new Resampling(target, source, length, velocity);
            remedy = resampled.covered() > 0 ? null : "They do not overlap: check the origin and units of both.";
        }
        if (remedy != null) {
            throw new LampException(Text.format("Cannot resample %s onto %s. %s", own, target, remedy));
        }
        return resampled;
    }

    private static boolean countsVectors(Grid grid) {
        return grid.unit().isEmpty() && grid.dx() == 1 && Math.abs(grid.dy()) == 1;
    }

    private static double[] places(int count, int available, IntToDoubleFunction place) {
        double[] places = new double[count];
        for (int i = 0; i < count; i++) {
            double exact = place.applyAsDouble(i);
            double snapped = Math.abs(exact - Math.rint(exact)) <= SNAP ? Math.rint(exact) : exact;
            places[i] = snapped >= 0 && snapped <= available - 1 ? snapped : Double.NaN;
        }
        return places;
    }

    /** The number of points of the new grid that lie within the series. */
    public int covered() {
        return inside(columns) * inside(rows);
    }

    private static int inside(double[] places) {
        int count = 0;
        for (double place : places) {
            count += Double.isNaN(place) ? 0 : 1;
        }
        return count;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public void read(int frame, Frame into) {
        Frame stored = new Frame(source.layout());
        source.read(frame, stored);
        int point = 0;
        for (double row : rows) {
            for (double column : columns) {
                if (Double.isNaN(row + column)) {
                    into.clear(point, Status.GAP);
                } else {
                    interpolate(stored, column, row, into, point);
                }
                point++;
            }
        }
    }

    private void interpolate(Frame stored, double column, double row, Frame into, int point) {
        int width = source.layout().width();
        double across = column % 1;
        double down = row % 1;
        int corner = (int) row * width + (int) column;
        int right = across > 0 ? 1 : 0;
        int below = down > 0 ? width : 0;
        byte[] codes = stored.status;
        byte status = worse(worse(codes[corner], codes[corner + right]),
                worse(codes[corner + below], codes[corner + below + right]));
        if (!Status.hasValue(status)) {
            boolean solid = codes[(int) Math.round(row) * width + (int) Math.round(column)] == Status.SOLID;
            into.clear(point, solid ? Status.SOLID : Status.GAP);
            return;
        }
        into.status[point] = status;
        float[] values = stored.values;
        for (int c = 0; c < layout.components(); c++) {
            int at = c * codes.length + corner;
            double upper = (1 - across) * values[at] + across * values[at + right];
            double lower = (1 - across) * values[at + below] + across * values[at + below + right];
            into.values[c * layout.points() + point] = (float) (velocityFactor * ((1 - down) * upper + down * lower));
        }
    }

    /** No value is worse than an estimate, and an estimate is worse than a measurement. */
    private static byte worse(byte a, byte b) {
        return Status.hasValue(a) && Status.hasValue(b) ? (byte) Math.max(a, b) : Status.GAP;
    }
}
