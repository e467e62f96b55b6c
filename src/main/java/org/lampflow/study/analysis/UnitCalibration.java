package org.lampflow.study.analysis;

import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Units;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * Turns pixels and displacements into lengths and velocities. A size or a time that is 0 is not applied.
 *
 * @param vectorStep pixels from one vector to the next, for a grid without coordinates
 * @param pixelSize the length of a pixel, in {@code lengthUnit}
 * @param pulseDelay seconds between the two exposures
 * @param frameInterval seconds from one frame to the next
 * @param originX the point that becomes (0, 0), in the coordinates of the input
 */
public record UnitCalibration(double vectorStep, double pixelSize, String lengthUnit, double pulseDelay,
        double frameInterval, double originX, double originY) {
    /** A single component is a velocity only if it is named u. */
    static int countScaledComponents(Layout layout) {
        return layout.components() == 1 && !layout.componentNames().getFirst().equals("u") ? 0
                : FlowQuantities.countVelocities(layout);
    }

    /** Error bars have no sign, and stay as they are. */
    public static Source negateV(Source series) {
        int pointCount = series.layout().points();
        return series.getMetadata().content() == SeriesMetadata.Content.UNCERTAINTY ? series
                : Sources.edit(series, (index, frame, first, end) -> {
                    for (int i = pointCount + first; i < pointCount + end; i++) {
                        frame.values[i] = 0 - frame.values[i];
                    }
                });
    }

    public Source calibrateSeries(Source series) {
        Layout layout = series.layout();
        Grid grid = calibrateGrid(layout.grid());
        Layout placed = layout.withGrid(grid).withInterval(frameInterval > 0 ? frameInterval : layout.interval());
        int scaledCount = countScaledComponents(layout);
        ValueScale scale = scaledCount == 0 ? new ValueScale(1, layout.unit()) : calibrateValues(layout);
        if (pixelSize > 0 && !isInPixels(layout.grid().unit()) && !isInPixels(layout.unit())) {
            throw new LampException(Text.format("pixelsize converts pixels, but the grid is already in %s and the "
                    + "values are in %s. Leave it out.", layout.grid().unit(), layout.unit()));
        }
        return Sources.edit(series, placed.withUnit(scale.unit), (index, frame, first, end) -> {
            for (int component = 0; component < scaledCount; component++) {
                for (int i = component * layout.points() + first; i < component * layout.points() + end; i++) {
                    frame.values[i] = (float) (frame.values[i] * scale.factor);
                }
            }
        });
    }

    private Grid calibrateGrid(Grid grid) {
        if (vectorStep > 0 && (!grid.unit().isEmpty() || Math.abs(grid.dx()) != 1)) {
            throw new LampException("vectorstep is for a series without coordinates, and this one has " + grid
                    + ". Leave it out.");
        }
        if (pixelSize > 0 && vectorStep == 0 && !grid.isCalibrated()) {
            throw new LampException("The series has no coordinates, so pixelsize needs vectorstep, the number of "
                    + "pixels from one vector to the next (1 for optical flow).");
        }
        boolean scales = pixelSize > 0 && isInPixels(grid.unit());
        double factor = (vectorStep > 0 ? vectorStep : 1) * (scales ? pixelSize : 1);
        return new Grid(grid.width(), grid.height(), (grid.x(0) - originX) * factor, (grid.y(0) - originY) * factor,
                grid.dx() * factor, grid.dy() * factor, scales ? lengthUnit : vectorStep > 0 ? "px" : grid.unit());
    }

    private ValueScale calibrateValues(Layout layout) {
        boolean scales = pixelSize > 0 && isInPixels(layout.unit());
        if (!scales && pulseDelay == 0) {
            return new ValueScale(1, layout.unit());
        }
        String[] parts = layout.unit().trim().split("\\s*/\\s*", 2);
        // Values without a unit are displacements in the unit of the grid.
        String length = scales ? lengthUnit : !parts[0].isEmpty() ? parts[0]
                : layout.grid().unit().isEmpty() ? "px" : layout.grid().unit();
        String time = parts.length > 1 ? parts[1] : "frame";
        double factor = scales ? pixelSize : 1;
        if (pulseDelay > 0) {
            if (!Double.isNaN(Units.getSeconds(time))) {
                throw new LampException(Text.format("delay turns displacements into velocities, but the values are "
                        + "already in %s. Leave it out, or state their true unit as velocityunit.", layout.unit()));
            }
            factor /= pulseDelay;
            time = "s";
        }
        return time.equals("s") && length.matches("[mc]m") ? new ValueScale(factor * Units.factor(length, "m"), "m/s")
                : new ValueScale(factor, length + "/" + time);
    }

    private static boolean isInPixels(String unit) {
        return unit.isEmpty() || Units.isInPixels(unit);
    }

    private record ValueScale(double factor, String unit) {
    }
}
