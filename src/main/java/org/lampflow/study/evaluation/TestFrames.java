package org.lampflow.study.evaluation;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.study.TimeSplit;

/** The test frames that are filled: all, or blocks spread over them. */
final class TestFrames {
    private static final int BLOCK_LENGTH = 40;
    private static final int MAX_BLOCK_COUNT = 8;

    /** Their numbers in the whole series, ascending. */
    final int[] numbers;
    private final boolean[] scored;

    TestFrames(TimeSplit split, int maxCount) {
        int available = split.getTestFrameCount();
        int count = Math.min(available, maxCount);
        int blocks = count == available ? 1 : Math.max(1, Math.min(MAX_BLOCK_COUNT, count / BLOCK_LENGTH));
        int length = count / blocks;
        // Where a block is cut out, its ends lack the neighbours in time that they really have, and only serve as such.
        int margin = count == available ? 0 : Math.min(SeriesProfile.MAX_LAG_COUNT, (length - 1) / 4);
        numbers = new int[blocks * length];
        scored = new boolean[numbers.length];
        for (int i = 0; i < numbers.length; i++) {
            int block = i / length;
            int skipped = (int) ((available - numbers.length) * (block + 0.5) / blocks);
            numbers[i] = split.getTestStart() + skipped + i;
            scored[i] = i % length >= margin && i % length < length - margin;
        }
    }

    boolean isScored(int index) {
        return scored[index];
    }

    /** The places in {@link #numbers} of the frames that are scored. */
    int[] listScoredIndices() {
        return IntStream.range(0, numbers.length).filter(this::isScored).toArray();
    }

    int[] listScoredNumbers() {
        return Arrays.stream(listScoredIndices()).map(index -> numbers[index]).toArray();
    }
}
