package org.lampflow.imagej.figure;

/** One plot with its labels. Sizes are in points. */
public interface Panel {
    double computeHeight(double width, double fontSize);

    void drawPanel(Surface surface, double left, double top, double width, double fontSize);
}
