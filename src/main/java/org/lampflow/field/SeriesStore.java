package org.lampflow.field;

import java.util.BitSet;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * A working copy of a series that is cheap to reread: in memory up to a given size, and otherwise in a temporary
 * file. It can be read once it has served as a {@link Destination}, and may serve again, also while it is being read.
 */
public final class SeriesStore implements Source, Destination {
    private final long memoryBytes;
    private final BitSet runStarts = new BitSet();
    private Source stored = new Series();

    /** Holds a series of up to this many bytes in memory, if that much is free. */
    public SeriesStore(long memoryBytes) {
        this.memoryBytes = memoryBytes;
    }

    /** A copy with the source's status and runs, which takes at most a quarter of Java's memory. */
    public static SeriesStore copyOf(Source source, Task task) {
        return copyOf(source, Memory.limit() / 4, task);
    }

    /** A copy with the source's status and runs. */
    public static SeriesStore copyOf(Source source, long memoryBytes, Task task) {
        SeriesStore store = new SeriesStore(memoryBytes);
        store.copy(source, "Reading", task);
        for (int frame = 0; frame < source.frames(); frame++) {
            store.runStarts.set(frame, source.startsRun(frame));
        }
        return store;
    }

    public boolean inMemory() {
        return stored instanceof Series;
    }

    @Override
    public Sink open(Layout layout, int frames) {
        long bytes = frames * (4L * layout.values() + layout.points());
        return bytes <= memoryBytes && Memory.fits(bytes) ? memorySink(layout, frames) : fileSink(layout, frames);
    }

    @Override
    public Layout layout() {
        return stored.layout();
    }

    @Override
    public int frames() {
        return stored.frames();
    }

    @Override
    public void read(int frame, Frame into) {
        stored.read(frame, into);
    }

    @Override
    public void readRows(int frame, int first, int end, Frame into) {
        stored.readRows(frame, first, end, into);
    }

    @Override
    public boolean readsRowsCheaply() {
        return true;
    }

    @Override
    public boolean startsRun(int frame) {
        return frame == 0 || runStarts.get(frame);
    }

    @Override
    public void close() {
        replaceWith(new Series());
    }

    private void replaceWith(Source next) {
        stored.close();
        stored = next;
        runStarts.clear();
    }

    private Sink memorySink(Layout layout, int frames) {
        Series series = new Series();
        Sink sink = series.open(layout, frames);
        return new Sink() {
            @Override
            public void write(Frame frame) {
                sink.write(frame);
            }

            @Override
            public void commit() {
                sink.commit();
                replaceWith(series);
            }
        };
    }

    private Sink fileSink(Layout layout, int frames) {
        ScratchSeries scratch = new ScratchSeries(layout, frames);
        return new Sink() {
            private int written;

            @Override
            public void write(Frame frame) {
                scratch.write(written++, frame);
            }

            @Override
            public void commit() {
                replaceWith(scratch);
            }

            @Override
            public void close() {
                if (stored != scratch) {
                    scratch.close();
                }
            }
        };
    }
}
