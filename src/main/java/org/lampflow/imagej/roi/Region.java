package org.lampflow.imagej.roi;

import ij.gui.Roi;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.lampflow.field.Mask;

/** The vectors that a user has marked, and what they were marked with. */
public final class Region {
    private final String origin;
    private final int points;
    /** One for all frames, or one for each. */
    private final BitSet[] marked;
    private final List<Roi> rois;
    private final boolean measured;

    Region(String origin, int points, BitSet[] marked, List<Roi> rois, boolean measured) {
        this.origin = origin;
        this.points = points;
        this.marked = marked;
        this.rois = Collections.unmodifiableList(rois);
        this.measured = measured;
    }

    public Mask mask() {
        return mask(true);
    }

    /** What is not marked. */
    public Mask inverse() {
        return mask(false);
    }

    private Mask mask(boolean inside) {
        return marked.length == 1 ? Mask.fixed(flags(marked[0], inside)) : frame -> flags(marked[frame], inside);
    }

    private boolean[] flags(BitSet bits, boolean inside) {
        boolean[] flags = new boolean[points];
        for (int point = 0; point < points; point++) {
            flags[point] = bits.get(point) == inside;
        }
        return flags;
    }

    /** Whether it differs from frame to frame. */
    public boolean moves() {
        return marked.length > 1;
    }

    /** The ROIs or windows that it was made of, as they were drawn. Empty for a mask image. */
    public List<Roi> rois() {
        return rois;
    }

    /** Whether its ROIs say that they mark what was measured. */
    public boolean marksMeasured() {
        return measured;
    }

    /** The share of the vectors of these frames that is marked. */
    public double share(int[] frames) {
        if (!moves()) {
            return (double) marked[0].cardinality() / points;
        }
        long count = 0;
        for (int frame : frames) {
            count += marked[frame].cardinality();
        }
        return (double) count / points / frames.length;
    }

    @Override
    public String toString() {
        return origin;
    }
}
