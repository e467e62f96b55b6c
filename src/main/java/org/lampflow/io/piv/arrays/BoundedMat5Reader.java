package org.lampflow.io.piv.arrays;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.lampflow.field.FileArrays;
import org.lampflow.io.FileErrors;
import org.lampflow.io.piv.vectors.VectorFormat;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.format.Mat5Tag;
import us.hebi.matlab.mat.format.Mat5Type;
import us.hebi.matlab.mat.types.AbstractSource;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Source;

/** The library's reader, made to refuse any size that the file cannot hold before it allocates that much. */
final class BoundedMat5Reader extends Mat5Reader implements BufferAllocator {
    /** Larger arrays are inflated into a temporary file, which is mapped and so takes no heap. */
    private static final int MAX_HEAP_ARRAY_BYTES = 16 << 20;

    private final Path file;
    private final long maxBytes;
    private final EntryFilter filter;
    private final Task task;

    private BoundedMat5Reader(Source source, Path file, long maxBytes, EntryFilter filter, Task task) {
        super(source);
        this.file = file;
        this.maxBytes = maxBytes;
        this.filter = filter;
        this.task = task;
        // A compressed variable gets a reader of its own, which needs these settings too.
        disableSubsystemProcessing().setBufferAllocator(this).setEntryFilter(filter);
    }

    /** Loads the variables that {@code filter} accepts, and seeks past the others. */
    static MatFile readVariables(Path file, EntryFilter filter, Task task) throws IOException {
        try (FileChannel channel = FileChannel.open(file); Source source = new ChannelSource(channel)) {
            return new BoundedMat5Reader(source, file, findLargestSize(channel), filter, task).readMat();
        }
    }

    /** The library takes an early end for the end of the variables, so their sizes must add up to the file's. */
    private static long findLargestSize(FileChannel channel) throws IOException {
        ByteBuffer tag = ByteBuffer.allocate(Mat5.MATRIX_TAG_SIZE);
        FileArrays.read(channel, Mat5.FILE_HEADER_SIZE - 2, tag.array(), 0, 1);
        tag.order(tag.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        long position = Mat5.FILE_HEADER_SIZE;
        long largest = 0;
        while (position < channel.size()) {
            FileArrays.read(channel, position, tag.array(), 0, Mat5.MATRIX_TAG_SIZE);
            long size = Integer.toUnsignedLong(tag.getInt(Integer.BYTES));
            boolean compressed = tag.getInt(0) == Mat5Type.Compressed.id();
            largest = Math.max(largest, compressed ? size * VectorFormat.MAX_COMPRESSION_RATIO : size);
            position += Mat5.MATRIX_TAG_SIZE + size;
        }
        if (position != channel.size()) {
            throw new EOFException("the last variable is incomplete");
        }
        return largest;
    }

    private void checkSize(long byteCount) {
        task.checkCancelled();
        if (byteCount < 0 || byteCount > maxBytes) {
            throw new IllegalArgumentException("an array is larger than the file");
        }
    }

    @Override
    protected Mat5Reader createChildReader(Source source) {
        return new BoundedMat5Reader(source, file, maxBytes, filter, task);
    }

    @Override
    protected Mat5Tag readTagWithExpectedType(Mat5Type type) throws IOException {
        Mat5Tag tag = super.readTagWithExpectedType(type);
        checkSize(tag.getNumBytes());
        return tag;
    }

    @Override
    protected Array readCell(EntryHeader header) throws IOException {
        checkSize((long) header.getNumElements() * Mat5.MATRIX_TAG_SIZE);
        return super.readCell(header);
    }

    @Override
    protected Array[][] readValues(EntryHeader header, int fieldCount, String[] names) throws IOException {
        checkSize((long) header.getNumElements() * fieldCount * Mat5.MATRIX_TAG_SIZE);
        return super.readValues(header, fieldCount, names);
    }

    @Override
    public ByteBuffer allocate(int byteCount) {
        // Text is stored in as little as half the bytes that it takes in memory.
        checkSize(byteCount / 2);
        if (byteCount <= MAX_HEAP_ARRAY_BYTES) {
            Memory.require(byteCount, "Reading " + file, "Save it with -v7.3, which is read frame by frame");
            return ByteBuffer.allocate(byteCount);
        }
        Path directory = Path.of(System.getProperty("java.io.tmpdir"));
        try (FileChannel scratch = FileChannel.open(Files.createTempFile(directory, "lamp-", ".array"),
                StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            if (Files.getFileStore(directory).getUsableSpace() < byteCount) {
                throw new IOException("no space for " + Text.bytes(byteCount));
            }
            return scratch.map(FileChannel.MapMode.READ_WRITE, 0, byteCount);
        } catch (IOException e) {
            throw FileErrors.writing(directory, e);
        }
    }

    @Override
    public void release(ByteBuffer buffer) {
        // The garbage collector frees it.
    }

    /** The library's own file sources read what they skip, or stop at 2 GB. */
    private static final class ChannelSource extends AbstractSource {
        private final FileChannel channel;

        ChannelSource(FileChannel channel) {
            super(1 << 16);
            this.channel = channel;
        }

        @Override
        public long getPosition() {
            try {
                return channel.position();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void readBytes(byte[] buffer, int offset, int length) throws IOException {
            FileArrays.read(channel, channel.position(), buffer, offset, length);
            skip(length);
        }

        @Override
        public void skip(long byteCount) throws IOException {
            channel.position(channel.position() + byteCount);
        }

        @Override
        protected InputStream readBytesAsStream(long byteCount) throws IOException {
            long end = channel.position() + byteCount;
            return new FilterInputStream(Channels.newInputStream(channel)) {
                @Override
                public int read(byte[] buffer, int offset, int length) throws IOException {
                    long remaining = end - channel.position();
                    return remaining <= 0 ? -1 : super.read(buffer, offset, (int) Math.min(length, remaining));
                }

                @Override
                public void close() {
                    // The channel outlives the variable.
                }
            };
        }

        @Override
        public boolean isMutatedByChildren() {
            return true;
        }

        @Override
        public void close() {
            // The caller closes the channel.
        }
    }
}
