package org.lampflow.field;

import java.util.Arrays;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Puts a series on a model's grid by its coordinates, where every vector falls on a vector of that grid. */
public final class Placement {
    /** Files round their coordinates, so vectors this share of a step apart are at one place. */
    private static final double TOLERANCE = 0.1;

    private Placement() {
    }

    /** Whether the two can be compared vector by vector. What one of them does not state counts as agreeing. */
    public static boolean sameGrid(Layout a, Layout b) {
        if (a.components() != b.components() || !sameUnits(a, b) || a.width() != b.width()
                || a.height() != b.height()) {
            return false;
        }
        return !a.grid().isCalibrated() || !b.grid().isCalibrated()
                || Arrays.equals(offset(a.grid(), b.grid()), new int[2]);
    }

    /** The series on the model's grid, with gaps where it does not reach. */
    public static Source onto(Layout model, Source series) {
        Layout own = series.layout();
        if (sameGrid(own, model)) {
            return series;
        }
        String remedy = null;
        int[] offset = offset(own.grid(), model.grid());
        if (own.components() != model.components()) {
            remedy = "Train a model on the same components.";
        } else if (!sameUnits(own, model)) {
            remedy = "Convert one to the units of the other.";
        } else if (!own.grid().isCalibrated() || offset == null) {
            remedy = "Train a model on this grid, or import the series onto the model's grid.";
        }
        if (remedy != null) {
            throw new LampException(Text.format("The model is for %s, but the series has %s. %s", model, own, remedy));
        }
        return new Placed(series, own.withGrid(model.grid()), offset[0], offset[1]);
    }

    private static boolean sameUnits(Layout a, Layout b) {
        return sameUnit(a.unit(), b.unit()) && sameUnit(a.grid().unit(), b.grid().unit());
    }

    /** Whether two spellings name one unit. An empty one agrees with any. */
    public static boolean sameUnit(String a, String b) {
        return Units.factor(a, b) == 1;
    }

    /** The column and row of the whole at which the part begins, or null if it does not lie on and inside it. */
    private static int[] offset(Grid part, Grid whole) {
        double column = Math.rint(whole.column(part.x(0)));
        double row = Math.rint(whole.row(part.y(0)));
        for (int far = 0; far < 2; far++) {
            int i = far * (part.width() - 1);
            int j = far * (part.height() - 1);
            if (Math.abs(whole.column(part.x(i)) - column - i) > TOLERANCE
                    || Math.abs(whole.row(part.y(j)) - row - j) > TOLERANCE) {
                return null;
            }
        }
        boolean inside = column >= 0 && row >= 0 && column + part.width() <= whole.width()
                && row + part.height() <= whole.height();
        return inside ? new int[] {(int) column, (int) row} : null;
    }

    private static final class Placed implements DerivedSource {
        private final Source part;
        private final Layout layout;
        private final int left;
        private final int top;

        Placed(Source part, Layout layout, int left, int top) {
            this.part = part;
            this.layout = layout;
            this.left = left;
            this.top = top;
        }

        @Override
        public Layout layout() {
            return layout;
        }

        @Override
        public Source source() {
            return part;
        }

        @Override
        public void read(int frame, Frame into) {
            Layout own = part.layout();
            Frame small = new Frame(own);
            part.read(frame, small);
            Arrays.fill(into.values, Float.NaN);
            Arrays.fill(into.status, Status.GAP);
            for (int row = 0; row < own.height(); row++) {
                int from = row * own.width();
                int to = (top + row) * layout.width() + left;
                System.arraycopy(small.status, from, into.status, to, own.width());
                for (int c = 0; c < own.components(); c++) {
                    System.arraycopy(small.values, c * own.points() + from, into.values, c * layout.points() + to,
                            own.width());
                }
            }
        }
    }
}
