package org.lampflow.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import org.lampflow.field.FloatPrecision;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Text;

/** An open .npy whose first index is the frame. Any thread reads any part of a frame, always in C order. */
final class NpyFile implements AutoCloseable {
    /** Skipping fewer bytes than this costs more than reading them. */
    private static final int WORTH_SKIPPING = 1 << 13;

    private static final int SAMPLE_LENGTH = 499;

    private final Path path;
    private final FileChannel channel;
    private final Npy header;
    private final int[] shape;
    private final int size;
    private final long frameLength;
    /** Two blocks of a file in Fortran order, so that threads on either side of a boundary evict nothing. */
    private final float[][][] blocks = new float[2][][];
    private final int[] blockStarts = {-1, -1};

    private NpyFile(Path path, FileChannel channel) throws IOException {
        this.path = path;
        this.channel = channel;
        header = Npy.readHeader(Channels.newInputStream(channel), path.toString());
        shape = header.shape();
        size = header.type().bytes();
        long held = channel.size() - header.headerBytes();
        if (held < header.dataBytes()) {
            throw new LampException(Text.format("%s is cut short: an array of shape %s needs %d bytes, and the file "
                    + "holds %d. Copy or save it again.", path, header, header.dataBytes(), held));
        }
        if (held > header.dataBytes()) {
            throw new LampException(Text.format("%s holds %d bytes more than its array of shape %s. Save the series "
                    + "as one array, with one call of numpy.save.", path, held - header.dataBytes(), header));
        }
        if (header.count() == 0) {
            throw new LampException(Text.format("%s is empty: its shape is %s. Choose another file.", path, header));
        }
        frameLength = shape.length == 0 ? 1 : header.count() / shape[0];
    }

    static NpyFile open(Path path) {
        try {
            FileChannel channel = FileChannel.open(path);
            try {
                return new NpyFile(path, channel);
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw FileErrors.reading(path, e);
        }
    }

    Path path() {
        return path;
    }

    Npy header() {
        return header;
    }

    /** Reads count elements of a frame, from the given one on, to the same place in the array. */
    void read(int frame, int first, int count, float[] into) {
        if (header.fortranOrder()) {
            readTransposed(frame, first, count, into);
            return;
        }
        ByteBuffer buffer = Buffers.take(header.byteOrder());
        for (int done = 0; done < count; done += Buffers.BYTES / size) {
            int n = Math.min(Buffers.BYTES / size, count - done);
            fill(buffer, frame * frameLength + first + done, n);
            header.decode(buffer, into, first + done, n);
        }
        Buffers.giveBack(buffer);
    }

    /** Evenly spaced values of one component of a frame, in full precision. */
    double[] sampleDoubles(int frame, int component, int pointCount) {
        // In Fortran order, neighbouring points of one component are this many elements apart.
        long stride = header.fortranOrder() ? header.count() / pointCount : 1;
        long start = header.fortranOrder() ? frame + (long) component * shape[0]
                : frame * frameLength + (long) component * pointCount;
        ByteBuffer buffer = Buffers.take(header.byteOrder());
        double[] sample = Arrays.stream(FloatPrecision.sampleIndices(pointCount, SAMPLE_LENGTH)).mapToDouble(point -> {
            fill(buffer, start + point * stride, 1);
            return header.type().get(buffer, 0);
        }).toArray();
        Buffers.giveBack(buffer);
        return sample;
    }

    private void fill(ByteBuffer buffer, long element, int count) {
        buffer.clear();
        buffer.limit(count * size);
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, header.headerBytes() + element * size + buffer.position()) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException e) {
            throw FileErrors.reading(path, e);
        }
        buffer.flip();
    }

    /** In Fortran order every frame is spread over the whole file, so one pass gathers many. */
    private synchronized void readTransposed(int frame, int first, int count, float[] into) {
        long affordable = Math.min(Memory.limit() / 16, 1L << 27) / (Float.BYTES * frameLength);
        int length = (int) Math.max(1, Math.min(Math.min(shape[0], Buffers.BYTES / size), affordable));
        int start = frame / length * length;
        int slot = frame / length % 2;
        if (blockStarts[slot] != start) {
            if (blocks[slot] == null) {
                blocks[slot] = new float[length][(int) frameLength];
            }
            blockStarts[slot] = -1;
            gather(start, Math.min(length, shape[0] - start), blocks[slot]);
            blockStarts[slot] = start;
        }
        System.arraycopy(blocks[slot][frame - start], first, into, first, count);
    }

    private void gather(int start, int count, float[][] block) {
        int frames = shape[0];
        int perRead = (long) (frames - count) * size > WORTH_SKIPPING ? 1 : Math.max(1, Buffers.BYTES / size / frames);
        int[] places = new int[perRead];
        ByteBuffer buffer = Buffers.take(header.byteOrder());
        for (long stored = 0; stored < frameLength; stored += perRead) {
            int n = (int) Math.min(perRead, frameLength - stored);
            fill(buffer, stored * frames + start, (n - 1) * frames + count);
            for (int i = 0; i < n; i++) {
                places[i] = placeInFrame((int) stored + i);
            }
            for (int frame = 0; frame < count; frame++) {
                for (int i = 0; i < n; i++) {
                    block[frame][places[i]] = (float) header.type().get(buffer, (i * frames + frame) * size);
                }
            }
        }
        Buffers.giveBack(buffer);
    }

    private int placeInFrame(int fortranIndex) {
        int place = 0;
        int rest = fortranIndex;
        for (int axis = 1; axis < shape.length; axis++) {
            place = place * shape[axis] + rest % shape[axis];
            rest /= shape[axis];
        }
        return place;
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw FileErrors.reading(path, e);
        }
    }
}
