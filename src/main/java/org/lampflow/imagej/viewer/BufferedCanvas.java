package org.lampflow.imagej.viewer;

import java.awt.Canvas;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.function.Consumer;

/** A component that a function draws, without flicker. */
final class BufferedCanvas extends Canvas {
    private static final long serialVersionUID = 1L;

    private final transient Consumer<Graphics2D> painter;

    BufferedCanvas(Consumer<Graphics2D> painter) {
        this.painter = painter;
        setFocusable(false);
    }

    /** Draws off screen at the resolution of {@code target}, which is higher on a Retina display. */
    static void paintBuffered(Graphics target, Component component, Consumer<Graphics2D> painter) {
        double scale = ((Graphics2D) target).getTransform().getScaleX();
        BufferedImage buffer = new BufferedImage(Math.max(1, (int) (scale * component.getWidth())),
                Math.max(1, (int) (scale * component.getHeight())), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = buffer.createGraphics();
        graphics.setColor(component.getBackground());
        graphics.fillRect(0, 0, buffer.getWidth(), buffer.getHeight());
        graphics.scale(scale, scale);
        painter.accept(graphics);
        graphics.dispose();
        target.drawImage(buffer, 0, 0, component.getWidth(), component.getHeight(), null);
    }

    @Override
    public void update(Graphics graphics) {
        paint(graphics);
    }

    @Override
    public void paint(Graphics graphics) {
        paintBuffered(graphics, this, painter);
    }
}
