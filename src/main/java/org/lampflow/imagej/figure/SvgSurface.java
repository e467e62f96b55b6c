package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Base64;
import org.lampflow.task.Text;

/** Writes SVG 1.1, in which text stays text. */
final class SvgSurface implements Surface {
    private final StringBuilder document = new StringBuilder();
    private int clipCount;

    private SvgSurface() {
    }

    static String formatDocument(Drawing drawing) {
        SvgSurface surface = new SvgSurface();
        surface.document.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n").append(Text.format(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                + "width=\"%1$.2fpt\" height=\"%2$.2fpt\" viewBox=\"0 0 %1$.2f %2$.2f\" font-family=\"%3$s\" "
                + "stroke-linejoin=\"bevel\">\n", drawing.width(), drawing.height(), Typeface.FAMILIES));
        drawing.drawOn(surface);
        return surface.document.append("</svg>\n").toString();
    }

    @Override
    public void fillShape(Shape shape, Color color) {
        appendPath(shape, formatPaint("fill", color));
    }

    @Override
    public void strokeShape(Shape shape, Color color, double lineWidth) {
        appendPath(shape, Text.format("fill=\"none\" %s stroke-width=\"%.2f\"", formatPaint("stroke", color),
                lineWidth));
    }

    @Override
    public void drawText(Label label) {
        document.append(Text.format("<text transform=\"translate(%.2f %.2f)%s\" font-size=\"%.2f\" text-anchor=\"%s\" "
                + "%s>%s</text>\n", label.x(), label.y(), label.isVertical() ? " rotate(-90)" : "", label.size(),
                label.anchor() == 0 ? "start" : label.anchor() == 1 ? "end" : "middle", formatPaint("fill", INK),
                Text.escapeMarkup(label.text())));
    }

    @Override
    public void drawRaster(BufferedImage raster, Rectangle2D bounds) {
        document.append(Text.format("<image x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" "
                + "preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" "
                + "xlink:href=\"data:image/png;base64,%s\"/>\n", bounds.getX(), bounds.getY(), bounds.getWidth(),
                bounds.getHeight(),
                Base64.getEncoder().encodeToString(Rasters.encodePng(Rasters.enlargeRaster(raster), 0))));
    }

    @Override
    public void drawClipped(Shape clip, Runnable drawing) {
        String id = "clip" + ++clipCount;
        document.append("<clipPath id=\"").append(id).append("\">");
        appendPath(clip, "");
        document.append("</clipPath>\n<g clip-path=\"url(#").append(id).append(")\">\n");
        drawing.run();
        document.append("</g>\n");
    }

    private static String formatPaint(String attribute, Color color) {
        return Text.format("%s=\"#%06x\"", attribute, color.getRGB() & 0xffffff)
                + (color.getAlpha() == 255 ? "" : Text.format(" %s-opacity=\"%.2f\"", attribute,
                color.getAlpha() / 255.0));
    }

    private void appendPath(Shape shape, String attributes) {
        document.append("<path ").append(attributes).append(" d=\"");
        double[] point = new double[6];
        for (PathIterator path = shape.getPathIterator(null, Drawing.FLATNESS); !path.isDone(); path.next()) {
            int type = path.currentSegment(point);
            if (type == PathIterator.SEG_CLOSE) {
                document.append('Z');
            } else {
                document.append(type == PathIterator.SEG_MOVETO ? 'M' : 'L').append(Math.round(100 * point[0]) / 100.0)
                        .append(' ').append(Math.round(100 * point[1]) / 100.0);
            }
        }
        document.append("\"/>\n");
    }
}
