package org.lampflow.command.host;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lampflow.task.LampException;

/**
 * The options of a macro's run(), read strictly and written so that they read back. A value is a word, or stands in
 * [brackets], or in 'quotes' with any quote doubled. A key alone switches a flag on.
 */
public final class MacroOptions {
    private static final Pattern KEY = Pattern.compile("\\s*([^\\s=]*)(=?)");
    private static final Pattern QUOTED = Pattern.compile("'((?:[^']++|'')*+)'(?=\\s|$)");
    private static final Pattern WORD = Pattern.compile("\\S*");
    private static final Pattern NEXT_KEY = Pattern.compile("\\s*$|\\s+\\w+(?:=|\\s|$)");

    private MacroOptions() {
    }

    public static void parseOptions(String text, LampCommand command) {
        Set<Option> seen = new HashSet<>();
        String line = text.trim();
        int at = 0;
        while (at < line.length()) {
            Matcher key = KEY.matcher(line).region(at, line.length());
            key.lookingAt();
            Option option = command.getOption(key.group(1).toLowerCase(Locale.ROOT));
            if (!seen.add(option) && !option.isImage()) {
                throw new LampException("The key " + option.getKey() + " is given twice. Remove one.");
            }
            if (!key.group(2).isEmpty()) {
                at = readValue(line, key.end(), option);
            } else if (option.isFlag()) {
                option.setText("true");
                at = key.end();
            } else {
                throw new LampException(option + " needs a value. Write " + option.getKey()
                        + "=VALUE, without spaces.");
            }
        }
    }

    private static int readValue(String line, int start, Option option) {
        if (line.startsWith("[", start)) {
            int close = findClosingBracket(line, start);
            if (close < 0) {
                throw new LampException("The value of " + option.getKey()
                        + " opens a [ that is never closed. Add the ].");
            }
            option.setText(line.substring(start + 1, close));
            return close + 1;
        }
        Matcher quoted = QUOTED.matcher(line).region(start, line.length());
        if (quoted.lookingAt()) {
            option.setText(quoted.group(1).replace("''", "'"));
            return quoted.end();
        }
        Matcher word = WORD.matcher(line).region(start, line.length());
        word.lookingAt();
        option.setText(word.group());
        return word.end();
    }

    /** Titles and paths hold brackets too, not always in pairs, so a bracket closes only where a key may follow. */
    private static int findClosingBracket(String line, int open) {
        int depth = 0;
        int unpaired = -1;
        for (int at = open; at < line.length(); at++) {
            char c = line.charAt(at);
            depth += c == '[' ? 1 : c == ']' ? -1 : 0;
            if (c == ']' && NEXT_KEY.matcher(line).region(at + 1, line.length()).lookingAt()) {
                if (depth <= 0) {
                    return at;
                }
                unpaired = unpaired < 0 ? at : unpaired;
            }
        }
        return unpaired;
    }

    /** The options that differ from their defaults. */
    static String formatOptions(List<Option> options) {
        List<String> words = new ArrayList<>();
        for (Option option : options) {
            if (!option.isDefault()) {
                words.add(formatOption(option, option.getText()));
            }
        }
        return String.join(" ", words);
    }

    static String formatOption(Option option, String value) {
        return option.isFlag() && value.equals("true") ? option.getKey() : option.getKey() + "=" + quoteValue(value);
    }

    private static String quoteValue(String value) {
        if (value.matches("[^\\s\\[\\]']+")) {
            return value;
        }
        return hasBalancedBrackets(value) ? "[" + value + "]" : "'" + value.replace("'", "''") + "'";
    }

    private static boolean hasBalancedBrackets(String value) {
        int depth = 0;
        for (int at = 0; at < value.length() && depth >= 0; at++) {
            depth += value.charAt(at) == '[' ? 1 : value.charAt(at) == ']' ? -1 : 0;
        }
        return depth == 0;
    }
}
