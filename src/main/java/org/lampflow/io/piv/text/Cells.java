package org.lampflow.io.piv.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The cells of a line of text, with every leniency. {@link TableParser} comes here for any row that is not plain. */
final class Cells {
    /** Stands for any run of spaces and tabs. */
    static final char BLANKS = ' ';
    static final int MIN_COLUMN_COUNT = 4;

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++[.,]?\\d*+|[.,]\\d++)([eEdD][+-]?\\d++)?");
    private static final Pattern MISSING = Pattern.compile(
            "(?i)|--?|n/?a|#n/a|#nv|null|none|[?\ufffd]|"
            + "[+-]?(\u221e|nan(\\(\\w*\\))?|inf(inity)?|1[.,]#(qnan|ind|inf)0*)");
    /** A spreadsheet's error values start with # too. */
    private static final Pattern COMMENT = Pattern.compile("(?s)(?!#[A-Z/0]+[!?]|#N/A)[#%].*");

    private Cells() {
    }

    /** Without their quotes and padding. */
    static List<String> splitLine(String line, char separator) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i <= line.length(); i++) {
            char c = i < line.length() ? line.charAt(i) : separator;
            if (c == '"') {
                quoted = !quoted;
            } else if (i == line.length() || !quoted && (c == separator || separator == BLANKS && c == '\t')) {
                String text = cell.toString().trim();
                if (separator != BLANKS || !text.isEmpty()) {
                    cells.add(text);
                }
                cell.setLength(0);
            } else {
                cell.append(normalizeCharacter(c));
            }
        }
        return cells;
    }

    /** Word processors and spreadsheets put typographic signs and spaces among numbers. */
    private static char normalizeCharacter(char c) {
        if (c == '\u2212' || c == '\u2013') {
            return '-';
        }
        return c == '\ufeff' || c == '\u200b' || Character.isSpaceChar(c) ? ' ' : c;
    }

    /** What separates the cells of a row of numbers. Beside any other separator, a comma is a decimal mark. */
    static char detectSeparator(String row) {
        if (row.indexOf(';') >= 0 || row.indexOf('|') >= 0) {
            return row.indexOf(';') >= 0 ? ';' : '|';
        }
        List<String> words = splitLine(row, BLANKS);
        List<String> tabbed = splitLine(row, '\t');
        if (words.stream().anyMatch(word -> word.endsWith(","))) {
            return ',';
        }
        if (tabbed.size() >= MIN_COLUMN_COUNT && (tabbed.get(0).isEmpty() || !tabbed.get(1).isEmpty())) {
            return '\t';
        }
        return words.size() >= MIN_COLUMN_COUNT && splitLine(row, ',').size() <= words.size() + 1 ? BLANKS : ',';
    }

    /** The number of cells, not counting empty ones at the end. */
    static int countCells(List<String> cells) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    static boolean isComment(List<String> cells) {
        return !cells.isEmpty() && COMMENT.matcher(cells.get(0)).matches();
    }

    static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    static boolean isMissing(String cell) {
        return MISSING.matcher(cell).matches();
    }

    static double parseNumber(String cell) {
        return Double.parseDouble(cell.replace(',', '.').replace('d', 'e').replace('D', 'e'));
    }

    /** A piece of a file, made fit for a message. */
    static String quoteText(String text) {
        return '"' + (text.length() > 40 ? text.substring(0, 40) + "..." : text).replaceAll("\\p{C}", "?") + '"';
    }
}
