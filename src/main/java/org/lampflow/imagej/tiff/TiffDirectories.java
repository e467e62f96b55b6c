package org.lampflow.imagej.tiff;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.lampflow.field.FileArrays;
import org.lampflow.task.LampException;

/** Reads the chain of image file directories of a TIFF or BigTIFF. ImageJ's decoder reads neither in full. */
final class TiffDirectories {
    private static final int CLASSIC_VERSION = 42;
    private static final int BIG_VERSION = 43;
    private static final int RATIONAL = 5;
    /** The bytes in one value, by field type. */
    private static final int[] TYPE_BYTES = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};
    private static final int MAX_FIELD_BYTES = 64 << 20;
    private static final int MAX_ENTRY_COUNT = 4096;

    private final Path path;
    private final FileChannel file;
    private final long fileSize;
    private final Set<Long> visitedOffsets = new HashSet<>();
    private ByteOrder order = ByteOrder.BIG_ENDIAN;
    private final int offsetBytes;
    private long nextOffset;

    TiffDirectories(Path path, FileChannel file) throws IOException {
        this.path = path;
        this.file = file;
        fileSize = file.size();
        ByteBuffer header = readBytes(0, 4);
        String mark = new String(header.array(), 0, 2, StandardCharsets.US_ASCII);
        order = mark.equals("II") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        int version = header.order(order).getShort(2);
        if (!mark.matches("II|MM") || version != CLASSIC_VERSION && version != BIG_VERSION) {
            throw new LampException(path + " is not a TIFF file. Check the path, or give it its true extension.");
        }
        offsetBytes = version == BIG_VERSION ? Long.BYTES : Integer.BYTES;
        nextOffset = readUnsigned(readBytes(offsetBytes, offsetBytes), offsetBytes);
    }

    boolean hasNext() {
        return nextOffset != 0;
    }

    /** The fields of the next directory, by tag. */
    Map<Integer, Field> readNext() throws IOException {
        int countBytes = offsetBytes == Long.BYTES ? Long.BYTES : Short.BYTES;
        long entryCount = readUnsigned(readBytes(nextOffset, countBytes), countBytes);
        if (!visitedOffsets.add(nextOffset) || entryCount < 1 || entryCount > MAX_ENTRY_COUNT) {
            throw TiffPages.createDamageError(path);
        }
        ByteBuffer entries = readBytes(nextOffset + countBytes, entryCount * (4 + 2 * offsetBytes) + offsetBytes);
        Map<Integer, Field> fields = new HashMap<>();
        for (int i = 0; i < entryCount; i++) {
            int tag = entries.getChar();
            int type = entries.getChar();
            long count = readUnsigned(entries, offsetBytes);
            // tifffile appends its own description after that of ImageJ or OME.
            fields.putIfAbsent(tag, new Field(type, count, entries.slice(entries.position(), offsetBytes)));
            entries.position(entries.position() + offsetBytes);
        }
        nextOffset = readUnsigned(entries, offsetBytes);
        return fields;
    }

    ByteOrder getByteOrder() {
        return order;
    }

    private ByteBuffer readBytes(long position, long length) throws IOException {
        if (position < 0 || position > fileSize - length) {
            throw new EOFException();
        }
        byte[] bytes = new byte[(int) length];
        FileArrays.read(file, position, bytes, 0, bytes.length);
        return ByteBuffer.wrap(bytes).order(order);
    }

    private static long readUnsigned(ByteBuffer buffer, int byteCount) {
        return switch (byteCount) {
            case Byte.BYTES -> Byte.toUnsignedLong(buffer.get());
            case Short.BYTES -> buffer.getChar();
            case Integer.BYTES -> Integer.toUnsignedLong(buffer.getInt());
            default -> buffer.getLong();
        };
    }

    /** One entry, whose values are read on demand. */
    final class Field {
        private final int valueBytes;
        private final boolean isRational;
        private final long count;
        private final ByteBuffer valueOrOffset;

        private Field(int type, long count, ByteBuffer valueOrOffset) {
            valueBytes = type < TYPE_BYTES.length ? TYPE_BYTES[type] : 0;
            isRational = type == RATIONAL;
            this.count = count;
            this.valueOrOffset = valueOrOffset;
        }

        ByteBuffer readData() throws IOException {
            if (valueBytes == 0 || count < 1 || count > MAX_FIELD_BYTES / valueBytes) {
                throw TiffPages.createDamageError(path);
            }
            ByteBuffer inline = valueOrOffset.duplicate().order(order);
            return count * valueBytes <= offsetBytes ? inline.limit((int) count * valueBytes)
                    : readBytes(readUnsigned(inline, offsetBytes), count * valueBytes);
        }

        long[] readIntegers() throws IOException {
            ByteBuffer data = readData();
            long[] values = new long[(int) count];
            Arrays.setAll(values, i -> readUnsigned(data, valueBytes));
            return values;
        }

        double readNumber() throws IOException {
            ByteBuffer data = readData();
            return isRational ? (double) readUnsigned(data, Integer.BYTES) / readUnsigned(data, Integer.BYTES)
                    : readUnsigned(data, valueBytes);
        }

        String readText() throws IOException {
            return count == 0 ? "" : StandardCharsets.UTF_8.decode(readData()).toString().replace("\0", "");
        }
    }
}
