package org.lampflow.profile;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Finds series that are separate windows of a flow in sequence. No frame of such a series relates the far parts of two
 * windows, so a covariance that is learned between them is an artefact.
 */
public final class SeparateWindowDetector {
    private static final int FRAME_COUNT = 96;
    private static final int POINT_COUNT = 128;
    /** Of up to this many runs, each gives frames of its own to the sample, however short it is. */
    private static final int MAX_RUN_COUNT = 16;
    /** The sampled frames that see a point, for each change between it and another. Random gaps change more often. */
    private static final int FRAMES_PER_CHANGE = 6;
    /** Two windows that overlap by 90% have this fraction of pairs of points that no frame sees together. */
    private static final double MAX_SEPARATE_FRACTION = 0.02;

    private SeparateWindowDetector() {
    }

    /** Throws a {@link LampException} that names Stitch if the series consists of separate windows. */
    public static void refuseSeparateWindows(Source series, Task task) {
        int[] frames = sampleFrames(series);
        int[] points = new Random(0).ints(POINT_COUNT, 0, series.layout().points()).toArray();
        List<BitSet> seenPoints = task.map(frames.length, i -> {
            Frame frame = new Frame(series.layout());
            series.read(frames[i], frame);
            return collectBits(POINT_COUNT, k -> frame.status[points[k]] == Status.MEASURED);
        });
        List<BitSet> seenFrames = IntStream.range(0, POINT_COUNT)
                .mapToObj(k -> collectBits(frames.length, i -> seenPoints.get(i).get(k)))
                .filter(seen -> !seen.isEmpty()).toList();
        double separateFraction = seenFrames.stream().mapToLong(a -> seenFrames.stream()
                .filter(b -> isSeparate(a, b)).count()).sum() / Math.pow(seenFrames.size(), 2);
        if (separateFraction > MAX_SEPARATE_FRACTION) {
            throw new LampException(Text.format("The series shows separate windows in turn: %.0f%% of the pairs of "
                    + "points are never measured in the same frame, so Repair and Train cannot learn how they relate. "
                    + "Use LAMP Stitch (lamp stitch), with each window's run as an input of its own.",
                    100 * separateFraction));
        }
    }

    private static int[] sampleFrames(Source series) {
        int[] starts = IntStream.rangeClosed(0, series.frames())
                .filter(frame -> frame == series.frames() || series.startsRun(frame)).toArray();
        return IntStream.concat(Arrays.stream(FrameSampler.spreadFrames(series.frames(), FRAME_COUNT)),
                IntStream.range(0, starts.length > MAX_RUN_COUNT + 1 ? 0 : starts.length - 1).flatMap(run ->
                        Arrays.stream(FrameSampler.spreadFrames(starts[run + 1] - starts[run], 2 * FRAMES_PER_CHANGE))
                                .map(frame -> starts[run] + frame))).distinct().sorted().toArray();
    }

    private static BitSet collectBits(int count, IntPredicate isSet) {
        return IntStream.range(0, count).filter(isSet).collect(BitSet::new, BitSet::set, BitSet::or);
    }

    /** Whether two points are never seen together, and each is seen in long stretches of frames. */
    private static boolean isSeparate(BitSet a, BitSet b) {
        if (a.intersects(b)) {
            return false;
        }
        int[] frames = IntStream.concat(a.stream(), b.stream()).sorted().toArray();
        long changeCount = IntStream.range(1, frames.length).filter(i -> a.get(frames[i]) != a.get(frames[i - 1]))
                .count();
        return changeCount * FRAMES_PER_CHANGE <= Math.min(a.cardinality(), b.cardinality());
    }
}
