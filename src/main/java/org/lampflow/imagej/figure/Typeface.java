package org.lampflow.imagej.figure;

import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.InputStream;
import org.apache.pdfbox.pdmodel.PDDocument;

/** Liberation Sans, which PDFBox carries and which has Arial's metrics. So a layout is the same on every machine. */
final class Typeface {
    static final String FAMILIES = "Arial, 'Liberation Sans', Helvetica, sans-serif";
    private static final float REFERENCE_SIZE = 100;
    private static final Font FONT = loadFont();

    private Typeface() {
    }

    static InputStream openFile() {
        return PDDocument.class.getResourceAsStream("/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf");
    }

    private static Font loadFont() {
        try (InputStream file = openFile()) {
            return Font.createFont(Font.TRUETYPE_FONT, file);
        } catch (IOException | FontFormatException e) {
            throw new IllegalStateException("Cannot load the font of the figures.", e);
        }
    }

    static boolean canDisplay(int codePoint) {
        return FONT.canDisplay(codePoint);
    }

    /** The system's font for text that has other scripts. */
    static Font getFont(String text, double size) {
        return (FONT.canDisplayUpTo(text) < 0 ? FONT : new Font(Font.SANS_SERIF, Font.PLAIN, 1))
                .deriveFont((float) size);
    }

    static double measureWidth(String text, double size) {
        return getFont(text, REFERENCE_SIZE).getStringBounds(text, new FontRenderContext(null, true, true)).getWidth()
                * size / REFERENCE_SIZE;
    }

    /** {@code size}, or less if {@code text} would then be wider than {@code maxWidth}. */
    static double fitSize(String text, double size, double maxWidth) {
        return Math.min(size, size * maxWidth / Math.max(1, measureWidth(text, size)));
    }
}
