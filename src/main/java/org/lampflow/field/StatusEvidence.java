package org.lampflow.field;

import java.util.function.IntFunction;

/** What the values of an unlabelled last channel say about whether it is the status. */
public enum StatusEvidence {
    /** It holds other values than status codes, or codes that contradict the first channel. */
    COMPONENT,
    /** It is 0 throughout, as the status of a complete series is, and w in a planar flow. */
    ALL_ZERO,
    STATUS;

    private static final int SAMPLE_FRAME_COUNT = 16;

    /** The functions return a channel's plane for a frame index. A velocity is recognised in the first frame. */
    public static StatusEvidence examineChannels(int frameCount, IntFunction<float[]> first,
            IntFunction<float[]> last) {
        boolean hasNan = false;
        boolean hasZero = false;
        boolean hasEstimate = false;
        boolean hasGap = false;
        for (int frame : FloatPrecision.sampleIndices(frameCount, SAMPLE_FRAME_COUNT)) {
            float[] codes = last.apply(frame).clone();
            float[] values = first.apply(frame);
            for (int point = 0; point < codes.length; point++) {
                float code = codes[point];
                if (Float.isNaN(code)) {
                    hasNan = true;
                } else if (!Status.isStoredCode(code) || !Status.hasValue((byte) code) && !Float.isNaN(values[point])) {
                    return COMPONENT;
                } else {
                    hasZero |= code == Status.MEASURED;
                    hasEstimate |= Status.isEstimated((byte) code);
                    hasGap |= !Status.hasValue((byte) code);
                }
            }
        }
        if (hasGap || hasZero && hasEstimate) {
            return STATUS;
        }
        return hasZero && !hasNan ? ALL_ZERO : COMPONENT;
    }
}
