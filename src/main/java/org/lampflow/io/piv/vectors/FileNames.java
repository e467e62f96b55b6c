package org.lampflow.io.piv.vectors;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lampflow.io.FileErrors;

/** What the numbers in file names say: the order of the files, and which belong together. */
public final class FileNames {
    private static final Pattern WHOLE = Pattern.compile("\\d+");
    private static final Pattern DECIMAL = Pattern.compile("\\d+(\\.\\d+)?");

    private FileNames() {
    }

    public static List<Path> sortFiles(List<Path> files) {
        return sortNaturally(files, FileNames::getName);
    }

    public static List<String> sortNames(List<String> names) {
        return sortNaturally(names, name -> name);
    }

    /** 2 before 10, in any letter case. 0.25 comes before 0.5, unless 1.1 and 1.10 show that the dot is no decimal. */
    private static <T> List<T> sortNaturally(List<T> items, Function<T, String> getName) {
        Map<T, String> keys = new HashMap<>();
        items.forEach(item -> keys.put(item, createSortKey(getName.apply(item), DECIMAL)));
        if (keys.values().stream().distinct().count() < items.size()) {
            items.forEach(item -> keys.put(item, createSortKey(getName.apply(item), WHOLE)));
        }
        return items.stream().sorted(Comparator.<T, String>comparing(keys::get).thenComparing(T::toString)).toList();
    }

    /** Each number is led by its count of whole digits, so that text order is numerical order. */
    private static String createSortKey(String name, Pattern numbers) {
        return numbers.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(number -> {
            String digits = new BigDecimal(number.group()).stripTrailingZeros().toPlainString();
            int wholeCount = digits.contains(".") ? digits.indexOf('.') : digits.length();
            return Matcher.quoteReplacement("0" + (char) wholeCount + digits + ' ');
        });
    }

    /** The entries of a directory in name order, without hidden ones such as the AppleDouble files of macOS. */
    public static List<Path> listDirectory(Path directory) {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(entry -> !getName(entry).startsWith(".")).sorted().toList();
        } catch (IOException e) {
            throw FileErrors.reading(directory, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.reading(directory, e.getCause());
        }
    }

    public static String getName(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** In lower case, without the dot. */
    public static String getExtension(Path file) {
        String name = getName(file);
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT) : "";
    }

    public static String getStem(Path file) {
        String name = getName(file);
        return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** The name with * for each number, which is the same for all files of a series. */
    public static String getFamily(Path file) {
        String extension = getExtension(file);
        boolean counted = WHOLE.matcher(extension).matches() || extension.isEmpty();
        return DECIMAL.matcher(counted ? getName(file) : getStem(file)).replaceAll("*").toLowerCase(Locale.ROOT)
                + (counted ? "" : "." + extension);
    }

    /** Of the numbers in the names of one family, that which varies most, for each file. Empty if there is none. */
    public static double[] findCounters(List<Path> family) {
        List<List<Double>> fields = new ArrayList<>();
        for (Path file : family) {
            Matcher number = DECIMAL.matcher(getName(file));
            for (int field = 0; number.find(); field++) {
                if (field == fields.size()) {
                    fields.add(new ArrayList<>());
                }
                fields.get(field).add(Double.valueOf(number.group()));
            }
        }
        return fields.stream().filter(field -> field.size() == family.size())
                .max(Comparator.comparingLong(field -> field.stream().distinct().count())).orElse(new ArrayList<>())
                .stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** Whether a name fits a pattern in which * is any text and ? any character, in any letter case. */
    public static boolean matchesPattern(String pattern, Path file) {
        String name = getName(file).toLowerCase(Locale.ROOT);
        boolean[] reached = new boolean[name.length() + 1];
        reached[0] = true;
        for (char expected : pattern.toLowerCase(Locale.ROOT).toCharArray()) {
            boolean[] next = new boolean[reached.length];
            for (int i = 0; i < next.length; i++) {
                next[i] = expected == '*' ? reached[i] || i > 0 && next[i - 1]
                        : i > 0 && reached[i - 1] && (expected == '?' || expected == name.charAt(i - 1));
            }
            reached = next;
        }
        return reached[name.length()];
    }
}
