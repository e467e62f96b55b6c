package org.lampflow.field;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FrameTest {
    private static final float[] VALUES = {1, -2, Float.MAX_VALUE, Float.NaN, Float.NEGATIVE_INFINITY};

    @Test
    void reconcilingRunsEqualsReconcilingEachVector() {
        Random random = new Random(3);
        Layout layout = Layout.uncalibrated(9, 5, 2);
        for (int trial = 0; trial < 200; trial++) {
            Frame frame = new Frame(layout);
            for (int point = 0; point < layout.points(); point++) {
                boolean startsRun = point == 0 || random.nextInt(6) == 0;
                frame.status[point] = startsRun ? (byte) random.nextInt(Status.HIDDEN + 1) : frame.status[point - 1];
                for (int i = point; i < layout.values(); i += layout.points()) {
                    frame.values[i] = random.nextInt(20) == 0 ? VALUES[random.nextInt(VALUES.length)]
                            : Status.hasValue(frame.status[point]) ? i : Float.NaN;
                }
            }
            Frame expected = new Frame(layout);
            expected.copyFrom(frame);
            boolean hasPartial = false;
            for (int point = 0; point < layout.points(); point++) {
                hasPartial |= reconcileVector(expected, point);
            }
            assertEquals(hasPartial, frame.reconcile(0, layout.points()));
            assertArrayEquals(expected.status, frame.status);
            assertArrayEquals(expected.values, frame.values);
        }
    }

    /** The rule for a vector of two components. Returns whether it is partial. */
    private static boolean reconcileVector(Frame frame, int point) {
        int[] missing = IntStream.of(point, point + frame.status.length)
                .filter(i -> !Float.isFinite(frame.values[i])).toArray();
        byte status = frame.status[point];
        if (missing.length == 1 && (status == Status.MEASURED || status == Status.GAP)) {
            frame.values[missing[0]] = Float.NaN;
            frame.status[point] = Status.GAP;
            return true;
        }
        if (missing.length > 0 || !Status.hasValue(status)) {
            frame.clear(point, Status.hasValue(status) ? Status.GAP : status);
        }
        return false;
    }

    @Test
    void checksumDependsOnEveryValueAndItsIndex() {
        Frame frame = new Frame(Layout.uncalibrated(70, 70, 2));
        Set<Long> checksums = new HashSet<>();
        for (int i : new int[] {0, 1, 4095, 4096, frame.values.length - 1}) {
            frame.values[i] = 1;
            checksums.add(frame.computeChecksum());
            frame.values[i] = 0;
        }
        assertEquals(5, checksums.size());
        assertNotEquals(checksums.iterator().next(), frame.computeChecksum());
        assertEquals(new Frame(Layout.uncalibrated(70, 70, 2)).computeChecksum(), frame.computeChecksum());
    }
}
