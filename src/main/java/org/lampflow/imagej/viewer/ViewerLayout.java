package org.lampflow.imagej.viewer;

import ij.ImagePlus;
import ij.gui.GUI;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.Insets;
import java.awt.Label;
import java.awt.LayoutManager;
import java.awt.Rectangle;

/**
 * From the top: the controls; the raw pane, the canvas and the colour bar under their headings; the legend; the frame
 * slider; and the readout. The panes take all the space that the grid's aspect ratio allows.
 */
record ViewerLayout(ViewerWindow window, Component controls, Label rawHeading, Label heading, Component rawPane,
        Component colorBar, Component legend, Label readout) implements LayoutManager {
    private static final int GAP = 6;
    private static final int ROW_HEIGHT = 20;
    private static final int BAR_WIDTH = 100;
    private static final int MIN_WIDTH = 640;
    private static final int MIN_PANE_HEIGHT = 110;
    private static final int PREFERRED_PANE_SIZE = 760;
    /** The parts of the screen's width and height that the window starts with at most. */
    private static final double MAX_WIDTH_FRACTION = 0.94;
    private static final double MAX_HEIGHT_FRACTION = 0.8;

    @Override
    public Dimension preferredLayoutSize(Container parent) {
        Rectangle screen = GUI.getMaxWindowBounds(window);
        Dimension frame = measureSurroundings();
        Dimension pane = fitPane(Math.min(countPanes() * PREFERRED_PANE_SIZE,
                (int) (MAX_WIDTH_FRACTION * screen.width) - frame.width),
                Math.min(PREFERRED_PANE_SIZE, (int) (MAX_HEIGHT_FRACTION * screen.height) - frame.height));
        return new Dimension(Math.max(minimumLayoutSize(parent).width, countPanes() * pane.width + frame.width),
                Math.max(MIN_PANE_HEIGHT, pane.height) + frame.height);
    }

    @Override
    public Dimension minimumLayoutSize(Container parent) {
        Insets insets = window.getInsets(false);
        return new Dimension(Math.max(MIN_WIDTH, controls.getPreferredSize().width) + insets.left + insets.right + GAP,
                MIN_PANE_HEIGHT + measureSurroundings().height);
    }

    @Override
    public void layoutContainer(Container parent) {
        if (window.getImagePlus() == null) {
            return;
        }
        Insets insets = window.getInsets(false);
        Dimension frame = measureSurroundings();
        Dimension pane = fitPane(parent.getWidth() - frame.width, parent.getHeight() - frame.height);
        int left = insets.left + GAP;
        int width = parent.getWidth() - insets.right - GAP - left;
        controls.setBounds(insets.left, insets.top + GAP, width + GAP, controls.getPreferredSize().height);
        int top = controls.getY() + controls.getHeight() + ROW_HEIGHT;
        int canvasLeft = left + (countPanes() - 1) * (pane.width + GAP);
        rawHeading.setBounds(left, top - ROW_HEIGHT, pane.width, ROW_HEIGHT - GAP / 2);
        heading.setBounds(canvasLeft, top - ROW_HEIGHT, left + width - canvasLeft, ROW_HEIGHT - GAP / 2);
        rawPane.setBounds(left, top, pane.width, pane.height);
        ViewerCanvas canvas = (ViewerCanvas) window.getCanvas();
        canvas.setLocation(canvasLeft, top);
        canvas.setSize(pane.width, pane.height);
        canvas.zoomAbout(0, 0, canvas.getSrcRect().width);
        int paneHeight = Math.max(MIN_PANE_HEIGHT, pane.height);
        colorBar.setBounds(canvasLeft + pane.width, top - GAP / 2, BAR_WIDTH, paneHeight + GAP);
        legend.setBounds(left, top + paneHeight + GAP, width, ROW_HEIGHT);
        int bottom = legend.getY() + ROW_HEIGHT;
        Component slider = window.getFrameSlider();
        if (slider != null) {
            slider.setBounds(left, bottom, width, slider.getPreferredSize().height);
            bottom += slider.getHeight();
        }
        readout.setBounds(left, bottom, width, ROW_HEIGHT);
    }

    private int countPanes() {
        return rawPane.isVisible() ? 2 : 1;
    }

    /** The space that is not panes. */
    private Dimension measureSurroundings() {
        Insets insets = window.getInsets(false);
        Component slider = window.getFrameSlider();
        return new Dimension(insets.left + insets.right + (countPanes() + 1) * GAP + BAR_WIDTH,
                insets.top + insets.bottom + controls.getPreferredSize().height + 3 * ROW_HEIGHT + 3 * GAP
                + (slider == null ? 0 : slider.getPreferredSize().height));
    }

    private Dimension fitPane(int totalWidth, int height) {
        ImagePlus image = window.getImagePlus();
        double aspectRatio = (double) image.getHeight() / image.getWidth();
        int width = (int) Math.max(1, Math.min(totalWidth / countPanes(), height / aspectRatio));
        return new Dimension(width, (int) Math.max(1, Math.round(width * aspectRatio)));
    }

    @Override
    public void addLayoutComponent(String name, Component component) {
        // The components are fixed.
    }

    @Override
    public void removeLayoutComponent(Component component) {
        // The components are fixed.
    }
}
