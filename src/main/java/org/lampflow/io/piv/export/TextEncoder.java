package org.lampflow.io.piv.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.io.Csv;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** The text of one frame as CSV, Tecplot or OpenPIV. Values keep every digit of their floats. */
final class TextEncoder implements FrameEncoder {
    /** OpenPIV's flags and mask, by status. */
    private static final String[] OPENPIV_MARKS = {"\t0\t0", "\t1\t0", "\t0\t1", "\t2\t0", "\t4\t0", "\t5\t0"};
    /** Tecplot's text format has no NaN. TSI Insight writes this value in its Tecplot files too. */
    private static final String TECPLOT_FILL_VALUE = "9.99e9";
    /** Far below a step, which turns 0.30000000000000004 back into 0.3 and 1e-17 into 0. */
    private static final int COORDINATE_DIGITS = 10;

    private final Dialect dialect;
    private final ExportSeries series;
    private final Layout layout;
    private final String[] xs;
    private final String[] ys;

    enum Dialect {
        CSV(','), TECPLOT(' '), OPENPIV('\t');

        private final char separator;

        Dialect(char separator) {
            this.separator = separator;
        }
    }

    TextEncoder(Dialect dialect, ExportSeries series) {
        this.dialect = dialect;
        this.series = series;
        layout = series.layout();
        if (dialect == Dialect.OPENPIV && layout.components() < 2) {
            throw new LampException("OpenPIV's format needs u and v, and this series has one component. Use CSV.");
        }
        Grid grid = layout.grid();
        xs = formatCoordinates(grid.width(), grid::x, grid.dx());
        ys = formatCoordinates(grid.height(), grid::y, grid.dy());
    }

    private static String[] formatCoordinates(int count, IntToDoubleFunction coordinate, double step) {
        return IntStream.range(0, count).mapToObj(i -> Text.formatCoordinate(coordinate.applyAsDouble(i), step,
                COORDINATE_DIGITS)).toArray(String[]::new);
    }

    @Override
    public void encodeFrame(OutputStream out, int index, Frame frame, Frame uncertainty) throws IOException {
        String time = series.hasTimes() ? Text.formatExact(series.getTime(index)) : "";
        String rowEnd = (hasTimeColumn() ? dialect.separator + time : "") + "\n";
        StringBuilder text = new StringBuilder(formatHeader(index, time));
        for (int row = 0; row < ys.length; row++) {
            for (int column = 0; column < xs.length; column++) {
                text.append(xs[column]).append(dialect.separator).append(ys[row]);
                appendVector(text, row * xs.length + column, frame, uncertainty);
                text.append(rowEnd);
            }
            out.write(text.toString().getBytes(StandardCharsets.UTF_8));
            text.setLength(0);
        }
    }

    private boolean hasTimeColumn() {
        return dialect == Dialect.CSV && series.hasTimes();
    }

    private void appendVector(StringBuilder text, int point, Frame frame, Frame uncertainty) {
        byte status = ExportSeries.getStoredStatus(frame, point);
        for (int c = 0; c < layout.components(); c++) {
            appendValue(text, frame.values[c * layout.points() + point]);
            if (c == 1 && dialect == Dialect.OPENPIV) {
                text.append(OPENPIV_MARKS[status]);
            }
        }
        if (dialect != Dialect.OPENPIV) {
            text.append(dialect.separator).append(status);
        }
        for (int c = 0; uncertainty != null && c < layout.components(); c++) {
            appendValue(text, uncertainty.values[c * layout.points() + point]);
        }
    }

    private void appendValue(StringBuilder text, float value) {
        text.append(dialect.separator);
        if (dialect == Dialect.TECPLOT && !Float.isFinite(value)) {
            text.append(TECPLOT_FILL_VALUE);
        } else {
            text.append(value);
        }
    }

    private String formatHeader(int index, String time) {
        String direction = layout.grid().yUp() ? "y up" : "y down";
        String solutionTime = time.isEmpty() ? "" : ", SOLUTIONTIME=" + time;
        String summary = Text.format("# %s, %s, %s%s", formatHeading("x", layout.grid().unit()),
                formatHeading("u", layout.unit()), direction,
                layout.interval() > 0 ? ", frame interval " + Text.formatExact(layout.interval()) + " s" : "");
        String metadata = series.formatMetadata().lines().map(line -> "# " + line + "\n").collect(Collectors.joining());
        return switch (dialect) {
            // A comment line would trip spreadsheets and pandas, so the heading of y says if it points down.
            case CSV -> Csv.row(listHeadings(layout.grid().yUp() ? "y" : direction).toArray());
            case OPENPIV -> Text.format("# %s\n%s%s. The flags hold %s: %s.\n%s", String.join("\t", listHeadings("y")),
                    summary, solutionTime, Flag.STATUS_NAME, Flag.LAMP_FLAGS.getLegend(), metadata);
            case TECPLOT -> Text.format("%s. In %s %s. A vector without a value is %s.\n%sTITLE = \"LAMP\"\n"
                    + "VARIABLES = \"%s\"\nZONE T=\"%d\", I=%d, J=%d, F=POINT%s\n", summary, Flag.STATUS_NAME,
                    Flag.LAMP.getLegend(), TECPLOT_FILL_VALUE, metadata, String.join("\", \"", listHeadings("y")),
                    series.getNumber(index), xs.length, ys.length, time.isEmpty() ? "" : ", STRANDID=1" + solutionTime);
        };
    }

    private List<String> listHeadings(String y) {
        boolean hasUnits = dialect != Dialect.OPENPIV;
        List<String> headings = new ArrayList<>();
        for (String axis : List.of("x", y)) {
            String heading = formatHeading(axis, hasUnits ? layout.grid().unit() : "");
            // VTK's reader finds the coordinate x[m], and not x [m].
            headings.add(dialect == Dialect.TECPLOT ? heading.replace(" [", "[") : heading);
        }
        for (String suffix : series.hasUncertainty() ? List.of("", "_sd") : List.of("")) {
            for (int c = 0; c < layout.components(); c++) {
                headings.add(formatHeading(layout.componentNames().get(c) + suffix, hasUnits ? series.getUnit(c) : ""));
            }
        }
        if (dialect == Dialect.OPENPIV) {
            headings.addAll(4, List.of("flags", "mask"));
        } else {
            headings.add(2 + layout.components(), Flag.STATUS_NAME);
        }
        if (hasTimeColumn()) {
            headings.add("t [s]");
        }
        return headings;
    }

    /** Names and units are the user's text, and must not end a heading or a line. */
    private static String formatHeading(String name, String unit) {
        String unsafe = "[\\p{Cc}\"\\\\\\[\\]]";
        return name.replaceAll(unsafe, "_") + (unit.isEmpty() ? "" : " [" + unit.replaceAll(unsafe, "_") + "]");
    }
}
