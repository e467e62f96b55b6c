package org.lampflow.io.piv.arrays;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How one number is stored: 'f' for floating point, 'i' for a signed and 'u' for an unsigned integer. */
record NumberEncoding(char kind, int byteCount, ByteOrder order) {
    NumberEncoding {
        if (Integer.bitCount(byteCount) != 1 || byteCount > Long.BYTES || kind == 'f' && byteCount == 1) {
            throw new IllegalArgumentException("a number has " + byteCount + " bytes");
        }
    }

    /** Converts {@code count} numbers, from the one of index {@code first} in {@code bytes}. */
    void decodeNumbers(ByteBuffer bytes, int first, double[] into, int start, int count) {
        bytes.order(order);
        if (kind == 'f' && byteCount == Float.BYTES) {
            for (int i = 0; i < count; i++) {
                into[start + i] = bytes.getFloat((first + i) * Float.BYTES);
            }
        } else if (kind == 'f' && byteCount == Double.BYTES) {
            bytes.asDoubleBuffer().get(first, into, start, count);
        } else {
            for (int i = 0; i < count; i++) {
                into[start + i] = decodeOther(bytes, (first + i) * byteCount);
            }
        }
    }

    private double decodeOther(ByteBuffer bytes, int offset) {
        long bits = switch (byteCount) {
            case Byte.BYTES -> bytes.get(offset);
            case Short.BYTES -> bytes.getShort(offset);
            case Integer.BYTES -> bytes.getInt(offset);
            default -> bytes.getLong(offset);
        };
        return kind == 'f' ? Float.float16ToFloat((short) bits)
                : kind == 'u' && bits < 0 ? bits + Math.scalb(1.0, Byte.SIZE * byteCount) : bits;
    }
}
