package org.lampflow.imagej.calibration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ij.IJ;
import ij.ImagePlus;
import ij.io.FileSaver;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Status;
import org.lampflow.imagej.ImageDestination;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.view.Displays;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

class CalibrationsTest {
    static Stream<Grid> grids() {
        return Stream.of(Grid.uncalibrated(9, 7), new Grid(9, 7, 0, 0, 0.37, -0.41, "mm"),
                new Grid(9, 7, -1.2345678, 3.3, 1.234567e-5, 1.234567e-5, "m"), new Grid(9, 7, 16, 16, 16, 16, "px"),
                new Grid(9, 7, 5, 0, 3000, -7000, "um"), new Grid(9, 7, 8, 8, 1, 1, ""),
                new Grid(9, 7, 0, 6, 1, -1, "pixel"), new Grid(9, 7, 4, 2, -0.3, 0.3, "m"));
    }

    private static ImagePlus imageOf(Layout layout) {
        Frame frame = new Frame(layout);
        frame.clear(3, Status.SOLID);
        frame.status[4] = Status.FILLED;
        ImageDestination destination = new ImageDestination("series", "");
        destination.copy(new Series(layout, List.of(frame, frame)), "", Task.silent());
        return Displays.applyColours(destination.image());
    }

    @ParameterizedTest
    @MethodSource("grids")
    void layoutAndStatusSurviveSavingAndOpening(Grid grid, @TempDir Path folder) {
        Layout layout = new Layout(grid, List.of("Vx", "Vy"), "\u00b5m/s", 1 / 3.0);
        String file = folder.resolve("a.tif").toString();
        new FileSaver(imageOf(layout)).saveAsTiff(file);
        for (ImagePlus opened : Arrays.asList(IJ.openImage(file), IJ.openVirtual(file))) {
            Series series = Series.copyOf(new ImageSource(opened), Task.silent());
            assertEquals(layout, series.layout());
            assertArrayEquals(new byte[] {0, 0, 0, 2, 3}, Arrays.copyOf(series.frame(1).status, 5));
        }
    }

    @Test
    void calibrationThatTheUserEditsRules() {
        ImagePlus image = imageOf(new Layout(new Grid(9, 7, 0, 0, 16, 16, "px"), Layout.usualNames(2), "", 0));
        image.getCalibration().pixelWidth = 0.5;
        image.getCalibration().pixelHeight = 0.5;
        image.getCalibration().setUnit("mm");
        image.getCalibration().frameInterval = 20;
        image.getCalibration().setTimeUnit("ms");
        assertEquals(new Layout(new Grid(9, 7, 0, 0, 0.5, 0.5, "mm"), Layout.usualNames(2), "", 0.02),
                Calibrations.layout(image));
    }

    @Test
    void slicesAreTimeUnlessThereAreFramesToo() {
        assertEquals(5, Calibrations.frames(IJ.createImage("", "32-bit", 4, 4, 2, 5, 1)));
        assertThrows(LampException.class, () -> Calibrations.frames(IJ.createImage("", "32-bit", 4, 4, 2, 5, 3)));
    }
}
