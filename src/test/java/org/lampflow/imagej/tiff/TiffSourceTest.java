package org.lampflow.imagej.tiff;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.RandomSeries;
import org.lampflow.field.Series;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/** The files come from make.py. */
class TiffSourceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"frames, 2", "slices, 2", "zip, 2", "shaped, 2", "channels-first, 2", "ome, 2", "int16, 2", "uint8, 2",
        "lzw, 2", "packbits, 2", "big, 2", "scattered, 2", "pages, 1"})
    void readsWhatOtherProgramsWrite(String name, int components) throws IOException {
        try (TiffSource source = new TiffSource(fixture(name))) {
            RandomSeries.assertSame(counting(components), source);
        }
    }

    @ParameterizedTest
    @CsvSource({"float64, float32",  "rgb, RGB", "predictor, predictor", "volume, 2 slices and 2 frames",
        "components-last, shape"})
    void refusesWhatItWouldMisread(String name, String cause) throws IOException {
        Path file = fixture(name);
        String message = assertThrows(LampException.class, () -> load(file)).getMessage();
        assertTrue(message.contains(cause) && message.contains(name + ".tif"), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"frames", "zip", "shaped", "pages", "lzw", "big"})
    void cutFileIsRefusedUnlessEveryPixelIsThere(String name) throws IOException {
        Path file = fixture(name);
        Series whole = load(file);
        byte[] bytes = Files.readAllBytes(file);
        int refused = 0;
        for (int length = 0; length < bytes.length; length += 7) {
            Files.write(file, Arrays.copyOf(bytes, length));
            try {
                RandomSeries.assertSame(whole, load(file));
            } catch (LampException e) {
                refused++;
            }
        }
        assertTrue(refused > 100, refused + " refused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"frames", "zip", "lzw", "packbits", "big", "ome"})
    void damagedFileGivesResultOrRefusal(String name) throws IOException {
        Path file = fixture(name);
        byte[] bytes = Files.readAllBytes(file);
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 200; trial++) {
            byte[] damaged = bytes.clone();
            damaged[random.nextInt(bytes.length)] = (byte) random.nextInt(8);
            Files.write(file, damaged);
            try {
                assertTrue(load(file).frames() > 0);
            } catch (LampException e) {
                refused++;
            }
        }
        assertTrue(refused > 0);
    }

    @Test
    void ringOfPagesIsRefused() throws IOException {
        Path file = fixture("pages");
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int first = bytes.getInt(4);
        bytes.putInt(first + 2 + 12 * bytes.getShort(first), first);
        Files.write(file, bytes.array());
        assertEquals(file + " is damaged. Copy or save it again.",
                assertThrows(LampException.class, () -> load(file)).getMessage());
    }

    private static Series load(Path file) {
        try (TiffSource source = new TiffSource(file)) {
            return Series.copyOf(source, Task.silent());
        }
    }

    private Path fixture(String name) throws IOException {
        Path file = folder.resolve(name + ".tif");
        try (InputStream in = getClass().getResourceAsStream(name + ".tif")) {
            Files.copy(in, file);
        }
        return file;
    }

    private static Series counting(int components) {
        Layout layout = Layout.uncalibrated(6, 5, components);
        List<Frame> frames = new ArrayList<>();
        for (int index = 0; index < 6 / components; index++) {
            Frame frame = new Frame(layout);
            for (int i = 0; i < frame.values.length; i++) {
                frame.values[i] = index * frame.values.length + i;
            }
            frames.add(frame);
        }
        return new Series(layout, frames);
    }
}
