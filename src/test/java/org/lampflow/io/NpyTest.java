package org.lampflow.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

class NpyTest {
    @TempDir
    Path folder;

    /** Each element holds its index in C order. */
    private Path counting(Npy.Type type, boolean big, boolean fortran, int... shape) throws IOException {
        String header = new String(Npy.header(type, shape), StandardCharsets.ISO_8859_1)
                .replace("<", big ? ">" : "<").replace("False", fortran ? "True " : "False");
        int count = Arrays.stream(shape).reduce(1, (a, b) -> a * b);
        ByteBuffer bytes = ByteBuffer.allocate(header.length() + count * type.bytes())
                .order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        bytes.put(header.getBytes(StandardCharsets.ISO_8859_1));
        for (int stored = 0; stored < count; stored++) {
            int index = fortran ? 0 : stored;
            for (int axis = 0, rest = stored; fortran && axis < shape.length; rest /= shape[axis++]) {
                index = index * shape[axis] + rest % shape[axis];
            }
            if (type == Npy.Type.FLOAT32) {
                bytes.putFloat(index);
            } else {
                bytes.putDouble(index);
            }
        }
        return Files.write(folder.resolve("a.npy"), bytes.array());
    }

    @Test
    void readsEitherWidthByteOrderAndMemoryOrder() throws IOException {
        for (int[] shape : new int[][] {{5, 2, 3, 4}, {2, 2, 150, 260}, {70000, 1, 2, 2}, {4, 3, 5}}) {
            for (int kind = 0; kind < 8; kind++) {
                try (Source source = new NpySource(counting(kind < 4 ? Npy.Type.FLOAT32 : Npy.Type.FLOAT64,
                        kind % 2 == 0, kind % 4 < 2, shape))) {
                    Layout layout = source.layout();
                    Frame frame = new Frame(layout);
                    source.readRows(1, 1, 2, frame);
                    int last = layout.values() - layout.points() + layout.width();
                    assertEquals(layout.values() + last, frame.values[last]);
                    source.read(shape[0] - 1, frame);
                    for (int i = 0; i < layout.values(); i++) {
                        assertEquals((shape[0] - 1) * layout.values() + i, frame.values[i]);
                    }
                }
            }
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The file is sparse only elsewhere")
    void readsPastFourGigabytes() throws IOException {
        Path path = Files.write(folder.resolve("big.npy"), Npy.header(Npy.Type.FLOAT32, 70000, 1, 128, 128));
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.seek(file.length() + 70000L * 128 * 128 * 4 - 4);
            file.writeInt(Integer.reverseBytes(Float.floatToIntBits(7)));
        }
        try (Source source = new NpySource(path)) {
            Frame frame = new Frame(source.layout());
            source.read(69999, frame);
            assertEquals(7, frame.values[128 * 128 - 1]);
        }
    }

    @Test
    void keepsValuesAndStatus() {
        Layout layout = Layout.uncalibrated(3, 2, 2);
        Frame frame = new Frame(layout);
        frame.values[0] = Float.MIN_VALUE;
        frame.status[1] = Status.FILLED;
        frame.clear(2, Status.SOLID);
        Path values = folder.resolve("a.npy");
        Path status = folder.resolve("s.npy");
        new NpyDestination(values, status).copy(new Series(layout, List.of(frame)), "", Task.silent());
        try (Source with = new NpySource(values, status); Source without = new NpySource(values)) {
            Frame back = Series.copyOf(with, Task.silent()).frame(0);
            assertArrayEquals(frame.values, back.values);
            assertArrayEquals(frame.status, back.status);
            assertArrayEquals(new byte[] {0, 0, 1, 0, 0, 0}, Series.copyOf(without, Task.silent()).frame(0).status);
        }
        assertThrows(LampException.class, () -> new NpySource(values, values));
    }

    @Test
    void arraysFollowOneAnotherOnAStream() throws IOException {
        double[] doubles = new Random(1).doubles(20000).toArray();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(Npy.header(Npy.Type.FLOAT64, 20000));
        Npy.writeData(out, doubles);
        out.write(Npy.header(Npy.Type.INT32));
        Npy.writeData(out, new int[] {-5});
        InputStream in = new ByteArrayInputStream(out.toByteArray());
        double[] back = new double[20000];
        Npy.readHeader(in, "a").readData(in, back);
        int[] scalar = new int[1];
        Npy.readHeader(in, "b").readData(in, scalar);
        assertArrayEquals(doubles, back);
        assertEquals(-5, scalar[0]);
    }

    @Test
    void refusesCutFilesAndOtherShapes() throws IOException {
        byte[] whole = Files.readAllBytes(counting(Npy.Type.FLOAT32, false, false, 2, 2, 2, 2));
        for (int length = 0; length < whole.length; length++) {
            Path cut = Files.write(folder.resolve("cut.npy"), Arrays.copyOf(whole, length));
            assertTrue(assertThrows(LampException.class, () -> new NpySource(cut)).getMessage().contains("cut short"));
        }
        for (int[] shape : new int[][] {{9}, {2, 9, 9}, {5, 9, 9, 2}, {5, 17, 9, 9}, {0, 2, 9, 9}}) {
            Path file = counting(Npy.Type.FLOAT32, false, false, shape);
            assertTrue(assertThrows(LampException.class, () -> new NpySource(file)).getMessage().contains("shape"));
        }
    }
}
