package org.lampflow.field;

/** Marks vectors of a series, to the pixel. Several threads may ask at once. */
public interface Mask {
    /** One flag per vector, ordered (y, x). The caller must not change the array. */
    boolean[] at(int frame);

    /** The same vectors in every frame. */
    static Mask fixed(boolean[] marked) {
        boolean[] copy = marked.clone();
        return frame -> copy;
    }

    default Mask inverted() {
        return frame -> {
            boolean[] marked = at(frame).clone();
            for (int point = 0; point < marked.length; point++) {
                marked[point] = !marked[point];
            }
            return marked;
        };
    }
}
