package org.lampflow.imagej.figure;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.task.Refusals.assertRefused;

import java.awt.Shape;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Grid;
import org.lampflow.imagej.view.Ticks;
import org.lampflow.study.analysis.Quantity;

class RendererTest {
    @Test
    void ticksAreRound() {
        assertArrayEquals(new double[] {5, 10, 15}, Ticks.listTicks(0.0159, 15.3, 5), 1e-12);
        assertEquals(List.of("\u22120.10", "\u22120.05", "0", "0.05", "0.10"), Arrays.stream(Ticks.listTicks(-0.1, 0.12,
                5))
                .mapToObj(tick -> Ticks.formatTick(tick, Ticks.listTicks(-0.1, 0.12, 5))).toList());
        assertEquals("2e\u22127", Ticks.formatTick(2e-7));
    }

    @ParameterizedTest
    @CsvSource({"ANY, 3.1, NaN, NaN, 3, 14", "ANY, -2, NaN, NaN, -8, 8", "SIGNED, 3.1, NaN, NaN, -15, 15",
        "NONNEGATIVE, 3.1, NaN, NaN, 0, 14", "SIGNED, 0, NaN, 4, -4, 4", "ANY, 3.1, 5, 6, 5, 6"})
    void limitsAreRoundAndIgnoreAWildValue(Quantity.Range range, float start, double typedMin, double typedMax,
            double min, double max) {
        float[] plane = new float[1000];
        IntStream.range(0, 1000).forEach(i -> plane[i] = i == 7 ? 1e6f : start + i / 100f);
        assertEquals(new ColorRange(min, max), ColorRange.chooseRange(List.of(plane), range, typedMin, typedMax));
        assertRefused("min must be less", () -> ColorRange.chooseRange(List.of(plane), range, 2, 1));
    }

    @Test
    void zeroIsWhiteBetweenUnequalLimits() {
        assertEquals(new ColorRange(-1, 1).getColor(0), new ColorRange(-1, 4).getColor(0));
    }

    @Test
    void contourOfARingHasAHoleAtTheRightRadii() {
        float[] plane = new float[41 * 41];
        IntStream.range(0, plane.length).forEach(i -> plane[i] = (float) -Math.abs(Math.hypot(i % 41 - 20, i / 41 - 20)
                - 12));
        Shape region = new Contours(plane, 41).traceRegion(-3);
        for (double angle = 0; angle < 6.3; angle += 0.1) {
            for (double radius : new double[] {0, 8.9, 9.1, 14.9, 15.1}) {
                assertEquals(radius > 9 && radius < 15,
                        region.contains(20.5 + radius * Math.cos(angle), 20.5 + radius * Math.sin(angle)));
            }
        }
        assertTrue(new Contours(plane, 41).traceRegion(-99).contains(0, 0, 41, 41));
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1, 1})
    void streamlinesOfARotationAreCirclesThatRunDownstream(double dy) {
        Grid grid = new Grid(31, 31, -15, -15 * dy, 1, dy, "");
        float[] velocity = new float[2 * grid.points()];
        for (int point = 0; point < grid.points(); point++) {
            velocity[point] = (float) -grid.y(point / 31);
            velocity[grid.points() + point] = (float) grid.x(point % 31);
        }
        List<List<Point2D>> lines = Streamlines.traceLines(grid, velocity, new Viewport(
                new Rectangle2D.Double(0, 0, 31, 31), new Rectangle2D.Double(0, 0, 310, 310), 10));
        assertTrue(lines.size() > 10);
        for (List<Point2D> line : lines) {
            double radius = line.getFirst().distance(155, 155);
            assertFalse(line.stream().anyMatch(point -> Math.abs(point.distance(155, 155) - radius) > 0.1));
            assertEquals(dy, Math.signum((line.get(0).getX() - 155) * (line.get(1).getY() - 155)
                    - (line.get(0).getY() - 155) * (line.get(1).getX() - 155)));
        }
    }
}
