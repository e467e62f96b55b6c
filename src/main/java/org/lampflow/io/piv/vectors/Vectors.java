package org.lampflow.io.piv.vectors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** One frame as a reader found it: points in any order, and what the file says about them. */
public final class Vectors {
    /** No measurement is this large, in any unit. */
    private static final double HUGE_FILL_VALUE = 0.99e30;
    /** The magnitudes that programs write for a missing value. */
    private static final float[] FILL_VALUES = {999, 999.9f, 999.99f, 999.999f, 9999, 9999.9f, 9999.99f, 9999.999f,
        32767, 32768, 99999, 99999.9f, 999999, 9999999, 9.99e9f, 1e10f, 1e20f};

    public final Object origin;
    public final String format;
    public final int count;
    /** These arrays may be longer than the count, last only while their file is open, and are not to be changed. */
    public final double[] x;
    public final double[] y;
    public final double[][] values;
    /** What the program made of each vector. Its own interpolations are INTERPOLATED. */
    public final byte[] status;
    /** For the user's log. */
    public final List<String> notes = new ArrayList<>();

    /** The line of each point, in a text file. */
    public int[] lines;
    public List<String> components;
    public String lengthUnit = "";
    public String unit = "";
    public boolean yUp;
    public boolean yStated;
    /** Whether this is our own export, whose status and values are kept as they are. */
    public boolean isExport;
    public SeriesMetadata metadata = SeriesMetadata.EMPTY;
    /** Whether this is a statistic of other frames, such as their mean. */
    public boolean isStatistic;
    /** The time and the frame interval are in seconds. Each is NaN where the file states none. */
    public double time = Double.NaN;
    public double interval = Double.NaN;
    public double number = Double.NaN;
    /** Column names that were inferred from the values, and so must serve for the whole directory; or null. */
    public List<String> inferredColumns;
    /** Hands the arrays back to their file for another frame, after which they must not be read. */
    public Runnable release = () -> { };

    public Vectors(Object origin, String format, int count, double[] x, double[] y, double[][] values) {
        this.origin = origin;
        this.format = format;
        this.count = count;
        this.x = x;
        this.y = y;
        this.values = values;
        status = new byte[count];
        components = Layout.usualNames(values.length);
    }

    /** The file and, where there is one, the line of a point. */
    public String describeLocation(int point) {
        return lines == null ? origin.toString() : origin + ", line " + lines[point];
    }

    /** Of several flags, that which trusts the vector least wins, and a body wins over all. */
    public void applyFlag(Flag flag, double[] codes) {
        for (int point = 0; point < count; point++) {
            byte marked = flag.decodeStatus(codes[point]);
            if (marked == Flag.UNKNOWN) {
                throw new LampException(Text.format("%s: %s is no code of %s, where %s. %s", describeLocation(point),
                        Text.number(codes[point]), flag.getKey(), flag.getLegend(),
                        lines == null ? "Save the file again." : Flag.COLUMNS_REMEDY));
            }
            if (marked == Status.SOLID || marked != Status.MEASURED && Status.hasValue(status[point])) {
                status[point] = marked;
            }
        }
    }

    /** Makes gaps of fill values, such as -9999, where no other value of the component is half as large. */
    public void markFillValues() {
        for (double[] component : isExport ? new double[0][] : values) {
            int first = 0;
            while (first < count && !(Math.abs(component[first]) >= FILL_VALUES[0])) {
                first++;
            }
            if (first < count) {
                markFillValues(component);
            }
        }
    }

    private void markFillValues(double[] component) {
        double largest = 0;
        for (int point = 0; point < count; point++) {
            double size = Math.abs(component[point]);
            if (size > largest && size < HUGE_FILL_VALUE && !isFillValue(size)) {
                largest = size;
            }
        }
        double example = Double.NaN;
        for (int point = 0; point < count; point++) {
            double size = Math.abs(component[point]);
            if (Status.hasValue(status[point]) && Double.isFinite(size)
                    && (size >= HUGE_FILL_VALUE || size > 2 * largest)) {
                status[point] = Status.GAP;
                example = component[point];
            }
        }
        if (!Double.isNaN(example)) {
            notes.add("The fill value " + (float) example + " marks gaps.");
        }
    }

    private static boolean isFillValue(double size) {
        return Arrays.binarySearch(FILL_VALUES, (float) size) >= 0;
    }

    public void markZerosAsGaps() {
        for (int point = 0; point < count; point++) {
            boolean zero = true;
            for (double[] component : values) {
                zero &= component[point] == 0;
            }
            status[point] = zero ? Status.GAP : status[point];
        }
    }
}
