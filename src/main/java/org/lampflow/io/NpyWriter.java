package org.lampflow.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;

/** Writes the values or the status of a series to an .npy, frame by frame. */
final class NpyWriter {
    private final AtomicFile file;
    private final boolean status;
    private final CRC32 checksum = new CRC32();

    private NpyWriter(Path target, boolean status, long bytes, byte[] header) {
        this.status = status;
        file = new AtomicFile(target);
        try {
            file.requireSpace(bytes);
            append(ByteBuffer.wrap(header));
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** As float32 of shape (frame, component, y, x). */
    static NpyWriter ofValues(Path target, Layout layout, int frames) {
        return new NpyWriter(target, false, (long) frames * layout.values() * Float.BYTES,
                Npy.header(Npy.Type.FLOAT32, frames, layout.components(), layout.height(), layout.width()));
    }

    /** As uint8 of shape (frame, y, x). */
    static NpyWriter ofStatus(Path target, Layout layout, int frames) {
        return new NpyWriter(target, true, (long) frames * layout.points(),
                Npy.header(Npy.Type.UINT8, frames, layout.height(), layout.width()));
    }

    void write(Frame frame) {
        if (status) {
            append(ByteBuffer.wrap(frame.status));
            return;
        }
        ByteBuffer buffer = Buffers.take(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < frame.values.length; at += Buffers.BYTES / Float.BYTES) {
            int count = Math.min(Buffers.BYTES / Float.BYTES, frame.values.length - at);
            buffer.clear();
            buffer.asFloatBuffer().put(frame.values, at, count);
            buffer.limit(count * Float.BYTES);
            append(buffer);
        }
        Buffers.giveBack(buffer);
    }

    private void append(ByteBuffer bytes) {
        checksum.update(bytes.duplicate());
        file.append(bytes);
    }

    /** The CRC-32 of all that was written. */
    long checksum() {
        return checksum.getValue();
    }

    /** The caller commits or closes it. */
    AtomicFile file() {
        return file;
    }
}
