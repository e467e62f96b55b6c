package org.lampflow.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.measure.Calibration;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.RandomSeries;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Waves;
import org.lampflow.imagej.ImageDestination;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.calibration.SeriesDescription;
import org.lampflow.imagej.tiff.TiffSource;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.Refusals;
import org.lampflow.task.Task;

/** Series as an ImageJ2 Dataset returns them: with their pixels and spacing, and nothing else. */
class LostLayoutTest {
    private static final Layout LAYOUT =
            new Layout(new Grid(16, 12, -3, 7, 0.5, -0.25, "mm"), List.of("u", "v"), "m/s", 0.01);
    private static final Series GAPPY = Waves.withGaps(Waves.of(LAYOUT, 20, 0, 1), Waves.scattered(LAYOUT, 0.05));

    @TempDir
    private Path directory;

    private static ImagePlus createImage(Source series) {
        ImageDestination destination = new ImageDestination("flow", "");
        destination.copy(series, "Copying", Task.silent());
        return destination.image();
    }

    private static ImagePlus stripImage(ImagePlus image) {
        ImageStack stack = new ImageStack(image.getWidth(), image.getHeight());
        for (int plane = 1; plane <= image.getStackSize(); plane++) {
            stack.addSlice(null, image.getStack().getPixels(plane));
        }
        ImagePlus stripped = new ImagePlus("flow", stack);
        stripped.setDimensions(image.getNChannels(), 1, image.getNFrames());
        Calibration calibration = stripped.getCalibration();
        calibration.pixelWidth = image.getCalibration().pixelWidth;
        calibration.pixelHeight = image.getCalibration().pixelHeight;
        calibration.setUnit(image.getCalibration().getUnit());
        return stripped;
    }

    private void runCommand(String name, String options) {
        ShellRunner.runCommand(name, options, directory, Task.silent());
    }

    private void saveImage(ImagePlus image, String name) {
        IJ.saveAsTiff(image, directory.resolve(name).toString());
    }

    @Test
    void statusIsNoComponent() {
        assertEquals(2, new ImageSource(stripImage(createImage(GAPPY))).layout().components());
        assertEquals(2, new ImageSource(stripImage(createImage(Waves.of(LAYOUT, 3, 0, 1)))).layout().components());
    }

    @Test
    void wholePixelDisplacementsAreNoStatus() {
        ImagePlus image = IJ.createImage("pixels", "32-bit black", 6, 4, 2, 1, 3);
        for (int plane = 1; plane <= image.getStackSize(); plane++) {
            float[] pixels = (float[]) image.getStack().getPixels(plane);
            IntStream.range(0, pixels.length).forEach(point -> pixels[point] = point % 4);
        }
        assertEquals(2, new ImageSource(image).layout().components());
    }

    @Test
    void layoutIsRecoveredFromTheInfoText() {
        ImagePlus image = createImage(GAPPY);
        ImagePlus stripped = stripImage(image);
        stripped.setProperty("Info", image.getInfoProperty());
        RandomSeries.assertSame(GAPPY, new ImageSource(stripped));
    }

    @Test
    void layoutIsRecoveredFromTheFileUnlessTheSizeDiffers() {
        saveImage(createImage(GAPPY), "flow.tif");
        ImagePlus opened = IJ.openImage(directory.resolve("flow.tif").toString());
        ImagePlus stripped = stripImage(opened);
        stripped.setFileInfo(opened.getOriginalFileInfo());
        RandomSeries.assertSame(GAPPY, new ImageSource(stripped));

        stripped.setStack(stripped.getStack().crop(1, 1, 0, 8, 8, stripped.getStackSize()));
        Source cropped = new ImageSource(stripped);
        assertTrue(SeriesDescription.hasLostCoordinates(cropped.layout(), cropped.getMetadata()));
    }

    @Test
    void repairRunsAndItsResultStillCannotBeExported() {
        saveImage(stripImage(createImage(GAPPY)), "lost.tif");
        runCommand("repair", "input=@lost.tif output=@filled.tif method=mean");
        for (String name : List.of("lost.tif", "filled.tif")) {
            Refusals.assertRefused("has lost its origin",
                    () -> runCommand("export", "input=@" + name + " output=@out"));
        }
        ImagePlus filled = IJ.openImage(directory.resolve("filled.tif").toString());
        assertEquals(3, filled.getNChannels());
        filled.getCalibration().setInvertY(true);
        saveImage(filled, "corrected.tif");
        runCommand("export", "input=@corrected.tif output=@out");
        assertEquals(GAPPY.frames(), FileNames.listDirectory(directory.resolve("out")).size());
    }

    @Test
    void reconstructTakesTheLayoutOfTheModel() {
        saveImage(createImage(GAPPY), "flow.tif");
        ImagePlus stripped = stripImage(createImage(GAPPY));
        saveImage(stripped, "lost.tif");
        runCommand("train", "input=@flow.tif model=@flow.lamp patch=4 modes=2");
        runCommand("reconstruct", "input=@lost.tif model=@flow.lamp output=@filled.tif method=mean");
        try (Source filled = new TiffSource(directory.resolve("filled.tif"))) {
            assertEquals(LAYOUT.withInterval(0), filled.layout());
        }
        stripped.setStack(stripped.getStack().crop(1, 1, 0, 8, 8, stripped.getStackSize()));
        saveImage(stripped, "part.tif");
        Refusals.assertRefused("has lost its origin",
                () -> runCommand("reconstruct", "input=@part.tif model=@flow.lamp output=@filled.tif"));
    }
}
