package org.lampflow.imagej.tiff;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.ImagePlus;
import ij.io.FileSaver;
import ij.io.Opener;
import ij.process.LUT;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.RandomSeries;
import org.lampflow.field.Series;
import org.lampflow.field.Sink;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.imagej.view.Displays;
import org.lampflow.task.Task;

class TiffDestinationTest {
    private static final String RECORD = "LAMP 1.0 \u03c9\nmodes = 8";
    private static final Grid GRID = new Grid(13, 7, -3.3, 41.7, 0.3137, -0.7211, "mm");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 4", "2, 1", "2, 5", "3, 2", "9, 3"})
    void opensAgainHereAndInImageJ(int components, int frames) {
        Series series = RandomSeries.of(new Layout(GRID, Layout.usualNames(components), "m/s", 0.002), frames, 1);
        Path file = folder.resolve("a [b] c.tif");
        TiffDestination destination = new TiffDestination(file, RECORD);
        destination.copy(series, "Writing", Task.silent());
        try (TiffSource source = new TiffSource(file)) {
            assertTrue(source.readsRowsCheaply());
            assertTrue(source.info().endsWith(RECORD));
            RandomSeries.assertSame(series, source);
        }
        for (ImagePlus image : Arrays.asList(new Opener().openImage(file.toString()), destination.openVirtual())) {
            assertArrayEquals(new int[] {13, 7, components + 1, 1, frames}, image.getDimensions());
            assertEquals(series.layout(), Calibrations.layout(image));
            assertTrue(Calibrations.hasStatus(image));
            assertArrayEquals(Arrays.copyOf(series.frame(frames - 1).values, GRID.points()),
                    (float[]) image.getStack().getPixels(image.getStackIndex(1, 1, frames)));
            Path saved = folder.resolve("saved.tif");
            new FileSaver(image).saveAsTiff(saved.toString());
            try (TiffSource source = new TiffSource(saved)) {
                RandomSeries.assertSame(series, source);
            }
        }
    }

    @Test
    void vorticityOpensInColoursCentredOnZero() {
        Layout layout = new Layout(GRID, List.of("vorticity"), "1/s", 0);
        Frame frame = new Frame(layout);
        Arrays.fill(frame.values, 40);
        Path file = folder.resolve("vorticity.tif");
        TiffDestination destination = new TiffDestination(file, "");
        destination.copy(new Series(layout, List.of(frame, frame)), "Writing", Task.silent());
        LUT wanted = ColourScale.createDiverging(40).createLut();
        for (ImagePlus image : Arrays.asList(new Opener().openImage(file.toString()), destination.openVirtual())) {
            LUT lut = image.getLuts()[0];
            assertArrayEquals(wanted.getBytes(), lut.getBytes());
            assertArrayEquals(new double[] {wanted.min, wanted.max}, new double[] {lut.min, lut.max});
        }
    }

    @Test
    void leavesNothingWithoutCommit() {
        Layout layout = Layout.uncalibrated(5, 4, 2);
        try (Sink sink = new TiffDestination(folder.resolve("a.tif"), "").open(layout, 2)) {
            sink.write(new Frame(layout));
        }
        assertArrayEquals(new String[0], folder.toFile().list());
    }

    /** The file is sparse, so it takes no time and next to no disk. */
    @Test
    void lastPlaneIsFoundBeyondFourGigabytes() throws IOException {
        int planes = 70_000;
        ImagePlus described = DescribedStack.createImage("", 128, 128, planes, plane -> "u");
        Calibrations.apply(Layout.uncalibrated(128, 128, 1), "", described);
        TiffHeader header = new TiffHeader(described, new LUT[] {Displays.createStatusLut()});
        assertTrue(header.countFileBytes() > 1L << 32);
        Path file = folder.resolve("large.tif");
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.write(header.encodeHead());
            out.setLength(header.countFileBytes());
            out.seek(header.getOffset(planes - 1));
            out.writeFloat(42);
        }
        try (TiffSource source = new TiffSource(file)) {
            Frame last = new Frame(source.layout());
            source.read(planes - 1, last);
            assertEquals(42, last.values[0]);
        }
        assertEquals(42, new TiffDestination(file, "").openVirtual().getStack().getProcessor(planes).getf(0));
    }
}
