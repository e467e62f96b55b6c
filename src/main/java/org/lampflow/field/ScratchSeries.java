package org.lampflow.field;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CancellationException;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Frames in a temporary file, which the system removes when it is closed or the process dies. */
final class ScratchSeries implements Source {
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private final Layout layout;
    private final int frames;
    private final long valueBytes;
    private final long frameBytes;
    private final FileChannel file;

    ScratchSeries(Layout layout, int frames) {
        this.layout = layout;
        this.frames = frames;
        valueBytes = (long) Float.BYTES * layout.values();
        frameBytes = valueBytes + layout.points();
        try {
            file = FileChannel.open(Files.createTempFile("lamp-", ".frames"), StandardOpenOption.READ,
                    StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void write(int index, Frame frame) {
        try {
            FileArrays.write(file, index * frameBytes, ORDER, frame.values);
            FileArrays.write(file, index * frameBytes + valueBytes, frame.status, frame.status.length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public int frames() {
        return frames;
    }

    @Override
    public void read(int frame, Frame into) {
        readRows(frame, 0, layout.height(), into);
    }

    @Override
    public void readRows(int frame, int first, int end, Frame into) {
        int start = first * layout.width();
        int count = (end - first) * layout.width();
        try {
            for (int at = start; at < layout.values(); at += layout.points()) {
                FileArrays.read(file, frame * frameBytes + (long) Float.BYTES * at, ORDER, into.values, at, count);
            }
            FileArrays.read(file, frame * frameBytes + valueBytes + start, into.status, start, count);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private RuntimeException failure(IOException cause) {
        // Interrupting a thread closes the channel that it is using.
        if (Thread.currentThread().isInterrupted()) {
            return new CancellationException("Cancelled.");
        }
        return new LampException(Text.format("Cannot keep a working copy of %s in %s (%s). Free some space there, "
                + "or start Java with -Djava.io.tmpdir set to another folder.", Text.bytes(frames * frameBytes),
                System.getProperty("java.io.tmpdir"), cause.getMessage()), cause);
    }
}
