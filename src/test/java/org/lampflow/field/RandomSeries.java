package org.lampflow.field;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.lampflow.task.Task;

/** Seeded noise with every stored status, for tests of whatever keeps a series. */
public final class RandomSeries {
    private RandomSeries() {
    }

    public static Series of(Layout layout, int count, long seed) {
        Random random = new Random(seed);
        List<Frame> frames = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Frame frame = new Frame(layout);
            for (int i = 0; i < frame.values.length; i++) {
                frame.values[i] = (float) random.nextGaussian();
            }
            for (int point = 0; point < frame.status.length; point++) {
                frame.status[point] = (byte) random.nextInt(Status.INTERPOLATED + 1);
            }
            frame.reconcile();
            frames.add(frame);
        }
        return new Series(layout, frames);
    }

    /** The same layout, values and status, read whole from several threads and read by rows. */
    public static void assertSame(Series expected, Source actual) {
        Layout layout = expected.layout();
        assertEquals(layout, actual.layout());
        assertEquals(expected.frames(), actual.frames());
        int first = layout.height() / 3;
        int end = Math.min(layout.height(), first + 2);
        Task.silent().forEach(expected.frames(), index -> {
            Frame wanted = expected.frame(index);
            Frame whole = new Frame(layout);
            actual.read(index, whole);
            assertArrayEquals(wanted.values, whole.values);
            assertArrayEquals(wanted.status, whole.status);
            Frame rows = new Frame(layout);
            actual.readRows(index, first, end, rows);
            int from = first * layout.width();
            int to = end * layout.width();
            assertArrayEquals(Arrays.copyOfRange(wanted.status, from, to), Arrays.copyOfRange(rows.status, from, to));
            for (int plane = 0; plane < layout.values(); plane += layout.points()) {
                assertArrayEquals(Arrays.copyOfRange(wanted.values, plane + from, plane + to),
                        Arrays.copyOfRange(rows.values, plane + from, plane + to));
            }
        });
    }
}
