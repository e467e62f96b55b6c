package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.lampflow.field.Grid;
import org.lampflow.field.Status;
import org.lampflow.imagej.view.Displays;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.study.analysis.Snapshot;

/** Draws the layers of a field. The viewer, figures and movies all use it. */
public record FieldPainter(FieldStyle style, Viewport viewport) {
    private static final Color NO_VALUE = new Color(0x6e6e6e);
    private static final Color BODY = new Color(0xc4c4c4);
    private static final int OPAQUE = 0xff000000;
    private static final int TRANSLUCENT = 0x90000000;
    private static final double HATCH_PITCH = 0.45;

    /** A picture under the field, and the cells of the grid that it covers. */
    public record Underlay(BufferedImage image, Rectangle2D cells) {
    }

    /** {@code underlay} may be null. */
    public void drawField(Surface surface, Snapshot snapshot, Underlay underlay) {
        Grid grid = getGrid();
        byte[] status = snapshot.frame().status;
        float[] plane = style.computePlane(snapshot);
        surface.drawClipped(viewport.box(), () -> {
            if (underlay != null) {
                surface.fillShape(viewport.box(), Color.BLACK);
                surface.drawRaster(underlay.image, viewport.mapShape(underlay.cells).getBounds2D());
            }
            if (style.bandCount() == 0 || style.showsStatus() || underlay != null) {
                drawCells(surface, plane, status, underlay == null);
            } else {
                drawBands(surface, plane);
                surface.fillShape(traceRegion(point -> Float.isNaN(plane[point]) && status[point] != Status.SOLID),
                        NO_VALUE);
            }
            if (style.hasHatching()) {
                drawHatching(surface, traceRegion(point -> Status.isEstimated(status[point])), viewport.box());
            }
            if (style.hasStreamlines()) {
                Streamlines.drawStreamlines(surface, grid, snapshot.frame().values, viewport, getInk());
            }
            Shape body = traceRegion(point -> status[point] == Status.SOLID);
            if (underlay == null && !style.showsStatus()) {
                surface.fillShape(body, BODY);
            }
            surface.strokeShape(body, underlay == null ? Surface.INK : Color.WHITE, 0.09 * viewport.fontSize());
            if (style.arrows() != null) {
                style.arrows().drawArrows(surface, viewport, snapshot.frame(), getInk());
            }
        });
    }

    public Legend createLegend() {
        double fontSize = viewport.fontSize();
        List<Legend.Entry> entries = new ArrayList<>();
        if (style.arrows() != null) {
            entries.addAll(style.arrows().listLegendEntries(viewport, style.statuses(), getInk()));
        }
        if (style.hasHatching() && style.statuses().stream().anyMatch(Status::isEstimated)) {
            entries.add(new Legend.Entry("filled", Legend.SYMBOL_WIDTH * fontSize,
                    (surface, box) -> drawHatching(surface, box, box)));
        }
        for (byte status = 0; status < Status.HIDDEN; status++) {
            if (style.statuses().contains(status) && (style.showsStatus() || status == Status.GAP)) {
                entries.add(Legend.createSwatch(Status.name(status),
                        style.showsStatus() ? new Color(Displays.getStatusColor(status)) : NO_VALUE, fontSize));
            }
        }
        return new Legend(entries, fontSize);
    }

    private Grid getGrid() {
        return style.scales().layout().grid();
    }

    /** Dark on the light centre of the diverging map, and white on viridis. */
    private Color getInk() {
        return style.range().isDiverging() || style.showsStatus() ? Surface.INK : Color.WHITE;
    }

    private void drawCells(Surface surface, float[] plane, byte[] status, boolean isOpaque) {
        Grid grid = getGrid();
        BufferedImage raster = new BufferedImage(grid.width(), grid.height(),
                isOpaque ? BufferedImage.TYPE_INT_RGB : BufferedImage.TYPE_INT_ARGB);
        int[] pixels = ((DataBufferInt) raster.getRaster().getDataBuffer()).getData();
        int[] table = style.range().createTable();
        double min = style.range().min();
        double scale = table.length / (style.range().max() - min);
        int alpha = isOpaque ? OPAQUE : TRANSLUCENT;
        for (int point = 0; point < pixels.length; point++) {
            if (style.showsStatus()) {
                pixels[point] = alpha | Displays.getStatusColor(status[point]);
            } else if (Float.isNaN(plane[point])) {
                pixels[point] = !isOpaque ? 0 : (status[point] == Status.SOLID ? BODY : NO_VALUE).getRGB();
            } else {
                pixels[point] = alpha | table[Math.clamp((long) ((plane[point] - min) * scale), 0, table.length - 1)];
            }
        }
        surface.drawRaster(raster,
                viewport.mapShape(new Rectangle2D.Double(0, 0, grid.width(), grid.height())).getBounds2D());
    }

    /** Each band is drawn over the ones below it, which leaves no seams. */
    private void drawBands(Surface surface, float[] plane) {
        double[] levels = style.range().listLevels(style.bandCount());
        Contours contours = new Contours(plane, getGrid().width());
        for (int band = 0; band + 1 < levels.length; band++) {
            surface.fillShape(band == 0 ? viewport.box() : viewport.mapShape(contours.traceRegion(levels[band])),
                    new Color(style.range().getBandColor(levels, band)));
        }
    }

    private Shape traceRegion(IntPredicate isInside) {
        float[] indicator = new float[getGrid().points()];
        boolean isEmpty = true;
        for (int point = 0; point < indicator.length; point++) {
            if (isInside.test(point)) {
                indicator[point] = 1;
                isEmpty = false;
            }
        }
        if (isEmpty) {
            return new Path2D.Float();
        }
        // Blurring straightens the staircase of a slanted edge, and the limits keep each vector on its side.
        float[] blurred = new PlaneFilter(getGrid().width(), getGrid().height()).averageLocally(indicator, 2, 0);
        for (int point = 0; point < indicator.length; point++) {
            indicator[point] = indicator[point] > 0 ? Math.max(0.6f, blurred[point]) : Math.min(0.45f, blurred[point]);
        }
        return viewport.mapShape(new Contours(indicator, getGrid().width()).traceRegion(0.5));
    }

    private void drawHatching(Surface surface, Shape region, Rectangle2D bounds) {
        Path2D lines = new Path2D.Float();
        for (double x = bounds.getX() - bounds.getHeight(); x < bounds.getMaxX();
                x += HATCH_PITCH * viewport.fontSize()) {
            lines.append(new Line2D.Double(x, bounds.getMaxY(), x + bounds.getHeight(), bounds.getY()), false);
        }
        Color ink = region == bounds ? Surface.INK : getInk();
        surface.drawClipped(region, () -> surface.strokeShape(lines, ink, 0.045 * viewport.fontSize()));
        surface.strokeShape(region, ink, 0.045 * viewport.fontSize());
    }
}
