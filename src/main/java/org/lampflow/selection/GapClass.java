package org.lampflow.selection;

/** The kinds of estimated vector whose errors are reported separately. */
public enum GapClass {
    SHALLOW("within two vectors of a measured one"),
    DEEP("deeper in a gap"),
    LOST_FRAME("in lost frames"),
    UNSEEN("at points that were not learned"),
    OUTLIER("in place of outliers"), DENOISED("denoised");

    private final String description;

    GapClass(String description) {
        this.description = description;
    }

    /** The class of a vector at a depth in space, which is 0 for a measured one. */
    public static GapClass classifyVector(int depth, boolean isLostFrame) {
        return isLostFrame ? LOST_FRAME : depth == 0 ? DENOISED : depth <= 2 ? SHALLOW : DEEP;
    }

    /** What follows "vectors" in the log. */
    public String getDescription() {
        return description;
    }
}
