package org.lampflow.command;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.OvalRoi;
import ij.gui.PointRoi;
import ij.gui.Roi;
import ij.io.FileSaver;
import ij.io.RoiEncoder;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.MacroOptions;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Status;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.roi.RoiFiles;
import org.lampflow.io.Npy;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/** The rules for masks, on a series of 3 frames of 12 x 8 vectors that are 4 mm apart. */
class MasksTest {
    private static final Grid GRID = new Grid(12, 8, 2, 2, 4, 4, "mm");

    @TempDir
    private Path folder;
    private ImagePlus image;

    @BeforeEach
    void openSeries() {
        image = IJ.createImage("series", "32-bit ramp", 12, 8, 2, 1, 3);
        Calibrations.apply(new Layout(GRID, Layout.usualNames(2), "m/s", 0), "", image);
        WindowManager.setTempCurrentImage(image);
    }

    @AfterEach
    void closeSeries() {
        WindowManager.setTempCurrentImage(null);
    }

    private Series copy(String options) {
        LampCommand command = new CopyCommand();
        MacroOptions.parseOptions(options, command);
        command.run();
        return Series.copyOf(new ImageSource(command.images().get(0)), Task.silent());
    }

    private static int[] where(Series series, int frame, byte status) {
        return IntStream.range(0, GRID.points()).filter(point -> series.frame(frame).status[point] == status).toArray();
    }

    private int[] gapCounts(String options) {
        Series series = copy(options);
        return IntStream.range(0, series.frames()).map(frame -> where(series, frame, Status.GAP).length).toArray();
    }

    private void assertRefused(String options, String cause) {
        String message = assertThrows(LampException.class, () -> copy(options)).getMessage();
        assertTrue(message.contains(cause), message);
    }

    private String zip(Roi... rois) {
        RoiFiles.writeZip(Arrays.asList(rois), folder.resolve("set.zip"));
        return "[" + folder.resolve("set.zip") + "]";
    }

    private String save(ImagePlus mask) {
        new FileSaver(mask).saveAsTiff(folder.resolve("mask.tif").toString());
        return "[" + folder.resolve("mask.tif") + "]";
    }

    private static Roi onFrame(int frame, int width) {
        Roi roi = new Roi(0, 0, width, 1);
        roi.setPosition(1, 1, frame);
        return roi;
    }

    @Test
    void selectionIsTheDefaultAndCountsToThePixelOnEveryFrame() {
        Roi oval = new OvalRoi(-2, 1, 9, 6);
        oval.setPosition(2, 1, 2);
        image.setRoi(oval);
        int[] inside = Arrays.stream(oval.getContainedPoints()).filter(point -> point.x >= 0)
                .mapToInt(point -> point.y * 12 + point.x).sorted().toArray();
        Series series = copy("");
        for (int frame = 0; frame < 3; frame++) {
            assertArrayEquals(inside, where(series, frame, Status.GAP));
        }
        assertTrue(Float.isNaN(series.frame(0).values[GRID.points() + inside[0]]));
        assertArrayEquals(inside, where(copy("marks=measured"), 0, Status.MEASURED));
        assertArrayEquals(new int[3], gapCounts("mask=none"));
        assertArrayEquals(inside, where(copy("solid=selection"), 2, Status.SOLID));
    }

    @Test
    void pointsAndRoiFilesAreMasks() {
        Path file = folder.resolve("one.roi");
        RoiEncoder.save(new PointRoi(new int[] {1, 5}, new int[] {0, 2}, 2), file.toString());
        assertArrayEquals(new int[] {1, 29}, where(copy("mask=[" + file + "]"), 1, Status.GAP));
    }

    @Test
    void roisOnDifferentFramesNeedTheChoiceMade() {
        String mask = "mask=" + zip(onFrame(1, 2), onFrame(3, 5));
        assertRefused(mask, "perframe");
        assertArrayEquals(new int[] {2, 0, 5}, gapCounts(mask + " perframe"));
        assertArrayEquals(new int[] {0, 5}, gapCounts(mask + " perframe frames=2-3"));
        assertArrayEquals(new int[] {5, 5, 5}, gapCounts(mask + " perframe=false"));
        assertArrayEquals(new int[] {2, 2, 2}, gapCounts("mask=" + zip(onFrame(2, 2))));
        assertRefused("perframe mask=" + zip(onFrame(4, 2)), "frame 4");
    }

    @Test
    void sensorWindowsMarkWhatWasMeasuredUnlessToldOtherwise() {
        Roi window = RoiFiles.window(new Rectangle(1, 1, 3, 2), GRID, "1");
        assertArrayEquals(new int[] {90, 90, 90}, gapCounts("mask=" + zip(window)));
        assertArrayEquals(new int[] {6, 6, 6}, gapCounts("marks=hidden mask=" + zip(window)));
        assertRefused("mask=" + zip(window, new Roi(0, 0, 2, 2)), "Keep one kind");
        assertRefused("mask=" + zip(RoiFiles.window(new Rectangle(2, 2), Grid.uncalibrated(6, 6), "1")), "6 x 6");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x,y,width,height\n1,1,3,2\n", "\ufeffRank;Height;Width;\"Y\";X\r\n\r\n1;2,0;3;1;1\r\n;;;",
        "My windows\nx\ty\twidth\theight\n1.0\t1\t3\t2"})
    void typedRectanglesAreHidden(String table) throws IOException {
        Path file = Files.writeString(folder.resolve("windows.csv"), table);
        assertArrayEquals(new int[] {13, 14, 15, 25, 26, 27}, where(copy("mask=[" + file + "]"), 0, Status.GAP));
    }

    @Test
    void theTableOfPlaceSensorsMarksWhatWasMeasured() throws IOException {
        Path file = Files.writeString(folder.resolve("windows.csv"),
                "x,y,width,height,rank,fixed,expected_error\n1,1,2,1,1,0,0.5\n");
        assertArrayEquals(new int[] {13, 14}, where(copy("mask=[" + file + "]"), 0, Status.MEASURED));
    }

    @Test
    void aPlainStackPositionIsTheFrame() {
        Roi roi = new Roi(0, 0, 2, 1);
        roi.setPosition(3);
        assertArrayEquals(new int[] {0, 0, 2}, gapCounts("perframe mask=" + zip(roi)));
    }

    @Test
    void zeroMissingAndTheVelocityUnitApplyToImages() {
        ImagePlus u = IJ.createImage("u", "32-bit ramp", 12, 8, 3);
        u.setCalibration(Calibrations.calibration(GRID));
        WindowManager.setTempCurrentImage(u);
        Series series = copy("zeromissing velocityunit=px/frame v="
                + save(IJ.createImage("v", "32-bit black", 12, 8, 3)));
        assertEquals("mm/frame", series.layout().unit());
        assertEquals(4 * u.getProcessor().getf(5), series.frame(0).values[5]);
        assertArrayEquals(IntStream.range(0, 8).map(row -> 12 * row).toArray(), where(series, 0, Status.GAP));
    }

    @Test
    void damagedFilesAreRefused() throws IOException {
        for (String name : new String[] {"a.roi", "a.zip", "a.csv", "a.png", "a.tif", "a.npy", "a.txt"}) {
            Path file = Files.writeString(folder.resolve(name), "Iout x,y");
            assertRefused("mask=[" + file + "]", name);
        }
        Path table = Files.write(folder.resolve("b.csv"), List.of("x,y,width,height", "1,1,2.5,2"));
        assertRefused("mask=[" + table + "]", "line 2: width");
    }

    @Test
    void maskStackChangesFromFrameToFrame() {
        ImagePlus mask = IJ.createImage("mask", "8-bit black", 12, 8, 3);
        mask.getStack().getProcessor(2).set(3, 255);
        assertArrayEquals(new int[] {0, 1, 0}, gapCounts("mask=" + save(mask)));
        assertRefused("mask=" + save(IJ.createImage("mask", "8-bit black", 12, 8, 2)), "2 frames");
    }

    @Test
    void arraysAndPicturesAreMasks() throws IOException {
        for (int[] shape : new int[][] {{8, 12}, {1, 8, 12}, {3, 8, 12}, {3, 1, 8, 12}}) {
            byte[] flags = new byte[Arrays.stream(shape).reduce(1, (a, b) -> a * b)];
            flags[14] = 1;
            Path array = Files.write(folder.resolve("mask.npy"), Npy.header(Npy.Type.BOOL, shape));
            Files.write(array, flags, StandardOpenOption.APPEND);
            assertArrayEquals(new int[] {14}, where(copy("mask=[" + array + "]"), 0, Status.GAP));
        }
        for (int type : new int[] {BufferedImage.TYPE_BYTE_GRAY, BufferedImage.TYPE_BYTE_BINARY,
            BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_INT_ARGB}) {
            BufferedImage picture = new BufferedImage(12, 8, type);
            picture.setRGB(2, 1, 0xffffffff);
            picture.setRGB(5, 5, type == BufferedImage.TYPE_INT_ARGB ? 0x00ffffff : 0);
            ImageIO.write(picture, "png", folder.resolve("mask.png").toFile());
            assertArrayEquals(new int[] {14}, where(copy("mask=[" + folder.resolve("mask.png") + "]"), 2, Status.GAP));
        }
    }

    @Test
    void maskOfAnotherSizeIsMappedThroughItsCalibrationOrRefused() {
        ImagePlus camera = IJ.createImage("camera", "8-bit black", 96, 64, 1);
        camera.getProcessor().setColor(255);
        camera.getProcessor().fill(new Roi(8, 8, 16, 8));
        assertRefused("mask=" + save(camera), "96 x 64");
        camera.setCalibration(Calibrations.calibration(new Grid(96, 64, 0, 0, 0.5, 0.5, "mm")));
        assertArrayEquals(new int[] {13, 14}, where(copy("mask=" + save(camera)), 0, Status.GAP));
        camera.getCalibration().setUnit("inch");
        assertRefused("mask=" + save(camera), "inch");
        assertRefused("mask=" + zip(new Roi(40, 30, 20, 20)), "outside");
    }

    @Test
    void masksThatCannotBeMeantAreRefused() {
        assertRefused("mask=selection", "no selection");
        assertRefused("mask=manager", "needs a display");
        assertRefused("marks=measured", "no mask");
        assertRefused("mask=nothing", "no open image, file or folder \"nothing\"");
        image.setRoi(0, 0, 12, 8);
        assertRefused("", "hides every vector");
    }

    @Test
    void separateStacksAndSeveralRunsMakeOneSeries() {
        ImagePlus u = IJ.createImage("u", "32-bit ramp", 12, 8, 3);
        ImagePlus v = IJ.createImage("v", "32-bit black", 12, 8, 3);
        v.getStack().getProcessor(2).setf(7, Float.NaN);
        WindowManager.setTempCurrentImage(u);
        Series series = copy("v=" + save(v));
        assertEquals(List.of("u", "v"), series.layout().componentNames());
        assertEquals(u.getProcessor().getf(5), series.frame(1).values[5]);
        assertEquals(Status.GAP, series.frame(1).status[7]);
        assertEquals(u.getProcessor().getf(7), series.frame(1).values[7]);
        assertArrayEquals(new int[] {0, 1, 0, 0, 1, 0}, gapCounts("input=" + save(v) + " input=" + save(v)));
        assertRefused("v=u", "both");
        assertRefused("v=" + save(IJ.createImage("v", "32-bit black", 12, 8, 2)), "differ");
    }
}
