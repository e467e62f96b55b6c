package org.lampflow.profile;

import java.util.Arrays;
import org.lampflow.field.Layout;

/**
 * Finds frames of noise, such as those of a laser that misfired. They are far rougher than the rest, and rough as noise
 * is: a gust is strong too, but smooth, so that its second differences stay below its first.
 */
final class NoiseFrameDetector {
    private static final int SAMPLED_POINT_COUNT = 1500;
    /** The fewest differences in a frame, and a quarter as many frames, from which anything is concluded. */
    private static final int MIN_SAMPLE_COUNT = 32;
    private static final double MIN_ROUGHNESS_RATIO = 8;
    /** Mean square second over first differences: 3 for white noise, and 2 for that of overlapping windows. */
    private static final double MIN_DIFFERENCE_RATIO = 1.5;

    private final Layout layout;
    /** Per component and frame, the mean square of the second differences along x; NaN if too few were measured. */
    private final double[][] roughness;
    private final boolean[][] resemblesNoise;

    NoiseFrameDetector(Layout layout, int frameCount) {
        this.layout = layout;
        roughness = new double[layout.components()][frameCount];
        resemblesNoise = new boolean[layout.components()][frameCount];
    }

    /** Threads may add different frames at once. */
    void addFrame(int frame, float[] values) {
        int step = layout.points() / SAMPLED_POINT_COUNT | 1;
        for (int c = 0; c < roughness.length; c++) {
            double firstSum = 0;
            double secondSum = 0;
            int count = 0;
            for (int row = 0; row < layout.height(); row++) {
                int start = c * layout.points() + row * layout.width();
                for (int i = start + 1 + row % step; i < start + layout.width() - 1; i += step) {
                    double first = (double) values[i] - values[i - 1];
                    double second = (double) values[i + 1] - values[i] - first;
                    if (!Double.isNaN(second)) {
                        firstSum += first * first;
                        secondSum += second * second;
                        count++;
                    }
                }
            }
            roughness[c][frame] = count < MIN_SAMPLE_COUNT ? Double.NaN : secondSum / count;
            resemblesNoise[c][frame] = secondSum > MIN_DIFFERENCE_RATIO * firstSum;
        }
    }

    /** A flag per frame. Any one component flags at most a quarter of the frames. */
    boolean[] findNoiseFrames() {
        boolean[] isNoise = new boolean[roughness[0].length];
        for (int c = 0; c < roughness.length; c++) {
            double[] sorted = Arrays.stream(roughness[c]).filter(Double::isFinite).sorted().toArray();
            double usual = sorted.length < MIN_SAMPLE_COUNT / 4 ? 0 : sorted[3 * sorted.length / 4];
            for (int frame = 0; usual > 0 && frame < isNoise.length; frame++) {
                isNoise[frame] |= resemblesNoise[c][frame] && roughness[c][frame] > MIN_ROUGHNESS_RATIO * usual;
            }
        }
        return isNoise;
    }
}
