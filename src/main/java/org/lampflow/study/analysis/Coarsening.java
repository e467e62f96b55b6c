package org.lampflow.study.analysis;

import org.lampflow.field.Frame;
import org.lampflow.field.Layout;

/** Collects {@code frames} whose values are sums over squares of {@code side} points, within {@code region}. */
record Coarsening(Layout layout, boolean[] region, int side, Frame[] frames) {
    Layout createLayout() {
        return Layout.uncalibrated(Math.ceilDiv(layout.width(), side), Math.ceilDiv(layout.height(), side),
                layout.components());
    }

    /** Different threads may add different frames. It overwrites {@code values}. */
    void addFrame(int index, float[] values) {
        Layout coarse = createLayout();
        frames[index] = new Frame(coarse);
        float[] sums = frames[index].values;
        int width = layout.width();
        float[] rowSums = new float[width];
        float[] line = new float[width];
        for (int point = 0; point < region.length; point++) {
            for (int i = point; !region[point] && i < values.length; i += region.length) {
                values[i] = 0;
            }
        }
        int rowCount = layout.components() * layout.height();
        for (int row = 0; row < rowCount; row++) {
            System.arraycopy(values, row * width, line, 0, width);
            for (int column = 0; column < width; column++) {
                rowSums[column] += line[column];
            }
            int y = row % layout.height();
            if ((y + 1) % side == 0 || y + 1 == layout.height()) {
                int target = row / layout.height() * coarse.points() + y / side * coarse.width();
                for (int first = 0; first < width; first += side, target++) {
                    for (int column = first; column < Math.min(width, first + side); column++) {
                        sums[target] += rowSums[column];
                        rowSums[column] = 0;
                    }
                }
            }
        }
    }
}
