package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** A labelled colour bar to the right of a field. A map of the status has a legend instead. */
public record ColorBar(FieldStyle style, double fontSize) {
    private static final int MAX_TICK_COUNT = 8;

    public double computeWidth() {
        return style.showsStatus() ? 1.5 * fontSize : 4.3 * fontSize + measureTicks();
    }

    private double measureTicks() {
        return createAxis().measureTicks(createAxis().listTicks(MAX_TICK_COUNT), fontSize);
    }

    private Axis createAxis() {
        return new Axis(style.formatLabel(), style.range().min(), style.range().max());
    }

    public void drawBar(Surface surface, double left, double top, double height) {
        if (style.showsStatus()) {
            return;
        }
        Axis axis = createAxis();
        Rectangle2D bar = new Rectangle2D.Double(left + 0.8 * fontSize, top, 0.9 * fontSize, height);
        if (style.bandCount() == 0) {
            int[] table = style.range().createTable();
            BufferedImage gradient = new BufferedImage(1, table.length, BufferedImage.TYPE_INT_RGB);
            for (int i = 0; i < table.length; i++) {
                gradient.setRGB(0, table.length - 1 - i, table[i]);
            }
            surface.drawRaster(gradient, bar);
        } else {
            double[] levels = style.range().listLevels(style.bandCount());
            for (int band = 0; band + 1 < levels.length; band++) {
                surface.fillShape(new Rectangle2D.Double(bar.getX(), top, bar.getWidth(),
                        height * (1 - axis.computeFraction(levels[band]))),
                        new Color(style.range().getBandColor(levels, band)));
            }
        }
        Path2D lines = new Path2D.Double(bar);
        double[] ticks = axis.listTicks(Math.min(MAX_TICK_COUNT, height / (1.6 * fontSize)));
        for (double tick : ticks) {
            double y = bar.getMaxY() - height * axis.computeFraction(tick);
            lines.append(new Line2D.Double(bar.getMaxX(), y, bar.getMaxX() + Axes.TICK_LENGTH * fontSize, y), false);
            axis.drawTickLabel(surface, tick, ticks, bar.getMaxX() + 0.55 * fontSize, y + 0.35 * fontSize, fontSize, 0);
        }
        surface.strokeShape(lines, Surface.INK, Axes.LINE_WIDTH * fontSize);
        surface.drawText(new Surface.Label(axis.label(), bar.getMaxX() + 1.8 * fontSize + measureTicks(),
                bar.getCenterY(), Typeface.fitSize(axis.label(), fontSize, height + fontSize), 0.5, true));
    }
}
