package org.lampflow.imagej.calibration;

import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** The status as the numbers of an image's last channel. */
public final class StatusChannel {
    private StatusChannel() {
    }

    /** NaN is a gap, as users make one by setting a selection to NaN in all channels. */
    public static void decode(float[] codes, int start, int stop, byte[] status, Object image, int frame) {
        for (int point = start; point < stop; point++) {
            float code = Float.isNaN(codes[point]) ? Status.GAP : codes[point];
            if (!Status.isStoredCode(code)) {
                throw new LampException(Text.format("The status channel of %s holds %s in frame %d. A status is "
                        + "one of %s. Remove the channel if it was filtered or scaled.", image, Text.number(code),
                        frame + 1, Status.LEGEND));
            }
            status[point] = (byte) code;
        }
    }

    public static void encode(byte[] status, float[] codes) {
        for (int point = 0; point < codes.length; point++) {
            codes[point] = status[point] == Status.HIDDEN ? Status.GAP : status[point];
        }
    }
}
