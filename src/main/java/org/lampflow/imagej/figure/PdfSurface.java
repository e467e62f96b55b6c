package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.pdmodel.graphics.state.PDExtendedGraphicsState;
import org.apache.pdfbox.util.Matrix;

/** Writes one page of PDF with an embedded font. */
record PdfSurface(PDDocument document, PDPageContentStream content, PDFont font) implements Surface {
    private static final int BEVEL_JOIN = 2;

    static void writeDocument(Drawing drawing, OutputStream output) throws IOException {
        try (PDDocument document = new PDDocument(); InputStream fontFile = Typeface.openFile()) {
            PDPage page = new PDPage(new PDRectangle((float) drawing.width(), (float) drawing.height()));
            document.addPage(page);
            try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                content.transform(new Matrix(1, 0, 0, -1, 0, (float) drawing.height()));
                content.setLineJoinStyle(BEVEL_JOIN);
                drawing.drawOn(new PdfSurface(document, content, PDType0Font.load(document, fontFile)));
            }
            document.save(output);
        }
    }

    @Override
    public void fillShape(Shape shape, Color color) {
        runInOwnState(() -> {
            if (color.getAlpha() < 255) {
                PDExtendedGraphicsState state = new PDExtendedGraphicsState();
                state.setNonStrokingAlphaConstant(color.getAlpha() / 255f);
                content.setGraphicsStateParameters(state);
            }
            content.setNonStrokingColor(color);
            if (appendPath(shape)) {
                content.fill();
            }
        });
    }

    @Override
    public void strokeShape(Shape shape, Color color, double lineWidth) {
        runInOwnState(() -> {
            content.setStrokingColor(color);
            content.setLineWidth((float) lineWidth);
            if (appendPath(shape)) {
                content.stroke();
            }
        });
    }

    @Override
    public void drawText(Label label) {
        String text = label.text().codePoints().mapToObj(code -> Typeface.canDisplay(code)
                && Character.getType(code) != Character.FORMAT ? Character.toString(code) : "?")
                .collect(Collectors.joining());
        float offset = (float) (label.anchor() * Typeface.measureWidth(text, label.size()));
        float x = (float) label.x();
        float y = (float) label.y();
        runInOwnState(() -> {
            content.setNonStrokingColor(INK);
            content.beginText();
            content.setFont(font, (float) label.size());
            content.setTextMatrix(label.isVertical() ? new Matrix(0, -1, -1, 0, x, y + offset)
                    : new Matrix(1, 0, 0, -1, x - offset, y));
            content.showText(text);
            content.endText();
        });
    }

    @Override
    public void drawRaster(BufferedImage raster, Rectangle2D bounds) {
        runInOwnState(() -> content.drawImage(LosslessFactory.createFromImage(document, Rasters.enlargeRaster(raster)),
                new Matrix((float) bounds.getWidth(), 0, 0, (float) -bounds.getHeight(), (float) bounds.getX(),
                        (float) bounds.getMaxY())));
    }

    @Override
    public void drawClipped(Shape clip, Runnable drawing) {
        runInOwnState(() -> {
            if (appendPath(clip)) {
                content.clip();
                drawing.run();
            }
        });
    }

    /** False if the shape is empty. */
    private boolean appendPath(Shape shape) throws IOException {
        float[] point = new float[6];
        PathIterator path = shape.getPathIterator(null, Drawing.FLATNESS);
        boolean hasSegments = !path.isDone();
        for (; !path.isDone(); path.next()) {
            switch (path.currentSegment(point)) {
                case PathIterator.SEG_MOVETO -> content.moveTo(roundCoordinate(point[0]), roundCoordinate(point[1]));
                case PathIterator.SEG_LINETO -> content.lineTo(roundCoordinate(point[0]), roundCoordinate(point[1]));
                default -> content.closePath();
            }
        }
        return hasSegments;
    }

    private static float roundCoordinate(float points) {
        return Math.round(64 * points) / 64f;
    }

    private void runInOwnState(Operation operation) {
        try {
            content.saveGraphicsState();
            operation.run();
            content.restoreGraphicsState();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface Operation {
        void run() throws IOException;
    }
}
