package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.IJ;
import ij.ImagePlus;
import ij.gui.ImageCanvas;
import java.awt.EventQueue;
import java.awt.Graphics;
import java.awt.Toolkit;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.field.Waves;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.task.Task;

/** Frames per second of the viewer in ImageJ. It is no part of the test suite: see benchmarks/README.md. */
class ViewerBenchmark {
    private static final int FRAME_COUNT = 100;
    private static final int CANVAS_SIZE = 768;
    private static final int ROUND_COUNT = 4;

    @Test
    void drawVorticityWithArrows(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("series.tif");
        SeriesFiles.destination(file, null, "").copy(Waves.of(256, 256, 2, FRAME_COUNT, 0.05), "", Task.silent());
        String output = RealImageJ.install(directory).drive(Playback.class, file.toString());
        assertTrue(output.contains("frames per second"), output);
        System.out.print(output);
    }

    /** Runs in ImageJ's process. Each frame is read, derived, drawn and sent to the screen before the next. */
    public static final class Playback {
        private Playback() {
        }

        public static void main(String[] arguments) {
            UiDriver.runInImageJ(() -> {
                for (ImagePlus image : List.of(IJ.openImage(arguments[0]), IJ.openVirtual(arguments[0]))) {
                    image.show();
                    IJ.run(image, "LAMP Viewer...", "quantity=vorticity");
                    double[] rates = new double[ROUND_COUNT];
                    Arrays.setAll(rates, round -> measureRate(image));
                    System.out.printf(Locale.ROOT, "%s, %d x %d pixels: %.0f frames per second at first, then %.0f%n",
                            image.getStack().isVirtual() ? "From disk" : "In memory", CANVAS_SIZE, CANVAS_SIZE,
                            rates[0], Arrays.stream(rates).skip(1).average().orElse(0));
                    image.close();
                }
            });
        }

        /** It stays on the event thread, so that the repaints that ImageJ queues do not draw each frame twice. */
        private static double measureRate(ImagePlus image) {
            return CompletableFuture.supplyAsync(() -> {
                ImageCanvas canvas = image.getCanvas();
                // As on a large screen. The window manager would not let the window grow so far on this one.
                canvas.setSize(CANVAS_SIZE, CANVAS_SIZE);
                canvas.unzoom();
                long start = System.nanoTime();
                for (int frame = 1; frame <= FRAME_COUNT; frame++) {
                    image.setT(frame);
                    Graphics graphics = canvas.getGraphics();
                    canvas.paint(graphics);
                    graphics.dispose();
                    Toolkit.getDefaultToolkit().sync();
                }
                return FRAME_COUNT * 1e9 / (System.nanoTime() - start);
            }, EventQueue::invokeLater).join();
        }
    }
}
