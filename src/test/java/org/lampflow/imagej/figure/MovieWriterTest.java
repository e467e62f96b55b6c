package org.lampflow.imagej.figure;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

class MovieWriterTest {
    private static final int FRAME_COUNT = 7;

    @ParameterizedTest
    @ValueSource(strings = {"gif", "avi"})
    void threadsChangeNoByteAndRenderNoFrameTwice(String extension, @TempDir Path directory) throws IOException {
        AtomicInteger renderCount = new AtomicInteger();
        MovieWriter writer = new MovieWriter(FRAME_COUNT, 10, index -> {
            renderCount.incrementAndGet();
            BufferedImage image = new BufferedImage(16, 16, BufferedImage.TYPE_INT_RGB);
            image.setRGB(2 * index, index, 0xffffff);
            return image;
        });
        Path serial = directory.resolve("serial." + extension);
        Path parallel = directory.resolve("parallel." + extension);
        writer.writeFile(serial, new Task(new Listener() { }, 1));
        assertEquals(FRAME_COUNT, renderCount.getAndSet(0));
        writer.writeFile(parallel, new Task(new Listener() { }, 3));
        assertArrayEquals(Files.readAllBytes(serial), Files.readAllBytes(parallel));
        assertEquals(FRAME_COUNT, renderCount.get());
    }
}
