package org.lampflow.io.piv.davis;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.InflaterInputStream;
import org.lampflow.field.Grid;
import org.lampflow.field.Status;
import org.lampflow.io.piv.vectors.UnitNames;
import org.lampflow.io.piv.vectors.VectorFormat;
import org.lampflow.io.piv.vectors.Vectors;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Text;

/** LaVision's binary vector file: a header, planes of floats, then records that hold the scales. */
final class Vc7Decoder {
    private static final int HEADER = 256;
    /** By the format in the header. Formats with more than three planes have a choice and four candidates. */
    private static final int[] PLANES = {0, 9, 2, 10, 3, 14, 13};
    private static final int SCALAR_COUNT_OFFSET = 24;
    private static final int GRID_STEP_OFFSET = 26;
    private static final int FLAGS_OFFSET = 28;
    /** A file with a mask ends in a table of 64-bit offsets, whose entry 2 is that of the mask. */
    private static final int OFFSET_TABLE_BYTES = 256;
    private static final int MASK_ENTRY = 2;
    private static final int RAW = 0;
    private static final int ZLIB = 2;
    private static final int POST_PROCESSED = 5;
    private static final int LAST_CHOICE = 6;
    private static final int X_SCALE = 1;
    private static final int Y_SCALE = 2;
    private static final int VELOCITY_SCALE = 4;
    private static final String AS_TEXT = "Export it from DaVis as text.";

    private final Path file;
    private final ByteBuffer bytes;
    private final Scale[] scales = new Scale[VELOCITY_SCALE + 1];

    private Vc7Decoder(Path file, ByteBuffer bytes) {
        this.file = file;
        this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    /** There is no magic number, but the first four fields are small, and so hold zero bytes as no text does. */
    static boolean matchesHead(byte[] head, int length) {
        return length >= 8 && head[0] == 0 && head[1] == 0 && head[3] == 0 && head[4] > 0 && head[4] < PLANES.length
                && head[5] == 0 && head[7] == 0;
    }

    static Vectors decodeFile(Path file, ByteBuffer bytes) {
        try {
            return new Vc7Decoder(file, bytes).read();
        } catch (IOException | BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new LampException(file + " is a DaVis file that is cut short or damaged. Copy it again.", e);
        }
    }

    private Vectors read() throws IOException {
        int packing = bytes.getShort(2);
        int planes = PLANES[bytes.getShort(4)];
        int width = bytes.getInt(8);
        int height = bytes.getInt(12);
        if (bytes.getShort(6) != 0 || bytes.getInt(16) != 1 || bytes.getInt(20) != 1) {
            throw new LampException(file + " holds particle tracks, a volume or several fields. " + AS_TEXT);
        }
        if (packing != RAW && packing != ZLIB) {
            throw new LampException(Text.format("%s uses packing %d, which cannot be read. %s", file, packing,
                    AS_TEXT));
        }
        bytes.position(HEADER);
        long size = (long) width * height * (planes + bytes.getChar(SCALAR_COUNT_OFFSET)) * Float.BYTES;
        if (width < 1 || height < 1 || size > Integer.MAX_VALUE || (long) width * height > Grid.MAX_POINTS
                || size > (long) bytes.remaining() * (packing == RAW ? 1 : VectorFormat.MAX_COMPRESSION_RATIO)) {
            throw new LampException(Text.format("%s: the header announces %d x %d vectors, which the file cannot hold. "
                    + "It is cut short or damaged: copy it again.", file, width, height));
        }
        Memory.require(size + 5L * Double.BYTES * width * height, "Reading " + file, "Export a part of the field");
        FloatBuffer data = packing == RAW ? bytes.asFloatBuffer() : inflateBlock((int) size).asFloatBuffer();
        bytes.position(bytes.position() + (packing == RAW ? (int) size : 0));
        readScales();
        Vectors vectors = createVectors(data, planes, width, height, bytes.getShort(GRID_STEP_OFFSET));
        if ((bytes.getShort(FLAGS_OFFSET) & 1) != 0) {
            applyMask(vectors, packing);
        }
        return vectors;
    }

    /** The mask has a byte for each vector, which is 0 if the vector is masked. It is packed like the planes. */
    private void applyMask(Vectors vectors, int packing) throws IOException {
        long offset = bytes.getLong(bytes.limit() - OFFSET_TABLE_BYTES + MASK_ENTRY * Long.BYTES);
        if (offset == 0) {
            return;
        }
        if (offset < bytes.position() || offset > bytes.limit() - OFFSET_TABLE_BYTES) {
            throw new IOException("the mask lies outside the file");
        }
        bytes.position((int) offset);
        ByteBuffer mask = packing == RAW ? bytes.slice() : inflateBlock(vectors.count);
        for (int point = 0; point < vectors.count; point++) {
            vectors.status[point] = mask.get(point) == 0 ? Status.SOLID : vectors.status[point];
        }
    }

    private ByteBuffer inflateBlock(int size) throws IOException {
        int packed = bytes.getInt();
        int start = bytes.position();
        bytes.position(start + packed);
        byte[] data = new byte[size];
        try (DataInputStream in = new DataInputStream(new InflaterInputStream(
                new ByteArrayInputStream(bytes.array(), start, packed)))) {
            in.readFully(data);
            // Reading past the end makes zlib compare its checksum.
            if (in.read() >= 0) {
                throw new IOException("more data than the header announces");
            }
        }
        return ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void readScales() throws IOException {
        for (int type = bytes.getInt(); type != 0; type = bytes.getInt()) {
            int size = bytes.getInt();
            int start = bytes.position();
            if (size < 0 || size > bytes.remaining()) {
                throw new IOException("a record runs past the end");
            }
            bytes.position(start + size);
            if (type == X_SCALE || type == Y_SCALE || type == VELOCITY_SCALE) {
                scales[type] = new Scale(new String(bytes.array(), start, size, StandardCharsets.ISO_8859_1));
            }
        }
        if (scales[X_SCALE] == null || scales[Y_SCALE] == null || scales[VELOCITY_SCALE] == null) {
            throw new IOException("a scale is missing");
        }
    }

    private Vectors createVectors(FloatBuffer data, int planes, int width, int height, int spacing) {
        int count = width * height;
        boolean candidates = planes > 3;
        int components = candidates ? (planes - 1) / 4 : planes;
        Vectors vectors = new Vectors(file, "DaVis .vc7", count, new double[count], new double[count],
                new double[components][count]);
        Scale velocity = scales[VELOCITY_SCALE];
        vectors.yUp = scales[Y_SCALE].factor < 0;
        boolean anyMeasured = false;
        for (int point = 0; point < count; point++) {
            vectors.x[point] = scales[X_SCALE].apply((point % width + 0.5) * spacing);
            vectors.y[point] = scales[Y_SCALE].apply((point / width + 0.5) * spacing);
            int choice = candidates ? (int) data.get(point) : 1;
            if (choice < 1 || choice > LAST_CHOICE) {
                vectors.status[point] = Status.GAP;
                continue;
            }
            int plane = candidates ? 1 + (Math.min(choice, 4) - 1) * components : 0;
            for (int c = 0; c < components; c++) {
                double value = velocity.apply(data.get((plane + c) * count + point));
                // Displacements are stored along the image's axes, which a negative scale reverses.
                vectors.values[c][point] = c < 2 && scales[X_SCALE + c].factor < 0 ? -value : value;
            }
            vectors.status[point] = choice >= POST_PROCESSED ? Status.INTERPOLATED : Status.MEASURED;
            anyMeasured |= choice < POST_PROCESSED;
        }
        if (!candidates) {
            vectors.markZerosAsGaps();
        }
        if (!anyMeasured) {
            keepPostProcessed(vectors);
        }
        vectors.yStated = true;
        vectors.lengthUnit = scales[X_SCALE].unit;
        vectors.unit = velocity.unit;
        return vectors;
    }

    private static void keepPostProcessed(Vectors vectors) {
        for (int point = 0; point < vectors.count; point++) {
            if (vectors.status[point] == Status.INTERPOLATED) {
                vectors.status[point] = Status.MEASURED;
            }
        }
        vectors.notes.add("DaVis post-processed every vector, so those it interpolated cannot be told. All are kept.");
    }

    /** Stored as "factor offset", the unit and a label, each ended by a zero byte. */
    private static final class Scale {
        private final double factor;
        private final double offset;
        private final String unit;

        Scale(String record) {
            String[] parts = record.split("[\0\n]", -1);
            String[] numbers = parts[0].trim().split(" +");
            factor = Double.parseDouble(numbers[0].replace(',', '.'));
            offset = Double.parseDouble(numbers[1].replace(',', '.'));
            unit = UnitNames.normalizeUnit(parts[1]);
        }

        double apply(double raw) {
            return raw * factor + offset;
        }
    }
}
