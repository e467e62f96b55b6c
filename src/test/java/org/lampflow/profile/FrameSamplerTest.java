package org.lampflow.profile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Layout;

class FrameSamplerTest {
    @Test
    void eachIntervalGivesItsCheapestBlock() {
        int[] frames = IntStream.range(100, 120).toArray();
        assertArrayEquals(new int[] {102, 103, 104, 117, 118, 119},
                FrameSampler.drawBlocks(frames, 6, 3, frame -> frame < 110 ? Math.abs(frame - 103) : 0));
        assertSame(frames, FrameSampler.drawBlocks(frames, 20, 3, frame -> 0));
    }

    @Test
    void framesAreSpreadEvenlyAndCountedWithinLimits() {
        assertArrayEquals(new int[] {0, 2, 5, 7}, FrameSampler.spreadFrames(10, 4));
        assertArrayEquals(new int[] {0, 1}, FrameSampler.spreadFrames(2, 4));
        Layout layout = Layout.uncalibrated(5, 2, 2);
        assertEquals(List.of(3, 5, 8), IntStream.of(20, 110, 900)
                .mapToObj(valueCount -> FrameSampler.countFrames(valueCount, layout, 3, 8)).toList());
    }
}
