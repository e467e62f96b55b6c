package org.lampflow.io.piv.arrays;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.lampflow.field.FileArrays;

/**
 * An uncompressed array at a known offset of a file, which is open only while a slice is read.
 *
 * @param recordBytes the distance between indices of the first axis if netCDF interleaves them; otherwise 0
 */
record RawVariable(Path file, long offset, NumberEncoding encoding, int[] getShape, boolean isColumnMajor,
        long recordBytes, Map<String, Variable> attributes, List<String> getDimensionNames) implements Variable {
    private static final int BUFFER_BYTES = 1 << 18;

    RawVariable {
        long byteCount = Arrays.stream(getShape).asLongStream().skip(recordBytes > 0 ? 1 : 0)
                .reduce(encoding.byteCount(), Math::multiplyExact);
        long extent = recordBytes == 0 ? byteCount : Math.multiplyExact(recordBytes, getShape[0] - 1L) + byteCount;
        if (Arrays.stream(getShape).anyMatch(length -> length < 0) || offset < 0
                || extent > 0 && extent > file.toFile().length() - offset) {
            throw new IllegalArgumentException("an array extends past the end of the file");
        }
    }

    RawVariable(Path file, long offset, NumberEncoding encoding, int[] shape, boolean isColumnMajor) {
        this(file, offset, encoding, shape, isColumnMajor, 0, Map.of(), List.of());
    }

    @Override
    public boolean isNumeric() {
        return true;
    }

    @Override
    public Variable getAttribute(String name) {
        return attributes.getOrDefault(name, ABSENT);
    }

    @Override
    public void readSlice(int[] start, int[] size, double[] slice) throws IOException {
        int byteCount = encoding.byteCount();
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, (long) slice.length * byteCount));
        int recordCount = recordBytes > 0 ? size[0] : 1;
        int firstAxis = recordBytes > 0 ? 1 : 0;
        UnaryOperator<int[]> toStored = values -> Slices.reverseIf(isColumnMajor,
                Arrays.copyOfRange(values, firstAxis, values.length));
        try (FileChannel channel = FileChannel.open(file)) {
            for (int record = 0; record < recordCount; record++) {
                long base = offset + (recordBytes > 0 ? (start[0] + record) * recordBytes : 0);
                int target = record * (slice.length / recordCount);
                Slices.forEachRun(toStored.apply(getShape), toStored.apply(start), toStored.apply(size),
                        (from, to, length) -> {
                            for (int done = 0; done < length; done += BUFFER_BYTES / byteCount) {
                                int count = Math.min(length - done, BUFFER_BYTES / byteCount);
                                FileArrays.read(channel, base + (from + done) * byteCount, buffer.array(), 0,
                                        count * byteCount);
                                encoding.decodeNumbers(buffer, 0, slice, target + to + done, count);
                            }
                        });
            }
        }
    }
}
