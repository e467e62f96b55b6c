package org.lampflow.field;

import java.awt.Rectangle;

/** A rectangle of a source, given in that source's columns and rows. Closing it leaves the source open. */
public record CroppedSource(Source whole, Rectangle crop) implements DerivedSource {
    @Override
    public Layout layout() {
        Grid grid = whole.layout().grid();
        return whole.layout().withGrid(new Grid(crop.width, crop.height, grid.x(crop.x), grid.y(crop.y), grid.dx(),
                grid.dy(), grid.unit()));
    }

    @Override
    public Source source() {
        return whole;
    }

    @Override
    public void read(int frame, Frame into) {
        Layout from = whole.layout();
        Frame stored = new Frame(from);
        whole.readRows(frame, crop.y, crop.y + crop.height, stored);
        for (int row = 0; row < crop.height; row++) {
            int start = (crop.y + row) * from.width() + crop.x;
            System.arraycopy(stored.status, start, into.status, row * crop.width, crop.width);
            for (int c = 0; c < from.components(); c++) {
                System.arraycopy(stored.values, c * from.points() + start, into.values,
                        (c * crop.height + row) * crop.width, crop.width);
            }
        }
    }
}
