package org.lampflow.io.piv.vectors;

import static org.lampflow.field.Status.GAP;
import static org.lampflow.field.Status.INTERPOLATED;
import static org.lampflow.field.Status.MEASURED;
import static org.lampflow.field.Status.SOLID;

import java.util.List;
import java.util.Locale;
import org.lampflow.field.Status;

/** The columns in which programs mark vectors, and what each code means. The first key is the name to give. */
public enum Flag {
    TYPE("1 and 3 are good, 0 masked, 2 rejected", "type", "vectortype", "typevector"),
    FLAGS("0 is good, 1 and 2 rejected or interpolated", "flags"),
    MASK("0 is good, 1 rejected", "mask"),
    /** What a mask column means beside OpenPIV's flags. */
    BODY("1 is masked", "solid"),
    VALID("0 is rejected", "valid", "isvalid"),
    IS_NAN("1 is rejected", "isnan", "invalid"),
    CHC("above 0 is good", "chc"),
    PEAK("above 0 is good", "peak"),
    DANTEC("0 is good", "dantec"),
    PIVVIEW("3 and 4 are good, 0 masked, 5 interpolated", "pivview"),
    IMAGEJ("0 and 21 are good, 999 and 9999 interpolated", "imagej"),
    DICE("below 0 is a failed point", "dice"),
    LAMP("0 is measured, 1 a gap, 2 solid, 3 filled, 4 interpolated, 5 replaced", "lampstatus"),
    /** The flags of our OpenPIV export, whose mask column marks solids. */
    LAMP_FLAGS("0 is measured, 1 a gap, 2 filled, 4 interpolated, 5 replaced", "lampflags");

    public static final String STATUS_NAME = "lamp_status";
    public static final String COLUMNS_REMEDY = "Name the columns with the option columns, such as columns=x,y,u,v,- "
            + "where - is ignored. In place of - may stand w, valid (1 is good), mask (0 is good), type (PIVlab), "
            + "flags (OpenPIV) or peak (above 0 is good).";
    /** The status for a code that the program does not write. */
    static final byte UNKNOWN = -1;

    private static final byte[] PIVLAB_TYPES = {SOLID, MEASURED, INTERPOLATED, MEASURED};
    /** OpenPIV keeps flag 1 on a vector that it has replaced. */
    private static final byte[] OPENPIV_FLAGS = {MEASURED, INTERPOLATED, INTERPOLATED};
    private static final byte[] PIVVIEW_FLAGS = {SOLID, GAP, GAP, MEASURED, MEASURED, INTERPOLATED};
    private static final byte[] OWN_FLAGS = {MEASURED, GAP, Status.FILLED, UNKNOWN, INTERPOLATED, Status.REPLACED};
    private static final int DANTEC_SUBSTITUTED = 16;

    private final String legend;
    private final List<String> keys;

    Flag(String legend, String... keys) {
        this.legend = legend;
        this.keys = List.of(keys);
    }

    /** Null if the column is no flag. */
    public static Flag findByKey(String key) {
        for (Flag flag : values()) {
            if (flag.keys.contains(key)) {
                return flag;
            }
        }
        return null;
    }

    public String getKey() {
        return keys.getFirst();
    }

    public String getLegend() {
        return legend;
    }

    byte decodeStatus(double code) {
        if (Double.isNaN(code)) {
            return GAP;
        }
        return switch (this) {
            case TYPE -> lookUpStatus(PIVLAB_TYPES, code);
            case FLAGS -> lookUpStatus(OPENPIV_FLAGS, code);
            case PIVVIEW -> lookUpStatus(PIVVIEW_FLAGS, code);
            case LAMP -> Status.isStoredCode((float) code) ? (byte) code : UNKNOWN;
            case LAMP_FLAGS -> lookUpStatus(OWN_FLAGS, code);
            case BODY -> code == 0 ? MEASURED : SOLID;
            case MASK, IS_NAN -> code == 0 ? MEASURED : GAP;
            case DANTEC -> code == 0 ? MEASURED : ((int) code & DANTEC_SUBSTITUTED) != 0 ? INTERPOLATED : GAP;
            case IMAGEJ -> code == 0 || code == 21 ? MEASURED : code == 999 || code == 9999 ? INTERPOLATED : GAP;
            case DICE -> code < 0 ? GAP : MEASURED;
            case VALID, CHC, PEAK -> code > 0 ? MEASURED : GAP;
        };
    }

    private static byte lookUpStatus(byte[] statuses, double code) {
        return code >= 0 && code < statuses.length && code == (int) code ? statuses[(int) code] : UNKNOWN;
    }

    /** 1 for True, 0 for False, and otherwise NaN. */
    public static double parseBoolean(String word) {
        return word.equalsIgnoreCase("true") ? 1 : word.equalsIgnoreCase("false") ? 0 : Double.NaN;
    }

    /** DynamicStudio can write its status in words. */
    public static double parseDantecStatus(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return lower.contains("substituted") ? DANTEC_SUBSTITUTED : lower.equals("valid") ? 0 : 1;
    }
}
