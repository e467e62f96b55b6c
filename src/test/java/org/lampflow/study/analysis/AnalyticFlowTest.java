package org.lampflow.study.analysis;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.task.Refusals.assertRefused;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.VortexStreet;
import org.lampflow.field.Waves;
import org.lampflow.task.Task;

/** Flows about the origin, defined in metres and seconds with y up, and stored in other units and directions. */
class AnalyticFlowTest {
    private static final double STEP = 1e-3;
    private static final double PIXEL = 5e-5;
    private static final double DELAY = 2e-4;
    private static final double CORE_RADIUS = 0.012;

    private enum Flow {
        ROTATION, SHEAR, LAMB_OSEEN, SOURCE;

        double[] computeVelocity(double x, double y) {
            double rate = this == LAMB_OSEEN ? computeAngularVelocity(x * x + y * y) : 50;
            return switch (this) {
                case ROTATION, LAMB_OSEEN -> new double[] {-rate * y, rate * x};
                case SHEAR -> new double[] {-100 * y, 0};
                case SOURCE -> new double[] {30 * x, 10 * y};
            };
        }

        /** Vorticity, swirling strength and divergence. */
        double[] computeRates(double squaredRadius) {
            double vorticity = 100 * Math.exp(-squaredRadius / CORE_RADIUS / CORE_RADIUS);
            double rate = computeAngularVelocity(squaredRadius);
            return switch (this) {
                case ROTATION -> new double[] {100, 50, 0};
                case SHEAR -> new double[] {100, 0, 0};
                case LAMB_OSEEN -> new double[] {vorticity, Math.sqrt(Math.max(0, rate * (vorticity - rate))), 0};
                case SOURCE -> new double[] {0, 0, 40};
            };
        }

        private static double computeAngularVelocity(double squaredRadius) {
            double ratio = squaredRadius / CORE_RADIUS / CORE_RADIUS;
            return -50 * Math.expm1(-ratio) / ratio;
        }
    }

    @ParameterizedTest
    @CsvSource({"mm, true", "mm, false", "m, true", "m, false", "px, true", "px, false", "calibrated, true",
        "calibrated, false"})
    void ratesMatchAfterEveryFlipAndTurn(String unit, boolean isYUp) {
        for (Flow flow : Flow.values()) {
            Source stored = !unit.equals("calibrated") ? createSeries(flow, unit, isYUp) : new UnitCalibration(0,
                    1e3 * PIXEL, "mm", DELAY, 0, 0, 0).calibrateSeries(createSeries(flow, "px", isYUp));
            for (int variant = 0; variant < 24; variant++) {
                Orientation flipped = List.of(Orientation.IDENTITY, Orientation.IDENTITY.flipHorizontally(),
                        Orientation.IDENTITY.flipVertically()).get(variant % 3);
                Source series = new ReorientedSeries(stored, flipped.turnAnticlockwise(variant / 3 % 4), variant < 12);
                assertRates(flow, series, variant % 3 == 0 ? 1 : -1, unit.equals("px") ? DELAY : 1);
            }
        }
    }

    private static void assertRates(Flow flow, Source series, int vorticitySign, double timeUnit) {
        Grid grid = series.layout().grid();
        double metres = STEP / Math.abs(grid.dx());
        List<Quantity> quantities = Quantity.listQuantities(series, false, null);
        Snapshot snapshot = Snapshot.readFrame(series, null, 0);
        List<float[]> planes = Stream.of("vorticity", "swirl", "divergence")
                .map(key -> Quantity.findQuantity(quantities, key).computePlane(snapshot)).toList();
        for (int row = 1; row + 1 < grid.height(); row++) {
            for (int column = 1; column + 1 < grid.width(); column++) {
                double[] expected = flow.computeRates(Math.pow(metres * Math.hypot(grid.x(column), grid.y(row)), 2));
                expected[0] *= vorticitySign;
                for (int i = 0; i < expected.length; i++) {
                    // The root makes the swirling strength sensitive where it vanishes, so its square is compared.
                    double actual = planes.get(i)[row * grid.width() + column] / timeUnit;
                    assertEquals(i == 1 ? expected[i] * expected[i] / 100 : expected[i],
                            i == 1 ? actual * actual / 100 : actual, flow == Flow.LAMB_OSEEN ? 0.4 : 0.01, flow::name);
                }
            }
        }
    }

    @Test
    void quarterTurnTakesTheFlowAlongXToAlongY() {
        Source turned = new ReorientedSeries(createSeries(Flow.SHEAR, "mm", true),
                Orientation.IDENTITY.turnAnticlockwise(1), true);
        Grid grid = turned.layout().grid();
        assertEquals(new Grid(20, 26, -8.5, 15.5, 1, -1, "mm"), grid);
        float[] values = Snapshot.readFrame(turned, null, 0).frame().values;
        assertArrayEquals(new float[] {0, -0.85f}, new float[] {values[0], values[grid.points()]}, 1e-6f);
    }

    @Test
    void calibrationSetsOriginUnitsAndInterval() {
        Source calibrated = new UnitCalibration(0, 1e3 * PIXEL, "mm", DELAY, 0.5, 10, -30)
                .calibrateSeries(createSeries(Flow.ROTATION, "px", true));
        assertEquals(new Layout(new Grid(26, 20, -10, 10, 1, -1, "mm"), Layout.usualNames(2), "m/s", 0.5),
                calibrated.layout());
        assertEquals(-50 * 8.5e-3, Snapshot.readFrame(calibrated, null, 0).frame().values[0], 1e-6);
        assertRefused("already in mm", () -> new UnitCalibration(0, 1, "mm", 0, 0, 0, 0).calibrateSeries(calibrated));
        assertRefused("already in m/s", () -> new UnitCalibration(0, 0, "mm", 1, 0, 0, 0).calibrateSeries(calibrated));
        assertRefused("needs vectorstep",
                () -> new UnitCalibration(0, 1, "mm", 0, 0, 0, 0).calibrateSeries(Waves.of(4, 4, 2, 1, 0)));
    }

    @Test
    void referenceScalesCancelTheUnitsOfLength() {
        ReferenceScales scales = new ReferenceScales(createSeries(Flow.SHEAR, "mm", true).layout(), 20, 4);
        assertEquals(0.02 / 4, scales.getFactor(Dimension.RATE), 1e-12);
        assertEquals("\u03c9L/U", scales.formatLabel("\u03c9", Dimension.RATE));
        assertEquals("u'v' (m\u00b2/s\u00b2)", new ReferenceScales(scales.layout()).formatLabel("u'v'",
                Dimension.STRESS));
    }

    @Test
    void negatedVIsFoundByContinuity() {
        Source wake = new VortexStreet(4);
        assertEquals(Optional.empty(), ContinuityCheck.findWarning(wake));
        assertEquals(Optional.empty(), ContinuityCheck.findWarning(
                new ReorientedSeries(wake, Orientation.IDENTITY.flipVertically().turnAnticlockwise(1), false)));
        assertTrue(ContinuityCheck.findWarning(UnitCalibration.negateV(wake)).orElseThrow().contains("wrong sign"));
    }

    @Test
    void fluctuationIsTheFrameLessTheMeanAndTheConvectionVelocity() {
        Series flow = Waves.of(4, 3, 2, 5, 0.1);
        Snapshot mean = Snapshot.computeMean(flow, null, Task.silent());
        double expected = flow.frame(2).values[13] - 0.5
                - IntStream.range(0, 5).mapToDouble(index -> flow.frame(index).values[13]).average().orElseThrow();
        assertEquals(expected, new FlowView(flow, null, FlowView.Mode.FLUCTUATION, mean, new double[] {3, 0.5})
                .readSnapshot(2).frame().values[13], 1e-5);
    }

    private static Series createSeries(Flow flow, String unit, boolean isYUp) {
        double metres = unit.equals("px") ? PIXEL : unit.equals("mm") ? 1e-3 : 1;
        double step = Math.rint(1e6 * STEP / metres) / 1e6;
        int sign = isYUp ? 1 : -1;
        Grid grid = new Grid(26, 20, -9.5 * step, sign * 8.5 * step, step, -sign * step, unit);
        Layout layout = new Layout(grid, Layout.usualNames(2), unit.equals("px") ? "px" : "m/s", 0);
        Frame frame = new Frame(layout);
        double scale = unit.equals("px") ? DELAY / PIXEL : 1;
        for (int point = 0; point < grid.points(); point++) {
            double[] velocity = flow.computeVelocity(metres * grid.x(point % 26), sign * metres * grid.y(point / 26));
            frame.values[point] = (float) (scale * velocity[0]);
            frame.values[grid.points() + point] = (float) (sign * scale * velocity[1]);
        }
        return new Series(layout, List.of(frame));
    }
}
