package org.lampflow.io.piv.text;

import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.io.piv.vectors.UnitNames;

/** What stands above the first row of numbers in a text file, and the shape of that row. */
final class Header {
    /** The score of names that hold coordinates and velocities, and fit the first row. */
    private static final int CERTAIN = 5;
    private static final String METADATA_PREFIX = "# " + SeriesMetadata.PREFIX;
    private static final Pattern VARIABLES = Pattern.compile(
            "(?is)\\bVARIABLES\\s*=(.*?)(?:\\b(?:ZONE|DATASETAUXDATA|TITLE|FILETYPE)\\b|\\z)");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");
    private static final Pattern COMMENT_MARK = Pattern.compile("^[\\s\ufeff]*[#%]+ *");
    private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile(",(?![^(),]*\\))");
    private static final Pattern AFTER_UNIT = Pattern.compile("(?<=[\\])])\\s+(?![\\[(])");
    private static final Pattern BETWEEN_NAMES = Pattern.compile(
            "(?i)(?<!vector|velocity|[#\\s])\\s++(?![\\[(]|(up|down)\\b)");

    /** The whole file, followed by a line feed. */
    byte[] bytes;
    int length;
    /** The metadata lines of our own export, which may quote any text and so are not part of {@link #text}. */
    final String metadataText;
    /** All lines above the first row. */
    final String text;
    final List<String> lines;
    /** The byte at which the first row starts. */
    final int start;
    final String firstRow;
    final char separator;
    final List<String> firstCells;

    private Header(List<String> lines, int start, String firstRow, char separator, List<String> firstCells) {
        metadataText = lines.stream().filter(line -> line.startsWith(METADATA_PREFIX)).map(line -> line.substring(2))
                .collect(Collectors.joining("\n", "", "\n"));
        this.lines = lines.stream().map(line -> line.startsWith(METADATA_PREFIX) ? "" : line).toList();
        text = String.join("\n", this.lines);
        this.start = start;
        this.firstRow = firstRow;
        this.separator = separator;
        this.firstCells = firstCells;
    }

    /** Null if no table begins in these bytes. */
    static Header findInBytes(byte[] bytes, int length) {
        List<String> lines = new ArrayList<>();
        boolean named = false;
        for (int at = 0; at < length; at = TableParser.findNextLine(bytes, at)) {
            String line = new String(bytes, at, TableParser.findLineEnd(bytes, at) - at, StandardCharsets.UTF_8);
            if (line.indexOf(0) >= 0) {
                return null;
            }
            char separator = Cells.detectSeparator(line);
            List<String> cells = Cells.splitLine(line, separator);
            long numbers = cells.stream().filter(Cells::isNumber).count();
            if (numbers >= 2 && cells.size() >= Cells.MIN_COLUMN_COUNT && !Cells.isComment(cells)) {
                long words = cells.size() - numbers - cells.stream().filter(Cells::isMissing).count();
                if (words == 0 || named && words <= numbers || words == 1 && numbers >= 3) {
                    return new Header(lines, at, line, separator, cells);
                }
            }
            named |= cells.size() >= Cells.MIN_COLUMN_COUNT && Columns.scoreNames(cells) > 0;
            lines.add(Normalizer.normalize(line, Normalizer.Form.NFKC));
        }
        return null;
    }

    /** The names of the columns, or an empty list. Of a line's possible readings, the one that fits the row wins. */
    List<String> findNames() {
        List<String> variables = findTecplotVariables(text);
        if (!variables.isEmpty()) {
            return variables;
        }
        List<String> best = List.of();
        if (containsPattern(TextDialect.DAVIS.signature)) {
            // Version 10 ends its line with the names, and earlier ones with labels and units.
            List<String> quoted = parseTecplotNames(text);
            return Columns.scoreNames(quoted) == CERTAIN - 1 ? quoted : best;
        }
        int bestScore = 0;
        for (int i = lines.size() - 1; i >= 0 && bestScore < CERTAIN; i--) {
            for (List<String> reading : listReadings(COMMENT_MARK.matcher(lines.get(i)).replaceFirst(""))) {
                List<String> names = reading.subList(0, Cells.countCells(reading));
                int score = bestScore == CERTAIN || names.size() < Cells.MIN_COLUMN_COUNT ? 0
                        : Columns.scoreNames(names);
                score += score > 0 && fitsRow(names) ? 1 : 0;
                if (score > bestScore) {
                    best = appendUnitRow(names, i + 1);
                    bestScore = score;
                }
            }
        }
        return best;
    }

    boolean fitsRow(List<String> names) {
        return names.size() >= Cells.countCells(firstCells) && names.size() <= firstCells.size();
    }

    private List<List<String>> listReadings(String line) {
        List<List<String>> readings = new ArrayList<>();
        for (char mark : new char[] {separator == Cells.BLANKS ? '\t' : separator, ',', ';', '\t'}) {
            readings.add(Cells.splitLine(line, mark));
        }
        readings.add(Arrays.asList(COMMA_OUTSIDE_BRACKETS.split(line)));
        readings.add(Arrays.asList(AFTER_UNIT.split(line.trim())));
        readings.add(line.contains("\"") ? Cells.splitLine(line, Cells.BLANKS)
                : Arrays.asList(BETWEEN_NAMES.split(line.trim())));
        return readings;
    }

    /** The names in a Tecplot header, or an empty list. */
    static List<String> findTecplotVariables(String header) {
        Matcher variables = VARIABLES.matcher(header);
        return variables.find() ? parseTecplotNames(variables.group(1)) : List.of();
    }

    private static List<String> parseTecplotNames(String list) {
        List<String> names = new ArrayList<>();
        for (Matcher quoted = QUOTED.matcher(list); quoted.find();) {
            names.add(quoted.group(1).trim());
        }
        return names.isEmpty() ? Arrays.asList(list.trim().split(list.contains(",") ? "\\s*,\\s*" : "\\s+")) : names;
    }

    /** Spreadsheets often have the units in a row of their own. */
    private List<String> appendUnitRow(List<String> names, int below) {
        List<String> units = below < lines.size() ? Cells.splitLine(lines.get(below), separator) : List.of();
        List<String> joined = new ArrayList<>(names);
        for (int i = 0; i < Math.min(names.size(), units.size()) && units.size() <= firstCells.size(); i++) {
            String unit = units.get(i).replaceAll("[\\[\\]()]", "");
            if (UnitNames.isKnown(unit)) {
                joined.set(i, names.get(i) + " [" + unit + "]");
            }
        }
        return joined;
    }

    boolean containsPattern(Pattern pattern) {
        return pattern.matcher(text).find();
    }
}
