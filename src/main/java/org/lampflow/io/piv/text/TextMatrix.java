package org.lampflow.io.piv.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.io.FileErrors;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Text;

/** One component of one frame as a text matrix, with a line for each y. {@code values} are ordered (y, x). */
public record TextMatrix(int rowCount, int columnCount, double[] values) {
    private static final int PROBE_BYTES = 1 << 16;

    /** False for a table whose header names coordinates or velocities. */
    public static boolean isMatrix(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] head = in.readNBytes(PROBE_BYTES);
            byte[] terminated = Arrays.copyOf(head, head.length + 2);
            terminated[head.length] = '\n';
            Header header = Header.findInBytes(terminated, head.length);
            return header == null || header.findNames().isEmpty();
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
    }

    public static TextMatrix readFile(Path file) {
        List<String> lines;
        try {
            Memory.require(32 * Files.size(file), "Reading " + file, "Save it as .npy");
            lines = new String(Files.readAllBytes(file), StandardCharsets.UTF_8).lines().toList();
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
        List<List<String>> rows = splitRows(file, lines);
        // pandas numbers the columns in a first row, and the rows in a first column below an empty cell.
        int left = !rows.isEmpty() && rows.getFirst().getFirst().isEmpty() ? 1 : 0;
        if (!rows.isEmpty() && isIndexRow(rows.getFirst().subList(left, rows.getFirst().size()))) {
            rows.removeFirst();
        } else if (!rows.stream().allMatch(row -> row.getFirst().isEmpty())) {
            left = 0;
        }
        int first = left;
        int end = rows.stream().mapToInt(Cells::countCells).max().orElse(0);
        if (rows.size() < 2 || end - first < 2) {
            throw new LampException(file + " holds no matrix of at least 2 x 2 numbers. Save it again.");
        }
        return new TextMatrix(rows.size(), end - first, rows.stream().flatMap(row -> row.subList(first, end).stream())
                .mapToDouble(cell -> Cells.isNumber(cell) ? Cells.parseNumber(cell) : Double.NaN).toArray());
    }

    private static boolean isIndexRow(List<String> cells) {
        return IntStream.range(0, cells.size()).allMatch(i -> cells.get(i).equals(Integer.toString(i)));
    }

    /** Text may stand above and below the matrix, and not between its rows. */
    private static List<List<String>> splitRows(Path file, List<String> lines) {
        List<List<String>> rows = new ArrayList<>();
        char separator = 0;
        int textLineNumber = 0;
        for (int i = 0; i < lines.size(); i++) {
            separator = rows.isEmpty() ? detectMatrixSeparator(lines.get(i)) : separator;
            List<String> cells = Cells.splitLine(lines.get(i), separator);
            if (Cells.countCells(cells) == 0 || Cells.isComment(cells)) {
                continue;
            }
            long numericCount = cells.stream().filter(cell -> Cells.isNumber(cell) || Cells.isMissing(cell)).count();
            long wordCount = cells.size() - numericCount;
            if (cells.size() < 2 && rows.isEmpty() || wordCount > 0 && 2 * wordCount >= Cells.countCells(cells)) {
                textLineNumber = rows.isEmpty() ? 0 : i + 1;
            } else if (wordCount > 0 || textLineNumber > 0
                    || !rows.isEmpty() && cells.size() != rows.getFirst().size()) {
                throw createRowError(file, textLineNumber > 0 ? textLineNumber : i + 1);
            } else {
                if (rows.isEmpty() && i > 0 && Cells.splitLine(lines.get(i - 1), separator).stream()
                        .filter(Cells::isNumber).count() >= Math.max(2, cells.size() - 1)) {
                    throw createRowError(file, i);
                }
                rows.add(cells);
            }
        }
        return rows;
    }

    private static LampException createRowError(Path file, int lineNumber) {
        return new LampException(Text.format("%s, line %d: this is no full row of numbers of the matrix. Correct it, "
                + "or save the file again.", file, lineNumber));
    }

    /** Unlike a table of vectors, a matrix may have fewer than four columns. */
    private static char detectMatrixSeparator(String line) {
        char separator = Cells.detectSeparator(line);
        return separator == ',' && Cells.splitLine(line, Cells.BLANKS).size() > 1 && !line.contains(", ")
                && !line.contains(" ,") ? Cells.BLANKS : separator;
    }
}
