package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.patch.RobustWeighter;
import org.lampflow.field.Layout;
import org.lampflow.field.Waves;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.task.Task;

class MeanEstimatorTest {
    private static final Layout LAYOUT = Layout.uncalibrated(6, 5, 1);
    private static final Task TASK = Task.silent();

    @Test
    void residualsOfASampleCountAsFarAsMissingFramesLeftTheMeanUncertain() {
        InputSeries input = InputSeries.surveySeries(Waves.withGaps(Waves.of(LAYOUT, 40, 0.01, 1),
                frame -> Waves.box(LAYOUT, 0, 0, frame % 2, 1).at(0)), Outliers.KEEP, TASK);
        Scaling scaling = input.computeScaling(TASK);
        float[] values = new float[LAYOUT.values()];
        Arrays.fill(values, 0.5f);
        float[] weights = new float[LAYOUT.points()];
        Arrays.fill(weights, 30);
        FrameBlock block = FrameBlock.fromValues(LAYOUT, new float[][] {values, values}, weights, new int[] {0, 1});
        float[] offsets = MeanEstimator.estimateGapOffsets(new RobustWeighter.Result(block,
                Prediction.createPrior(block, block.listFrames(), weights)), input.statistics(), scaling, TASK);
        double variance = scaling.variance()[0] * (1 / 20.0 - 1 / 40.0);
        assertEquals(0.5 * variance / (variance + 1 / 60.0), offsets[0], 1e-6);
        assertEquals(0, offsets[1]);
    }

    @Test
    void aCorrectionOfTheMeanWidensBarsByItsSquareOverTheMeasuredVariance() {
        Scaling measured = new Scaling(Layout.uncalibrated(3, 1, 1), new double[] {5, 5, Double.NaN}, new double[] {2},
                new float[] {0.49f, 0.99f, 0});
        assertArrayEquals(new float[] {9, 1, 1}, MeanEstimator.computeExtrapolationFactors(measured,
                measured.shiftMean(new float[] {2, 0, 1})), 1e-5f);
    }
}
