package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Status;
import org.lampflow.imagej.view.Ticks;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.FlowQuantities;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.study.analysis.Snapshot;

/**
 * Vectors as arrows that are coloured by status.
 *
 * @param referenceSpeed the speed whose arrow reaches the next one, in the unit of the values
 * @param spacing vectors from one arrow to the next, or 0 to suit the zoom
 */
public record Arrows(ReferenceScales scales, double referenceSpeed, int spacing) {
    private static final byte[] STATUSES = {Status.MEASURED, Status.FILLED, Status.INTERPOLATED, Status.REPLACED};
    private static final Color[] ESTIMATE_COLORS = {new Color(0xffb000), new Color(0x56d4ff), new Color(0xff7fd0)};
    /** These sizes are multiples of the font size. */
    private static final double MIN_PITCH = 1.2;
    private static final double MAX_HEAD_LENGTH = 0.42;
    private static final double SHAFT_WIDTH = 0.085;
    private static final double OUTLINE_WIDTH = 0.075;
    /** In pitches. The arrow of a wild vector would cross the picture, and Java 2D stalls on very long ones. */
    private static final double MAX_LENGTH = 100;

    /** A round speed that few vectors of {@code sample} pass. */
    public static double chooseReferenceSpeed(List<Snapshot> sample) {
        return ColorRange.chooseRange(sample.stream().map(snapshot -> FlowQuantities.computeMagnitudes(
                snapshot.frame().values, snapshot.frame().status.length, 2)).toList(), Quantity.Range.NONNEGATIVE,
                Double.NaN, Double.NaN).max();
    }

    /** {@code ink} is the colour of measured vectors. */
    public void drawArrows(Surface surface, Viewport viewport, Frame frame, Color ink) {
        Grid grid = scales.layout().grid();
        int xStep = chooseStep(viewport.getXZoom(), viewport);
        int yStep = chooseStep(viewport.getYZoom(), viewport);
        double pitch = computePitch(viewport);
        for (int row = Math.min(yStep, grid.height()) / 2; row < grid.height(); row += yStep) {
            for (int column = Math.min(xStep, grid.width()) / 2; column < grid.width(); column += xStep) {
                int point = row * grid.width() + column;
                double u = frame.values[point];
                double v = frame.values[grid.points() + point];
                // Where the picture is stretched, the arrow still follows the streamline in it.
                double right = u / grid.dx() * viewport.getXZoom();
                double down = v / grid.dy() * viewport.getYZoom();
                double scale = Math.min(MAX_LENGTH, Math.sqrt(u * u + v * v) / referenceSpeed) * pitch
                        / Math.sqrt(right * right + down * down);
                if (Double.isFinite(scale) && viewport.cells().contains(column + 0.5, row + 0.5)) {
                    paintArrow(surface, createArrow(viewport.mapX(column + 0.5), viewport.mapY(row + 0.5),
                            right * scale, down * scale, viewport.fontSize()), getColor(frame.status[point], ink),
                            viewport.fontSize());
                }
            }
        }
    }

    /** An arrow of a round speed, and then the colour of each of {@code statuses} that is an estimate. */
    public List<Legend.Entry> listLegendEntries(Viewport viewport, Set<Byte> statuses, Color ink) {
        double factor = scales.getFactor(Dimension.VELOCITY);
        double speed = Ticks.chooseStep(0.7 * referenceSpeed * factor, 1);
        String unit = scales.isDimensionless(Dimension.VELOCITY) ? "U" : scales.layout().unit();
        List<Legend.Entry> entries = new ArrayList<>();
        entries.add(createEntry((Ticks.formatTick(speed) + " " + unit).trim().replaceFirst("^1 U$", "U"),
                speed / factor / referenceSpeed * computePitch(viewport), ink, viewport.fontSize()));
        for (byte status : STATUSES) {
            if (Status.isEstimated(status) && statuses.contains(status)) {
                entries.add(createEntry(Status.name(status), Legend.SYMBOL_WIDTH * viewport.fontSize(),
                        getColor(status, ink), viewport.fontSize()));
            }
        }
        return entries;
    }

    private static Legend.Entry createEntry(String text, double length, Color color, double fontSize) {
        return new Legend.Entry(text, length, (surface, box) -> paintArrow(surface,
                createArrow(box.getCenterX(), box.getCenterY(), length, 0, fontSize), color, fontSize));
    }

    private int chooseStep(double zoom, Viewport viewport) {
        return spacing > 0 ? spacing : (int) Math.ceil(MIN_PITCH * viewport.fontSize() / zoom);
    }

    private double computePitch(Viewport viewport) {
        return Math.min(chooseStep(viewport.getXZoom(), viewport) * viewport.getXZoom(),
                chooseStep(viewport.getYZoom(), viewport) * viewport.getYZoom());
    }

    private static Color getColor(byte status, Color ink) {
        return Status.isEstimated(status) ? ESTIMATE_COLORS[Arrays.binarySearch(STATUSES, status) - 1] : ink;
    }

    /** The outline keeps a light arrow readable on any colour map. */
    private static void paintArrow(Surface surface, Path2D arrow, Color color, double fontSize) {
        if (!color.equals(Surface.INK)) {
            surface.strokeShape(arrow, Surface.INK, OUTLINE_WIDTH * fontSize);
        }
        surface.fillShape(arrow, color);
    }

    /** Centred on (x, y). A short arrow shrinks as a whole. */
    private static Path2D createArrow(double x, double y, double right, double down, double fontSize) {
        double length = Math.sqrt(right * right + down * down);
        double head = Math.min(MAX_HEAD_LENGTH * fontSize, 0.5 * length) / length;
        double shaft = head * SHAFT_WIDTH / MAX_HEAD_LENGTH / 2;
        double[] along = {-0.5, 0.5 - head, 0.5 - head, 0.5, 0.5 - head, 0.5 - head, -0.5};
        double[] across = {shaft, shaft, 0.4 * head, 0, -0.4 * head, -shaft, -shaft};
        Path2D arrow = new Path2D.Float(Path2D.WIND_NON_ZERO, along.length + 1);
        arrow.moveTo(x + along[0] * right - across[0] * down, y + along[0] * down + across[0] * right);
        for (int i = 1; i < along.length; i++) {
            arrow.lineTo(x + along[i] * right - across[i] * down, y + along[i] * down + across[i] * right);
        }
        arrow.closePath();
        return arrow;
    }
}
