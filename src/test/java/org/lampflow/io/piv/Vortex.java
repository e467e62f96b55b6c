package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.study.analysis.FlowQuantities;

/** A rotation that is anticlockwise in the picture, with one rejected and one masked vector. Row 0 is the top. */
final class Vortex {
    static final int WIDTH = 6;
    static final int HEIGHT = 4;
    static final int POINTS = WIDTH * HEIGHT;
    static final int REJECTED = 8;
    static final int MASKED = 15;

    final boolean yUp;

    Vortex(boolean yUp) {
        this.yUp = yUp;
    }

    double x(int point) {
        return 1.5 + 0.5 * (point % WIDTH);
    }

    double y(int point) {
        return 2 + 0.25 * (yUp ? HEIGHT - 1 - point / WIDTH : point / WIDTH);
    }

    /** Leftwards at the top. */
    double u(int point) {
        return 0.25 * (point / WIDTH - 1.5);
    }

    /** Upwards on the right, which is along y only if y points up. */
    double v(int point) {
        return (yUp ? 0.5 : -0.5) * (point % WIDTH - 2.5);
    }

    /** One of three things, by what the point is. */
    static <T> T by(int point, T good, T rejected, T masked) {
        return point == REJECTED ? rejected : point == MASKED ? masked : good;
    }

    void check(Series series, byte masked) {
        Layout layout = series.layout();
        Grid grid = layout.grid();
        assertEquals(WIDTH + "x" + HEIGHT, grid.width() + "x" + grid.height());
        assertEquals(yUp, grid.yUp());
        Frame frame = series.frame(0);
        for (int point = 0; point < POINTS; point++) {
            assertEquals(x(point), grid.x(point % WIDTH), 1e-9);
            assertEquals(y(point), grid.y(point / WIDTH), 1e-9);
            assertEquals(by(point, Status.MEASURED, Status.GAP, masked), frame.status[point], "point " + point);
            assertEquals(by(point, u(point), Double.NaN, Double.NaN), frame.values[point], 1e-6);
            assertEquals(by(point, v(point), Double.NaN, Double.NaN), frame.values[POINTS + point], 1e-6);
        }
        // Anticlockwise, whichever way y points.
        Source vorticity = FlowQuantities.deriveVorticity(series);
        Frame curl = new Frame(vorticity.layout());
        vorticity.read(0, curl);
        assertTrue(curl.values[0] > 0);
    }
}
