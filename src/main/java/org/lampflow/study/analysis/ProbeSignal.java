package org.lampflow.study.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** The history of one vector. {@code values} is ordered (component, frame). */
public record ProbeSignal(int point, double[][] values, byte[] status) {
    /** Reads the vector that is nearest to (x, y), and refuses one that lacks a value in any frame. */
    public static ProbeSignal readProbe(Source series, double x, double y, Task task) {
        Grid grid = series.layout().grid();
        long column = Math.round(grid.column(x));
        long row = Math.round(grid.row(y));
        String name = Text.format("The probe at (%s, %s)", Text.number(x), Text.number(y));
        if (column < 0 || row < 0 || column >= grid.width() || row >= grid.height()) {
            throw new LampException(name + " lies outside the grid, " + describeExtent(grid) + ".");
        }
        ProbeSignal signal = readPoint(series, (int) (row * grid.width() + column), task);
        if (signal.countFrames(Status.SOLID) > 0) {
            throw new LampException(Text.format("%s lies inside a solid body in %d of %d frames. Move it into the "
                    + "flow.", name, signal.countFrames(Status.SOLID), series.frames()));
        }
        if (signal.countFrames(Status.GAP) > 0) {
            throw new LampException(Text.format("%s has a gap in %d of %d frames, and a spectrum needs every frame. "
                    + "Run LAMP Repair first, or move the probe.", name, signal.countFrames(Status.GAP),
                    series.frames()));
        }
        return signal;
    }

    /** "which spans x from ... and y from ...", for messages. */
    public static String describeExtent(Grid grid) {
        return Text.format("which spans x from %s to %s and y from %s to %s %s", Text.number(grid.x(0)),
                Text.number(grid.x(grid.width() - 1)), Text.number(grid.y(0)), Text.number(grid.y(grid.height() - 1)),
                grid.unit()).trim();
    }

    static ProbeSignal readPoint(Source series, int point, Task task) {
        Layout layout = series.layout();
        ProbeSignal signal = new ProbeSignal(point, new double[layout.components()][series.frames()],
                new byte[series.frames()]);
        Frame frame = new Frame(layout);
        for (int index = 0; index < series.frames(); index++) {
            task.progress("Reading the probe", index, series.frames());
            series.readRows(index, point / layout.width(), point / layout.width() + 1, frame);
            signal.status[index] = frame.status[point];
            for (int component = 0; component < layout.components(); component++) {
                signal.values[component][index] = frame.values[component * layout.points() + point];
            }
        }
        return signal;
    }

    /** The index ranges (first, end) of consecutive frames. */
    public static List<int[]> listRuns(Source series) {
        List<int[]> runs = new ArrayList<>();
        for (int index = 0; index < series.frames(); index++) {
            if (index == 0 || series.startsRun(index)) {
                runs.add(new int[] {index, index});
            }
            runs.getLast()[1]++;
        }
        return runs;
    }

    public int countFrames(byte code) {
        return (int) IntStream.range(0, status.length).filter(index -> status[index] == code).count();
    }

    public double getFilledFraction() {
        return 1 - (double) countFrames(Status.MEASURED) / status.length;
    }
}
