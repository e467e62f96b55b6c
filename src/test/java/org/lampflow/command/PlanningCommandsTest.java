package org.lampflow.command;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.ImageRoi;
import ij.gui.OvalRoi;
import ij.gui.Overlay;
import ij.gui.Roi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.MacroOptions;
import org.lampflow.field.Grid;
import org.lampflow.field.Series;
import org.lampflow.field.VortexStreet;
import org.lampflow.imagej.ImageDestination;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.io.ModelFile;
import org.lampflow.io.NpySource;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

/** Predictive Power, Place Sensors and Tune on the sample wake, of 128 x 64 vectors. */
class PlanningCommandsTest {
    private static final VortexStreet WAKE = new VortexStreet(40, 0, 0.001, 0);
    private static Path model;

    @TempDir
    private Path folder;
    private ImagePlus image;

    @BeforeAll
    static void train(@TempDir Path shared) {
        model = shared.resolve("wake.lamp");
        ModelFile.write(Training.train(WAKE, TrainSettings.DEFAULT.withPatch(16).withModes(4), Task.silent()), model,
                Task.silent());
    }

    @BeforeEach
    void open() {
        ImageDestination destination = new ImageDestination("wake", "");
        destination.copy(WAKE, "", Task.silent());
        image = destination.image();
        WindowManager.setTempCurrentImage(image);
    }

    @AfterEach
    void close() {
        WindowManager.setTempCurrentImage(null);
    }

    private LampCommand run(LampCommand command, String options) {
        MacroOptions.parseOptions((command instanceof ModelCommand ? "model=[" + model + "] " : "") + options, command);
        command.run();
        return command;
    }

    private String file(String key, String name) {
        return " " + key + "=[" + folder.resolve(name) + "]";
    }

    @Test
    void aRerunReplacesItsOverlayAndKeepsTheUsers() {
        Roi own = new OvalRoi(5, 5, 9, 9);
        image.setOverlay(new Overlay(own));
        run(new PowerCommand(), "");
        int items = image.getOverlay().size();
        float[] map = (float[]) run(new PowerCommand(), "modes=2").images().get(0).getProcessor().getPixels();
        assertEquals(items, image.getOverlay().size());
        assertSame(own, image.getOverlay().get(items - 1));
        ImageRoi drawn = (ImageRoi) image.getOverlay().get(0);
        assertTrue(drawn.getOpacity() < 1);
        assertEquals(ColourScale.fitViridisToExtremes(map).getRgb(map[3 * 128 + 100]), drawn.getProcessor()
                .get(100, 3) & 0xffffff);
    }

    @Test
    void windowsLieOverTheMapWhicheverComesFirst() {
        run(new PowerCommand(), "");
        run(new PlaceCommand(), "count=1");
        assertEquals("LAMP predictive power", image.getOverlay().get(0).getName());
        run(new PowerCommand(), "");
        assertEquals("LAMP sensors", image.getOverlay().get(image.getOverlay().size() - 1).getName());
    }

    @Test
    void theOverlayFollowsTheCalibrationOfACroppedImage() {
        image.setRoi(70, 20, 40, 30);
        ImagePlus part = image.crop();
        // The menu's Crop and Duplicate move the origin like this.
        part.getCalibration().xOrigin -= 70;
        part.getCalibration().yOrigin -= 20;
        WindowManager.setTempCurrentImage(part);
        float[] map = (float[]) run(new PowerCommand(), "").images().get(0).getProcessor().getPixels();
        for (int x : new int[] {9, 10}) {
            assertEquals(ColourScale.fitViridisToExtremes(map).getRgb(map[32 * 128 + 70 + x]),
                    ((ImageRoi) part.getOverlay().get(0)).getProcessor().get(x, 12) & 0xffffff);
        }
    }

    @Test
    void anUnrelatedImageIsLeftAlone() {
        ImagePlus other = IJ.createImage("cells", "8-bit", 50, 50, 1);
        WindowManager.setTempCurrentImage(other);
        assertEquals(128, run(new PowerCommand(), "").images().get(0).getWidth());
        assertNull(other.getOverlay());
    }

    @Test
    void everyFormatHoldsTheSameMaps() throws IOException {
        String sweep = "patch=16,32 modes=2,4";
        run(new PowerCommand(), sweep + file("output", "p.tif") + file("table", "p.csv") + file("picture", "p.png"));
        run(new PowerCommand(), sweep + file("output", "p.npy"));
        ImagePlus tiff = IJ.openImage(folder.resolve("p.tif").toString());
        assertEquals("patch 32, 2 modes", tiff.getStack().getSliceLabel(3));
        Grid grid = Calibrations.grid(tiff);
        assertEquals(WAKE.layout().grid(), grid);
        float[] third = (float[]) tiff.getStack().getPixels(3);
        try (NpySource array = new NpySource(folder.resolve("p.npy"))) {
            assertArrayEquals(third, Series.copyOf(array, Task.silent()).frame(2).values);
        }
        List<String> rows = Files.readAllLines(folder.resolve("p.csv"));
        assertEquals(1 + 2 * 32 + 2 * 8, rows.size());
        assertTrue(rows.get(66).startsWith("32,2,32,0,32,32,"));
        assertEquals(third[32], Float.parseFloat(rows.get(66).split(",")[6]), 1e-6);
        assertTrue(ImageIO.read(folder.resolve("p.png").toFile()).getWidth() > 2 * 128);
    }

    @Test
    void theSelectionNamesTheTarget() {
        Object typed = run(new PowerCommand(), "target=70,40").images().get(0).getProcessor().getPixels();
        image.setRoi(66, 36, 6, 6);
        float[] selected = (float[]) run(new PowerCommand(), "target=selection").images().get(0).getProcessor()
                .getPixels();
        assertArrayEquals((float[]) typed, selected);
        assertTrue(Float.isNaN(selected[40 * 128 + 70]));
    }

    @ParameterizedTest
    @ValueSource(strings = {"w.csv", "w.zip"})
    void windowsServeAsAMaskAndAsFixedWindows(String name) throws IOException {
        Object error = run(new PlaceCommand(), "count=2 width=16 height=8" + file("output", name)).values()
                .get("expected_error");
        assertEquals(1 - 2.0 / 64, run(new CopyCommand(), file("mask", name)).values().get("mask_share"));
        run(new PlaceCommand(), "count=1" + file("fixed", name) + file("output", "more.csv"));
        List<String> rows = Files.readAllLines(folder.resolve("more.csv"));
        assertEquals("x,y,width,height,rank,fixed,expected_error", rows.get(0));
        assertTrue(rows.get(2).contains(",16,8,2,1,") && rows.get(3).contains(",16,16,3,0,"), rows.toString());
        assertEquals((Double) error, Double.parseDouble(rows.get(2).split(",")[6]), 1e-4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', value = {"count=33|room for 32", "count=20 forbid=selection|forbidden",
        "fixed=selection|rectangles", "width=200|larger than the field"})
    void placingRefusesWithTheReasonAndWritesNothing(String options, String reason) {
        image.setRoi(new OvalRoi(0, 0, 100, 64));
        String message = assertThrows(LampException.class, () ->
                run(new PlaceCommand(), options + file("output", "w.csv"))).getMessage();
        assertTrue(message.contains(reason), message);
        assertFalse(Files.exists(folder.resolve("w.csv")));
    }

    @Test
    void tuningMarksTheBestAndTheImpossible() throws IOException {
        LampCommand tune = run(new TuneCommand(), "patch=32,500 modes=1,4 snr=inf,20" + file("output", "t.csv"));
        List<String> rows = Files.readAllLines(folder.resolve("t.csv"));
        assertEquals(4, tune.values().get("modes"));
        assertTrue(rows.get(3).startsWith("32,4,Infinity,") && rows.get(3).endsWith(",best"), rows.get(3));
        assertTrue(rows.get(5).startsWith("500,1,") && rows.get(5).contains("Cannot run"), rows.get(5));
        assertEquals(2, tune.images().size());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', value = {"snr=loud|dB", "train=98|no test frames", "share=1|between 0 and 1",
        "modes=0|whole numbers", "patch=1|limited to 4096"})
    void tuningRefusesWithTheReason(String options, String reason) {
        String message = assertThrows(LampException.class, () -> run(new TuneCommand(), options)).getMessage();
        assertTrue(message.contains(reason), message);
    }
}
