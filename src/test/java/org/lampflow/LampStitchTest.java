package org.lampflow;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.IntStream;
import net.imglib2.img.Img;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;

class LampStitchTest {
    private static Img<FloatType> createFlow(long seed) {
        Series flow = Waves.of(Layout.uncalibrated(24, 10, 2), 80, 0.01, seed);
        float[] values = new float[80 * 480];
        IntStream.range(0, 80)
                .forEach(frame -> System.arraycopy(flow.frame(frame).values, 0, values, 480 * frame, 480));
        return ArrayImgs.floats(values, 24, 10, 2, 80);
    }

    @Test
    void stitchesImagesByTheirOffsets() {
        Img<FloatType> first = createFlow(1);
        StitchResult result = Lamp.stitch(List.of(Views.interval(first, new long[4], new long[] {14, 9, 1, 79}),
                Views.interval(createFlow(2), new long[] {9, 0, 0, 0}, new long[] {23, 9, 1, 79})),
                Lamp.options().offsets(0, 0, 9, 0));
        assertArrayEquals(new long[] {24, 10, 2, 160}, result.filled().dimensionsAsLongArray());
        assertEquals(first.getAt(22, 4, 1, 30).get(), result.filled().getAt(22, 4, 1, 30).get(), 0.05);
        assertEquals(0.01, result.uncertainty().getAt(22, 4, 1, 30).get(), 0.009);
        assertEquals(Status.FILLED, result.status().getAt(22, 4, 30).get());
        assertEquals(60, result.report().overlaps().getFirst().vectorCount());
    }
}
