package org.lampflow.stitch;

import java.util.ArrayList;
import java.util.List;
import org.lampflow.field.SeriesStore;
import org.lampflow.field.Source;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/** The temporary series of one job. Together they take at most a quarter of the heap, and the rest goes to disk. */
final class WorkingCopies implements AutoCloseable {
    /** The input, its repair, the repair's error bars and the resampled result. */
    private static final int MAX_COPIES_PER_RUN = 4;

    private final long bytesPerCopy;
    private final List<SeriesStore> stores = new ArrayList<>();

    WorkingCopies(int runCount) {
        bytesPerCopy = Memory.limit() / 4 / MAX_COPIES_PER_RUN / runCount;
    }

    SeriesStore createStore() {
        stores.add(new SeriesStore(bytesPerCopy));
        return stores.getLast();
    }

    Source copySource(Source source, Task task) {
        stores.add(SeriesStore.copyOf(source, bytesPerCopy, task));
        return stores.getLast();
    }

    @Override
    public void close() {
        stores.forEach(SeriesStore::close);
    }
}
