package org.lampflow.profile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.latent.Scaling;
import org.lampflow.task.Task;

class SeriesStatisticsTest {
    private static final Layout LAYOUT = Layout.uncalibrated(24, 16, 2);
    private static final Series FLOW = Waves.of(LAYOUT, 30, 0.02, 1);
    private static final Task TASK = Task.silent();

    private static SeriesStatistics computeStatistics(Sources.Edit edit) {
        Series series = Waves.edited(FLOW, edit);
        return SeriesStatistics.computeStatistics(series, MedianOutlierDetector.fitDetector(series, TASK),
                MedianOutlierDetector.GROSS_THRESHOLD, TASK);
    }

    @Test
    void eachStatusIsCountedAndOnlyInliersAreSummed() {
        SeriesStatistics statistics = computeStatistics((index, frame, first, end) -> {
            frame.clear(3, Status.SOLID);
            if (index < 6) {
                frame.clear(50, index < 2 ? Status.HIDDEN : Status.GAP);
            }
            frame.values[50] += index == 7 ? 500 : 0;
        });
        assertEquals(List.of(6, 2, 1, 23), List.of(statistics.countGaps(50), statistics.countHidden(50),
                statistics.countOutliers(50), statistics.countMeasured(50)));
        assertArrayEquals(new int[] {1, 0}, Arrays.copyOfRange(statistics.frameGapCounts(), 5, 7));
        assertArrayEquals(Waves.box(LAYOUT, 3, 0, 1, 1).at(0), statistics.findSolidPoints());
        double[] inliers = IntStream.range(6, 30).filter(index -> index != 7)
                .mapToDouble(index -> FLOW.frame(index).values[50]).toArray();
        double mean = Arrays.stream(inliers).average().orElseThrow();
        Scaling scaling = statistics.computeScaling();
        assertEquals(mean, scaling.mean()[50], 1e-9);
        assertEquals(Arrays.stream(inliers).map(value -> (value - mean) * (value - mean)).average().orElseThrow(),
                scaling.variance()[50] * scaling.scale()[0] * scaling.scale()[0], 1e-6);
        assertEquals(LAYOUT.points() - 1, scaling.countLearnedPoints());
    }

    @Test
    void lostDuplicateAndNoiseFramesAreFound() {
        Random random = new Random(1);
        SeriesStatistics statistics = computeStatistics((index, frame, first, end) -> {
            switch (index) {
                case 0, 11, 12, 13 -> IntStream.range(first, end).forEach(point -> frame.clear(point, Status.GAP));
                case 20 -> frame.copyFrom(FLOW.frame(5));
                case 25 -> IntStream.range(0, LAYOUT.values()).forEach(i -> frame.values[i] += random.nextFloat(-2, 2));
                default -> { }
            }
        });
        assertArrayEquals(new int[] {1, 3}, statistics.measureLostStretches());
        assertArrayEquals(new int[] {20}, statistics.findDuplicates());
        assertArrayEquals(new int[] {25}, IntStream.range(0, 30).filter(i -> statistics.isNoiseFrame()[i]).toArray());
    }

    @Test
    void aSpikeIsFoundAtEveryPointOfAFrame() {
        MedianOutlierDetector detector = MedianOutlierDetector.fitDetector(FLOW, TASK);
        for (int i = 0; i < LAYOUT.values(); i++) {
            float[] values = FLOW.frame(4).values.clone();
            values[i] += i % 2 == 0 ? 25 : -25;
            assertArrayEquals(new int[] {i % LAYOUT.points()},
                    detector.removeOutliers(values, MedianOutlierDetector.GROSS_THRESHOLD));
            assertEquals(Float.NaN, values[(i + LAYOUT.points()) % LAYOUT.values()]);
        }
    }
}
