package org.lampflow.io;

import com.google.gson.JsonParser;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.lampflow.task.LampException;

/** Reads CSV tables. Writes numbers the same in every locale, and text so that a spreadsheet keeps it as text. */
public final class Csv {
    /** What a spreadsheet would take for a formula, or would rewrite as a number, a date or a truth value. */
    private static final Pattern NOT_TEXT = Pattern.compile(
            "(?is)[\\t\\r].*|\\s*[=+\\-@].*|\\s*[\\d.][\\d.,:/\\- ]*(e[+-]?\\d+|%)?|true|false");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]|^ | $");

    private Csv() {
    }

    /** Null is an empty cell. Text that a spreadsheet would evaluate gets a leading apostrophe. */
    public static String cell(Object value) {
        if (value == null) {
            return "";
        }
        String text = value.toString();
        if (value instanceof Number || value instanceof Boolean) {
            return text;
        }
        String inert = NOT_TEXT.matcher(text).matches() ? "'" + text : text;
        return NEEDS_QUOTES.matcher(inert).find() ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }

    /** The text of a cell without the apostrophe that {@link #cell} may have put before it. */
    public static String removeTextMark(String cell) {
        return cell.startsWith("'") && NOT_TEXT.matcher(cell.substring(1)).matches() ? cell.substring(1) : cell;
    }

    /** A number that prints with the digits of {@code text}. */
    public static Number parseNumber(String text) {
        return JsonParser.parseString(text).getAsNumber();
    }

    /** The non-empty rows of a UTF-8 file, as written by any program. Rows may differ in length. */
    public static List<Row> readRows(Path file, char separator) {
        try (CsvReader<CsvRecord> reader = CsvReader.builder().fieldSeparator(separator).detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE).missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true).ofCsvRecord(file)) {
            return reader.stream().map(row -> new Row(row.getStartingLineNumber(), row.getFields())).toList();
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.reading(file, e.getCause());
        } catch (CsvParseException e) {
            throw new LampException(file + " is not a CSV table: " + e.getMessage() + ". Save it again.", e);
        }
    }

    /** The cells of a row, and its line number from 1. */
    public record Row(long lineNumber, List<String> cells) {
    }

    /** One line, with its line feed. */
    public static String row(Object... cells) {
        return Arrays.stream(cells).map(Csv::cell).collect(Collectors.joining(",", "", "\n"));
    }
}
