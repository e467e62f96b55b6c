package org.lampflow.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.plane.GapDepths;

/** Finds a region that many frames lack together, such as a mask or a shadow, among gaps that come and go. */
public final class CommonGapDetector {
    private static final int MAX_FRAME_COUNT = 48;
    private static final int SEED_COUNT = 4;
    /** The fraction of the frames that lack each point of the region, and of the region that each of them lacks. */
    private static final double MIN_OVERLAP = 0.85;

    private CommonGapDetector() {
    }

    /** A flag per point. None is set if no region is missing from a quarter of the frames, or if it is minor. */
    public static boolean[] findCommonGaps(FrameBlock sample, Scaling scaling) {
        List<BitSet> masks = Arrays.stream(FrameSampler.spreadFrames(sample.frameCount(), MAX_FRAME_COUNT))
                .mapToObj(frame -> listGaps(sample.values()[frame], scaling.learned())).toList();
        List<BitSet> seeds = new ArrayList<>(List.of(findSharedPoints(masks, 0.45)));
        Arrays.stream(FrameSampler.spreadFrames(masks.size(), SEED_COUNT)).mapToObj(masks::get).distinct()
                .forEach(seeds::add);
        BitSet best = new BitSet();
        long bestScore = 0;
        for (BitSet seed : seeds) {
            BitSet region = findSharedPoints(filterMasks(masks, seed, MIN_OVERLAP * MIN_OVERLAP), MIN_OVERLAP);
            long frameCount = filterMasks(masks, region, MIN_OVERLAP).size();
            if (4 * frameCount >= masks.size() && frameCount * region.cardinality() > bestScore) {
                best = region;
                bestScore = frameCount * region.cardinality();
            }
        }
        boolean[] common = new boolean[scaling.layout().points()];
        if (isSubstantial(best, masks, scaling)) {
            best.stream().forEach(point -> common[point] = true);
        }
        return common;
    }

    private static BitSet listGaps(float[] frame, boolean[] learned) {
        long[] words = new long[learned.length / Long.SIZE + 1];
        for (int point = 0; point < learned.length; point++) {
            if (Float.isNaN(frame[point]) && learned[point]) {
                words[point / Long.SIZE] |= 1L << point;
            }
        }
        return BitSet.valueOf(words);
    }

    /** Whether a region is over two vectors deep or most of the gaps, but not the whole field. */
    private static boolean isSubstantial(BitSet region, List<BitSet> masks, Scaling scaling) {
        Layout layout = scaling.layout();
        float[] frame = new float[layout.points()];
        region.stream().forEach(point -> frame[point] = Float.NaN);
        byte[] depths = GapDepths.computeDepths(frame, layout.width(), layout.height());
        double gapCount = masks.stream().mapToInt(BitSet::cardinality).average().orElse(0);
        return region.cardinality() < scaling.countLearnedPoints()
                && (2 * region.cardinality() > gapCount || region.stream().anyMatch(point -> depths[point] > 2));
    }

    /** The points that at least a fraction of the masks hold. */
    private static BitSet findSharedPoints(List<BitSet> masks, double fraction) {
        int[] counts = new int[masks.stream().mapToInt(BitSet::length).max().orElse(0)];
        masks.stream().collect(Collectors.groupingBy(mask -> mask, Collectors.summingInt(mask -> 1)))
                .forEach((mask, count) -> mask.stream().forEach(point -> counts[point] += count));
        BitSet shared = new BitSet();
        IntStream.range(0, counts.length).filter(point -> counts[point] >= fraction * masks.size())
                .forEach(shared::set);
        return shared;
    }

    /** The masks that hold at least a fraction of a region. */
    private static List<BitSet> filterMasks(List<BitSet> masks, BitSet region, double fraction) {
        return masks.stream().filter(mask -> {
            BitSet shared = (BitSet) mask.clone();
            shared.and(region);
            return shared.cardinality() >= fraction * region.cardinality();
        }).toList();
    }
}
