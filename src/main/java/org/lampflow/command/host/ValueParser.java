package org.lampflow.command.host;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Reads numbers, lists and paths as people type them. */
public final class ValueParser {
    private static final int MIN_SNR = -200;

    private ValueParser() {
    }

    /** NaN if it is no number. A decimal comma counts, except where it could separate thousands. */
    public static double parseNumber(String text) {
        String word = text.trim();
        boolean number = word.matches("[+-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d+)?");
        return number && !word.matches("[+-]?[1-9]\\d{0,2},\\d{3}") ? Double.parseDouble(word.replace(',', '.'))
                : Double.NaN;
    }

    /** A list such as "8, 16, 32". The name is the option's, for the message. */
    public static double[] parseNumbers(String name, String text) {
        double[] numbers = Arrays.stream(text.trim().split("[\\s,;]+")).mapToDouble(ValueParser::parseNumber).toArray();
        if (numbers.length == 0 || !Arrays.stream(numbers).allMatch(Double::isFinite)) {
            throw new LampException(name + " must be numbers with commas between them, not \"" + text + "\".");
        }
        return numbers;
    }

    /** Signal-to-noise ratios in dB, with infinity for "inf" and "none". */
    public static double[] parseSnrs(String text) {
        double[] ratios = Arrays.stream(text.trim().split("[\\s,;]+")).mapToDouble(word ->
                word.matches("(?i)inf|infinity|none") ? Double.POSITIVE_INFINITY : parseNumber(word))
                .toArray();
        if (ratios.length == 0 || !Arrays.stream(ratios).allMatch(snr -> snr >= MIN_SNR)) {
            throw new LampException("snr must be in dB, from " + MIN_SNR + " up, or inf for no noise, not \"" + text
                    + "\".");
        }
        return ratios;
    }

    /** Like {@link #parseNumbers}, for whole numbers from 1 up. */
    static int[] parseCounts(String name, String text) {
        double[] numbers = parseNumbers(name, text);
        if (!Arrays.stream(numbers).allMatch(number -> number >= 1 && number == (int) number)) {
            throw new LampException(name + " must be whole numbers from 1 up, not \"" + text + "\".");
        }
        return Arrays.stream(numbers).mapToInt(number -> (int) number).toArray();
    }

    /** Like {@link #parseCounts}, without repeats, and empty for no text. */
    public static int[] parseOptionalCounts(String name, String text) {
        return text.trim().isEmpty() ? new int[0] : Arrays.stream(parseCounts(name, text)).distinct().toArray();
    }

    /** Ranges such as "1-100, 250, 300-" count from 1. The result counts from 0, and ascends. */
    public static int[] parseFrames(String text, int available) {
        BitSet chosen = new BitSet();
        Pattern range = Pattern.compile("\\s*(\\d{1,9})\\s*(-\\s*(\\d{1,9})?)?\\s*");
        for (String part : text.split(",", -1)) {
            Matcher match = range.matcher(part);
            if (!match.matches()) {
                throw new LampException("Frames must be ranges such as 1-100 or 1-50,81-, not \"" + text + "\".");
            }
            int first = Integer.parseInt(match.group(1));
            int last = match.group(2) == null ? first
                    : match.group(3) == null ? available : Integer.parseInt(match.group(3));
            if (first < 1 || last < first || last > available) {
                throw new LampException(Text.format("There are no frames %s: the series has frames 1-%d. "
                        + "Give a range within those.", part.trim(), available));
            }
            chosen.set(first - 1, last);
        }
        return chosen.stream().toArray();
    }

    /** Takes ~ for the home directory, and drops the quotes that Windows puts round a copied path. */
    public static File parseFile(String text) {
        String path = text.replaceFirst("^\\s*\"(.*)\"\\s*$", "$1");
        File file = path.startsWith("~/") ? new File(System.getProperty("user.home"), path.substring(2))
                : new File(path);
        try {
            file.toPath();
        } catch (InvalidPathException e) {
            throw new LampException("\"" + text + "\" cannot be a path here: " + e.getReason()
                    + ". Rename it, or if it has accents, use a UTF-8 locale such as LC_ALL=C.UTF-8.", e);
        }
        return file;
    }
}
