package org.lampflow.io.piv.vectors;

import java.util.Locale;
import java.util.regex.Pattern;

/** One spelling for each unit that files state. */
public final class UnitNames {
    /** The units that are recognised in a heading without brackets. */
    public static final String PATTERN = "(?:[kcmnu\u00b5\u03bc\ufffd]?m|microns?|in|px|pix|pixels?)"
            + "(?:/(?:m?s|sec|frame|dt|deltat))?|[mu\u00b5]?s|sec|min|h";
    private static final Pattern KNOWN_UNIT = Pattern.compile("(?iu)" + PATTERN);
    private static final Pattern NEGATIVE_POWER = Pattern.compile("[ .*]+(\\w{1,9})(\\^|\\*\\*)?-1$");
    private static final Pattern MARKUP = Pattern.compile("[\\[\\]\\p{Cc}]");
    private static final int MAX_LENGTH = 200;

    private UnitNames() {
    }

    public static boolean isKnown(String text) {
        return KNOWN_UNIT.matcher(text).matches();
    }

    /** "M S-1" is m/s. An undecodable character before an m can only be the micro sign. */
    public static String normalizeUnit(String stated) {
        if (stated.isEmpty() || stated.length() > MAX_LENGTH) {
            return "";
        }
        String unit = NEGATIVE_POWER.matcher(MARKUP.matcher(stated).replaceAll("").trim()).replaceFirst("/$1");
        if (isKnown(unit)) {
            return unit.toLowerCase(Locale.ROOT).replace('\u03bc', '\u00b5').replace('\ufffd', '\u00b5')
                    .replaceAll("pix\\b", "px");
        }
        return unit.equals("-") ? "" : unit;
    }
}
