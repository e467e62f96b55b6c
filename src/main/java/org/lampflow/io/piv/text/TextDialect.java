package org.lampflow.io.piv.text;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.lampflow.io.piv.vectors.Flag;

/**
 * What each program's text means beyond its numbers. A file is of the first format that finds its signature in the
 * header or its own column in the table. To add a format, add a line here, and its codes to {@link Flag}.
 */
enum TextDialect {
    LAMP("LAMP export", "lamp_status", "lampstatus lampflags", Trait.Y_UP),
    DANTEC("Dantec DynamicStudio", ">>\\*HEADER\\*<<|DynamicStudio|\\((mm|pix)\\)\\[\\1]", "dantec", Trait.Y_UP),
    PIVVIEW("PIVview", "#.*(PIVview|PIVTEC)", "pivview", Trait.Y_UP),
    PIVLAB("PIVlab", "^[^\\w\\n]*PIVlab\\b.*\\boutput\\b", "type vectortype typevector"),
    DAVIS("DaVis", "^[^\\w\\n]*#DaVis\\s+\\d", "isvalid", Trait.Y_UP, Trait.ZERO_IS_MISSING),
    DAVIS_TECPLOT("DaVis Tecplot", "VARIABLES.*\"Vx\"[,;\\s]*\"Vy\"|ZONE T=\"Frame \\d+\"", "",
            Trait.Y_UP, Trait.ZERO_IS_MISSING),
    TSI("TSI Insight", null, "chc", Trait.Y_UP),
    DICE("DICe", "\\A(?s)(?=.*COORDINATE.?X)(?=.*DISPLACEMENT.?X)(?!.*[\\[(])", "dice", Trait.PIXELS),
    FTTC("ImageJ FTTC", null, "fttc", Trait.PIXELS),
    DAVIS_CSV("DaVis", "\\bVelocity u \\[", "", Trait.Y_UP, Trait.ZERO_IS_MISSING),
    OPENPIV("OpenPIV", null, "flags mask snr s2n sig2noise", Trait.Y_UP),
    IMAGEJ("ImageJ iterative PIV", null, "imagej", Trait.PIXELS),
    JPIV("JPIV", "jpiv vector field", "peak", Trait.PIXELS),
    TECPLOT("Tecplot", "\\bVARIABLES\\s*=", "", Trait.Y_UP),
    PLAIN("plain table", null, "", Trait.Y_UP);

    final String title;
    final Pattern signature;
    private final List<String> ownColumns;
    private final List<Trait> traits;

    enum Trait { Y_UP, ZERO_IS_MISSING,  PIXELS }

    TextDialect(String title, String signature, String ownColumns, Trait... traits) {
        this.title = title;
        this.signature = Pattern.compile(signature == null ? "(?!)" : "(?im)" + signature);
        this.ownColumns = Arrays.asList(ownColumns.isEmpty() ? new String[0] : ownColumns.split(" "));
        this.traits = Arrays.asList(traits);
    }

    static TextDialect detectDialect(Header header, List<ColumnName> names) {
        return Arrays.stream(values()).filter(format -> header.containsPattern(format.signature)
                || format.ownColumns.stream().anyMatch(key -> names.stream()
                        .anyMatch(name -> name.key.equals(key)))).findFirst().orElse(PLAIN);
    }

    boolean hasTrait(Trait trait) {
        return traits.contains(trait);
    }

    /** The flag that this program stores in the column {@code key}, or null. */
    Flag findFlag(String key) {
        return switch (this) {
            case DANTEC, PIVVIEW -> key.equals("flag") || key.equals("status") ? Flag.valueOf(name()) : null;
            case DICE -> key.equals("sigma") || key.equals("match") || key.equals("gamma") ? Flag.DICE : null;
            case JPIV -> key.equals("col5") ? Flag.PEAK : null;
            default -> null;
        };
    }
}
