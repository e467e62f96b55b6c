package org.lampflow.field;

import java.util.Arrays;

/** What a vector is in one frame. These codes are what the status channel and status files hold. */
public final class Status {
    public static final byte MEASURED = 0;
    /** Missing or rejected. Its values are NaN. */
    public static final byte GAP = 1;
    /** Inside a body. Its values are NaN, and it is never filled. */
    public static final byte SOLID = 2;
    /** Estimated by a model. */
    public static final byte FILLED = 3;
    /** Estimated from its neighbours alone. */
    public static final byte INTERPOLATED = 4;
    /** Measured, found to be spurious, and estimated in its place. */
    public static final byte REPLACED = 5;
    /** A gap that the user's mask made. It exists only on the way into a job, and is never stored. */
    public static final byte HIDDEN = 6;
    /** The codes that are stored, for messages and manuals. */
    public static final String LEGEND = "0 measured, 1 gap, 2 solid, 3 filled, 4 interpolated, 5 replaced";

    private static final String[] NAMES = {"measured", "gap", "solid", "filled", "interpolated", "replaced", "hidden"};

    private Status() {
    }

    public static String name(byte status) {
        return NAMES[status];
    }

    /** Whether a vector of this status holds numbers. */
    public static boolean hasValue(byte status) {
        return status == MEASURED || isEstimated(status);
    }

    /** Whether a vector of this status holds numbers that were not measured. */
    public static boolean isEstimated(byte status) {
        return status == FILLED || status == INTERPOLATED || status == REPLACED;
    }

    /** The index after the run of equal codes that begins at {@code first}; at most {@code end}. */
    public static int findRunEnd(byte[] codes, int first, int end) {
        int offset = Arrays.mismatch(codes, first, end - 1, codes, first + 1, end);
        return offset < 0 ? end : first + offset + 1;
    }

    /** Whether a number from a status channel or a status file is one of the stored codes. */
    public static boolean isStoredCode(float code) {
        return code == (byte) code && code >= MEASURED && code < HIDDEN;
    }
}
