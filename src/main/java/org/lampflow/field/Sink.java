package org.lampflow.field;

/** Takes a series in frame order. Nothing is visible until {@link #commit}; closing without it discards everything. */
public interface Sink extends AutoCloseable {
    /** Appends a frame. The caller may reuse the buffer afterwards. Calls may come from several threads, in turn. */
    void write(Frame frame);

    void commit();

    @Override
    default void close() {
    }
}
