package org.lampflow.field;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.lampflow.task.Text;

/**
 * The number and the time of each frame in its recording. Times are stored in frame intervals, so that they follow an
 * interval that the user edits, or in seconds where the frames are unevenly spaced.
 */
public final class Timeline {
    private static final int MAX_PARSED_COUNT = 1 << 24;
    private static final double TICK_TOLERANCE = 1e-6;

    private final int[] numbers;
    private final double[] ticks;
    private final boolean inSeconds;

    /** {@code ticks} are in seconds if {@code inSeconds}, and otherwise in frame intervals. */
    public Timeline(int[] numbers, double[] ticks, boolean inSeconds) {
        if (numbers.length != ticks.length) {
            throw new IllegalArgumentException(numbers.length + " frame numbers for " + ticks.length + " times");
        }
        this.numbers = numbers.clone();
        this.ticks = ticks.clone();
        this.inSeconds = inSeconds;
    }

    /** Frames 1 to {@code frameCount}, one interval apart from time 0. */
    public static Timeline createRegular(int frameCount) {
        return new Timeline(IntStream.rangeClosed(1, frameCount).toArray(),
                IntStream.range(0, frameCount).asDoubleStream().toArray(), false);
    }

    /** Several recordings in sequence. The frames are renumbered from 1, and each recording keeps its own clock. */
    public static Timeline concatenate(List<Timeline> parts) {
        boolean inSeconds = parts.stream().allMatch(part -> part.inSeconds);
        double[] ticks = parts.stream().map(part -> part.inSeconds == inSeconds ? part
                : createRegular(part.getFrameCount())).flatMapToDouble(part -> Arrays.stream(part.ticks)).toArray();
        return new Timeline(createRegular(ticks.length).numbers, ticks, inSeconds);
    }

    public int getFrameCount() {
        return numbers.length;
    }

    public int getNumber(int frame) {
        return numbers[frame];
    }

    /** In seconds, or NaN if the times depend on {@code interval} and that is 0. */
    public double getTime(int frame, double interval) {
        if (!inSeconds && interval == 0) {
            return Double.NaN;
        }
        // Rounding turns 3 * 0.1 into 0.3.
        return new BigDecimal(ticks[frame] * (inSeconds ? 1 : interval)).round(new MathContext(15)).doubleValue();
    }

    /** Whether {@code frame} does not directly follow its predecessor in time. */
    public boolean startsRun(int frame) {
        if (frame == 0 || ticks[frame] <= ticks[frame - 1]) {
            return true;
        }
        return inSeconds ? numbers[frame] != numbers[frame - 1] + 1 : ticks[frame] - ticks[frame - 1] > 1.5;
    }

    public Timeline selectFrames(int[] frames) {
        return new Timeline(Arrays.stream(frames).map(frame -> numbers[frame]).toArray(),
                Arrays.stream(frames).mapToDouble(frame -> ticks[frame]).toArray(), inSeconds);
    }

    /** For example "11..20 24; intervals 10..19 23": the numbers, the unit of the times, and the times. */
    @Override
    public String toString() {
        return formatRanges(Arrays.stream(numbers).asDoubleStream().toArray())
                + (inSeconds ? "; seconds " : "; intervals ") + formatRanges(ticks);
    }

    private static String formatRanges(double[] values) {
        List<String> ranges = new ArrayList<>();
        for (int first = 0; first < values.length;) {
            int end = first + 1;
            while (end < values.length && Math.abs(values[end] - values[first] - (end - first)) < TICK_TOLERANCE) {
                end++;
            }
            ranges.add(Text.formatExact(values[first])
                    + (end > first + 1 ? ".." + Text.formatExact(values[first] + (end - first - 1)) : ""));
            first = end;
        }
        return String.join(" ", ranges);
    }

    /** The inverse of {@link #toString}. Other text gives a timeline of no frames. */
    public static Timeline parseText(String text) {
        String[] parts = text.split("; (seconds|intervals) ");
        try {
            return parts.length != 2 ? createRegular(0) : new Timeline(Arrays.stream(parseRanges(parts[0]))
                    .mapToInt(number -> (int) number).toArray(), parseRanges(parts[1]), text.contains("seconds"));
        } catch (IllegalArgumentException malformed) {
            return createRegular(0);
        }
    }

    private static double[] parseRanges(String text) {
        DoubleStream.Builder values = DoubleStream.builder();
        double totalCount = 0;
        for (String range : text.trim().split(" ")) {
            String[] ends = range.split("\\.\\.", 2);
            double first = Double.parseDouble(ends[0]);
            double count = Math.rint(Double.parseDouble(ends[ends.length - 1]) - first) + 1;
            totalCount += count;
            if (!(count >= 1 && totalCount <= MAX_PARSED_COUNT)) {
                throw new IllegalArgumentException(range);
            }
            IntStream.range(0, (int) count).forEach(offset -> values.add(first + offset));
        }
        return values.build().toArray();
    }
}
