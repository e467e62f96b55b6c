package org.lampflow.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * Training, tuning and test frames that do not overlap. Parameters and blend weights are fitted on {@code tuning};
 * variances are calibrated and errors reported on {@code test}.
 *
 * @param testFrameCount the distinct frames that the test set was made from
 */
public record ValidationSplit(TrainingSet training, ValidationSet tuning, ValidationSet test, int testFrameCount) {
    /** The tuning and the test set each take one in this many frames. */
    private static final int FRAMES_PER_HELD_OUT = 8;
    private static final int MAX_HELD_OUT_COUNT = 384;

    /**
     * Holds out contiguous blocks of the sample, with a guard gap, and gives them gaps like those of {@code donors}.
     *
     * @param donors frames of the input, with weight 0 at their gaps
     */
    public static ValidationSplit splitFrames(TrainingSet all, SeriesProfile profile, FrameBlock donors, Task task) {
        FrameBlock sample = all.sample();
        int contextCount = Math.min(profile.lagCount(), sample.frameCount() / FRAMES_PER_HELD_OUT);
        int[] candidates = findCandidates(all, profile, contextCount);
        int count = Math.clamp((long) candidates.length * all.frameCount() / sample.frameCount() / FRAMES_PER_HELD_OUT,
                1, Math.clamp(candidates.length / 4, 1, countMaxHeldOut(all.layout())));
        int blockLength = Math.clamp(count / 2, 1, 3 * FrameSampler.BLOCK_LENGTH / 4);
        int[] heldOut = FrameSampler.drawBlocks(candidates, Math.min(candidates.length / 2,
                2 * (count / blockLength) * blockLength), blockLength, frame -> 0);
        BitSet excluded = new BitSet();
        // The frames that lack a common region are far in time from those that it is learned from.
        int guard = Math.min(FrameSampler.BLOCK_LENGTH, Math.max(all.frameCount() / 200,
                profile.gaps().hasCommonRegion() ? Math.min(profile.lagCount(), candidates.length / 20) : 0));
        for (int frame : heldOut) {
            excluded.set(Math.max(0, sample.times()[frame] - guard), sample.times()[frame] + guard + 1);
        }
        if (Arrays.stream(sample.times()).allMatch(excluded::get)) {
            excluded.clear();
            Arrays.stream(heldOut).forEach(frame -> excluded.set(sample.times()[frame]));
        }
        TrainingSet centred = excludeFromMean(all, heldOut, task);
        SyntheticGapGenerator generator = new SyntheticGapGenerator(centred.sample(), profile, contextCount);
        // Two or three frames can spare only one, which then serves both sets.
        List<ValidationSet> sets = IntStream.range(0, 2).mapToObj(parity -> generator.generateSet(
                IntStream.range(0, heldOut.length).filter(i -> heldOut.length == 1 || i / blockLength % 2 == parity)
                        .map(i -> heldOut[i]).toArray(), donors, parity, task)).toList();
        return new ValidationSplit(centred.excludeTimes(excluded::get).refitBases(task), sets.get(0), sets.get(1),
                Math.max(1, heldOut.length / 2));
    }

    /**
     * Loses single frames and stretches all over the sample, as the input does. Their neighbours stay in the training
     * set, as those of the input's lost frames do, and they teach the most.
     *
     * @param lengths of each stretch of frames that the input has lost
     */
    public static ValidationSplit splitLostFrames(TrainingSet all, SeriesProfile profile, int[] lengths, Task task) {
        int frameCount = all.sample().frameCount();
        List<Integer> drawn = drawLengths(lengths, Math.min(frameCount / (2 * FRAMES_PER_HELD_OUT),
                countMaxHeldOut(all.layout())), Math.clamp(frameCount / 8, 1, 4 * profile.lagCount() + 1));
        double spacing = (frameCount - 2.0 * drawn.stream().mapToInt(Integer::intValue).sum()) / (2 * drawn.size() + 1);
        List<IntStream.Builder> builders = List.of(IntStream.builder(), IntStream.builder());
        for (int k = 0, lostCount = 0; k < 2 * drawn.size(); k++) {
            // Each set takes every length, and the two stretches of a length lie far apart.
            int length = drawn.get((k / 2 + k % 2 * drawn.size() / 2) % drawn.size());
            int first = lostCount + (int) ((k + 1) * spacing);
            IntStream.range(first, first + length).forEach(builders.get(k % 2));
            lostCount += length;
        }
        List<int[]> heldOut = builders.stream().map(builder -> builder.build().toArray()).toList();
        int[] lost = heldOut.stream().flatMapToInt(Arrays::stream).toArray();
        TrainingSet centred = excludeFromMean(all, lost, task);
        SyntheticGapGenerator generator = new SyntheticGapGenerator(centred.sample(), profile, 2 * profile.lagCount());
        return new ValidationSplit(new TrainingSet(centred.scaling(), centred.sample().clearFrames(lost)),
                generator.generateLostSet(heldOut.get(0), task), generator.generateLostSet(heldOut.get(1), task),
                heldOut.get(1).length);
    }

    /** The longest and the shortest in turn, and at least one of each, until they have {@code frameCount} frames. */
    private static List<Integer> drawLengths(int[] lengths, int frameCount, int maxLength) {
        int[] sorted = Arrays.stream(lengths).map(length -> Math.min(length, maxLength)).sorted().toArray();
        List<Integer> drawn = new ArrayList<>();
        for (int sum = 0, k = 0; sum < frameCount || k < 2; k++) {
            int rank = k % sorted.length;
            drawn.add(sorted[rank % 2 == 0 ? sorted.length - 1 - rank / 2 : rank / 2]);
            sum += drawn.getLast();
        }
        return drawn;
    }

    private static int countMaxHeldOut(Layout layout) {
        return FrameSampler.countFrames(FrameSampler.SMALL_VALUE_COUNT / 2, layout, 4, MAX_HELD_OUT_COUNT);
    }

    /** The same split after a change to the frames of both sets. */
    public ValidationSplit mapInputs(UnaryOperator<FrameBlock> change) {
        return new ValidationSplit(training, tuning.withInput(change.apply(tuning.input())),
                test.withInput(change.apply(test.input())), testFrameCount);
    }

    /** Frames about their own mean sum to 0, so in a short series the others would give the held-out ones away. */
    private static TrainingSet excludeFromMean(TrainingSet all, int[] heldOut, Task task) {
        if (all.frameCount() > MAX_HELD_OUT_COUNT) {
            return all;
        }
        float[] offsets = new float[all.layout().values()];
        for (int frame : heldOut) {
            for (int i = 0; i < offsets.length; i++) {
                offsets[i] -= all.sample().values()[frame][i] / (all.frameCount() - heldOut.length);
            }
        }
        return all.shiftMean(offsets, task);
    }

    /** Frames that measured the common gaps and, if enough do, that have their neighbours in time. */
    private static int[] findCandidates(TrainingSet all, SeriesProfile profile, int contextCount) {
        int[] times = all.sample().times();
        int[] frames = Arrays.stream(all.findFramesCovering(profile.gaps().commonPoints()))
                .filter(frame -> !all.sample().isLost(frame)).toArray();
        int[] surrounded = Arrays.stream(frames).filter(frame -> FrameBlock.findNeighbour(times, frame, -contextCount)
                >= 0 && FrameBlock.findNeighbour(times, frame, contextCount) >= 0).toArray();
        return 3 * surrounded.length >= frames.length && surrounded.length >= 2 ? surrounded : frames;
    }
}
