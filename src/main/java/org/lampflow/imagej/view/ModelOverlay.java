package org.lampflow.imagej.view;

import ij.ImagePlus;
import ij.gui.ImageRoi;
import ij.gui.Overlay;
import ij.gui.Roi;
import ij.gui.TextRoi;
import ij.process.ColorProcessor;
import java.awt.Color;
import java.awt.Font;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lampflow.field.Grid;
import org.lampflow.field.Placement;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.task.Text;

/**
 * Draws what belongs to a model's grid over a user's image, which may be a part of that grid or a camera image in the
 * same units. The items are ImageJ's own, so saving and flattening keep them. They replace those of the same name.
 */
public final class ModelOverlay {
    private static final double OPACITY = 0.65;
    private static final Color BACKGROUND = new Color(0, 0, 0, 160);
    /** How many letters' heights span the image. */
    private static final int CHARACTERS_PER_WIDTH = 36;
    /** The width of a digit, as a share of its height. */
    private static final double DIGIT_WIDTH = 0.62;

    private final ImagePlus image;
    private final Grid grid;
    private final Grid pixels;
    private final String name;
    private final int letter;
    private final List<Roi> items = new ArrayList<>();
    private boolean hasMap;

    /** The image must be one that {@link #suits} the grid. */
    public ModelOverlay(ImagePlus image, Grid grid, String name) {
        this.image = image;
        this.grid = grid;
        this.name = name;
        Grid own = Calibrations.grid(image);
        pixels = hasSameUnit(own, grid) ? own : grid;
        letter = Math.max(2, Math.min(Math.round((float) image.getWidth() / CHARACTERS_PER_WIDTH), image.getHeight()
                / 8));
    }

    /** Whether the image shows some of the grid, by its calibration or else by having the same size. */
    public static boolean isCompatible(ImagePlus image, Grid grid) {
        Grid own = Calibrations.grid(image);
        if (!hasSameUnit(own, grid)) {
            return own.width() == grid.width() && own.height() == grid.height();
        }
        return place(new Rectangle(grid.width(), grid.height()), grid, own).intersects(0, 0, own.width(), own.height());
    }

    private static boolean hasSameUnit(Grid a, Grid b) {
        return a.isCalibrated() && b.isCalibrated() && Placement.sameUnit(a.unit(), b.unit());
    }

    private static Rectangle2D place(Rectangle window, Grid from, Grid to) {
        Rectangle2D placed = new Rectangle2D.Double();
        placed.setFrameFromDiagonal(to.column(from.x(window.x - 0.5)) + 0.5, to.row(from.y(window.y - 0.5)) + 0.5,
                to.column(from.x(window.getMaxX() - 0.5)) + 0.5, to.row(from.y(window.getMaxY() - 0.5)) + 0.5);
        return placed;
    }

    /** The column and row of the vector under a pixel, which may lie outside the grid. */
    public int[] findVector(int x, int y) {
        return new int[] {(int) Math.round(grid.column(pixels.x(x))), (int) Math.round(grid.row(pixels.y(y)))};
    }

    /** Adds a translucent map of values ordered (y, x), clear where they are NaN, and its colour bar. */
    public ModelOverlay addMap(float[] values, ColourScale scale, String label) {
        ColorProcessor colours = new ColorProcessor(image.getWidth(), image.getHeight());
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int[] at = findVector(x, y);
                boolean inside = at[0] >= 0 && at[1] >= 0 && at[0] < grid.width() && at[1] < grid.height();
                float value = inside ? values[at[1] * grid.width() + at[0]] : Float.NaN;
                colours.set(x, y, Float.isNaN(value) ? 0 : 0xff000000 | scale.getRgb(value));
            }
        }
        ImageRoi map = new ImageRoi(0, 0, colours);
        map.setZeroTransparent(true);
        map.setOpacity(OPACITY);
        items.add(map);
        hasMap = true;
        addColourBar(scale, label);
        return this;
    }

    /** In the bottom left corner. */
    private void addColourBar(ColourScale scale, String label) {
        int length = 11 * letter;
        int thickness = Math.max(1, letter / 2);
        int margin = thickness;
        int top = image.getHeight() - (int) Math.ceil(2.6 * letter) - thickness - margin;
        addBackground(0, top, length + 2 * margin, image.getHeight() - top);
        int barTop = top + (int) Math.ceil(1.4 * letter);
        ColorProcessor bar = new ColorProcessor(scale.renderBar(thickness, length));
        items.add(new ImageRoi(margin, barTop, bar.rotateRight()));
        addText(label, margin, top);
        addText(Text.number(scale.getMin()), margin, barTop + thickness);
        String greatest = Text.number(scale.getMax());
        addText(greatest, margin + length - DIGIT_WIDTH * letter * greatest.length(), barTop + thickness);
    }

    /** Adds the outline of a window, which is given in vectors. The label may be empty. */
    public ModelOverlay addOutline(Rectangle window, String label, Color colour) {
        Rectangle2D placed = place(window, grid, pixels);
        Roi casing = new Roi(placed.getX(), placed.getY(), placed.getWidth(), placed.getHeight());
        Roi line = (Roi) casing.clone();
        // The dark casing lets the line show on any colour.
        casing.setStrokeColor(Color.BLACK);
        casing.setStrokeWidth(letter / 5.0);
        line.setStrokeColor(colour);
        items.add(casing);
        items.add(line);
        if (!label.isEmpty()) {
            addBackground(placed.getX(), placed.getY(), letter * (DIGIT_WIDTH * label.length() + 0.2), 1.2 * letter);
            addText(label, placed.getX() + 0.1 * letter, placed.getY());
        }
        return this;
    }

    private void addBackground(double x, double y, double width, double height) {
        Roi backdrop = new Roi(x, y, width, height);
        backdrop.setFillColor(BACKGROUND);
        items.add(backdrop);
    }

    private void addText(String text, double x, double y) {
        TextRoi roi = new TextRoi(x, y, text, new Font(Font.SANS_SERIF, Font.PLAIN, letter));
        roi.setStrokeColor(Color.WHITE);
        roi.setAntialiased(true);
        items.add(roi);
    }

    /** Puts the items on the image. A map goes under those that it has, so that it dims none of them. */
    public void showOverlay() {
        Overlay overlay = image.getOverlay() == null ? new Overlay() : image.getOverlay();
        overlay.remove(name);
        List<Roi> others = Arrays.asList(overlay.toArray());
        overlay.clear();
        items.forEach(item -> item.setName(name));
        (hasMap ? items : others).forEach(overlay::add);
        (hasMap ? others : items).forEach(overlay::add);
        image.setOverlay(overlay);
        image.setHideOverlay(false);
    }
}
