package org.lampflow.field;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Arrays to and from a place in a file. The channel's own position is not used, so threads may share it. */
public final class FileArrays {
    /** The JDK copies through a native buffer as large as the request and keeps it, so requests stay small. */
    private static final int CHUNK_FLOATS = 1 << 15;

    private FileArrays() {
    }

    public static void read(FileChannel file, long position, ByteOrder order, float[] into, int start, int count)
            throws IOException {
        byte[] chunk = new byte[Float.BYTES * Math.min(count, CHUNK_FLOATS)];
        for (int done = 0; done < count; done += CHUNK_FLOATS) {
            int length = Math.min(count - done, CHUNK_FLOATS);
            read(file, position + (long) Float.BYTES * done, chunk, 0, Float.BYTES * length);
            ByteBuffer.wrap(chunk).order(order).asFloatBuffer().get(into, start + done, length);
        }
    }

    public static void read(FileChannel file, long position, byte[] into, int start, int count) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(into, start, count).slice();
        while (buffer.hasRemaining()) {
            if (file.read(buffer, position + buffer.position()) < 0) {
                throw new EOFException("the file ends early");
            }
        }
    }

    public static void write(FileChannel file, long position, ByteOrder order, float[] values) throws IOException {
        byte[] chunk = new byte[Float.BYTES * Math.min(values.length, CHUNK_FLOATS)];
        for (int done = 0; done < values.length; done += CHUNK_FLOATS) {
            int length = Math.min(values.length - done, CHUNK_FLOATS);
            ByteBuffer.wrap(chunk).order(order).asFloatBuffer().put(values, done, length);
            write(file, position + (long) Float.BYTES * done, chunk, Float.BYTES * length);
        }
    }

    /** Writes the first count bytes. */
    public static void write(FileChannel file, long position, byte[] bytes, int count) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, count);
        while (buffer.hasRemaining()) {
            file.write(buffer, position + buffer.position());
        }
    }
}
