package org.lampflow.imagej.figure;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;

/** Shows the {@code cells} of a grid in the {@code box} of a surface. Line widths follow {@code fontSize}. */
public record Viewport(Rectangle2D cells, Rectangle2D box, double fontSize) {
    double getXZoom() {
        return box.getWidth() / cells.getWidth();
    }

    double getYZoom() {
        return box.getHeight() / cells.getHeight();
    }

    double mapX(double cellX) {
        return box.getX() + (cellX - cells.getX()) * getXZoom();
    }

    double mapY(double cellY) {
        return box.getY() + (cellY - cells.getY()) * getYZoom();
    }

    Shape mapShape(Shape shape) {
        return new AffineTransform(getXZoom(), 0, 0, getYZoom(), mapX(0), mapY(0)).createTransformedShape(shape);
    }
}
