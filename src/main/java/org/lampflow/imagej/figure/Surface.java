package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** What every output format can draw. Coordinates are in points from the top left. */
public interface Surface {
    Color INK = new Color(0x1a1a1a);

    /** By the nonzero winding rule. */
    void fillShape(Shape shape, Color color);

    void strokeShape(Shape shape, Color color, double lineWidth);

    void drawText(Label label);

    /** Without smoothing, so that each pixel is a rectangle. */
    void drawRaster(BufferedImage raster, Rectangle2D bounds);

    void drawClipped(Shape clip, Runnable drawing);

    /**
     * One line of text on the baseline through (x, y).
     *
     * @param anchor the fraction of the text that lies before (x, y): 0, 0.5 or 1
     * @param isVertical whether it reads upwards
     */
    record Label(String text, double x, double y, double size, double anchor, boolean isVertical) {
        public Label {
            // XML has no control characters, and a PDF line no breaks.
            text = text.replaceAll("[\\p{Cc}\\p{Cs}\\ufffe\\uffff]", " ");
        }

        public Label(String text, double x, double y, double size, double anchor) {
            this(text, x, y, size, anchor, false);
        }
    }
}
