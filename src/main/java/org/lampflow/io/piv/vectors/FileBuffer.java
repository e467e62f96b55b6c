package org.lampflow.io.piv.vectors;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** The first bytes of a file, or all of them on demand. One buffer serves one file after another. */
public final class FileBuffer {
    /** Enough to detect the format. A table must begin within it. */
    private static final int HEAD_BYTES = 1 << 16;
    private static final long MAX_BYTES = 2000L << 20;
    private static final int CHUNK_BYTES = 1 << 20;

    private final Task task;
    private Path path;
    private FileChannel channel;
    private byte[] bytes = new byte[0];
    private int length;

    public FileBuffer(Task task) {
        this.task = task;
    }

    public void readHead(Path file, FileChannel openChannel) throws IOException {
        path = file;
        channel = openChannel;
        length = 0;
        readUpTo(HEAD_BYTES);
    }

    public void readRest() throws IOException {
        if (channel.size() > MAX_BYTES) {
            throw new LampException(Text.format("%s has %s, and a vector file may have %s. Write one file per frame.",
                    path, Text.bytes(channel.size()), Text.bytes(MAX_BYTES)));
        }
        readUpTo((int) channel.size());
    }

    private void readUpTo(int size) throws IOException {
        if (bytes.length <= size) {
            int capacity = size + Math.min(size / 8, CHUNK_BYTES) + 1;
            Memory.require(capacity, "Reading " + path, "Write one file per frame");
            bytes = Arrays.copyOf(bytes, capacity);
        }
        while (length < size) {
            task.checkCancelled();
            int count = channel.read(ByteBuffer.wrap(bytes, length, Math.min(CHUNK_BYTES, size - length)));
            if (count < 0) {
                break;
            }
            length += count;
        }
        bytes[length] = '\n';
    }

    public Path getPath() {
        return path;
    }

    /** A line feed follows the last byte, so that a scan for the end of a line needs no bound. */
    public byte[] getBytes() {
        return bytes;
    }

    public int getLength() {
        return length;
    }

    /** Whether the bytes at {@code offset} are those of the ISO 8859-1 text {@code signature}. */
    public boolean hasSignature(int offset, String signature) {
        return length >= offset + signature.length()
                && signature.equals(new String(bytes, offset, signature.length(), StandardCharsets.ISO_8859_1));
    }
}
