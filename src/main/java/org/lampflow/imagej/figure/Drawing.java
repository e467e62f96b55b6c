package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.Memory;
import org.lampflow.task.Text;

/** Panels in rows on a white page. Sizes are in points. */
public record Drawing(List<? extends Panel> panels, int columnCount, double width, double fontSize) {
    public static final double POINTS_PER_INCH = 72;
    public static final double POINTS_PER_MILLIMETRE = POINTS_PER_INCH / 25.4;
    /** How far the segments that replace a curve may lie from it. */
    static final double FLATNESS = 0.02;

    public double height() {
        double height = 0;
        for (int first = 0; first < panels.size(); first += columnCount) {
            height += computeRowHeight(first);
        }
        return height;
    }

    private double computeRowHeight(int first) {
        return panels.subList(first, Math.min(panels.size(), first + columnCount)).stream()
                .mapToDouble(panel -> panel.computeHeight(width / columnCount, fontSize)).max().orElse(0);
    }

    void drawOn(Surface surface) {
        surface.fillShape(new Rectangle2D.Double(0, 0, width, height()), Color.WHITE);
        double top = 0;
        for (int i = 0; i < panels.size(); i++) {
            top += i > 0 && i % columnCount == 0 ? computeRowHeight(i - columnCount) : 0;
            panels.get(i).drawPanel(surface, i % columnCount * width / columnCount, top, width / columnCount, fontSize);
        }
    }

    /** The width and the height are rounded to multiples of {@code sizeStep} pixels. */
    public BufferedImage renderImage(double dpi, int sizeStep) {
        double scale = dpi / POINTS_PER_INCH;
        int pixelWidth = sizeStep * (int) Math.max(1, Math.round(width * scale / sizeStep));
        int pixelHeight = sizeStep * (int) Math.ceil(height() * scale / sizeStep);
        Memory.require(8L * pixelWidth * pixelHeight, Text.format("A picture of %d x %d pixels", pixelWidth,
                pixelHeight), "Lower width or dpi");
        BufferedImage image = new BufferedImage(pixelWidth, pixelHeight, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.fillRect(0, 0, pixelWidth, pixelHeight);
        graphics.scale(scale, scale);
        drawOn(new RasterSurface(graphics));
        graphics.dispose();
        return image;
    }

    /** Writes SVG, PDF or PNG, by the extension. {@code dpi} applies to PNG. */
    public void writeFile(Path path, double dpi) {
        switch (FileNames.getExtension(path)) {
            case "svg" -> AtomicFile.writeText(path, SvgSurface.formatDocument(this));
            case "pdf" -> AtomicFile.write(path, output -> PdfSurface.writeDocument(this, output));
            default -> AtomicFile.write(path, output -> output.write(Rasters.encodePng(renderImage(dpi, 1), dpi)));
        }
    }
}
