package org.lampflow.io.piv.vectors;

/** An open file of one or more frames, which any thread may read. */
public interface VectorFile extends AutoCloseable {
    default int getFrameCount() {
        return 1;
    }

    Vectors readFrame(int index);

    /** The frame's number in the recording, which jumps where the file skips frames. */
    default double getFrameNumber(int index) {
        return index + 1;
    }

    /** In seconds, or NaN. */
    default double readTime(int index) {
        return readFrame(index).time;
    }

    @Override
    default void close() {
    }
}
