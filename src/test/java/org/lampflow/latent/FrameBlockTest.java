package org.lampflow.latent;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Layout;
import org.lampflow.task.Task;

class FrameBlockTest {
    private static final float NAN = Float.NaN;
    private static final Task TASK = Task.silent();
    /** Frames 2 to 4 are lost, and frame 6 starts another run. */
    private static final FrameBlock BLOCK = FrameBlock.fromValues(Layout.uncalibrated(3, 1, 1), new float[][] {
        {1, NAN, NAN}, {2, NAN, NAN}, {NAN, NAN, NAN}, {NAN, NAN, NAN}, {NAN, NAN, NAN}, {3, 4, 5}, {6, 7, 8}},
            new float[] {1, 2, 3}, new int[] {0, 1, 2, 3, 4, 5, 7});

    @Test
    void neighboursStayInsideTheirRun() {
        assertArrayEquals(new int[] {0, 1, 4, 5}, FrameBlock.addNeighbours(BLOCK.times(), new int[] {0, 5}, 1));
        assertEquals(List.of(-1, 3, 0), List.of(BLOCK.findMeasuredLag(2, -1, 4), BLOCK.findMeasuredLag(2, 1, 3),
                BLOCK.findMeasuredLag(2, 1, 2)));
    }

    @Test
    void depthsAreInSpaceOrForALostFrameInTime() {
        assertEquals("[0, 1, 2][0, 1, 2][1, 1, 1][2, 2, 2][1, 1, 1][0, 0, 0][0, 0, 0]",
                String.join("", BLOCK.listGapDepths(TASK).stream().map(Arrays::toString).toList()));
        assertArrayEquals(new int[] {0, 2, 5, 7}, BLOCK.findGapChanges());
    }

    @Test
    void gapsHaveWeightZeroAndReturnWhenMasked() {
        assertArrayEquals(new float[] {1, 0, 0}, BLOCK.weights()[1]);
        assertArrayEquals(new float[] {2, 0, 0, 3, 4, 5}, BLOCK.selectFrames(new int[] {1, 5}).toMatrix().data);
        FrameBlock imputed = BLOCK.selectFrames(new int[] {1}).withValues(new float[][] {{2, 9, 9}});
        assertArrayEquals(new float[] {1.5f, NAN, NAN},
                imputed.subtractOffsets(new float[] {0.5f, 1, 1}, TASK).maskUnmeasured(TASK).values()[0]);
    }

    @Test
    void scalingKeepsSmallFluctuationsOnALargeMean() {
        Scaling scaling = Scaling.fromMoments(Layout.uncalibrated(2, 1, 2), new double[] {4096.0001, 1, 2, 3},
                new double[] {2, 6, 0, 0});
        assertArrayEquals(new double[] {2, 2}, scaling.scale());
        float[] scaled = scaling.standardiseValues(new float[] {4096, 5, 0, 3});
        assertArrayEquals(new float[] {-5e-5f, 2, -1, 0}, scaled, 1e-9f);
        float[] restored = new float[4];
        scaling.shiftMean(new float[] {0, 0, 1, -1}).restoreValues(1, 2, 4, scaled, restored);
        assertArrayEquals(new float[] {0, 0, 2, 1}, restored);
    }
}
