package org.lampflow.study.evaluation;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.lampflow.field.Mask;
import org.lampflow.field.Patches;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Random choices of the patches that are measured. A layout depends on the seed and its own number alone. */
public final class RandomLayouts {
    /** As in the paper: the median is taken over 25 layouts, each of which measures a tenth of the patches. */
    public static final int COUNT = 25;
    public static final double SHARE = 0.1;

    private final Patches patches;
    private final int[] candidates;
    private final int measuredCount;
    private final long seed;

    /**
     * Each layout measures the given share of the patches, but at least one and never all.
     *
     * @param usable the points that hold data, ordered (y, x); a patch without any is never drawn
     */
    public RandomLayouts(Patches patches, boolean[] usable, double share, long seed) {
        if (!(share > 0 && share < 1)) {
            throw new LampException("The share of the patches that is measured must lie between 0 and 1, not "
                    + Text.number(share) + ". A tenth is 0.1.");
        }
        this.patches = patches;
        this.seed = seed;
        candidates = IntStream.range(0, usable.length).filter(point -> usable[point]).map(patches::at).distinct()
                .sorted().toArray();
        if (candidates.length < 2) {
            throw new LampException(Text.format("Patches of %d leave %s with data, so there is no layout to draw. Use "
                    + "smaller patches.", patches.size(), candidates.length == 0 ? "no patch" : "only one patch"));
        }
        measuredCount = (int) Math.max(1, Math.min(candidates.length - 1, Math.round(share * candidates.length)));
    }

    public Patches getPatches() {
        return patches;
    }

    /** How many patches each layout measures. */
    public int getMeasuredCount() {
        return measuredCount;
    }

    /** How many patches hold data. */
    public int getCandidateCount() {
        return candidates.length;
    }

    /** The patches that a layout measures, in ascending order. Layouts count from 0. */
    public int[] drawMeasuredPatches(int layout) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + layout);
        int[] order = candidates.clone();
        for (int i = 0; i < measuredCount; i++) {
            int other = random.nextInt(i, order.length);
            int drawn = order[other];
            order[other] = order[i];
            order[i] = drawn;
        }
        return Arrays.stream(order, 0, measuredCount).sorted().toArray();
    }

    /** Marks the points that a layout does not measure. */
    public Mask createHiddenMask(int layout) {
        int[] seen = drawMeasuredPatches(layout);
        boolean[] hidden = new boolean[patches.layout().points()];
        for (int point = 0; point < hidden.length; point++) {
            hidden[point] = Arrays.binarySearch(seen, patches.at(point)) < 0;
        }
        return Mask.fixed(hidden);
    }
}
