package org.lampflow.study.analysis;

/** A flip or a quarter turn of the picture, as the matrix that maps (right, down) to the new (right, down). */
public record Orientation(int rightFromRight, int rightFromDown, int downFromRight, int downFromDown) {
    public static final Orientation IDENTITY = new Orientation(1, 0, 0, 1);

    public Orientation flipHorizontally() {
        return new Orientation(-rightFromRight, -rightFromDown, downFromRight, downFromDown);
    }

    public Orientation flipVertically() {
        return new Orientation(rightFromRight, rightFromDown, -downFromRight, -downFromDown);
    }

    /** Followed by {@code quarterCount} quarter turns anticlockwise. */
    public Orientation turnAnticlockwise(int quarterCount) {
        return quarterCount == 0 ? this : new Orientation(downFromRight, downFromDown, -rightFromRight, -rightFromDown)
                .turnAnticlockwise(quarterCount - 1);
    }

    boolean swapsAxes() {
        return rightFromRight == 0;
    }

    /** The sign with which the new right axis takes its old axis. */
    int getRightSign() {
        return rightFromRight + rightFromDown;
    }

    int getDownSign() {
        return downFromRight + downFromDown;
    }
}
