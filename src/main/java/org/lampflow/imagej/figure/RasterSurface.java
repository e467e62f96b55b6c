package org.lampflow.imagej.figure;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** Draws with Java 2D, on a screen or on an image. It changes the state of {@code graphics}. */
public record RasterSurface(Graphics2D graphics) implements Surface {
    public RasterSurface {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    }

    @Override
    public void fillShape(Shape shape, Color color) {
        graphics.setColor(color);
        graphics.fill(shape);
    }

    @Override
    public void strokeShape(Shape shape, Color color, double lineWidth) {
        graphics.setColor(color);
        graphics.setStroke(new BasicStroke((float) lineWidth, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL));
        graphics.draw(shape);
    }

    @Override
    public void drawText(Label label) {
        AffineTransform original = graphics.getTransform();
        graphics.translate(label.x(), label.y());
        graphics.rotate(label.isVertical() ? -Math.PI / 2 : 0);
        graphics.setColor(INK);
        graphics.setFont(Typeface.getFont(label.text(), label.size()));
        graphics.drawString(label.text(),
                (float) (-label.anchor() * Typeface.measureWidth(label.text(), label.size())), 0);
        graphics.setTransform(original);
    }

    @Override
    public void drawRaster(BufferedImage raster, Rectangle2D bounds) {
        graphics.drawImage(raster, new AffineTransform(bounds.getWidth() / raster.getWidth(), 0, 0,
                bounds.getHeight() / raster.getHeight(), bounds.getX(), bounds.getY()), null);
    }

    @Override
    public void drawClipped(Shape clip, Runnable drawing) {
        Shape original = graphics.getClip();
        graphics.clip(clip);
        drawing.run();
        graphics.setClip(original);
    }
}
