package org.lampflow.imagej.figure;

import java.awt.geom.Rectangle2D;
import org.lampflow.field.Grid;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.Snapshot;

/** One field on physical axes of equal scale, with its colour bar and its legend. */
public record FieldPanel(String title, FieldStyle style, Snapshot snapshot) implements Panel {
    /** As a fraction of the panel's width. */
    private static final double MAX_HEIGHT = 0.9;
    /** In font sizes. The field of a flat grid is lower than its colour bar. */
    private static final double MIN_BAR_HEIGHT = 4;
    /** In font sizes, so that the fields of panels whose ticks differ still have one size. */
    private static final double MIN_BAR_WIDTH = 6.6;

    @Override
    public double computeHeight(double width, double fontSize) {
        Viewport viewport = layOutViewport(0, 0, width, fontSize);
        return computeLegendTop(viewport) + new FieldPainter(style, viewport).createLegend()
                .computeHeight(width - viewport.box().getX());
    }

    @Override
    public void drawPanel(Surface surface, double left, double top, double width, double fontSize) {
        Viewport viewport = layOutViewport(left, top, width, fontSize);
        Rectangle2D box = viewport.box();
        FieldPainter painter = new FieldPainter(style, viewport);
        painter.drawField(surface, snapshot, null);
        createAxes(fontSize).drawAxes(surface, box);
        new ColorBar(style, fontSize).drawBar(surface, box.getMaxX(), box.getY(),
                Math.max(MIN_BAR_HEIGHT * fontSize, box.getHeight()));
        painter.createLegend().drawLegend(surface, box.getX(), computeLegendTop(viewport), left + width - box.getX());
    }

    private double computeLegendTop(Viewport viewport) {
        return Math.max(viewport.box().getMaxY() + createAxes(viewport.fontSize()).getBottomMargin(),
                viewport.box().getY() + (MIN_BAR_HEIGHT + 1) * viewport.fontSize());
    }

    private Viewport layOutViewport(double left, double top, double width, double fontSize) {
        Grid grid = style.scales().layout().grid();
        Axes axes = createAxes(fontSize);
        double available = Math.max(fontSize, width - axes.getLeftMargin()
                - Math.max(MIN_BAR_WIDTH * fontSize, new ColorBar(style, fontSize).computeWidth()));
        double aspectRatio = Math.abs(grid.height() * grid.dy() / (grid.width() * grid.dx()));
        double boxWidth = Math.min(available, MAX_HEIGHT * width / aspectRatio);
        return new Viewport(new Rectangle2D.Double(0, 0, grid.width(), grid.height()), new Rectangle2D.Double(
                left + axes.getLeftMargin() + (available - boxWidth) / 2, top + axes.getTopMargin(), boxWidth,
                boxWidth * aspectRatio), fontSize);
    }

    private Axes createAxes(double fontSize) {
        Grid grid = style.scales().layout().grid();
        double factor = style.scales().getFactor(Dimension.LENGTH);
        return new Axes(title, new Axis(style.scales().formatLabel("x", Dimension.LENGTH), factor * grid.x(-0.5),
                factor * grid.x(grid.width() - 0.5)), new Axis(style.scales().formatLabel("y", Dimension.LENGTH),
                factor * grid.y(grid.height() - 0.5), factor * grid.y(-0.5)), fontSize);
    }
}
