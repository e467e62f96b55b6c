package org.lampflow.profile;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;

/** Draws a bounded number of frames from a series, in contiguous blocks that keep their neighbours in time. */
public final class FrameSampler {
    /** The values in a sample that shows a series' gaps and noise. */
    public static final int SMALL_VALUE_COUNT = 2 << 20;
    /** The frames in a block: enough for any predictor's lags. */
    public static final int BLOCK_LENGTH = 32;

    private FrameSampler() {
    }

    /** How many frames of a layout hold {@code valueCount} values, within limits. */
    public static int countFrames(long valueCount, Layout layout, int minCount, int maxCount) {
        return Math.clamp(valueCount / layout.values(), minCount, maxCount);
    }

    /** Cuts the frames into equal intervals, and takes from each the block whose frames have the lowest cost. */
    public static int[] drawBlocks(int[] frames, int maxCount, int blockLength, IntToDoubleFunction cost) {
        if (frames.length <= maxCount) {
            return frames;
        }
        int blockCount = Math.max(1, maxCount / blockLength);
        int length = maxCount / blockCount;
        return IntStream.range(0, blockCount).flatMap(block -> {
            int first = (int) ((long) block * frames.length / blockCount);
            int last = (int) ((block + 1L) * frames.length / blockCount) - length;
            int best = first;
            double change = 0;
            double lowest = 0;
            for (int start = first + 1; start <= last; start++) {
                change += cost.applyAsDouble(frames[start + length - 1]) - cost.applyAsDouble(frames[start - 1]);
                if (change <= lowest) {
                    lowest = change;
                    best = start;
                }
            }
            return Arrays.stream(frames, best, best + length);
        }).toArray();
    }

    /** At most {@code maxCount} indices below {@code frameCount}, evenly spaced. */
    public static int[] spreadFrames(int frameCount, int maxCount) {
        int count = Math.min(frameCount, maxCount);
        return IntStream.range(0, count).map(i -> (int) ((long) i * frameCount / count)).toArray();
    }
}
