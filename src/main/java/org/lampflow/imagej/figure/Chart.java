package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;

/** Curves, bands and points on labelled axes. NaN, and a value that a logarithmic axis cannot show, leave a gap. */
public record Chart(String title, Scale horizontal, Scale vertical, List<Mark> marks) implements Panel {
    private static final double ASPECT_RATIO = 0.72;
    private static final double MAX_HEIGHT = 24;
    private static final double PADDING = 0.04;

    /** How values and ticks are placed along an axis. */
    public enum Spacing {
        LINEAR, REVERSED, INTEGER, LOGARITHMIC
    }

    /** An axis, whose limits come from the data. */
    public record Scale(String label, Spacing spacing) {
        public Scale(String label) {
            this(label, Spacing.LINEAR);
        }
    }

    /** How a mark is drawn. A band is a closed outline. */
    public enum Kind {
        LINE, BAND, CIRCLES, DOTS
    }

    /** One data set. It has an entry in the legend unless {@code label} is empty. */
    public record Mark(Kind kind, String label, Color color, double[] x, double[] y) {
    }

    @Override
    public double computeHeight(double width, double fontSize) {
        Axes axes = createAxes(fontSize);
        Rectangle2D box = layOutBox(axes, 0, 0, width);
        return box.getMaxY() + axes.getBottomMargin() + createLegend(fontSize).computeHeight(width - 2 * fontSize);
    }

    @Override
    public void drawPanel(Surface surface, double left, double top, double width, double fontSize) {
        Axes axes = createAxes(fontSize);
        Rectangle2D box = layOutBox(axes, left, top, width);
        for (Mark mark : marks) {
            Path2D path = new Path2D.Double();
            boolean isConnected = false;
            for (int i = 0; i < mark.x.length; i++) {
                double x = axes.mapX(box, mark.x[i]);
                double y = axes.mapY(box, mark.y[i]);
                if (!Double.isFinite(x + y)) {
                    isConnected = false;
                } else if (mark.kind == Kind.CIRCLES || mark.kind == Kind.DOTS) {
                    path.append(createMarker(mark.kind, x, y, fontSize), false);
                } else if (isConnected) {
                    path.lineTo(x, y);
                } else {
                    path.moveTo(x, y);
                    isConnected = true;
                }
            }
            paintShape(surface, mark, path, fontSize);
        }
        axes.drawAxes(surface, box);
        Legend legend = createLegend(fontSize);
        boolean fitsUnderBox = legend.computeHeight(box.getWidth()) == legend.computeHeight(width - 2 * fontSize);
        legend.drawLegend(surface, fitsUnderBox ? box.getX() : left + fontSize, box.getMaxY() + axes.getBottomMargin(),
                fitsUnderBox ? box.getWidth() : width - 2 * fontSize);
    }

    private static Shape createMarker(Kind kind, double x, double y, double fontSize) {
        double radius = (kind == Kind.DOTS ? 0.11 : 0.2) * fontSize;
        return new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
    }

    private static void paintShape(Surface surface, Mark mark, Shape shape, double fontSize) {
        switch (mark.kind) {
            case LINE -> surface.strokeShape(shape, mark.color, 0.12 * fontSize);
            case BAND -> surface.fillShape(shape, new Color(mark.color.getRGB() & 0x40ffffff, true));
            case DOTS -> surface.fillShape(shape, mark.color);
            case CIRCLES -> {
                surface.fillShape(shape, Color.WHITE);
                surface.strokeShape(shape, mark.color, 0.08 * fontSize);
            }
        }
    }

    private static Rectangle2D layOutBox(Axes axes, double left, double top, double width) {
        double boxWidth = Math.max(axes.fontSize(), width - axes.getLeftMargin() - 1.5 * axes.fontSize());
        return new Rectangle2D.Double(left + axes.getLeftMargin(), top + axes.getTopMargin(), boxWidth,
                Math.min(MAX_HEIGHT * axes.fontSize(), ASPECT_RATIO * (width - 5 * axes.fontSize())));
    }

    private Legend createLegend(double fontSize) {
        return new Legend(marks.stream().filter(mark -> !mark.label.isEmpty()).map(mark -> new Legend.Entry(mark.label,
                Legend.SYMBOL_WIDTH * fontSize, (surface, box) -> paintShape(surface, mark, switch (mark.kind) {
                    case LINE -> new Line2D.Double(box.getX(), box.getCenterY(), box.getMaxX(), box.getCenterY());
                    case BAND -> box;
                    case CIRCLES, DOTS -> createMarker(mark.kind, box.getCenterX(), box.getCenterY(),
                            (mark.kind == Kind.DOTS ? 2 : 1) * fontSize);
                }, fontSize))).toList(), fontSize);
    }

    private Axes createAxes(double fontSize) {
        return new Axes(title, createAxis(horizontal, Mark::x), createAxis(vertical, Mark::y), fontSize);
    }

    private Axis createAxis(Scale scale, Function<Mark, double[]> coordinates) {
        boolean isLogarithmic = scale.spacing == Spacing.LOGARITHMIC;
        DoubleSummaryStatistics range = marks.stream().map(coordinates).flatMapToDouble(Arrays::stream)
                .map(value -> isLogarithmic ? Math.log10(value) : value).filter(Double::isFinite).summaryStatistics();
        double low = range.getCount() == 0 ? 0 : range.getMin();
        double high = range.getCount() == 0 ? 1 : range.getMax();
        double padding = high - low > 1e-6 * Math.abs(high) ? PADDING * (high - low)
                : high == 0 || isLogarithmic ? 1 : Math.abs(high) / 10;
        return switch (scale.spacing) {
            case LINEAR, INTEGER -> new Axis(scale.label, low - padding, high + padding, scale.spacing);
            case REVERSED -> new Axis(scale.label, high + padding, low - padding, scale.spacing);
            case LOGARITHMIC -> new Axis(scale.label, Math.pow(10, low - padding), Math.pow(10, high + padding),
                    scale.spacing);
        };
    }
}
