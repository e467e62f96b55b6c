package org.lampflow.imagej.view;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.lampflow.field.Grid;

/** Labelled maps of one grid, side by side, each with its colour bar. It draws without a display. */
public final class Figure {
    private static final int MAX_WIDTH = 448;
    private static final int MAX_HEIGHT = 340;
    private static final int MIN_WIDTH = 250;
    private static final int MARGIN = 14;
    private static final int LINE_HEIGHT = 24;
    private static final int BAR_WIDTH = 12;
    private static final int BAR_SPACE = 98;
    private static final Color INK = new Color(0x202020);

    private final String title;
    private final Grid grid;
    private final int columns;
    private final int width;
    private final int height;
    private final List<List<Consumer<Graphics2D>>> panels = new ArrayList<>();

    public Figure(String title, Grid grid, int columns) {
        this.title = title;
        this.grid = grid;
        this.columns = columns;
        double across = grid.width() * Math.abs(grid.dx());
        double down = grid.height() * Math.abs(grid.dy());
        double zoom = Math.min(MAX_WIDTH / across, MAX_HEIGHT / down);
        width = (int) Math.max(LINE_HEIGHT, Math.round(across * zoom));
        height = (int) Math.max(2 * LINE_HEIGHT, Math.round(down * zoom));
    }

    /** Adds a panel of values ordered (y, x). The label names the unit. NaN is dark grey. */
    public Figure addPanel(String label, float[] values, ColourScale scale) {
        panels.add(new ArrayList<>());
        BufferedImage map = scale.renderPlane(values, grid.width(), grid.height());
        return addToLastPanel(graphics -> {
            graphics.drawImage(map, 0, 0, width, height, null);
            graphics.drawImage(scale.renderBar(BAR_WIDTH, height), width + 8, 0, null);
            graphics.setColor(INK);
            graphics.drawRect(0, 0, width - 1, height - 1);
            graphics.drawRect(width + 8, 0, BAR_WIDTH - 1, height - 1);
            drawText(graphics, label, 0, -7, Font.PLAIN, 14, getCellWidth() - MARGIN);
            for (double tick : Ticks.listTicks(scale.getMin(), scale.getMax(), Math.clamp(height / LINE_HEIGHT, 2,
                    6))) {
                int y = (int) Math.round((height - 1) * (scale.getMax() - tick) / (scale.getMax() - scale.getMin()));
                graphics.drawLine(width + BAR_WIDTH + 8, y, width + BAR_WIDTH + 10, y);
                drawText(graphics, Ticks.formatTick(tick), width + BAR_WIDTH + 13, y + 4, Font.PLAIN, 12,
                        BAR_SPACE - BAR_WIDTH - 13 - MARGIN / 2);
            }
        });
    }

    /** Outlines a window, given in vectors, on the panel added last. The label may be empty. */
    public Figure addOutline(Rectangle window, String label) {
        int left = window.x * width / grid.width();
        int top = window.y * height / grid.height();
        int right = (window.x + window.width) * width / grid.width();
        int bottom = (window.y + window.height) * height / grid.height();
        return addToLastPanel(graphics -> {
            for (int pass = 0; pass < 2; pass++) {
                graphics.setColor(pass == 0 ? Color.BLACK : Color.WHITE);
                graphics.setStroke(new BasicStroke(pass == 0 ? 3 : 1));
                graphics.drawRect(left, top, right - left, bottom - top);
                drawText(graphics, label, left + 5 - pass, top + 15 - pass, Font.BOLD, 12, width);
            }
        });
    }

    private Figure addToLastPanel(Consumer<Graphics2D> drawing) {
        panels.getLast().add(drawing);
        return this;
    }

    public BufferedImage renderImage() {
        int rows = (panels.size() + columns - 1) / columns;
        int cellHeight = height + LINE_HEIGHT + MARGIN;
        int top = title.isEmpty() ? MARGIN / 2 : MARGIN + LINE_HEIGHT;
        BufferedImage picture = new BufferedImage(MARGIN + Math.min(columns, panels.size()) * getCellWidth(),
                top + rows * cellHeight, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = picture.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, picture.getWidth(), picture.getHeight());
        graphics.setColor(INK);
        drawText(graphics, title, MARGIN, LINE_HEIGHT + 2, Font.BOLD, 16, picture.getWidth() - 2 * MARGIN);
        for (int i = 0; i < panels.size(); i++) {
            Graphics2D panel = (Graphics2D) graphics.create();
            panel.translate(MARGIN + i % columns * getCellWidth(), top + LINE_HEIGHT + i / columns * cellHeight);
            panels.get(i).forEach(drawing -> drawing.accept(panel));
            panel.dispose();
        }
        graphics.dispose();
        return picture;
    }

    private int getCellWidth() {
        return Math.max(width, MIN_WIDTH) + BAR_SPACE;
    }

    /** In a smaller size where it would not fit. */
    private static void drawText(Graphics2D graphics, String text, int x, int y, int style, int size, int maxWidth) {
        Font font = new Font(Font.SANS_SERIF, style, size);
        int needed = graphics.getFontMetrics(font).stringWidth(text);
        graphics.setFont(needed <= maxWidth ? font : font.deriveFont((float) Math.floor((double) size * maxWidth
                / needed)));
        graphics.drawString(text, x, y);
    }
}
