package org.lampflow.field;

import java.util.function.Consumer;
import org.lampflow.task.Task;

/** Where a series is to go, before its shape is known. */
public interface Destination {
    Sink open(Layout layout, int frames);

    /** Hands each frame to a reader, in order, and keeps nothing. */
    static Destination of(Consumer<Frame> reader) {
        return (layout, frames) -> new Sink() {
            @Override
            public void write(Frame frame) {
                reader.accept(frame);
            }

            @Override
            public void commit() {
                // The reader has seen everything already.
            }
        };
    }

    /** Copies a whole series here. */
    default void copy(Source source, String stage, Task task) {
        int frames = source.frames();
        Frame[] block = new Frame[Math.min(frames, Math.max(task.threads(), (1 << 20) / source.layout().values()))];
        for (int i = 0; i < block.length; i++) {
            block[i] = new Frame(source.layout());
        }
        try (Sink sink = open(source.layout(), frames)) {
            for (int start = 0; start < frames; start += block.length) {
                int first = start;
                int count = Math.min(block.length, frames - start);
                task.forEach(count, i -> source.read(first + i, block[i]));
                for (int i = 0; i < count; i++) {
                    sink.write(block[i]);
                }
                task.progress(stage, start + count, frames);
            }
            sink.commit();
        }
    }
}
