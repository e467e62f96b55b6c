package org.lampflow.command;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.task.Refusals.assertRefused;

import ij.ImagePlus;
import ij.WindowManager;
import ij.plugin.AVI_Reader;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.field.Timeline;
import org.lampflow.field.Waves;
import org.lampflow.imagej.ImageDestination;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.Task;
import org.lampflow.task.Version;
import org.w3c.dom.NodeList;

/** Figures, movies, analyses and calibration from the shell, on the sample wake. */
class StudyCommandsTest {
    private static final String FILLED = "input=@filled.tif ";

    @TempDir
    private static Path directory;

    @BeforeAll
    static void repairSample() {
        runCommand("sample", "frames=64 gaps=0.05 output=@raw.tif");
        runCommand("repair", "input=@raw.tif method=mean outliers=keep output=@filled.tif uncertainty=@sd.tif");
    }

    @Test
    void vectorFormatsKeepTextAsText() throws Exception {
        String title = "<b>&\"x\"</b>)\\";
        String options = FILLED + "mode=mean streamlines=true arrows=true reflength=12 refspeed=0.1 title=" + title;
        runCommand("figure", options + " output=@mean.svg");
        NodeList nodes = DocumentBuilderFactory.newInstance().newDocumentBuilder()
                .parse(directory.resolve("mean.svg").toFile()).getElementsByTagName("text");
        List<String> texts = IntStream.range(0, nodes.getLength()).mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
        assertTrue(texts.containsAll(List.of("x/L", "y/L", "\u03c9L/U", title, "\u22122", "8")), texts.toString());
        runCommand("figure", options + "\u6d41 width=90 contours=0 output=@mean.pdf");
        try (PDDocument document = Loader.loadPDF(directory.resolve("mean.pdf").toFile())) {
            String text = new PDFTextStripper().getText(document);
            assertTrue(text.contains("x/L") && text.contains(title + "?"), text);
            assertEquals(90 / 25.4 * 72, document.getPage(0).getMediaBox().getWidth(), 0.01);
        }
    }

    @Test
    void pngHasTheWidthAndAxesOfEqualScale() throws IOException {
        runCommand("figure", FILLED + "quantity=speed min=5 max=6 width=127 dpi=200 output=@speed.png");
        BufferedImage picture = ImageIO.read(directory.resolve("speed.png").toFile());
        assertEquals(1000, picture.getWidth());
        long width = IntStream.range(0, 850).filter(x -> (picture.getRGB(x, 40) & 0xffffff) == 0x440154).count();
        long height = IntStream.range(0, picture.getHeight())
                .filter(y -> (picture.getRGB(600, y) & 0xffffff) == 0x440154)
                .count();
        assertEquals(2, (double) width / height, 0.02);
        assertTrue(Files.readString(directory.resolve("speed.png"), StandardCharsets.ISO_8859_1).contains("pHYs"));
    }

    @Test
    void styleSharesLimitsUnlessAnOptionIsGiven() throws IOException {
        Map<String, Object> first = runCommand("figure", FILLED
                + "arrows=true width=100 output=@a.svg savestyle=@s.json");
        assertEquals(first, runCommand("figure", FILLED + "frames=5 style=@s.json arrows=false output=@b.svg"));
        assertTrue(readText("b.svg").contains("width=\"283.46pt\"") && readText("a.svg").contains(" m/s<"));
        assertFalse(readText("b.svg").contains(" m/s<"));
        assertEquals(0.0, runCommand("figure", FILLED + "style=@s.json quantity=speed output=@b.svg").get("min"));
        for (String text : List.of("{\"widht\": 3}", "{\"width\": \"wide\"}", "[1]", "", "{\"width\": null}")) {
            Files.writeString(directory.resolve("bad.json"), text);
            assertRefused("bad.json", () -> runCommand("figure", FILLED + "style=@bad.json output=@b.svg"));
        }
    }

    @Test
    void moviesHoldEveryFrameAtOneEvenSize() throws IOException {
        runCommand("movie", FILLED + "frames=1-3 arrows=true dpi=61 fps=20 output=@wake.avi");
        ImagePlus avi = AVI_Reader.open(directory.resolve("wake.avi").toString(), false);
        assertEquals(List.of(3, 384, 0), List.of(avi.getStackSize(), avi.getWidth(), avi.getHeight() % 2));
        assertFalse(Objects.deepEquals(avi.getStack().getPixels(1), avi.getStack().getPixels(3)));
        runCommand("movie", FILLED + "frames=1-3 dpi=61 output=@wake.gif");
        try (ImageInputStream stream = ImageIO.createImageInputStream(directory.resolve("wake.gif").toFile())) {
            ImageReader reader = ImageIO.getImageReaders(stream).next();
            reader.setInput(stream);
            assertEquals(3, reader.getNumImages(true));
            BufferedImage last = reader.read(2);
            assertTrue(IntStream.range(0, 384).map(x -> last.getRGB(x, 70)).distinct().count() > 5);
        }
        assertEquals("t = 0.0375 s", MovieCommand.formatTimeStamp(Timeline.createRegular(40), 15, 0.0025));
        assertEquals("frame 16", MovieCommand.formatTimeStamp(Timeline.createRegular(40), 15, 0));
    }

    @Test
    void profileHasTheValuesOfStatistics() throws IOException {
        runCommand("statistics", FILLED + "uncertainty=@sd.tif maps=@maps.npy errormaps=@se.tif convergence=@c.csv");
        runCommand("profiles", FILLED + "uncertainty=@sd.tif x=40.5 lines=-99,0.5,999,0.5 table=@p.csv output=@p.svg");
        List<String> rows = Files.readAllLines(directory.resolve("p.csv"));
        assertEquals(1 + 128 + 64, rows.size());
        assertTrue(rows.getFirst().startsWith("line,x (mm),y (mm),distance (mm),mean u (m/s),mean u SE (m/s),"));
        String[] top = rows.getLast().split(",");
        assertEquals(List.of("2", "40.5", "31.5"), List.of(top).subList(0, 3));
        assertEquals(readFrame("maps.npy", 0).values[60], Float.parseFloat(top[4]));
        assertEquals(readFrame("se.tif", 0).values[60], Float.parseFloat(top[5]));
        assertTrue(readText("p.svg").contains("x = 40.5 mm") && readText("c.csv").contains("u'v' [(m/s)^2],64,0.0,"));
        runCommand("profiles", FILLED + "uncertainty=@sd.tif x=41 frame=3 table=@p.csv");
        assertEquals((readFrame("filled.tif", 2).values[60] + readFrame("filled.tif", 2).values[61]) / 2,
                Float.parseFloat(Files.readAllLines(directory.resolve("p.csv")).getLast().split(",")[4]), 1e-7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tif", "npy"})
    void maskedRegionKeepsItsMeanAndStatusInSavedMaps(String extension) throws IOException {
        Files.writeString(directory.resolve("hole.csv"), "x,y,width,height\n80,2,4,4\n");
        runCommand("statistics", "input=@raw.tif frames=1-6 mask=@hole.csv maps=@hole." + extension);
        Frame maps = readFrame("hole." + extension, 0);
        int point = 3 * 128 + 81;
        assertEquals(Status.INTERPOLATED, maps.status[point]);
        assertEquals(0.1, maps.values[point], 0.02);
        assertEquals(Float.NaN, maps.values[2 * 8192 + point]);
    }

    @Test
    void spectrumFindsTheSheddingInHertzAndStrouhalNumber() throws IOException {
        Map<String, Object> values = runCommand("spectrum", FILLED + "probes=40,6 segment=64 reflength=12 refspeed=0.1 "
                + "table=@f.csv output=@f.svg");
        assertEquals(0.2, (double) values.get("peak_strouhal"), 0.05);
        assertEquals((double) values.get("peak_hz") * 0.12, (double) values.get("peak_strouhal"), 1e-9);
        assertTrue(readText("f.svg").contains("Hann window, 1 segment of 64 frames, 50% overlap"));
        assertTrue(readText("f.csv").contains("f (Hz),St,PSD u [(m/s)^2/Hz],energy kept u"));
    }

    @Test
    void podWritesModesCoefficientsAndAReconstruction() throws IOException {
        runCommand("pod", FILLED + "modes=2 box=20,-10,60,10 basis=@modes.tif coefficients=@a.csv table=@e.csv "
                + "reconstruction=@low.tif output=@pod.svg");
        String[] coefficients = Files.readAllLines(directory.resolve("a.csv")).get(6).split(",");
        int point = 30 * 128 + 60;
        double mean = IntStream.range(0, 64).mapToDouble(index -> readFrame("filled.tif", index).values[point]).sum()
                / 64;
        assertEquals(mean + Double.parseDouble(coefficients[2]) * readFrame("modes.tif", 0).values[point]
                + Double.parseDouble(coefficients[3]) * readFrame("modes.tif", 1).values[point],
                readFrame("low.tif", 5).values[point], 1e-6);
        assertEquals(Status.GAP, readFrame("modes.tif", 0).status[0]);
        assertTrue(readText("pod.svg").contains("Mode 2: ") && readText("e.csv").contains("filled fraction"));
    }

    @Test
    void calibrateTurnsTheErrorBarsWithTheSeries() {
        runCommand("calibrate", FILLED + "uncertainty=@sd.tif turn=90 output=@t.tif outputuncertainty=@tsd.tif");
        Map<String, Object> before = runCommand("statistics", FILLED + "uncertainty=@sd.tif");
        Map<String, Object> after = runCommand("statistics", "input=@t.tif uncertainty=@tsd.tif");
        assertEquals((double) before.get("uu_corrected"), (double) after.get("vv_corrected"), 1e-9);
        assertEquals((double) before.get("uv_corrected"), -(double) after.get("uv_corrected"), 1e-9);
        runCommand("calibrate", FILLED + "negatev=true output=@t.tif");
        assertRefused("another run", () -> runCommand("statistics", "input=@t.tif uncertainty=@sd.tif"));
    }

    @Test
    void reportIsSelfContainedAndKeepsNamesAsText() throws IOException {
        String name = "a&b'<i>";
        Series spiky = Waves.edited(Waves.withGaps(Waves.of(16, 12, 2, 40, 0.02),
                Waves.scattered(Layout.uncalibrated(16, 12, 2), 0.1)), (index, frame, first, end) -> {
                    frame.values[40 + index] = frame.values[232 + index] = 90;
                    frame.status[40 + index] = Status.MEASURED;
                });
        ImageDestination image = new ImageDestination(name, "");
        image.copy(spiky, "Copying", Task.silent());
        LampCommand repair = CommandRegistry.createCommand("repair");
        repair.getOption("report").setText(directory.resolve("report.html").toString());
        WindowManager.setTempCurrentImage(image.image());
        repair.run();
        WindowManager.setTempCurrentImage(null);
        String page = readText("report.html");
        assertTrue(page.contains("<h1>LAMP report: a&amp;b'&lt;i&gt;</h1>") && !page.contains("<i>"));
        assertFalse(page.matches("(?s).*(src|href)=\"(?!data:).*"));
        assertTrue((long) repair.values().get("outliers") >= 40);
        assertTrue(page.contains("<td>in place of outliers</td><td>" + repair.values().get("outliers") + "</td>"));
        assertTrue(page.contains("Of 7680 vectors in 40 frames, " + repair.values().get("filled") + " ("));
        assertTrue(page.contains("<td>version</td><td>" + Version.get()) && page.contains("<blockquote>"));
    }

    @Test
    void importCalibratesPixels() throws IOException {
        Files.writeString(directory.resolve("px.csv"), "x [px],y [px],u [px],v [px]\n"
                + "16,16,1,2\n32,16,1,2\n16,32,1,4\n32,32,1,4\n");
        runCommand("import", "input=@px.csv yaxis=down pixelsize=0.5 delay=0.001 origin=16,32 ydirection=up "
                + "output=@px.tif");
        try (Source series = SeriesFiles.open(directory.resolve("px.tif"), null, Task.silent())) {
            assertEquals(new Layout(new Grid(2, 2, 0, 8, 8, -8, "mm"), Layout.usualNames(2), "m/s", 0),
                    series.layout());
        }
        assertArrayEquals(new float[] {0.5f, 0.5f, 0.5f, 0.5f, -1, -1, -2, -2}, readFrame("px.tif", 0).values);
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, 0, 3})
    void gapsAloneAndAConstantFieldAreDrawn(float value) throws IOException {
        SeriesFiles.destination(directory.resolve("flat.tif"), null, "").copy(Waves.edited(Waves.of(9, 7, 2, 16, 0),
                (index, frame, first, end) -> {
                    Arrays.fill(frame.values, value);
                    frame.deriveStatus();
                }), "Writing", Task.silent());
        for (String quantity : List.of("u", "speed", "vorticity", "swirl", "status")) {
            Map<String, Object> limits = runCommand("figure", "input=@flat.tif arrows=true streamlines=true hatch=true "
                    + "output=@flat.svg quantity=" + quantity);
            assertNotEquals(limits.get("min"), limits.get("max"));
            assertFalse(readText("flat.svg").matches("(?s).*[ \"ML](NaN|Infinity).*"));
            assertEquals(Float.isNaN(value), readText("flat.svg").contains(">gap<"));
        }
        assertRefused("no fluctuations", () -> runCommand("pod", "input=@flat.tif"));
        assertRefused("needs the frame interval", () -> runCommand("spectrum", "input=@flat.tif probes=1,1"));
        if (!Float.isNaN(value)) {
            runCommand("spectrum", "input=@flat.tif probes=1,1 interval=1 output=@flat.pdf");
            runCommand("profiles", "input=@flat.tif x=1 quantities=u,uv output=@flat.png");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', value = {"spectrum|probes=0,0|inside a solid body",
        "spectrum|probes=500,0|outside the grid, which spans x from -19.5", "spectrum|segment=16|needs a probe",
        "spectrum|probes=40|pairs x,y", "profiles|x=500|crosses no vector", "profiles|lines=1,2|needs a line",
        "profiles|x=5|without their error bars", "profiles|x=5 quantities=uw|among u, v, uu, vv, uv",
        "pod|box=500,0,600,9|holds no vector", "figure|quantity=w|one of u, v, speed",
        "figure|quantity=error|as uncertainty", "figure|frame=99|no frame 99", "figure|min=1 max=0|less than max",
        "figure|width=40 fontsize=30|no room", "figure|convection=1,2,3|more values"})
    void badRequestNamesItsCauseAndWritesNothing(String command, String options, String cause) {
        assertRefused(cause, () -> runCommand(command, FILLED + options + " output=@never.pdf"));
        assertFalse(Files.exists(directory.resolve("never.pdf")));
    }

    private static Frame readFrame(String name, int index) {
        try (Source series = SeriesFiles.open(directory.resolve(name), null, Task.silent())) {
            return Snapshot.readFrame(series, null, index).frame();
        }
    }

    private static String readText(String name) throws IOException {
        return Files.readString(directory.resolve(name));
    }

    private static Map<String, Object> runCommand(String name, String options) {
        return ShellRunner.runCommand(name, options, directory, Task.silent());
    }
}
