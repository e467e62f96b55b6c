package org.lampflow.io.piv;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.lampflow.field.Timeline;
import org.lampflow.io.piv.vectors.Vectors;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** The timeline of imported frames, and their interval in seconds, which is 0 where it is unknown or uneven. */
record FrameTiming(Timeline timeline, double interval) {
    /** The fraction of an interval by which a stated time may deviate from even spacing. */
    private static final double TOLERANCE = 0.1;
    private static final double MAX_FRAME_NUMBER = 1e9;

    /**
     * @param frames the indices of the imported frames in {@code stored}
     * @param samples a few of the frames, by their index in {@code frames}, with both ends
     * @param requestedInterval overrides the files' times unless it is 0
     */
    static FrameTiming resolveTiming(FrameSequence stored, int[] frames, SortedMap<Integer, Vectors> samples,
            double requestedInterval, Task task) {
        Timeline counted = countFrames(stored).selectFrames(frames);
        double statedInterval = samples.firstEntry().getValue().interval;
        double[] sampleTimes = samples.values().stream().mapToDouble(vectors -> vectors.time).toArray();
        if (requestedInterval > 0 || !Arrays.stream(sampleTimes).allMatch(Double::isFinite)
                || sampleTimes.length > 1 && Arrays.stream(sampleTimes).distinct().count() == 1) {
            return new FrameTiming(counted, requestedInterval > 0 ? requestedInterval
                    : statedInterval > 0 && Double.isFinite(statedInterval) ? statedInterval : 0);
        }
        int[] numbers = IntStream.range(0, frames.length).map(counted::getNumber).toArray();
        double[] ticks = IntStream.range(0, frames.length)
                .mapToDouble(frame -> counted.getTime(frame, 1) - counted.getTime(0, 1)).toArray();
        double interval = fitInterval(sampleTimes, samples.keySet().stream().mapToDouble(i -> ticks[i]).toArray(),
                statedInterval);
        if (interval > 0) {
            return new FrameTiming(new Timeline(numbers, Arrays.stream(ticks)
                    .map(tick -> tick + snapTick(sampleTimes[0] / interval)).toArray(), false), interval);
        }
        double[] times = new double[frames.length];
        task.forEach("Reading the times", frames.length, frame -> times[frame] = stored.readTime(frames[frame]));
        return Arrays.stream(times).allMatch(Double::isFinite) ? fitTimes(numbers, times, statedInterval)
                : new FrameTiming(counted, 0);
    }

    /** Counters that ascend in whole numbers are the frame numbers. Their usual step is one interval. */
    private static Timeline countFrames(FrameSequence stored) {
        double[] counters = stored.listCounters();
        int frameCount = stored.getFrameCount();
        if (counters.length != frameCount || !Arrays.stream(counters).allMatch(Double::isFinite)) {
            return Timeline.createRegular(frameCount);
        }
        // Two frames of one file show no usual step, and a file skips only the frames that it lacks.
        double usualStep = frameCount == 2 && stored instanceof FrameSequence.SingleFile ? 1 : findUsualStep(counters);
        double[] ticks = new double[frameCount];
        boolean areNumbers = Arrays.stream(counters).allMatch(n -> n % 1 == 0 && n >= 0 && n < MAX_FRAME_NUMBER);
        for (int i = 1; i < frameCount; i++) {
            double step = counters[i] - counters[i - 1];
            areNumbers &= step > 0;
            // A counter that restarts begins a new recording, at its own time 0.
            ticks[i] = !(usualStep > 0) ? i : step > 0 ? ticks[i - 1] + Math.max(1, Math.rint(step / usualStep)) : 0;
        }
        return new Timeline(areNumbers ? Arrays.stream(counters).mapToInt(n -> (int) n).toArray()
                : IntStream.rangeClosed(1, frameCount).toArray(), ticks, false);
    }

    /** The median difference of neighbours, or NaN for a single value. */
    private static double findUsualStep(double[] values) {
        return values.length < 2 ? Double.NaN : IntStream.range(1, values.length)
                .mapToDouble(i -> values[i] - values[i - 1]).sorted().toArray()[(values.length - 2) / 2];
    }

    /** The seconds per tick if the times are linear in the ticks, which start at 0; otherwise 0. */
    private static double fitInterval(double[] times, double[] ticks, double statedInterval) {
        int last = times.length - 1;
        double interval = statedInterval > 0 ? statedInterval : (times[last] - times[0]) / ticks[last];
        boolean even = interval > 0 && Double.isFinite(interval) && IntStream.rangeClosed(0, last)
                .allMatch(i -> Math.abs(times[i] - times[0] - ticks[i] * interval) < TOLERANCE * interval);
        return !even ? 0 : statedInterval > 0 ? interval : Double.parseDouble(Text.formatDigits(interval, 12));
    }

    /** Times that jump by whole intervals still have an interval. Others are kept in seconds. */
    private static FrameTiming fitTimes(int[] numbers, double[] times, double statedInterval) {
        double step = statedInterval > 0 ? statedInterval : findUsualStep(times);
        double[] ticks = new double[times.length];
        for (int i = 1; i < times.length; i++) {
            ticks[i] = ticks[i - 1] + Math.rint((times[i] - times[i - 1]) / step);
        }
        double interval = fitInterval(times, ticks, statedInterval);
        return interval == 0 ? new FrameTiming(new Timeline(numbers, times, true), 0) : new FrameTiming(new Timeline(
                numbers, Arrays.stream(times).map(time -> snapTick(time / interval)).toArray(), false), interval);
    }

    private static double snapTick(double tick) {
        return Math.abs(tick - Math.rint(tick)) < 1e-6 ? Math.rint(tick) : tick;
    }
}
