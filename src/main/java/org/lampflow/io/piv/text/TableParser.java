package org.lampflow.io.piv.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Reads the rows of a text file into columns of numbers, straight from its bytes. One table serves many files. */
final class TableParser {
    private static final int MAX_COLUMN_COUNT = 1000;
    private static final int MAX_LINE_BYTES = 1 << 16;
    private static final int MAX_DIGIT_COUNT = 18;
    private static final int POLL = 0x3fff;
    private static final double[] POWERS = new double[64];
    private static final Pattern ZONE = Pattern.compile("(?i)\\s*ZONE\\b.*");

    int width;
    int rows;
    /** Indexed by column and row. Only the used columns are filled. */
    double[][] columns = new double[0][];
    int[] lines = new int[0];
    /** The first row, and the text above it, of each Tecplot zone after the first. */
    final List<Integer> zoneStarts = new ArrayList<>();
    final List<String> zoneHeaders = new ArrayList<>();

    private byte[] bytes;
    private List<String> firstCells;
    private Object file;
    private boolean[] used;
    private int wordColumn;
    private char separator;
    /** The decimal mark of the file, or 0 until one is seen. */
    private int mark;
    private double number;
    /** Text below the rows so far: a footer, unless more rows follow. */
    private final StringBuilder interruption = new StringBuilder();
    private int interruptionLine;

    static {
        Arrays.setAll(POWERS, i -> Double.parseDouble("1e" + i));
    }

    static int findLineEnd(byte[] text, int from) {
        int at = from;
        while (text[at] != '\n' && text[at] != '\r') {
            at++;
        }
        return at;
    }

    static int findNextLine(byte[] text, int from) {
        int end = findLineEnd(text, from);
        return text[end] == '\r' && text[end + 1] == '\n' ? end + 2 : end + 1;
    }

    /** The word column may hold Dantec's status in words; it is -1 for none. */
    void read(Object origin, Header header, boolean[] usedColumns, int statusColumn, Task task) {
        bytes = header.bytes;
        firstCells = header.firstCells;
        file = origin;
        used = usedColumns;
        wordColumn = statusColumn;
        width = used.length;
        if (width > MAX_COLUMN_COUNT) {
            throw new LampException(Text.format("%s has rows of %d numbers, so it is no table of one vector a row. "
                    + "Export the vectors as x, y, u, v.", file, width));
        }
        separator = header.separator;
        mark = 0;
        rows = 0;
        interruption.setLength(0);
        zoneStarts.clear();
        zoneHeaders.clear();
        reserveRows(Math.max(lines.length, 1024));
        int line = header.lines.size();
        for (int at = header.start; at < header.length; at = findNextLine(bytes, at)) {
            if ((++line & POLL) == 0) {
                task.checkCancelled();
            }
            if (rows == lines.length) {
                reserveRows(rows * 2);
            }
            int end = parsePlainRow(at);
            if (end >= 0 || parseOtherRow(at, line)) {
                if (interruption.length() > 0) {
                    startZone();
                }
                lines[rows++] = line;
                at = Math.max(at, end);
            }
        }
    }

    private void reserveRows(int capacity) {
        if (capacity > lines.length) {
            Memory.require((long) capacity * (width + 1) * Double.BYTES, "Reading " + file, "Write one file per frame");
            lines = Arrays.copyOf(lines, capacity);
        }
        columns = Arrays.copyOf(columns, Math.max(width, columns.length));
        for (int i = 0; i < width; i++) {
            if (used[i] && (columns[i] == null || columns[i].length < capacity)) {
                columns[i] = columns[i] == null ? new double[capacity] : Arrays.copyOf(columns[i], capacity);
            }
        }
    }

    /** Reads a row of bare numbers and returns where it ends, or -1 if the line is anything else. */
    private int parsePlainRow(int start) {
        byte[] text = bytes;
        int padding = separator == '\t' ? ' ' : '\t';
        int at = start;
        while (text[at] == ' ' || text[at] == padding) {
            at++;
        }
        for (int column = 0; column < width; column++) {
            int end = readNumber(text, at);
            if (end < 0) {
                return -1;
            }
            if (used[column]) {
                columns[column][rows] = number;
            }
            at = end;
            while (text[at] == ' ' || text[at] == padding) {
                at++;
            }
            if (text[at] == separator) {
                do {
                    at++;
                } while (text[at] == ' ' || text[at] == padding);
            } else if (column + 1 < width && (separator != Cells.BLANKS || at == end)) {
                return -1;
            }
        }
        return text[at] == '\n' || text[at] == '\r' ? at : -1;
    }

    /** Sets the number, to within a rounding of a double, and returns where it ends, or -1. */
    private int readNumber(byte[] text, int start) {
        int at = start;
        int c = text[at];
        // Signs are as good as random, so they are read without a branch.
        int negative = c == '-' ? 1 : 0;
        at += negative | (c == '+' ? 1 : 0);
        int first = at;
        long mantissa = 0;
        for (c = text[at]; c >= '0' && c <= '9'; c = text[++at]) {
            mantissa = mantissa * 10 + c - '0';
        }
        int digits = at - first;
        int exponent = 0;
        if (c == mark && c != separator && c != 0) {
            int fraction = ++at;
            // Digits beyond those that a long holds are far below the precision of a float.
            for (c = text[at]; c >= '0' && c <= '9' && mantissa < Long.MAX_VALUE / 100; c = text[++at]) {
                mantissa = mantissa * 10 + c - '0';
            }
            exponent = fraction - at;
            while (c >= '0' && c <= '9') {
                c = text[++at];
            }
        }
        if (digits > MAX_DIGIT_COUNT || digits == 0 && exponent == 0) {
            return readNaN(text, first);
        }
        if ((c | ' ') == 'e') {
            c = text[++at];
            int sign = c == '-' ? -1 : 1;
            at += c == '-' || c == '+' ? 1 : 0;
            int from = at;
            int power = 0;
            for (c = text[at]; c >= '0' && c <= '9' && at < from + 4; c = text[++at]) {
                power = power * 10 + c - '0';
            }
            exponent = at == from ? POWERS.length : exponent + sign * power;
        }
        if (Math.abs(exponent) >= POWERS.length) {
            return -1;
        }
        double size = exponent < 0 ? mantissa / POWERS[-exponent] : mantissa * POWERS[exponent];
        number = size * (1 - 2 * negative);
        return at;
    }

    private int readNaN(byte[] text, int at) {
        number = Double.NaN;
        return (text[at] | ' ') == 'n' && (text[at + 1] | ' ') == 'a' && (text[at + 2] | ' ') == 'n' ? at + 3 : -1;
    }

    /** Reads any other line, and says whether it was a row. */
    private boolean parseOtherRow(int start, int line) {
        int size = findLineEnd(bytes, start) - start;
        if (size > MAX_LINE_BYTES) {
            throw createError(line, "the line is too long for a row of a table. Export the file again.");
        }
        String text = new String(bytes, start, size, StandardCharsets.UTF_8);
        List<String> cells = Cells.splitLine(text, separator);
        int filled = Cells.countCells(cells);
        if (filled == 0 || Cells.isComment(cells) || text.equals("\u001a")) {
            return false;
        }
        if (!startsWithNumber(cells)) {
            interruptionLine = interruption.length() == 0 ? line : interruptionLine;
            interruption.append(interruption.length() < MAX_LINE_BYTES ? text + "\n" : "");
            return false;
        }
        if (cells.size() < width || filled > width) {
            throw createError(line,
                    Text.format("the row has %s, and the table has %d. The file is cut short or damaged: "
                    + "copy or export it again.", Text.count(filled, "column"), width));
        }
        for (int column = 0; column < width; column++) {
            if (used[column]) {
                columns[column][rows] = parseCell(cells.get(column), column, line);
            }
        }
        return true;
    }

    private boolean startsWithNumber(List<String> cells) {
        for (int column = 0; column < Math.min(width, cells.size()); column++) {
            if (used[column] && !cells.get(column).isEmpty()) {
                return Cells.isNumber(cells.get(column)) || !Double.isNaN(Flag.parseBoolean(cells.get(column)))
                        || cells.stream().filter(Cells::isNumber).count() >= width - 1;
            }
        }
        return false;
    }

    private double parseCell(String cell, int column, int line) {
        if (Cells.isNumber(cell)) {
            int own = cell.indexOf(',') >= 0 ? ',' : '.';
            if (cell.indexOf(own) >= 0 && mark != 0 && own != mark) {
                throw createError(line,
                        Text.format("%s has another decimal mark than the numbers before it, so one may "
                        + "group thousands. Save the file with one decimal mark and no grouping.",
                                Cells.quoteText(cell)));
            }
            mark = cell.indexOf(own) >= 0 ? own : mark;
            return Cells.parseNumber(cell);
        }
        if (Cells.isMissing(cell)) {
            return Double.NaN;
        }
        double code = column == wordColumn ? Flag.parseDantecStatus(cell) : Flag.parseBoolean(cell);
        if (Double.isNaN(code) || column != wordColumn && column < Cells.MIN_COLUMN_COUNT
                && Double.isNaN(Flag.parseBoolean(firstCells.get(column)))) {
            throw createError(line,
                    Text.format("%s in column %d is no number. Correct it, or write NaN for a missing value.",
                    Cells.quoteText(cell), column + 1));
        }
        return code;
    }

    private void startZone() {
        String text = interruption.toString();
        if (Arrays.stream(text.split("\n")).noneMatch(line -> ZONE.matcher(line).matches())) {
            throw createError(interruptionLine, Cells.quoteText(text.trim())
                    + " stands among the rows of numbers. Remove it, "
                    + "and keep one frame in each file.");
        }
        zoneStarts.add(rows);
        zoneHeaders.add(text);
        interruption.setLength(0);
    }

    /** The text below the last row. */
    String getFooter() {
        return interruption.toString();
    }

    private LampException createError(int line, String cause) {
        return new LampException(file + ", line " + line + ": " + cause);
    }
}
