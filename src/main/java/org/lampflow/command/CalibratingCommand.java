package org.lampflow.command;

import java.awt.geom.Point2D;
import java.util.List;
import java.util.stream.Stream;
import org.lampflow.command.host.Style;
import org.lampflow.field.Source;
import org.lampflow.study.analysis.Orientation;
import org.lampflow.study.analysis.ReorientedSeries;
import org.lampflow.study.analysis.UnitCalibration;
import org.lampflow.task.LampException;
import org.scijava.plugin.Parameter;

/** The options of calibration and orientation, which Import and Calibrate share. */
public abstract class CalibratingCommand extends PivFilesCommand {
    @Parameter(persist = false, required = false, style = Style.AUTO + Style.ONCE, min = "0", label = "Pixel size",
            description = "The length of one camera pixel in the flow, in mm or lengthunit. Auto keeps pixels.")
    private double pixelSize;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Unit of the pixel size",
            choices = {"mm", "m", "cm", "um"}, description = "It becomes the unit of the grid.")
    private String lengthUnit = "mm";

    @Parameter(persist = false, required = false, style = Style.AUTO + Style.ONCE, min = "0", label = "Pulse delay (s)",
            description = "Seconds between the two exposures, which turns displacements into velocities.")
    private double delay;

    @Parameter(persist = false, required = false, style = Style.AUTO + Style.ONCE, min = "0",
            label = "Frame interval (s)",
            description = "Seconds from one frame to the next. Auto takes it from the input, if that states times.")
    private double interval;

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Origin",
            description = "The point x,y that becomes (0, 0), in the coordinates of the input.")
    private String origin = "";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Flip",
            choices = {"none", "horizontal", "vertical"}, description = "Mirrors the flow about the origin.")
    private String flip = "none";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Turn (degrees)",
            choices = {"0", "90", "180", "270"},
            description = "Turns the flow anticlockwise about the origin, after any flip.")
    private String turn = "0";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Count y",
            choices = {"keep", "up", "down"}, description = "The direction of y in the result. A change negates y and "
            + "v, and leaves the picture as it is.")
    private String yDirection = "keep";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO + Style.ONCE, min = "0",
            label = "Pixels between vectors", description = "For an input without coordinates, such as a plain array.")
    private double vectorStep;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Negate v",
            description = "For an input whose v has the opposite direction to its y.")
    private boolean negateV;

    final double getInterval() {
        return interval;
    }

    /** A view of a series or of its error bars. It is {@code series} itself if no option applies. */
    final Source calibrateSeries(Source series) {
        List<Point2D> origins = origin.isBlank() ? List.of(new Point2D.Double())
                : PlotCommand.parsePoints("origin", origin);
        if (origins.size() != 1) {
            throw new LampException("origin must be one point x,y; got \"" + origin + "\".");
        }
        Source result = series;
        if (negateV) {
            if (series.layout().components() < 2) {
                throw new LampException("negatev needs a component v, and the series has one component.");
            }
            result = UnitCalibration.negateV(result);
        }
        if (Stream.of("pixelsize", "delay", "origin", "vectorstep").anyMatch(key -> !getOption(key).isDefault())
                || interval > 0 && interval != series.layout().interval()) {
            result = new UnitCalibration(vectorStep, pixelSize, lengthUnit, delay, interval, origins.getFirst().getX(),
                    origins.getFirst().getY()).calibrateSeries(result);
        }
        if (Stream.of("flip", "turn", "ydirection").anyMatch(key -> !getOption(key).isDefault())) {
            Orientation flipped = switch (flip) {
                case "horizontal" -> Orientation.IDENTITY.flipHorizontally();
                case "vertical" -> Orientation.IDENTITY.flipVertically();
                default -> Orientation.IDENTITY;
            };
            result = new ReorientedSeries(result, flipped.turnAnticlockwise(Integer.parseInt(turn) / 90),
                    yDirection.equals("keep") ? result.layout().grid().yUp() : yDirection.equals("up"));
        }
        return result;
    }

    @Override
    public boolean isNumeric() {
        return false;
    }
}
