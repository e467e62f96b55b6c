package org.lampflow.io.piv.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lampflow.io.piv.vectors.UnitNames;

/** What the programs state in their headers: sizes, units, times and the direction of y. */
final class HeaderFields {
    private static final String NUMBER = "([+-]?\\d{1,20}(?:[.,]\\d{1,20})?(?:e[+-]?\\d{1,3})?)";
    private static final Pattern[] SIZES = compilePatterns(
            "\\bI\\s*=\\s*(\\d++)[,;\\s]*+J\\s*=\\s*(\\d++)",
            "#DaVis\\s+\\S+\\s+\\S+[ -]vector(?: field)?\\s+\\d+\\s+(\\d+)\\s+(\\d+)",
            "GridSize:\\W*Width=(\\d+)\\W*Height=(\\d+)");
    private static final Pattern[] LENGTH_UNITS = compilePatterns(
            "#DaVis[^\"\\n]*\"[^\"]*\"\\s+\"([^\"]*)\"", "^#.*'x' - .* in \\[(.*)]", "^#\\s*x \\[([^]]*)]");
    private static final Pattern[] VELOCITY_UNITS = compilePatterns(
            "#DaVis[^\"\\n]*(?:\"[^\"]*\"\\s+){5}\"([^\"]*)\"", "^#.*'(?:u|dx)' - .* in \\[(.*)]",
            "^#.*\\bu \\[([^]]*)]");
    private static final Pattern[] TIMES = compilePatterns("SOLUTIONTIME\\s*=\\s*" + NUMBER,
            "^TimeStamp:#\\d+[,;]\\s*" + NUMBER + " s",
            "^TimeStamp:\\s*" + NUMBER + "[\\s,;s]*$");
    private static final Pattern[] INTERVALS = compilePatterns("\\bframe interval " + NUMBER + " s");
    private static final Pattern[] DEPTHS = compilePatterns("\\bJ\\s*=\\s*\\d++[,;\\s]*+K\\s*=\\s*(\\d{1,9})");
    private static final Pattern[] STATISTICS = compilePatterns("filenames: (?:A: )?(MEAN|STDEV|SUM|TKE) of frames");
    private static final Pattern[] PIVLAB_FACTORS = compilePatterns(
            "(?s)PIVlab.*TECPLOT output.*factor xy \\([^)]*\\): " + NUMBER + ".*factor uv \\([^)]*\\): " + NUMBER);
    private static final Pattern[] FRAME_NUMBERS = compilePatterns("^[^\\w\\n]*FRAME: (\\d{1,9})",
            "^TimeStamp:#(\\d{1,9})");
    private static final Pattern[] DIRECTIONS = compilePatterns("\\by (up|down)\\b");
    private static final Pattern[] SCALARS = compilePatterns("#DaVis\\s+\\S+\\s+(\\S*(?:image|scalar))");

    private HeaderFields() {
    }

    private static Pattern[] compilePatterns(String... expressions) {
        Pattern[] patterns = new Pattern[expressions.length];
        for (int i = 0; i < patterns.length; i++) {
            patterns[i] = Pattern.compile(expressions[i], Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
        }
        return patterns;
    }

    /** The number of vectors that the header announces, or NaN. */
    static double findVectorCount(String header) {
        Matcher size = findFirst(SIZES, header);
        return size == null ? Double.NaN : Double.parseDouble(size.group(1)) * Double.parseDouble(size.group(2));
    }

    static String findLengthUnit(String header) {
        return UnitNames.normalizeUnit(findText(LENGTH_UNITS, header));
    }

    static String findVelocityUnit(String header) {
        String unit = UnitNames.normalizeUnit(findText(VELOCITY_UNITS, header));
        Matcher factors = unit.matches("m/(s|frame)") ? findFirst(PIVLAB_FACTORS, header) : null;
        // PIVlab's Tecplot writer swaps these two labels. Its factors are equal for displacements per frame.
        return factors == null ? unit
                : Cells.parseNumber(factors.group(1)) == Cells.parseNumber(factors.group(2)) ? "m/frame" : "m/s";
    }

    static double findInterval(String header) {
        return findNumber(INTERVALS, header);
    }

    static boolean isVolume(String header) {
        return findNumber(DEPTHS, header) > 1;
    }

    /** Whether PIVlab computed this file from other frames. */
    static boolean isStatistic(String header) {
        return findFirst(STATISTICS, header) != null;
    }

    static double findTime(String header) {
        return findNumber(TIMES, header);
    }

    static double findFrameNumber(String header) {
        return findNumber(FRAME_NUMBERS, header);
    }

    /** "up", "down" or nothing, in any letter case. */
    static String findDirection(String header) {
        return findText(DIRECTIONS, header);
    }

    static boolean isScalarImage(String header) {
        return findFirst(SCALARS, header) != null;
    }

    private static double findNumber(Pattern[] patterns, String header) {
        Matcher found = findFirst(patterns, header);
        return found == null ? Double.NaN : Cells.parseNumber(found.group(1));
    }

    private static String findText(Pattern[] patterns, String header) {
        Matcher found = findFirst(patterns, header);
        return found == null ? "" : found.group(1);
    }

    private static Matcher findFirst(Pattern[] patterns, String header) {
        for (Pattern pattern : patterns) {
            Matcher matcher = pattern.matcher(header);
            if (matcher.find()) {
                return matcher;
            }
        }
        return null;
    }
}
