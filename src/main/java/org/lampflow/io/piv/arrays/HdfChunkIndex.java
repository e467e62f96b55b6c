package org.lampflow.io.piv.arrays;

import io.jhdf.storage.HdfBackingStorage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Looks up chunks in a fixed array or an extensible array, the indices of files written with libver=latest. jHDF
 * misplaces their chunks if the dataset can grow along any axis but the first, or if a chunk was never written.
 */
final class HdfChunkIndex {
    private static final long UNDEFINED_ADDRESS = -1;
    private static final long UNLIMITED = -1;
    private static final int CHECKSUM_BYTES = 4;

    private final HdfBackingStorage storage;
    private final int addressBytes;
    /** A block starts with a signature, a version, a client and the address of its header. */
    private final int prefixBytes;
    private final int[] chunkShape;
    private final long[] strides;
    private final boolean isExtensible;
    /** The header's one-byte parameters, from the client on. */
    private final int[] parameters;
    private final long blockAddress;
    private final long fixedCount;

    record Entry(long address, int byteCount) {
    }

    HdfChunkIndex(HdfBackingStorage storage, long address, long[] maxShape, int[] chunkShape) throws IOException {
        this.storage = storage;
        this.chunkShape = chunkShape;
        addressBytes = storage.getSizeOfOffsets();
        prefixBytes = 6 + addressBytes;
        // Chunks are numbered over the largest shape, with an unlimited axis as the slowest.
        int unlimitedAxis = Arrays.stream(maxShape).boxed().toList().indexOf(UNLIMITED);
        isExtensible = unlimitedAxis >= 0;
        strides = new long[maxShape.length];
        long count = 1;
        for (int axis = maxShape.length - 1; axis >= 0; axis--) {
            if (axis != unlimitedAxis) {
                strides[axis] = count;
                count = Math.multiplyExact(count, Math.ceilDiv(maxShape[axis], chunkShape[axis]));
            }
        }
        if (isExtensible) {
            strides[unlimitedAxis] = count;
        }
        fixedCount = count;
        parameters = new int[isExtensible ? 7 : 3];
        if (address == UNDEFINED_ADDRESS) {
            blockAddress = UNDEFINED_ADDRESS;
            return;
        }
        requireSignature(address, isExtensible ? "EAHD" : "FAHD");
        Arrays.setAll(parameters, i -> (int) readNumber(address + 5 + i, 1));
        blockAddress = readAddress(address + 5 + parameters.length
                + (isExtensible ? 6L : 1L) * storage.getSizeOfLengths());
    }

    /** The chunk whose first element is at {@code origin}, or null if it was never written. */
    Entry findEntry(int[] origin, int unfilteredBytes) throws IOException {
        long index = IntStream.range(0, origin.length)
                .mapToLong(axis -> origin[axis] / chunkShape[axis] * strides[axis]).sum();
        long element = blockAddress == UNDEFINED_ADDRESS ? UNDEFINED_ADDRESS
                : isExtensible ? locateExtensible(index) : locateFixed(index);
        long address = element == UNDEFINED_ADDRESS ? UNDEFINED_ADDRESS : readAddress(element);
        if (address == UNDEFINED_ADDRESS) {
            return null;
        }
        // The entry of a filtered chunk also has its size, and a 4-byte mask of skipped filters.
        long byteCount = parameters[0] == 0 ? unfilteredBytes
                : readNumber(element + addressBytes, parameters[1] - addressBytes - 4);
        if (address < 0 || byteCount < 0 || byteCount > storage.size() - address) {
            throw new IOException("a chunk lies outside the file");
        }
        return new Entry(address, Math.toIntExact(byteCount));
    }

    private long locateFixed(long index) throws IOException {
        requireSignature(blockAddress, "FADB");
        long pageLength = 1L << parameters[2];
        long start = blockAddress + prefixBytes;
        if (fixedCount <= pageLength) {
            return start + index * parameters[1];
        }
        long bitmapBytes = Math.ceilDiv(Math.ceilDiv(fixedCount, pageLength), Byte.SIZE);
        return isBitSet(start, index / pageLength) ? locateInPages(start + bitmapBytes, index, pageLength)
                : UNDEFINED_ADDRESS;
    }

    /** Super block s has 2^(s / 2) data blocks. The index block lists those of the first few itself. */
    private long locateExtensible(long index) throws IOException {
        int elementBytes = parameters[1];
        int offsetBytes = Math.ceilDiv(parameters[2], Byte.SIZE);
        int directCount = parameters[3];
        long minBlockLength = parameters[4];
        int minPointerCount = parameters[5];
        long pageLength = 1L << parameters[6];
        requireSignature(blockAddress, "EAIB");
        if (index < directCount) {
            return blockAddress + prefixBytes + index * elementBytes;
        }
        int superBlock = Long.SIZE - 1 - Long.numberOfLeadingZeros((index - directCount) / minBlockLength + 1);
        long inSuperBlock = index - directCount - ((1L << superBlock) - 1) * minBlockLength;
        long blockLength = minBlockLength << (superBlock + 1) / 2;
        long block = inSuperBlock / blockLength;
        long pageCount = blockLength > pageLength ? blockLength / pageLength : 0;
        long pointers = blockAddress + prefixBytes + (long) directCount * elementBytes;
        int listedCount = 2 * Integer.numberOfTrailingZeros(minPointerCount);
        if (superBlock < listedCount) {
            pointers += addressBytes * IntStream.range(0, superBlock).mapToLong(s -> 1L << s / 2).sum();
        } else {
            long secondary = readAddress(pointers
                    + addressBytes * (2L * (minPointerCount - 1) + superBlock - listedCount));
            if (secondary == UNDEFINED_ADDRESS) {
                return UNDEFINED_ADDRESS;
            }
            requireSignature(secondary, "EASB");
            long bitmap = secondary + prefixBytes + offsetBytes;
            if (pageCount > 0 && !isBitSet(bitmap, block * pageCount + inSuperBlock % blockLength / pageLength)) {
                return UNDEFINED_ADDRESS;
            }
            pointers = bitmap + (1L << superBlock / 2) * Math.ceilDiv(pageCount, Byte.SIZE);
        }
        long data = readAddress(pointers + block * addressBytes);
        if (data == UNDEFINED_ADDRESS) {
            return UNDEFINED_ADDRESS;
        }
        requireSignature(data, "EADB");
        long start = data + prefixBytes + offsetBytes;
        return pageCount > 0 ? locateInPages(start, inSuperBlock % blockLength, pageLength)
                : start + inSuperBlock % blockLength * elementBytes;
    }

    /** A checksum stands before the first page and after each. */
    private long locateInPages(long start, long index, long pageLength) {
        return start + (index / pageLength + 1) * CHECKSUM_BYTES + index * parameters[1];
    }

    private boolean isBitSet(long bitmap, long bit) {
        return (readNumber(bitmap + bit / Byte.SIZE, 1) & 0x80 >> bit % Byte.SIZE) != 0;
    }

    private void requireSignature(long address, String signature) throws IOException {
        if (!StandardCharsets.US_ASCII.decode(storage.readBufferFromAddress(address, 4)).toString().equals(signature)) {
            throw new IOException("a chunk index lacks its signature " + signature);
        }
    }

    private long readAddress(long position) {
        long address = readNumber(position, addressBytes);
        return address == -1L >>> Long.SIZE - Byte.SIZE * addressBytes ? UNDEFINED_ADDRESS : address;
    }

    private long readNumber(long position, int byteCount) {
        byte[] bytes = new byte[Long.BYTES];
        storage.readBufferFromAddress(position, byteCount).get(bytes, 0, byteCount);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong();
    }
}
