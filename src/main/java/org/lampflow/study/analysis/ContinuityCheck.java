package org.lampflow.study.analysis;

import java.util.Optional;
import org.lampflow.field.FloatPrecision;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Source;
import org.lampflow.task.Text;

/**
 * Finds a v of the wrong sign. Continuity gives du/dx and dv/dy opposite signs at most points: their correlation is -1
 * in plane flow and -0.5 in isotropic turbulence. A flip that leaves the components as they are reverses that.
 */
public final class ContinuityCheck {
    private static final int SAMPLE_FRAME_COUNT = 4;
    private static final int MIN_POINT_COUNT = 100;
    /** Differences over this many vectors to each side see the flow, where shorter ones see the noise. */
    private static final int MAX_REACH = 4;
    /** Isotropic turbulence gives 1/3 with the right sign, and 2/3 with the wrong one. */
    private static final double MAX_AGREEING_FRACTION = 0.6;

    private ContinuityCheck() {
    }

    public static Optional<String> findWarning(Source flow) {
        if (!Quantity.hasVectors(flow)) {
            return Optional.empty();
        }
        Grid grid = flow.layout().grid();
        Frame frame = new Frame(flow.layout());
        int reach = Math.clamp(Math.min(grid.width(), grid.height()) / 8, 1, MAX_REACH);
        long agreeingCount = 0;
        long count = 0;
        for (int index : FloatPrecision.sampleIndices(flow.frames(), SAMPLE_FRAME_COUNT)) {
            flow.read(index, frame);
            for (int row = reach; row + reach < grid.height(); row++) {
                for (int point = row * grid.width() + reach; point < (row + 1) * grid.width() - reach; point++) {
                    int v = grid.points() + point;
                    double product = (frame.values[point + reach] - frame.values[point - reach]) / grid.dx()
                            * (frame.values[v + reach * grid.width()] - frame.values[v - reach * grid.width()])
                            / grid.dy();
                    agreeingCount += product > 0 ? 1 : 0;
                    count += Math.abs(product) > 0 ? 1 : 0;
                }
            }
        }
        double fraction = (double) agreeingCount / count;
        return count < MIN_POINT_COUNT || fraction < MAX_AGREEING_FRACTION + reach / Math.sqrt(count)
                ? Optional.empty()
                : Optional.of(Text.format("Warning: du/dx and dv/dy have the same sign at %s of the points, which an "
                        + "incompressible flow does not do. If v has the wrong sign, the vorticity is wrong. Check the "
                        + "direction of y, or correct it with LAMP Calibrate (negatev).", Text.percent(fraction)));
    }
}
