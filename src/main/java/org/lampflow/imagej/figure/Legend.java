package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.BiConsumer;

/** Entries in rows that wrap. It lies outside the plot, so it hides no data. */
public record Legend(List<Entry> entries, double fontSize) {
    static final double SYMBOL_WIDTH = 1.5;
    private static final double ROW_HEIGHT = 1.45;

    /** {@code symbol} draws into the box before the text, which is {@code symbolWidth} points wide. */
    public record Entry(String text, double symbolWidth, BiConsumer<Surface, Rectangle2D> symbol) {
    }

    static Entry createSwatch(String text, Color color, double fontSize) {
        return new Entry(text, SYMBOL_WIDTH * fontSize, (surface, box) -> {
            surface.fillShape(box, color);
            surface.strokeShape(box, Surface.INK, Axes.LINE_WIDTH * fontSize);
        });
    }

    public double computeHeight(double width) {
        return entries.isEmpty() ? 0 : layOutEntries(width)[entries.size() - 1].getY() + ROW_HEIGHT * fontSize;
    }

    public void drawLegend(Surface surface, double left, double top, double width) {
        Rectangle2D[] boxes = layOutEntries(width);
        for (int i = 0; i < boxes.length; i++) {
            Rectangle2D box = boxes[i];
            box.setRect(left + box.getX(), top + box.getY(), box.getWidth(), box.getHeight());
            entries.get(i).symbol.accept(surface, box);
            surface.drawText(new Surface.Label(entries.get(i).text, box.getMaxX() + 0.4 * fontSize,
                    box.getCenterY() + 0.35 * fontSize, Typeface.fitSize(entries.get(i).text, fontSize,
                            width - box.getWidth() - 0.4 * fontSize), 0));
        }
    }

    private Rectangle2D[] layOutEntries(double width) {
        Rectangle2D[] boxes = new Rectangle2D[entries.size()];
        double x = 0;
        double y = 0.2 * fontSize;
        for (int i = 0; i < boxes.length; i++) {
            Entry entry = entries.get(i);
            double entryWidth = entry.symbolWidth + 0.4 * fontSize + Typeface.measureWidth(entry.text, fontSize);
            if (x > 0 && x + entryWidth > width) {
                x = 0;
                y += ROW_HEIGHT * fontSize;
            }
            boxes[i] = new Rectangle2D.Double(x, y, entry.symbolWidth, 0.85 * fontSize);
            x += entryWidth + 1.2 * fontSize;
        }
        return boxes;
    }
}
