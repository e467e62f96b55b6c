package org.lampflow.io.piv.export;

import org.lampflow.field.Frame;

/** Writes one format. Nothing is visible until {@link #commit}, and closing without it discards everything. */
interface ExportWriter extends AutoCloseable {
    /** The uncertainty is null if there is none. Frames come in order, unless the writer is concurrent. */
    void write(int index, Frame frame, Frame uncertainty);

    /** Whether several threads may write different frames at once. */
    default boolean isConcurrent() {
        return false;
    }

    void commit();

    @Override
    void close();
}
