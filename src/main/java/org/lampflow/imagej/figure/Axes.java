package org.lampflow.imagej.figure;

import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;

/** The frame of a plot, with its ticks, its labels and a title. Margins are multiples of the font size. */
record Axes(String title, Axis horizontal, Axis vertical, double fontSize) {
    static final double TICK_LENGTH = 0.35;
    static final double LINE_WIDTH = 0.065;
    private static final int MAX_TICK_COUNT = 9;

    double getLeftMargin() {
        return 2.4 * fontSize + vertical.measureTicks(vertical.listTicks(MAX_TICK_COUNT), fontSize);
    }

    double getTopMargin() {
        return (title.isEmpty() ? 0.9 : 1.9) * fontSize;
    }

    double getBottomMargin() {
        return 3.3 * fontSize;
    }

    double mapX(Rectangle2D box, double value) {
        return box.getX() + horizontal.computeFraction(value) * box.getWidth();
    }

    double mapY(Rectangle2D box, double value) {
        return box.getMaxY() - vertical.computeFraction(value) * box.getHeight();
    }

    /** The short side of a very narrow grid has room for one label only. */
    private static double[] listTicks(Axis axis, double labelCapacity) {
        double[] ticks = axis.listTicks(Math.min(MAX_TICK_COUNT, labelCapacity));
        return labelCapacity < 1.2 && ticks.length > 1 ? new double[] {ticks[ticks.length / 2]} : ticks;
    }

    void drawAxes(Surface surface, Rectangle2D box) {
        Path2D lines = new Path2D.Double(box);
        double length = TICK_LENGTH * fontSize;
        double pitch = Math.max(3 * fontSize,
                horizontal.measureTicks(horizontal.listTicks(MAX_TICK_COUNT), fontSize) + fontSize);
        double[] xTicks = listTicks(horizontal, box.getWidth() / pitch);
        double[] yTicks = listTicks(vertical, box.getHeight() / (1.8 * fontSize));
        for (double tick : xTicks) {
            double x = mapX(box, tick);
            lines.append(new Line2D.Double(x, box.getMaxY(), x, box.getMaxY() + length), false);
            horizontal.drawTickLabel(surface, tick, xTicks, x, box.getMaxY() + 1.45 * fontSize, fontSize, 0.5);
        }
        for (double tick : yTicks) {
            double y = mapY(box, tick);
            lines.append(new Line2D.Double(box.getX() - length, y, box.getX(), y), false);
            vertical.drawTickLabel(surface, tick, yTicks, box.getX() - 0.6 * fontSize, y + 0.35 * fontSize, fontSize,
                    1);
        }
        for (double tick : horizontal.listMinorTicks()) {
            double x = mapX(box, tick);
            lines.append(new Line2D.Double(x, box.getMaxY(), x, box.getMaxY() + length / 2), false);
        }
        for (double tick : vertical.listMinorTicks()) {
            double y = mapY(box, tick);
            lines.append(new Line2D.Double(box.getX() - length / 2, y, box.getX(), y), false);
        }
        surface.strokeShape(lines, Surface.INK, LINE_WIDTH * fontSize);
        surface.drawText(new Surface.Label(horizontal.label(), box.getCenterX(), box.getMaxY() + 2.75 * fontSize,
                fontSize, 0.5));
        surface.drawText(new Surface.Label(vertical.label(), box.getX() - getLeftMargin() + 1.2 * fontSize,
                box.getCenterY(), Typeface.fitSize(vertical.label(), fontSize, box.getHeight() + 4 * fontSize), 0.5,
                true));
        if (!title.isEmpty()) {
            surface.drawText(new Surface.Label(title, box.getX(), box.getY() - 0.6 * fontSize,
                    Typeface.fitSize(title, fontSize, box.getWidth() + fontSize), 0));
        }
    }
}
