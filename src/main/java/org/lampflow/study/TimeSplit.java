package org.lampflow.study;

import java.util.stream.IntStream;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** A series cut in time: frames to train on, a guard that nothing uses since neighbours leak, and frames to test on. */
public final class TimeSplit {
    /** The paper's shares, in percent. */
    public static final double TRAINING_PERCENT = 75;
    public static final double GUARD_PERCENT = 5;
    private static final int MIN_TRAINING_FRAME_COUNT = 2;

    private final int trainingEnd;
    private final int testStart;
    private final int frames;

    /** The shares are in percent, and the test frames are the rest. A guard above 0 is at least one frame. */
    public TimeSplit(int frames, double training, double guard) {
        if (!(training > 0 && guard >= 0)) {
            throw new LampException("The training share must be above 0%, and the guard 0% or more. The usual split "
                    + "is 75% for training and 5% as the guard.");
        }
        this.frames = frames;
        trainingEnd = (int) Math.round(frames * Math.min(100, training) / 100);
        testStart = Math.max(trainingEnd + (guard > 0 ? 1 : 0),
                (int) Math.round(frames * Math.min(100, training + guard) / 100));
        String request = Text.format("Of %s, %s%% for training and %s%% as the guard", Text.count(frames, "frame"),
                Text.number(training), Text.number(guard));
        if (testStart >= frames) {
            throw new LampException(request + " leave no test frames. Lower either share, or use more frames.");
        }
        if (trainingEnd < MIN_TRAINING_FRAME_COUNT) {
            throw new LampException(request + " leave " + Text.count(trainingEnd, "training frame") + ", and at least "
                    + MIN_TRAINING_FRAME_COUNT + " are needed. Raise the training share, or use more frames.");
        }
    }

    /** 75% for training, 5% as the guard and 20% for testing. */
    public static TimeSplit createDefault(int frames) {
        return new TimeSplit(frames, TRAINING_PERCENT, GUARD_PERCENT);
    }

    /** Training takes the frames from 0 up to this. */
    public int getTrainingFrameCount() {
        return trainingEnd;
    }

    /** The first test frame, counted from 0. The test takes all from there on. */
    public int getTestStart() {
        return testStart;
    }

    public int getTestFrameCount() {
        return frames - testStart;
    }

    public Source selectTrainingFrames(Source series) {
        return Sources.range(series, 0, trainingEnd);
    }

    public Source selectTestFrames(Source series) {
        return Sources.range(series, testStart, frames);
    }

    /** At most {@code maxCount} evenly spaced indices of the {@code length} frames from {@code first}. */
    public static IntStream sampleFrames(int first, int length, int maxCount) {
        int count = Math.min(length, maxCount);
        return IntStream.range(0, count).map(i -> first + (int) ((long) i * length / count));
    }

    /** For the log, with frames counted from 1. */
    @Override
    public String toString() {
        return Text.format("frames 1-%d for training, %s left out as the guard, and frames %d-%d for testing",
                trainingEnd, Text.count(testStart - trainingEnd, "frame"), testStart + 1, frames);
    }
}
