package org.lampflow.field;

/** A series that is read frame by frame, in any order and from several threads at once. Frames count from 0. */
public interface Source extends AutoCloseable {
    Layout layout();

    int frames();

    /** Overwrites all values and all status of the buffer with the frame as it is stored. */
    void read(int frame, Frame into);

    /** Reads at least the rows from first up to end, each into its usual place. Other rows are left undefined. */
    default void readRows(int frame, int first, int end, Frame into) {
        read(frame, into);
    }

    /** Whether reading is about as cheap as copying the rows asked for. If not, jobs that reread keep a copy. */
    default boolean readsRowsCheaply() {
        return false;
    }

    /** Whether this frame does not follow the one before it in time. */
    default boolean startsRun(int frame) {
        return frame == 0;
    }

    /** What the user calls a frame: its number, from 1, in the series that this one is a part of. */
    default int number(int frame) {
        return frame + 1;
    }

    default SeriesMetadata getMetadata() {
        return SeriesMetadata.EMPTY;
    }

    @Override
    default void close() {
    }
}
