package org.lampflow.field;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** One snapshot, as a buffer that sources fill and sinks read. */
public final class Frame {
    private static final int CHECKSUM_CHUNK_LENGTH = 4096;
    /** Ordered (component, y, x). NaN where the status has no value, though a gap may lack only some components. */
    public final float[] values;
    /** A {@link Status} per vector, ordered (y, x). */
    public final byte[] status;

    public Frame(Layout layout) {
        values = new float[layout.values()];
        status = new byte[layout.points()];
    }

    public void copyFrom(Frame other) {
        System.arraycopy(other.values, 0, values, 0, values.length);
        System.arraycopy(other.status, 0, status, 0, status.length);
    }

    /** Removes a vector's values, and says why. */
    public void clear(int point, byte reason) {
        status[point] = reason;
        for (int i = point; i < values.length; i += status.length) {
            values[i] = Float.NaN;
        }
    }

    /** Sets the status of data that has none: a vector with any value that is not finite is a gap. */
    public void deriveStatus() {
        deriveStatus(0, status.length);
    }

    /** Like {@link #deriveStatus()}, for the points from first up to end. */
    public void deriveStatus(int first, int end) {
        Arrays.fill(status, first, end, Status.MEASURED);
        if (!isFinite(first, end)) {
            markMissing(first, end);
        }
    }

    /** Makes stored values and a stored status agree: a value that is not finite makes a gap, and a gap holds NaN. */
    public void reconcile() {
        reconcile(0, status.length);
    }

    /** Like {@link #reconcile()}, for the points from first up to end. Returns whether any is partial. */
    public boolean reconcile(int first, int end) {
        boolean hasPartial = false;
        for (int start = first, stop; start < end; start = stop) {
            stop = Status.findRunEnd(status, start, end);
            if (!(Status.hasValue(status[start]) ? isFinite(start, stop) : isNaN(start, stop))) {
                markMissing(start, stop);
                for (int point = start; point < stop; point++) {
                    if (isPartial(point)) {
                        hasPartial = true;
                    } else if (!Status.hasValue(status[point])) {
                        clear(point, status[point]);
                    }
                }
            }
        }
        return hasPartial;
    }

    /** Whether a vector is a gap that has measured values in some components. */
    public boolean isPartial(int point) {
        int missingCount = 0;
        for (int i = point; status[point] == Status.GAP && i < values.length; i += status.length) {
            missingCount += Float.isNaN(values[i]) ? 1 : 0;
        }
        return missingCount > 0 && missingCount < values.length / status.length;
    }

    /** Two 32-bit checksums of the values. */
    public long computeChecksum() {
        ByteBuffer buffer = ByteBuffer.allocate(Float.BYTES * CHECKSUM_CHUNK_LENGTH).order(ByteOrder.LITTLE_ENDIAN);
        List<Checksum> checksums = List.of(new CRC32(), new CRC32C());
        for (int first = 0; first < values.length; first += CHECKSUM_CHUNK_LENGTH) {
            int count = Math.min(CHECKSUM_CHUNK_LENGTH, values.length - first);
            buffer.asFloatBuffer().put(values, first, count);
            checksums.forEach(checksum -> checksum.update(buffer.array(), 0, Float.BYTES * count));
        }
        return checksums.getFirst().getValue() << Integer.SIZE | checksums.getLast().getValue();
    }

    /** Whether all values of some points are finite. A maximum is the one reduction that the JIT vectorises. */
    private boolean isFinite(int first, int end) {
        float max = 0;
        for (int plane = 0; plane < values.length; plane += status.length) {
            for (int i = plane + first; i < plane + end; i++) {
                max = Math.max(max, Math.abs(values[i]));
            }
        }
        return Float.isFinite(max);
    }

    /** Whether all values of some points are NaN. */
    private boolean isNaN(int first, int end) {
        for (int plane = 0; plane < values.length; plane += status.length) {
            if (!Float.isNaN(values[plane + first]) || !Arrays.equals(values, plane + first, plane + end - 1, values,
                    plane + first + 1, plane + end)) {
                return false;
            }
        }
        return true;
    }

    private void markMissing(int first, int end) {
        for (int plane = 0; plane < values.length; plane += status.length) {
            for (int point = first; point < end; point++) {
                if (!Float.isFinite(values[plane + point])) {
                    values[plane + point] = Float.NaN;
                    if (status[point] == Status.MEASURED) {
                        status[point] = Status.GAP;
                    } else if (Status.isEstimated(status[point])) {
                        clear(point, Status.GAP);
                    }
                }
            }
        }
    }
}
