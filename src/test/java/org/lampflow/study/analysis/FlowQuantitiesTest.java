package org.lampflow.study.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

class FlowQuantitiesTest {
    private static final int WIDTH = 9;
    private static final int HEIGHT = 7;

    @ParameterizedTest
    @CsvSource({"0.5, -2", "0.5, 2", "-0.5, 2", "-0.5, -2"})
    void anticlockwiseIsPositiveWhicheverWayTheAxesPoint(double dx, double dy) {
        for (float value : readFirstFrame(FlowQuantities.deriveVorticity(createRotation(dx, dy, "", ""))).values) {
            assertEquals(2, value, 1e-6);
        }
    }

    @ParameterizedTest
    @CsvSource({"m/s, mm, 1/s, 1000", "mm/s, m, 1/s, 0.001", "m/s, m, 1/s, 1", "m s^-1, cm, 1/s, 100",
        "mm/s, \u00b5m, 1/s, 1000", "px/frame, pixel, 1/frame, 1", "pixel, px, 1/frame, 1", "m/s, px, (m/s)/px, 1",
        "m/s, '', (m/s)/grid unit, 1", "'', mm, '', 1"})
    void lengthsCancel(String velocity, String length, String unit, double factor) {
        Source vorticity = FlowQuantities.deriveVorticity(createRotation(1, -1, velocity, length));
        assertEquals(unit, vorticity.layout().unit());
        assertEquals(2 * factor, readFirstFrame(vorticity).values[0], 1e-6 * factor);
    }

    @Test
    void noDifferenceReachesAcrossGapOrSolid() {
        Series flow = createRotation(1, -1, "", "");
        int row = 3 * WIDTH;
        flow.frame(0).clear(row + 2, Status.SOLID);
        flow.frame(0).clear(row + 4, Status.GAP);
        float[] values = readFirstFrame(FlowQuantities.deriveVorticity(flow)).values;
        for (int point = 0; point < values.length; point++) {
            assertEquals(point >= row + 2 && point <= row + 4 ? Float.NaN : 2, values[point], 1e-6);
        }
    }

    @Test
    void differencesAreCentral() {
        Series flow = createRotation(1, -1, "", "");
        for (int point = 0; point < WIDTH * HEIGHT; point++) {
            flow.frame(0).values[point] = 0;
            flow.frame(0).values[WIDTH * HEIGHT + point] = (point % WIDTH) * (point % WIDTH);
        }
        assertEquals(2 * 4, readFirstFrame(FlowQuantities.deriveVorticity(flow)).values[4]);
    }

    @ParameterizedTest
    @CsvSource({"w, 13", "T, 5"})
    void thirdComponentCountsOnlyIfVelocity(String name, float speed) {
        Layout layout = new Layout(Grid.uncalibrated(1, 1), List.of("u", "v", name), "", 0);
        Frame frame = new Frame(layout);
        System.arraycopy(new float[] {3, -4, 12}, 0, frame.values, 0, 3);
        Source flow = new Series(layout, List.of(frame));
        assertEquals(speed, readFirstFrame(FlowQuantities.deriveSpeed(flow)).values[0]);
    }

    @Test
    void scalarIsRefused() {
        Source scalar = new Series(Layout.uncalibrated(3, 3, 1), List.of());
        assertThrows(LampException.class, () -> FlowQuantities.deriveVorticity(scalar));
    }

    private static Frame readFirstFrame(Source source) {
        return Series.copyOf(source, Task.silent()).frame(0);
    }

    /** A rigid body that turns anticlockwise in the picture, one radian per unit of time. */
    private static Series createRotation(double dx, double dy, String velocityUnit, String lengthUnit) {
        Layout layout = new Layout(new Grid(WIDTH, HEIGHT, 3, 5, dx, dy, lengthUnit), Layout.usualNames(2),
                velocityUnit, 0);
        Frame frame = new Frame(layout);
        for (int point = 0; point < layout.points(); point++) {
            double rightwards = point / WIDTH * Math.abs(dy);
            double downwards = -(point % WIDTH) * Math.abs(dx);
            frame.values[point] = (float) (rightwards * Math.signum(dx));
            frame.values[layout.points() + point] = (float) (downwards * Math.signum(dy));
        }
        return new Series(layout, List.of(frame));
    }
}
