package org.lampflow.profile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Waves;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;

class GapPatternTest {
    private static final Layout LAYOUT = Layout.uncalibrated(20, 12, 1);

    @Test
    void tilesSpanTheFieldAndOnlyThoseWithTargetsAreListed() {
        assertArrayEquals(new int[] {0, 4, 9, 14}, GapPattern.listOrigins(20, 6, 5));
        boolean[] targets = Waves.box(LAYOUT, 9, 7, 2, 1).at(0);
        assertEquals(List.of(new Rectangle(4, 3, 6, 6), new Rectangle(9, 3, 6, 6), new Rectangle(4, 6, 6, 6),
                new Rectangle(9, 6, 6, 6)), new GapPattern(targets, targets, targets).listTiles(LAYOUT, 6, 5));
        assertEquals(List.of(new Rectangle(7, 6, 6, 6)),
                new GapPattern(targets, targets, targets, List.of(new Point(10, 11))).listTiles(LAYOUT, 6, 5));
        assertEquals(List.of(new Rectangle(4, 0, 16, 12)),
                new GapPattern(targets, targets, targets, List.of(new Point(19, 0))).listTiles(LAYOUT, 16, 5));
    }

    @Test
    void aRegionIsCommonIfAQuarterOfTheFramesLackItAndItIsDeepOrMostOfTheGaps() {
        Mask region = Waves.box(LAYOUT, 3, 2, 6, 6);
        boolean[] none = new boolean[LAYOUT.points()];
        assertArrayEquals(region.at(0), findCommonGaps(frame -> frame < 14 ? region.at(0) : none));
        assertArrayEquals(none, findCommonGaps(frame -> frame < 6 ? region.at(0) : none));
        boolean[] thin = Waves.box(LAYOUT, 3, 2, 2, 6).at(0);
        assertArrayEquals(thin, findCommonGaps(frame -> thin));
        assertArrayEquals(none, findCommonGaps(frame -> {
            boolean[] gaps = Waves.scattered(LAYOUT, 0.1).at(frame);
            IntStream.range(0, gaps.length).forEach(point -> gaps[point] |= thin[point]);
            return gaps;
        }));
        assertArrayEquals(none, findCommonGaps(Waves.scattered(LAYOUT, 0.3)));
    }

    private static boolean[] findCommonGaps(Mask gaps) {
        Series series = Waves.withGaps(Waves.of(LAYOUT, 40, 0, 1), gaps);
        float[][] values = IntStream.range(0, 40).mapToObj(frame -> series.frame(frame).values).toArray(float[][]::new);
        return CommonGapDetector.findCommonGaps(
                FrameBlock.fromValues(LAYOUT, values, new float[LAYOUT.points()], IntStream.range(0, 40).toArray()),
                Scaling.fromMoments(LAYOUT, new double[LAYOUT.values()], new double[LAYOUT.values()]));
    }
}
