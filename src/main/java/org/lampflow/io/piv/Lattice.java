package org.lampflow.io.piv;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Status;
import org.lampflow.io.piv.ImportOptions.Interpolated;
import org.lampflow.io.piv.vectors.Vectors;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** The grid that the points of a file lie on, built from their coordinates and never from their order. */
final class Lattice {
    /** Points that fill less than one in so many places of their grid are scattered. */
    private static final int MAX_SPARSITY = 20;
    private static final byte EMPTY = -1;
    private static final String REGRID = "Interpolate scattered vectors onto an evenly spaced grid before importing.";

    private final GridAxis x;
    private final GridAxis y;

    private Lattice(GridAxis x, GridAxis y) {
        this.x = x;
        this.y = y;
    }

    static Lattice fitPoints(Vectors vectors) {
        for (int point = 0; point < vectors.count; point++) {
            if (!(Math.abs(vectors.x[point]) + Math.abs(vectors.y[point]) < Float.MAX_VALUE)) {
                throw new LampException(vectors.describeLocation(point)
                        + ": a coordinate is missing or infinite. Every vector "
                        + "needs its x and y, even one without a value.");
            }
        }
        Lattice lattice = new Lattice(GridAxis.fitAxis(vectors.x, vectors.count),
                GridAxis.fitAxis(vectors.y, vectors.count));
        if (lattice.x.count < 2 || lattice.y.count < 2) {
            throw new LampException(Text.format("%s: all vectors lie on one line, and a field has at least 2 x 2. The "
                    + "file may be cut short, or its first two columns may not be x and y.", vectors.origin));
        }
        for (int point = 0; point < vectors.count; point++) {
            if (lattice.x.findIndex(vectors.x[point]) < 0 || lattice.y.findIndex(vectors.y[point]) < 0) {
                throw new LampException(Text.format("%s: the point %s is not on an evenly spaced grid with the others. "
                        + "%s", vectors.describeLocation(point), formatPosition(vectors, point), REGRID));
            }
        }
        lattice.checkFilled(vectors);
        return lattice;
    }

    private void checkFilled(Vectors vectors) {
        if (countPoints() > (long) MAX_SPARSITY * vectors.count) {
            throw new LampException(Text.format("%s: its %d points are scattered over a grid of %d x %d. %s",
                    vectors.origin, vectors.count, x.count, y.count, REGRID));
        }
    }

    private static String formatPosition(Vectors vectors, int point) {
        return "(" + (float) vectors.x[point] + ", " + (float) vectors.y[point] + ")";
    }

    long countPoints() {
        return x.count * y.count;
    }

    boolean matches(Lattice other) {
        return x.matches(other.x) && y.matches(other.y);
    }

    /** The least and greatest x, then the least and greatest y. */
    static double[] findExtent(Vectors vectors) {
        DoubleSummaryStatistics xs = Arrays.stream(vectors.x, 0, vectors.count).summaryStatistics();
        DoubleSummaryStatistics ys = Arrays.stream(vectors.y, 0, vectors.count).summaryStatistics();
        return new double[] {xs.getMin(), xs.getMax(), ys.getMin(), ys.getMax()};
    }

    /** This lattice, grown to hold an extent that lies on its lines. Any other is left for its file to be refused. */
    Lattice extendTo(double[] extent) {
        Lattice grown = new Lattice(x.extendTo(extent[0], extent[1]), y.extendTo(extent[2], extent[3]));
        boolean aligned = grown.x.findIndex(x.first) >= 0 && grown.x.findIndex(x.last) >= 0
                && grown.y.findIndex(y.first) >= 0
                && grown.y.findIndex(y.last) >= 0;
        return aligned && grown.countPoints() <= MAX_SPARSITY * countPoints() ? grown : this;
    }

    Grid createGrid(boolean yUp, Vectors vectors) {
        // Our own exports keep ten digits of a step, and other programs as few as five.
        double maxDrift = vectors.isExport ? 1e-9 : 1e-5;
        return new Grid((int) x.count, (int) y.count, x.first, yUp ? y.last : y.first, x.getRoundedStep(maxDrift),
                (yUp ? -1 : 1) * y.getRoundedStep(maxDrift), vectors.lengthUnit);
    }

    /** Whether the points are the start of a full table, row by row or column by column, as in a file cut short. */
    boolean isCutShort(Vectors vectors) {
        return vectors.count < countPoints() && (isStart(vectors.x, x, vectors.y, y, vectors.count)
                || isStart(vectors.y, y, vectors.x, x, vectors.count));
    }

    private static boolean isStart(double[] fast, GridAxis fastAxis, double[] slow, GridAxis slowAxis, int count) {
        int fastStart = fastAxis.findIndex(fast[0]);
        int slowStart = slowAxis.findIndex(slow[0]);
        for (int point = 0; point < count; point++) {
            if (Math.abs(fastAxis.findIndex(fast[point]) - fastStart) != point % fastAxis.count
                    || Math.abs(slowAxis.findIndex(slow[point]) - slowStart) != point / fastAxis.count) {
                return false;
            }
        }
        return slowStart == 0 || slowStart == slowAxis.count - 1;
    }

    /** Puts every vector in its index, with gaps where there is none. False if some point is off the lattice. */
    boolean placeVectors(Vectors vectors, boolean yUp, ImportOptions options, Frame into) {
        int width = (int) x.count;
        int points = into.status.length;
        Arrays.fill(into.status, EMPTY);
        for (int point = 0; point < vectors.count; point++) {
            int column = x.findIndex(vectors.x[point]);
            int row = y.findIndex(vectors.y[point]);
            if (column < 0 || row < 0) {
                return false;
            }
            int index = (yUp ? (int) y.count - 1 - row : row) * width + column;
            if (into.status[index] != EMPTY) {
                throw new LampException(Text.format("%s: the point %s occurs twice. A file holds one plane of one "
                        + "frame: remove the duplicate, or split the file.", vectors.describeLocation(point),
                        formatPosition(vectors, point)));
            }
            byte status = resolveStatus(vectors, point, options);
            for (int c = 0; c < vectors.values.length; c++) {
                float value = (float) vectors.values[c][point];
                into.values[c * points + index] = value;
            }
            into.status[index] = status;
        }
        for (int index = 0; index < points; index++) {
            if (!Status.hasValue(into.status[index])) {
                into.clear(index, into.status[index] == Status.SOLID ? Status.SOLID : Status.GAP);
            }
        }
        into.reconcile();
        return true;
    }

    private static byte resolveStatus(Vectors vectors, int point, ImportOptions options) {
        byte status = vectors.status[point];
        if (status == Status.INTERPOLATED && !vectors.isExport && options.interpolated() != Interpolated.KEEP) {
            status = options.interpolated() == Interpolated.GAP ? Status.GAP : Status.MEASURED;
        }
        return status;
    }
}
