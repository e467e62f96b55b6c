package org.lampflow.io.piv.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lampflow.field.Units;
import org.lampflow.io.piv.vectors.UnitNames;

/** A column's heading, reduced to a key and a unit: "Velocity u [m/s]" is u in m/s, and "X mm" is x in mm. */
final class ColumnName {
    private static final int MAX_LENGTH = 200;
    private static final Pattern BRACKETED = Pattern.compile("[\\[(]([^\\[\\]()]*)[\\])]");
    private static final Pattern TRAILING_UNIT = Pattern.compile("(?iu)(?<=\\S)[ _/,]+(" + UnitNames.PATTERN + ")$");
    private static final Pattern MOTION = Pattern.compile("velocity|displacement|vel(?![a-z]{2})");
    private static final Pattern FILLER = Pattern.compile(
            "position|coordinate|component|coord|pos|\\b(up|down)\\b|[\\s_.?#\ufeff-]");

    /** The heading without its unit. */
    final String label;
    final String key;
    /** Empty where none is stated. */
    final String unit;

    ColumnName(String heading) {
        String stated = "";
        String rest = heading.length() > MAX_LENGTH ? "" : heading;
        for (Matcher brackets = BRACKETED.matcher(rest); brackets.find();) {
            stated = brackets.group(1);
        }
        rest = BRACKETED.matcher(rest).replaceAll("").trim();
        Matcher trailing = TRAILING_UNIT.matcher(rest);
        if (trailing.find()) {
            stated = stated.isEmpty() ? trailing.group(1) : stated;
            rest = rest.substring(0, trailing.start());
        }
        label = rest;
        unit = UnitNames.normalizeUnit(stated);
        String lower = rest.toLowerCase(Locale.ROOT);
        String still = MOTION.matcher(lower).replaceAll("");
        String bare = FILLER.matcher(still).replaceAll("");
        int axis = bare.length() == 1 && !still.equals(lower) ? "xyz".indexOf(bare) : -1;
        key = axis < 0 ? bare : "uvw".substring(axis, axis + 1);
    }

    /** Where one quantity comes in several columns, physical units beat pixels, and pixels beat an index. */
    int getUnitRank() {
        if (unit.isEmpty()) {
            return 0;
        }
        return Units.isInPixels(unit) ? 1 : 2;
    }
}
