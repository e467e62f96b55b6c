package org.lampflow.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lampflow.estimate.Target;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * Makes validation sets: hides measured values of training frames under the gaps of the input's frames, and adds the
 * noise that the input has beyond the training's.
 *
 * @param contextCount the neighbours in time that a held-out frame takes along on each side
 */
record SyntheticGapGenerator(FrameBlock sample, SeriesProfile profile, int contextCount) {
    /** Few frames are used again, with other gaps and noise, four times or up to this many frames. */
    private static final int ENOUGH_FRAME_COUNT = 64;
    private static final int MAX_TARGET_COUNT = 60_000;
    /** Frames with as many gaps as the donors take this fraction of a donor's, since the two sets of gaps merge. */
    private static final double MIN_GAP_PROBABILITY = 0.3;
    /** Far sparser gaps than this seldom merge. */
    private static final double MERGING_FRACTION = 0.2;
    /** A gap that stays in position is taken for this many frames on end, so that lags cannot see behind it. */
    private static final int PERSISTENCE = 8;

    /** The held-out frames lose every vector, and their neighbours none. */
    ValidationSet generateLostSet(int[] heldOut, Task task) {
        int[] used = FrameBlock.addNeighbours(sample.times(), heldOut, contextCount);
        FrameBlock input = sample.selectFrames(used);
        boolean[] none = new boolean[sample.layout().points()];
        List<List<Target>> targets = task.map(used.length, row -> {
            Random random = new Random(used[row] * 0x9E3779B97F4A7C15L);
            boolean[] hidden = Arrays.binarySearch(heldOut, used[row]) >= 0 ? profile.scaling().learned() : none;
            corruptFrame(used[row], hidden, random, input, row);
            return listTargets(used[row], row, hidden, none, MAX_TARGET_COUNT / heldOut.length, random);
        });
        return new ValidationSet(input, targets.stream().flatMap(List::stream).toList());
    }

    /** @param donors frames of the input, with weight 0 at their gaps */
    ValidationSet generateSet(int[] heldOut, FrameBlock donors, int seed, Task task) {
        int[] used = FrameBlock.addNeighbours(sample.times(), heldOut, contextCount);
        // Denoising has targets all over each frame, and so needs fewer frames.
        int copyCount = Math.max(1, FrameSampler.countFrames(FrameSampler.SMALL_VALUE_COUNT
                / (profile.isDenoising() ? 8 : 4), sample.layout(), 1,
                Math.max(ENOUGH_FRAME_COUNT, 4 * heldOut.length)) / heldOut.length);
        int span = sample.times()[used[used.length - 1]] - sample.times()[used[0]] + 2;
        double donorGapCount = countGaps(donors, donors.listFrames());
        double gapProbability = Math.max(MIN_GAP_PROBABILITY, 1 - countGaps(sample, used)
                / Math.max(donorGapCount, MERGING_FRACTION * profile.scaling().countLearnedPoints()));
        boolean hasProbes = profile.isDenoising() || gapProbability * donorGapCount * heldOut.length * copyCount < 100;
        int rowCount = copyCount * used.length;
        FrameBlock input = new FrameBlock(sample.layout(), new float[rowCount][], new float[rowCount][],
                IntStream.range(0, rowCount).map(row -> sample.times()[used[row % used.length]]
                        + row / used.length * span).toArray(), sample.selectFrames(IntStream.range(0, rowCount)
                        .map(row -> used[row % used.length]).toArray()).noiseShapes());
        List<List<Target>> targets = task.map(rowCount, row -> {
            int frame = used[row % used.length];
            Random random = new Random((2L * row + seed) * 0x9E3779B97F4A7C15L);
            // Half the donors apart, so that a series that is its own donor does not get the gaps that it has.
            float[] donor = donors.weights()[(frame + (row / used.length + 1) * (donors.frameCount() / 2 + 1))
                    % donors.frameCount()];
            boolean[] gaps = selectGaps(donor, gapProbability, 2 * (row / PERSISTENCE) + seed);
            boolean[] hidden = gaps.clone();
            boolean isHeldOut = Arrays.binarySearch(heldOut, frame) >= 0;
            boolean[] probes = hasProbes && isHeldOut ? hideProbes(hidden, random) : new boolean[hidden.length];
            corruptFrame(frame, hidden, random, input, row);
            // A frame that loses every vector belongs to the class of lost frames, and to no other.
            return !isHeldOut || input.isLost(row) ? List.<Target>of()
                    : listTargets(frame, row, gaps, probes, MAX_TARGET_COUNT / (heldOut.length * copyCount), random);
        });
        return new ValidationSet(input, targets.stream().flatMap(List::stream).toList());
    }

    /** The mean number of gaps at learned points in some frames. */
    private double countGaps(FrameBlock block, int[] frames) {
        return profile.scaling().countLearnedPoints() - Arrays.stream(FrameSampler.spreadFrames(frames.length,
                ENOUGH_FRAME_COUNT)).map(i -> block.countMeasured(frames[i])).average().orElseThrow();
    }

    /** Takes each connected gap of a donor or not, by a draw that depends only on the period and on its position. */
    private boolean[] selectGaps(float[] donorWeights, double probability, int period) {
        boolean[] learned = profile.scaling().learned();
        int width = sample.layout().width();
        boolean[] isVisited = new boolean[learned.length];
        boolean[] selected = new boolean[learned.length];
        int[] queue = new int[learned.length];
        IntPredicate isNewGap = point -> point >= 0 && point < learned.length && !isVisited[point] && learned[point]
                && donorWeights[point] == 0;
        for (int start = 0; start < learned.length; start++) {
            if (!isNewGap.test(start)) {
                continue;
            }
            // Steps of the golden ratio give every position its share of the periods, even in a short series.
            double draw = new SplittableRandom((long) (start % width / 4) << 20 | start / width / 4).nextDouble();
            boolean isTaken = (draw + period * 0.6180339887) % 1 < probability;
            queue[0] = start;
            isVisited[start] = true;
            for (int next = 0, count = 1; next < count; next++) {
                int point = queue[next];
                selected[point] = isTaken;
                for (int other : new int[] {point % width > 0 ? point - 1 : -1,
                    point % width < width - 1 ? point + 1 : -1, point - width, point + width}) {
                    if (isNewGap.test(other)) {
                        isVisited[other] = true;
                        queue[count++] = other;
                    }
                }
            }
        }
        return selected;
    }

    /**
     * Hides a lattice of single vectors, and returns them. Where interrogation windows overlap, a vector's neighbours
     * share its noise and would predict that too, so they are hidden with it.
     */
    private boolean[] hideProbes(boolean[] hidden, Random random) {
        Layout layout = sample.layout();
        int radius = profile.removesCorrelatedNoise() ? 1 : 0;
        int pitch = 4 + 3 * radius;
        boolean[] probes = new boolean[hidden.length];
        boolean[] gaps = hidden.clone();
        for (int y = random.nextInt(Math.min(pitch, layout.height())); y < layout.height(); y += pitch) {
            for (int x = random.nextInt(Math.min(pitch, layout.width())); x < layout.width(); x += pitch) {
                probes[y * layout.width() + x] = !gaps[y * layout.width() + x];
                for (int row = Math.max(0, y - radius); row < Math.min(layout.height(), y + radius + 1); row++) {
                    Arrays.fill(hidden, row * layout.width() + Math.max(0, x - radius),
                            row * layout.width() + Math.min(layout.width(), x + radius + 1), true);
                }
            }
        }
        return probes;
    }

    private void corruptFrame(int frame, boolean[] hidden, Random random, FrameBlock input, int row) {
        float[] values = profile.noise().getExtraNoise().addNoise(sample.values()[frame].clone(), sample.layout(),
                random);
        float[] weights = sample.weights()[frame].clone();
        for (int plane = 0; plane < values.length; plane += hidden.length) {
            for (int point = 0, i = plane; point < hidden.length; point++, i++) {
                weights[point] = hidden[point] ? 0 : weights[point];
                values[i] = weights[point] > 0 ? values[i] : Float.NaN;
            }
        }
        input.values()[row] = values;
        input.weights()[row] = weights;
    }

    private List<Target> listTargets(int frame, int row, boolean[] gaps, boolean[] probes, int maxCount,
            Random random) {
        float[] weights = sample.weights()[frame];
        float[] factors = profile.noise().computeComponentFactors();
        int[] points = IntStream.range(0, gaps.length).filter(point -> weights[point] > 0
                && (gaps[point] || probes[point])).toArray();
        double gapProbability = (double) maxCount / factors.length / points.length;
        List<Target> targets = new ArrayList<>();
        for (int point : points) {
            boolean isKept = probes[point] || random.nextDouble() < gapProbability;
            for (int c = 0, index = point; isKept && c < factors.length; c++, index += gaps.length) {
                float noise = !profile.isDenoising() ? 0
                        : (float) Math.max(profile.noise().shared().variance(c), (sample.hasNoiseShapes()
                                ? 1 / sample.noiseShapes()[frame][index] : factors[c]) / weights[point]);
                targets.add(new Target(row, index, sample.values()[frame][index], noise,
                        probes[point] && profile.isDenoising()));
            }
        }
        return targets;
    }
}
