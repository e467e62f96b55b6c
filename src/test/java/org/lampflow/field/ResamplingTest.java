package org.lampflow.field;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

class ResamplingTest {
    private static final Layout WINDOW = layout(new Grid(4, 3, 10, 4, 2, -2, "mm"), "mm/s");

    private static Layout layout(Grid grid, String unit) {
        return new Layout(grid, Layout.usualNames(2), unit, 0);
    }

    /** u = x and v = y, which bilinear interpolation gives back exactly. */
    private static Series linear() {
        Frame frame = new Frame(WINDOW);
        for (int point = 0; point < 12; point++) {
            frame.values[point] = (float) WINDOW.grid().x(point % 4);
            frame.values[12 + point] = (float) WINDOW.grid().y(point / 4);
        }
        return new Series(WINDOW, Collections.singletonList(frame));
    }

    private static Frame onto(Layout target, Series series) {
        return Series.copyOf(Resampling.onto(target, series), Task.silent()).frame(0);
    }

    @Test
    void followsPhysicalCoordinatesAcrossUnitsAndDirections() {
        Grid grid = new Grid(30, 9, 0, -0.001, 0.0007, 0.0007, "m");
        Frame frame = onto(layout(grid, "m/s"), linear());
        for (int point = 0; point < grid.points(); point++) {
            double x = grid.x(point % 30);
            double y = grid.y(point / 30);
            boolean inside = x >= 0.01 && x <= 0.016 && y >= 0 && y <= 0.004;
            assertEquals(inside ? Status.MEASURED : Status.GAP, frame.status[point]);
            assertEquals(inside ? x : Double.NaN, frame.values[point], 1e-8);
            assertEquals(inside ? y : Double.NaN, frame.values[grid.points() + point], 1e-8);
        }
    }

    @Test
    void copiesVectorsThatFallOnTheGridAndBridgesNoGap() {
        Series series = linear();
        series.frame(0).clear(1, Status.SOLID);
        series.frame(0).status[3] = Status.FILLED;
        assertArrayEquals(series.frame(0).values,
                onto(layout(new Grid(4, 3, 10.001, 4, 2, -2, "mm"), "mm/s"), series).values);
        assertArrayEquals(new byte[] {Status.GAP, Status.SOLID, Status.FILLED},
                onto(layout(new Grid(3, 1, 10.5, 4, 2, -2, "mm"), "mm/s"), series).status);
    }

    @Test
    void refusesWhatCannotBeRelated() {
        for (Layout target : new Layout[] {layout(new Grid(9, 9, 10, 0, 1, 1, "px"), ""), Layout.uncalibrated(20, 9, 2),
            layout(WINDOW.grid(), "px/frame"), layout(new Grid(9, 9, 100, 0, 1, 1, "mm"), "mm/s")}) {
            assertThrows(LampException.class, () -> Resampling.onto(target, linear()));
        }
    }
}
