package org.lampflow.io.piv.arrays;

import java.awt.Container;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.task.Task;

/** Classic netCDF, in its versions CDF-1, CDF-2 (64-bit offsets) and CDF-5 (64-bit data). */
public final class NetcdfFormat extends ContainerFormat {
    public NetcdfFormat() {
        super("netCDF");
    }

    @Override
    public boolean matchesHead(FileBuffer file) {
        return Stream.of("CDF\1", "CDF\2", "CDF\5").anyMatch(signature -> file.hasSignature(0, signature));
    }

    @Override
    Container openContainer(Path file, Task task) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return new Container(new HeaderParser(file, in).parseHeader());
        }
    }

    private static final class HeaderParser {
        /** The kind and the size of each type, by its code. 'c' is text. */
        private static final String KINDS = "?iciiffuuuiu";
        private static final int[] SIZES = {0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
        private static final int MAX_ATTRIBUTE_BYTES = 64 << 20;

        private final Path file;
        private final DataInputStream in;
        private final long fileSize;
        private final int version;
        private final List<String> dimensionNames = new ArrayList<>();
        /** The unlimited dimension has the length 0. */
        private final List<Integer> dimensionLengths = new ArrayList<>();

        private record Declaration(String name, int[] dimensions, Map<String, Variable> attributes, int type,
                long offset) {
        }

        HeaderParser(Path file, DataInputStream in) throws IOException {
            this.file = file;
            this.in = in;
            fileSize = Files.size(file);
            version = in.readInt() & 0xff;
        }

        Variable parseHeader() throws IOException {
            int recordCount = readCount();
            for (int i = readListLength(); i > 0; i--) {
                dimensionNames.add(readName());
                dimensionLengths.add(readCount());
            }
            Map<String, Variable> attributes = readAttributes();
            List<Declaration> declarations = new ArrayList<>();
            for (int i = readListLength(); i > 0; i--) {
                declarations.add(readDeclaration());
            }
            long[] recordSizes = declarations.stream().filter(this::isRecordVariable).mapToLong(declaration ->
                    Arrays.stream(declaration.dimensions).skip(1).mapToLong(dimensionLengths::get)
                            .reduce(SIZES[declaration.type], Math::multiplyExact)).toArray();
            // A lone record variable is not padded.
            long recordBytes = Arrays.stream(recordSizes)
                    .map(size -> recordSizes.length == 1 ? size : Math.ceilDiv(size, 4) * 4).sum();
            Map<String, Variable> variables = new LinkedHashMap<>();
            for (Declaration declaration : declarations) {
                if (KINDS.charAt(declaration.type) != 'c') {
                    variables.put(declaration.name, createVariable(declaration, recordCount, recordBytes));
                }
            }
            return new Variable.Fields(variables, attributes);
        }

        private boolean isRecordVariable(Declaration declaration) {
            return declaration.dimensions.length > 0 && dimensionLengths.get(declaration.dimensions[0]) == 0;
        }

        private Variable createVariable(Declaration declaration, int recordCount, long recordBytes)
                throws IOException {
            int[] shape = Arrays.stream(declaration.dimensions).map(dimensionLengths::get)
                    .map(length -> length == 0 ? recordCount : length).toArray();
            Map<String, Variable> attributes = declaration.attributes;
            boolean unsigned = KINDS.charAt(declaration.type) == 'i'
                    && attributes.getOrDefault("_Unsigned", Variable.ABSENT).readText().equalsIgnoreCase("true");
            double fill = attributes.getOrDefault("_FillValue", Variable.ABSENT).readScalar(0);
            if (unsigned && fill < 0) {
                attributes.put("_FillValue", new Variable.Numbers(fill + Math.scalb(1.0, 8 * SIZES[declaration.type])));
            }
            return new RawVariable(file, declaration.offset, new NumberEncoding(unsigned ? 'u'
                    : KINDS.charAt(declaration.type), SIZES[declaration.type], ByteOrder.BIG_ENDIAN), shape, false,
                    isRecordVariable(declaration) ? recordBytes : 0, attributes,
                    Arrays.stream(declaration.dimensions).mapToObj(dimensionNames::get).toList());
        }

        private Declaration readDeclaration() throws IOException {
            String name = readName();
            int[] dimensions = new int[readCount()];
            for (int axis = 0; axis < dimensions.length; axis++) {
                dimensions[axis] = readCount();
            }
            Map<String, Variable> attributes = readAttributes();
            int type = in.readInt();
            // The stated size saturates at 4 GB, so it is computed from the dimensions.
            in.skipNBytes(version == 5 ? Long.BYTES : Integer.BYTES);
            return new Declaration(name, dimensions, attributes, type, version == 1 ? in.readInt() : in.readLong());
        }

        private Map<String, Variable> readAttributes() throws IOException {
            Map<String, Variable> attributes = new HashMap<>();
            for (int i = readListLength(); i > 0; i--) {
                String name = readName();
                int type = in.readInt();
                int count = readCount();
                byte[] bytes = readPadded((long) count * SIZES[type]);
                if (KINDS.charAt(type) == 'c') {
                    attributes.put(name, new Variable.Chars(new String(bytes, StandardCharsets.UTF_8)
                            .replace("\0", "")));
                } else {
                    NumberEncoding encoding = new NumberEncoding(KINDS.charAt(type), SIZES[type], ByteOrder.BIG_ENDIAN);
                    double[] values = new double[count];
                    encoding.decodeNumbers(ByteBuffer.wrap(bytes), 0, values, 0, count);
                    attributes.put(name, new Variable.Numbers(values));
                }
            }
            return attributes;
        }

        /** Skips the tag that says what the list holds, since the lists come in a fixed order. */
        private int readListLength() throws IOException {
            in.readInt();
            return readCount();
        }

        private int readCount() throws IOException {
            long count = version == 5 ? in.readLong() : in.readInt();
            if (count < 0 || count > fileSize) {
                throw new IOException("the header states a count of " + count);
            }
            return Math.toIntExact(count);
        }

        private String readName() throws IOException {
            return new String(readPadded(readCount()), StandardCharsets.UTF_8);
        }

        private byte[] readPadded(long byteCount) throws IOException {
            if (byteCount > Math.min(fileSize, MAX_ATTRIBUTE_BYTES)) {
                throw new IOException("the header states a length of " + byteCount);
            }
            byte[] bytes = new byte[(int) byteCount];
            in.readFully(bytes);
            in.skipNBytes(Math.floorMod(-byteCount, 4));
            return bytes;
        }
    }
}
