package org.lampflow.io.piv.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Tells from their values what unnamed columns hold, and refuses where the values leave it open. */
final class ColumnTypeDetector {
    private static final int IMAGEJ_COLUMNS = 16;
    private static final Pattern JPIV_ROW = Pattern.compile("(?i)([\\s\ufeff;,]*[+-]\\d[.,]\\d{4}E-?\\d\\d){5}\\s*");

    private final Object file;
    private final TableParser table;
    /** The column of x: a spreadsheet may have left empty ones before it. */
    private final int left;

    private ColumnTypeDetector(Object file, TableParser table, int left) {
        this.file = file;
        this.table = table;
        this.left = left;
    }

    static List<String> detectNames(Object file, Header header, TableParser table) {
        int left = IntStream.range(0, table.width).filter(i -> !header.firstCells.get(i).isEmpty()).findFirst()
                .orElse(0);
        List<String> names = new ArrayList<>(Collections.nCopies(left, "-"));
        names.addAll(List.of("x", "y", "u", "v"));
        if (table.width < names.size()) {
            throw new LampException(file + " has fewer than the four columns x, y, u, v. Export it again.");
        }
        names.addAll(new ColumnTypeDetector(file, table, left).detectExtraColumns(header, table.width - names.size()));
        return names;
    }

    private List<String> detectExtraColumns(Header header, int count) {
        int fifth = left + 4;
        if (count == 0) {
            return List.of();
        }
        if (header.containsPattern(TextDialect.PIVLAB.signature)) {
            return List.of(holdsCodes(fifth, 3) ? "type" : "-");
        }
        if (count == 1 && header.containsPattern(TextDialect.DAVIS.signature)) {
            return List.of(header.text.matches("(?is).*\\b3[DC].vector.*") ? "w" : "-");
        }
        if (count == 1 && (JPIV_ROW.matcher(header.firstRow).matches() || file.toString().matches("(?is).*\\.jvc"))) {
            return List.of("peak");
        }
        if (count + 4 == IMAGEJ_COLUMNS && allRows(row -> table.columns[table.width - 1][row] % 1 == 0)) {
            List<String> names = new ArrayList<>(Collections.nCopies(count - 1, "-"));
            names.add("imagej");
            return names;
        }
        if (count == 1 && isMagnitude(fifth)) {
            // FTTC's coordinates are whole pixels.
            return List.of(allRows(row -> table.columns[left][row] % 1 == 0 && table.columns[left + 1][row] % 1 == 0)
                    ? "fttc" : "-");
        }
        if (count == 1 && !Double.isNaN(Flag.parseBoolean(header.firstCells.get(fifth)))) {
            return List.of(detectMaskMeaning(file, table, fifth, left + 2, true).getKey());
        }
        if (count == 2 && isMask(fifth, 1) && isRatio(fifth + 1)) {
            return List.of("mask", "snr");
        }
        if (count != 2 && isType(fifth)) {
            return List.of("type");
        }
        if (count == 1 && (isMask(fifth, 1) || isRatio(fifth))) {
            return List.of(isRatio(fifth) ? "snr" : "mask");
        }
        if (count == 2 && isMask(fifth + 1, 1) && (isMask(fifth, 2) || isRatio(fifth) && !isFlat(left + 2))) {
            return List.of(isRatio(fifth) ? "snr" : "flags", "mask");
        }
        throw new LampException(Text.format("%s has %d columns without names, and their values do not tell what "
                + "those after the fourth mean. %s", file, count + 4, Flag.COLUMNS_REMEDY));
    }

    /** The meaning of a column that is called only flag or status. */
    static Flag detectFlagMeaning(Object file, TableParser table, Columns columns) {
        ColumnTypeDetector values = new ColumnTypeDetector(file, table, 0);
        double[] codes = table.columns[columns.unexplained];
        double[] u = table.columns[columns.components[0]];
        if (values.allRows(row -> codes[row] == 0 || !(Math.abs(u[row]) > 0))) {
            return Flag.MASK;
        }
        if (values.allRows(row -> codes[row] == 1 || codes[row] == 0 && !(Math.abs(u[row]) > 0))) {
            return Flag.VALID;
        }
        throw new LampException(Text.format("%s has a column %s, and its values do not tell which vectors are good. %s",
                file, Cells.quoteText(columns.names.get(columns.unexplained).label), Flag.COLUMNS_REMEDY));
    }

    /** A column called mask is 1 where a vector is rejected, unless it is 0 exactly where the values are missing. */
    static Flag detectMaskMeaning(Object file, TableParser table, int column, int uColumn, boolean isBoolean) {
        ColumnTypeDetector detector = new ColumnTypeDetector(file, table, 0);
        double[] codes = table.columns[column];
        double[] u = table.columns[uColumn];
        long unsetCount = detector.countRows(row -> codes[row] == 0 && Math.abs(u[row]) > 0);
        long setCount = detector.countRows(row -> codes[row] != 0 && Math.abs(u[row]) > 0);
        if (unsetCount == 0 && setCount > 0 && (isBoolean || detector.anyRow(row -> codes[row] == 0))) {
            return Flag.VALID;
        }
        if (isBoolean && setCount > unsetCount) {
            throw new LampException(Text.format("%s: column %d is mostly True, and its values do not tell whether "
                    + "True means valid or masked. %s", file, column + 1, Flag.COLUMNS_REMEDY));
        }
        return Flag.MASK;
    }

    /** Whether the column is the length of (u, v), to within the digits that a file keeps. */
    private boolean isMagnitude(int column) {
        double[] lengths = table.columns[column];
        IntToDoubleFunction expected = row -> Math.hypot(getU(row), table.columns[left + 3][row]);
        double largest = IntStream.range(0, table.rows).mapToDouble(expected).filter(Double::isFinite).max().orElse(0);
        return anyRow(row -> lengths[row] % 1 > 0)
                && allRows(row -> !(Math.abs(lengths[row] - expected.applyAsDouble(row)) > 2e-3 * largest));
    }

    /** PIVlab writes NaN wherever the type is 0. */
    private boolean isType(int column) {
        double[] codes = table.columns[column];
        return holdsCodes(column, 3) && anyRow(row -> codes[row] == 1 && !Double.isNaN(getU(row)))
                && allRows(row -> codes[row] != 0 || Double.isNaN(getU(row)));
    }

    /** With 0 as good, most of the vectors that hold a value are good. */
    private boolean isMask(int column, int highest) {
        double[] codes = table.columns[column];
        return holdsCodes(column, highest) && countRows(row -> codes[row] == 0 && Math.abs(getU(row)) > 0)
                > countRows(row -> codes[row] != 0 && Math.abs(getU(row)) > 0);
    }

    /** A ratio of a peak to the noise is never negative, and mostly above 1. */
    private boolean isRatio(int column) {
        double[] values = table.columns[column];
        return allRows(row -> !(values[row] < 0)) && anyRow(row -> values[row] % 1 > 0)
                && countRows(row -> values[row] >= 1) > countRows(row -> values[row] > 0 && values[row] < 1);
    }

    private boolean isFlat(int column) {
        return allRows(row -> table.columns[column][row] == table.columns[column][0]);
    }

    private boolean holdsCodes(int column, int highest) {
        double[] codes = table.columns[column];
        return allRows(row -> codes[row] >= 0 && codes[row] <= highest && codes[row] % 1 == 0);
    }

    private double getU(int row) {
        return table.columns[left + 2][row];
    }

    private long countRows(IntPredicate test) {
        return IntStream.range(0, table.rows).filter(test).count();
    }

    private boolean allRows(IntPredicate test) {
        return countRows(test) == table.rows;
    }

    private boolean anyRow(IntPredicate test) {
        return countRows(test) > 0;
    }
}
