package org.lampflow.estimate.unseen;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Waves;
import org.lampflow.task.Task;

class RingRegressionLearnerTest {
    private static final Layout LAYOUT = Layout.uncalibrated(50, 40, 2);
    private static final double NOISE = 0.05;
    private static final Series FLOW = Waves.of(LAYOUT, 40, NOISE, 1);

    private static List<float[]> listFrames(Mask hole) {
        Series gappy = Waves.withGaps(FLOW, hole);
        return IntStream.range(0, gappy.frames()).mapToObj(frame -> gappy.frame(frame).values).toList();
    }

    /** Inside the field, in a corner, and over several tiles. Waves are the same everywhere,
            so little but noise is left. */
    @ParameterizedTest
    @CsvSource({"20, 15, 7, 7", "0, 0, 5, 4", "10, 18, 24, 6"})
    void everyValueOfAHoleIsPredictedWithAVarianceThatMatchesItsError(int left, int top, int width, int height) {
        Mask hole = Waves.box(LAYOUT, left, top, width, height);
        List<float[]> frames = listFrames(hole);
        List<RingRegression> regressions = RingRegressionLearner.fitRegressions(LAYOUT, frames, hole.at(0),
                Task.silent());
        double errorSum = 0;
        double varianceSum = 0;
        for (int frame = 0; frame < frames.size(); frame++) {
            float[] means = frames.get(frame).clone();
            float[] variances = new float[means.length];
            for (RingRegression regression : regressions) {
                regression.predictTile(frames.get(frame), means, variances);
            }
            for (int i = 0; i < means.length; i++) {
                errorSum += Math.pow(means[i] - FLOW.frame(frame).values[i], 2);
                varianceSum += variances[i];
            }
        }
        assertEquals(1.5 * NOISE, Math.sqrt(errorSum / (frames.size() * 2 * width * height)), NOISE / 2);
        assertEquals(1.2, varianceSum / errorSum, 0.3);
    }

    @Test
    void aHoleWithoutDonorsIsLeftToInterpolation() {
        Mask hole = Waves.box(LAYOUT, 2, 2, 46, 36);
        assertTrue(RingRegressionLearner.fitRegressions(LAYOUT, listFrames(hole), hole.at(0), Task.silent()).isEmpty());
    }
}
