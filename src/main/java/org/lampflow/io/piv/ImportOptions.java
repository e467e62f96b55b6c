package org.lampflow.io.piv;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.lampflow.io.piv.arrays.ContainerFormat;
import org.lampflow.io.piv.text.TextFormat;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/**
 * How vector files are read. Each {@code with} method returns a changed copy.
 *
 * @param pattern the files of a directory to read, with * and ? as wildcards; empty to find the series
 * @param frameSelector given the number of stored frames, lists those to read, counting from 0
 * @param columns names for the columns of a text file, in place of its own; empty to find them
 * @param variables the variable of a MAT, HDF5 or netCDF file for each role; empty to find them
 * @param interval seconds between the stored frames; 0 to take it from the files
 */
public record ImportOptions(String pattern, IntFunction<int[]> frameSelector, Order order, YAxis yAxis,
        Interpolated interpolated, List<String> columns, Map<String, String> variables, double interval) {
    public static final ImportOptions DEFAULT = new ImportOptions("", count -> IntStream.range(0, count).toArray(),
            Order.NAME, YAxis.AUTO, Interpolated.GAP, List.of(), Map.of(), 0);

    /** Which way y points in the picture. AUTO follows the file, or else the convention of its program. */
    public enum YAxis { AUTO, UP, DOWN }

    /** What becomes of vectors that the PIV program interpolated: gaps, kept with that status, or trusted. */
    public enum Interpolated { GAP, KEEP, MEASURED }

    /** What sorts the files of a directory: their names, or the frame number or time in their headers. */
    public enum Order { NAME, HEADER }

    public ImportOptions {
        if (!Double.isFinite(interval) || interval < 0) {
            throw new LampException("The frame interval must be a positive number of seconds, not " + interval + ".");
        }
        TextFormat.checkColumnNames(columns);
    }

    public ImportOptions withPattern(String value) {
        return new ImportOptions(value.trim(), frameSelector, order, yAxis, interpolated, columns, variables, interval);
    }

    public ImportOptions withFrames(IntFunction<int[]> value) {
        return new ImportOptions(pattern, value, order, yAxis, interpolated, columns, variables, interval);
    }

    public ImportOptions withOrder(Order value) {
        return new ImportOptions(pattern, frameSelector, value, yAxis, interpolated, columns, variables, interval);
    }

    public ImportOptions withYAxis(YAxis value) {
        return new ImportOptions(pattern, frameSelector, order, value, interpolated, columns, variables, interval);
    }

    public ImportOptions withInterpolated(Interpolated value) {
        return new ImportOptions(pattern, frameSelector, order, yAxis, value, columns, variables, interval);
    }

    /** {@code text} is a list such as "x,y,u,v,-,mask". */
    public ImportOptions withColumns(String text) {
        List<String> names = text.isBlank() ? List.of()
                : List.of(text.trim().split(text.contains(",") ? "\\s*,\\s*" : "\\s+"));
        return new ImportOptions(pattern, frameSelector, order, yAxis, interpolated, names, variables, interval);
    }

    /** {@code text} is a list such as "x:GridX,y:GridY,u:DispX,v:DispY". */
    public ImportOptions withVariables(String text) {
        return new ImportOptions(pattern, frameSelector, order, yAxis, interpolated, columns,
                ContainerFormat.parseVariables(text), interval);
    }

    public ImportOptions withInterval(double seconds) {
        return new ImportOptions(pattern, frameSelector, order, yAxis, interpolated, columns, variables, seconds);
    }

    int[] selectFrames(int storedCount) {
        return frameSelector.apply(storedCount);
    }

    ReadOptions toReadOptions(Task task) {
        return new ReadOptions(columns, false, variables, task);
    }
}
