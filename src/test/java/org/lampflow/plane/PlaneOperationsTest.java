package org.lampflow.plane;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Layout;

class PlaneOperationsTest {
    private static final float NAN = Float.NaN;

    @Test
    void gapDepthIsTheCityBlockDistanceToAMeasuredPoint() {
        Random random = new Random(1);
        float[] values = new float[9 * 7];
        IntStream.range(1, values.length).forEach(point -> values[point] = random.nextInt(12) == 0 ? 1 : NAN);
        byte[] depths = GapDepths.computeDepths(values, 9, 7);
        for (int point = 0; point < values.length; point++) {
            int own = point;
            assertEquals(IntStream.range(0, values.length).filter(other -> !Float.isNaN(values[other]))
                    .map(other -> Math.abs(other % 9 - own % 9) + Math.abs(other / 9 - own / 9)).min().orElseThrow(),
                    depths[point]);
        }
        assertArrayEquals(new byte[] {127, 127}, GapDepths.computeDepths(new float[] {NAN, NAN}, 2, 1));
    }

    @Test
    void blurringAnImpulseGivesBinomialCoefficients() {
        float[] plane = new float[5 * 6];
        plane[2 * 5 + 2] = 256;
        float[] blurred = new PlaneFilter(5, 6).blurPlane(plane, 2);
        float[] coefficients = {1, 4, 6, 4, 1, 0};
        for (int point = 0; point < plane.length; point++) {
            assertEquals(coefficients[point % 5] * coefficients[point / 5], blurred[point]);
        }
    }

    @Test
    void localAverageIgnoresGapsAndFallsBackFarFromValues() {
        assertArrayEquals(new float[] {4, 5, 6, -1, -1},
                new PlaneFilter(5, 1).averageLocally(new float[] {3, 6, NAN, NAN, NAN}, 1, -1));
    }

    @Test
    void medianEqualsThatOfASort() {
        Random random = new Random(0);
        for (int trial = 0; trial < 200; trial++) {
            int count = 1 + trial % 9;
            float[] values = new float[count];
            IntStream.range(0, count).forEach(i -> values[i] = random.nextInt(-6, 6) / 4f);
            float[] sorted = values.clone();
            Arrays.sort(sorted);
            assertEquals((sorted[(count - 1) / 2] + sorted[count / 2]) / 2, Quantiles.computeMedian(values, count));
            assertArrayEquals(sorted, values);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 9", "7, 1", "2, 2", "5, 4"})
    void neighboursAreThePointsOneStepAway(int width, int height) {
        Neighbourhood neighbourhood = Neighbourhood.createNeighbourhood(Layout.uncalibrated(width, height, 1));
        IntStream.range(0, width * height).forEach(point -> assertArrayEquals(IntStream.range(0, width * height)
                .filter(other -> Math.max(Math.abs(other % width - point % width),
                        Math.abs(other / width - point / width)) == 1).map(other -> other - point).toArray(),
                neighbourhood.getOffsets(point)));
    }

    @Test
    void quantilesSkipNaNAndSampleLongArraysEvenly() {
        assertEquals(3, Quantiles.estimateQuantile(new float[] {5, NAN, 1, 3, NAN, 2, 4}, 0.5));
        assertEquals(4, Quantiles.estimateQuantile(new float[] {5, 1, 3, 2, 4}, 0.7));
        assertEquals(NAN, Quantiles.estimateQuantile(new float[] {NAN}, 0.5));
        float[] ramp = new float[10_000];
        IntStream.range(0, ramp.length).forEach(i -> ramp[i] = i);
        assertEquals(9000, Quantiles.estimateQuantile(ramp, 0.9), 40);
    }
}
