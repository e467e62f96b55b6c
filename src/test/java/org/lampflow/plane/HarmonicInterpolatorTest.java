package org.lampflow.plane;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HarmonicInterpolatorTest {
    private static final float GAP = Float.NaN;

    @ParameterizedTest
    @ValueSource(ints = {3, 10, 45})
    void aSaddleIsRecoveredFromItsRim(int side) {
        float[] saddle = new float[side * side];
        float[] values = new float[saddle.length];
        for (int point = 0; point < saddle.length; point++) {
            int x = point % side;
            int y = point / side;
            saddle[point] = 2 + (float) (x * x - y * y + x * y) / (side * side);
            values[point] = x % (side - 1) == 0 || y % (side - 1) == 0 ? saddle[point] : GAP;
        }
        boolean[] open = new boolean[saddle.length];
        Arrays.fill(open, true);
        new HarmonicInterpolator(side, side, open, 0).fillGaps(values);
        assertArrayEquals(saddle, values, 0.01f);
    }

    @Test
    void nothingPassesAWall() {
        float[] values = {1, GAP, GAP, GAP, 9};
        new HarmonicInterpolator(5, 1, new boolean[] {true, true, false, true, true}, 0).fillGaps(values);
        assertEquals(1, values[1], 1e-3);
        assertEquals(GAP, values[2]);
        assertEquals(9, values[3], 1e-3);
    }

    @Test
    void depthCountsStepsToTheNearestValue() {
        assertArrayEquals(new byte[] {2, 1, 0, 3, 2, 1},
                GapDepths.computeDepths(new float[] {GAP, GAP, 4, GAP, GAP, GAP}, 3, 2));
    }
}
