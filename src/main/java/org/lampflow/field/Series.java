package org.lampflow.field;

import java.util.ArrayList;
import java.util.List;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/** A series in memory. It is empty until it has served as a {@link Destination}, or is made from frames. */
public final class Series implements Source, Destination {
    private Layout layout;
    private List<Frame> frames = new ArrayList<>();

    public Series() {
    }

    /** Keeps the frames without copying them. */
    public Series(Layout layout, List<Frame> frames) {
        this.layout = layout;
        this.frames = new ArrayList<>(frames);
    }

    public static Series copyOf(Source source, Task task) {
        Series series = new Series();
        series.copy(source, "Reading", task);
        return series;
    }

    /** The stored frame itself. */
    public Frame frame(int index) {
        return frames.get(index);
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public int frames() {
        return frames.size();
    }

    @Override
    public void read(int frame, Frame into) {
        into.copyFrom(frames.get(frame));
    }

    @Override
    public void readRows(int frame, int first, int end, Frame into) {
        Frame stored = frames.get(frame);
        int start = first * layout.width();
        int length = (end - first) * layout.width();
        System.arraycopy(stored.status, start, into.status, start, length);
        for (int at = start; at < stored.values.length; at += layout.points()) {
            System.arraycopy(stored.values, at, into.values, at, length);
        }
    }

    @Override
    public boolean readsRowsCheaply() {
        return true;
    }

    @Override
    public Sink open(Layout shape, int count) {
        Memory.require(count * (4L * shape.values() + shape.points()), "Holding " + count + " frames",
                "Use fewer frames, write the result to a file");
        List<Frame> written = new ArrayList<>();
        return new Sink() {
            @Override
            public void write(Frame frame) {
                Frame copy = new Frame(shape);
                copy.copyFrom(frame);
                written.add(copy);
            }

            @Override
            public void commit() {
                layout = shape;
                frames = written;
            }
        };
    }
}
