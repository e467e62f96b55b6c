package org.lampflow.io;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * The header of a NumPy array, and its data on streams. No method reads past the array or closes a stream, so they
 * work on the entries of a zip. Before reading data, compare {@link #dataBytes} with what the file can hold.
 */
public final class Npy {
    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int ALIGNMENT = 64;
    private static final int MAX_HEADER = 1 << 16;
    private static final int CHUNK = 1 << 13;
    private static final Pattern DESCR = Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]([<>|=])(\\w+)");
    private static final Pattern ORDER = Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
    private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\d\\s,L]*)\\)");

    private final Type type;
    private final ByteOrder order;
    private final boolean fortranOrder;
    private final int[] shape;
    private final int headerBytes;
    private final long count;

    /** The element types. */
    public enum Type {
        FLOAT32("f4"), FLOAT64("f8"), INT8("i1"), INT16("i2"), INT32("i4"), INT64("i8"), UINT8("u1"), UINT16("u2"),
        BOOL("b1");

        private final String code;

        Type(String code) {
            this.code = code;
        }

        /** 'f' for floating point, 'i' for a signed and 'u' for an unsigned integer. */
        public char getKind() {
            return this == BOOL ? 'u' : code.charAt(0);
        }

        public int bytes() {
            return code.charAt(1) - '0';
        }

        /** The element that starts at a byte of the buffer. */
        double get(ByteBuffer buffer, int at) {
            switch (this) {
                case FLOAT32:
                    return buffer.getFloat(at);
                case FLOAT64:
                    return buffer.getDouble(at);
                case INT8:
                    return buffer.get(at);
                case INT16:
                    return buffer.getShort(at);
                case INT32:
                    return buffer.getInt(at);
                case INT64:
                    return buffer.getLong(at);
                case UINT16:
                    return buffer.getChar(at);
                default:
                    return buffer.get(at) & 0xff;
            }
        }
    }

    private Npy(Type type, ByteOrder order, boolean fortranOrder, int[] shape, int headerBytes) {
        this.type = type;
        this.order = order;
        this.fortranOrder = fortranOrder;
        this.shape = shape;
        this.headerBytes = headerBytes;
        count = Arrays.stream(shape).asLongStream().reduce(type.bytes(), Math::multiplyExact) / type.bytes();
    }

    /** Whether a file that starts with these bytes is an .npy. */
    public static boolean begins(byte[] start) {
        return Arrays.equals(Arrays.copyOf(start, MAGIC.length), MAGIC);
    }

    /** The header of a file, or empty if it is no .npy or cannot be read as one. */
    public static Optional<Npy> findHeader(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(readHeader(in, file.toString()));
        } catch (IOException | LampException otherKind) {
            return Optional.empty();
        }
    }

    /** Leaves the stream at the first element. The name is for messages. */
    public static Npy readHeader(InputStream stream, String name) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        byte[] start = new byte[MAGIC.length + 2];
        in.readFully(start);
        if (!begins(start)) {
            throw new LampException(name + " is not a NumPy .npy file. Write it with numpy.save.");
        }
        boolean narrow = start[MAGIC.length] == 1;
        int length = narrow ? Character.reverseBytes(in.readChar()) : Integer.reverseBytes(in.readInt());
        if (length < 0 || length > MAX_HEADER) {
            throw damaged(name);
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        Matcher descr = DESCR.matcher(text);
        Matcher order = ORDER.matcher(text);
        Matcher shape = SHAPE.matcher(text);
        if (!order.find() || !shape.find()) {
            throw damaged(name);
        }
        String code = descr.find() ? descr.group(2) : "record";
        Type type = Arrays.stream(Type.values()).filter(known -> known.code.equals(code)).findFirst().orElseThrow(
                () -> new LampException(Text.format("%s holds values of type %s, which cannot be read. Save it with "
                        + "array.astype('float32').", name, code)));
        try {
            int[] sizes = Arrays.stream(shape.group(1).split("\\D+")).filter(size -> !size.isEmpty())
                    .mapToInt(Integer::parseInt).toArray();
            return new Npy(type, descr.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                    order.group(1).equals("True"), sizes, start.length + (narrow ? 2 : 4) + length);
        } catch (NumberFormatException | ArithmeticException tooLarge) {
            throw damaged(name);
        }
    }

    private static LampException damaged(String name) {
        return new LampException(name + " has a damaged .npy header. Copy or save it again.");
    }

    /** The header of a little-endian array in C order. */
    public static byte[] header(Type type, int... shape) {
        String text = Text.format("{'descr': '%s%s', 'fortran_order': False, 'shape': %s, }",
                type.bytes() == 1 ? "|" : "<", type.code, tuple(shape));
        int before = MAGIC.length + 4;
        byte[] bytes = new byte[(before + text.length()) / ALIGNMENT * ALIGNMENT + ALIGNMENT];
        Arrays.fill(bytes, (byte) ' ');
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).put(MAGIC).put((byte) 1).put((byte) 0)
                .putShort((short) (bytes.length - before)).put(text.getBytes(StandardCharsets.US_ASCII));
        bytes[bytes.length - 1] = '\n';
        return bytes;
    }

    private static String tuple(int[] shape) {
        return Arrays.stream(shape).mapToObj(Integer::toString)
                .collect(Collectors.joining(", ", "(", shape.length == 1 ? ",)" : ")"));
    }

    /** Appends elements after a {@link #header}; call it as often as the shape needs. Bytes are written as they are. */
    public static void writeData(OutputStream out, float[] values) throws IOException {
        writeChunks(out, values.length, Float.BYTES, (buffer, at, n) -> buffer.asFloatBuffer().put(values, at, n));
    }

    public static void writeData(OutputStream out, double[] values) throws IOException {
        writeChunks(out, values.length, Double.BYTES, (buffer, at, n) -> buffer.asDoubleBuffer().put(values, at, n));
    }

    public static void writeData(OutputStream out, int[] values) throws IOException {
        writeChunks(out, values.length, Integer.BYTES, (buffer, at, n) -> buffer.asIntBuffer().put(values, at, n));
    }

    private static void writeChunks(OutputStream out, int count, int size, Chunk fill) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(Math.min(count, CHUNK) * size).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < count; at += CHUNK) {
            int n = Math.min(CHUNK, count - at);
            fill.move(buffer, at, n);
            out.write(buffer.array(), 0, n * size);
        }
    }

    /** Fills the array with the next elements in their stored order, converted from whatever type they have. */
    public void readData(InputStream in, float[] into) throws IOException {
        readChunks(in, into.length, (buffer, at, n) -> decode(buffer, into, at, n));
    }

    public void readData(InputStream in, double[] into) throws IOException {
        readChunks(in, into.length, (buffer, at, n) -> {
            for (int i = 0; i < n; i++) {
                into[at + i] = type.get(buffer, i * type.bytes());
            }
        });
    }

    public void readData(InputStream in, int[] into) throws IOException {
        readChunks(in, into.length, (buffer, at, n) -> {
            for (int i = 0; i < n; i++) {
                into[at + i] = (int) type.get(buffer, i * type.bytes());
            }
        });
    }

    public void readData(InputStream in, byte[] into) throws IOException {
        readChunks(in, into.length, (buffer, at, n) -> {
            for (int i = 0; i < n; i++) {
                into[at + i] = (byte) type.get(buffer, i * type.bytes());
            }
        });
    }

    private void readChunks(InputStream stream, int length, Chunk drain) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        ByteBuffer buffer = ByteBuffer.allocate(Math.min(length, CHUNK) * type.bytes()).order(order);
        for (int at = 0; at < length; at += CHUNK) {
            int n = Math.min(CHUNK, length - at);
            in.readFully(buffer.array(), 0, n * type.bytes());
            drain.move(buffer, at, n);
        }
    }

    /** Converts the first n elements of a buffer that stands at its start. */
    void decode(ByteBuffer buffer, float[] into, int at, int n) {
        if (type == Type.FLOAT32) {
            buffer.asFloatBuffer().get(into, at, n);
        } else if (type == Type.FLOAT64) {
            for (int i = 0; i < n; i++) {
                into[at + i] = (float) buffer.getDouble(i * Double.BYTES);
            }
        } else {
            for (int i = 0; i < n; i++) {
                into[at + i] = (float) type.get(buffer, i * type.bytes());
            }
        }
    }

    public Type type() {
        return type;
    }

    public ByteOrder byteOrder() {
        return order;
    }

    /** Whether the first index runs fastest. */
    public boolean fortranOrder() {
        return fortranOrder;
    }

    public int[] shape() {
        return shape.clone();
    }

    /** Elements in the array. */
    public long count() {
        return count;
    }

    public int headerBytes() {
        return headerBytes;
    }

    public long dataBytes() {
        return count * type.bytes();
    }

    /** The shape as NumPy prints it. */
    @Override
    public String toString() {
        return tuple(shape);
    }

    private interface Chunk {
        void move(ByteBuffer buffer, int at, int count);
    }
}
