package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.io.piv.export.ExportFormat;
import org.lampflow.io.piv.export.ExportRequest;
import org.lampflow.io.piv.export.PivExport;
import org.lampflow.task.LampException;

class ExportTest extends ImportFixture {
    private static final Layout CALIBRATED = new Layout(new Grid(5, 3, -0.3, 0.7, 0.1, -0.35, "\u00b5m"),
            Layout.usualNames(3), "m/s", 0.004);

    /** Every status occurs in every frame. */
    static Series series(Layout layout, int count) {
        Random random = new Random(count);
        List<Frame> frames = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Frame frame = new Frame(layout);
            for (int i = 0; i < frame.values.length; i++) {
                frame.values[i] = (float) (random.nextGaussian() * Math.pow(10, random.nextInt(12) - 8));
                frame.status[i % layout.points()] = (byte) ((i + index) % layout.points() % Status.HIDDEN);
            }
            frame.reconcile();
            frames.add(frame);
        }
        return new Series(layout, frames);
    }

    private Path export(String name, ExportFormat format, Source series, Source uncertainty) {
        new PivExport(new ExportRequest(directory.resolve(name), series.getMetadata(), task), format, uncertainty)
                .copy(series, "", task);
        return directory.resolve(name);
    }

    private String listing(Path home) {
        String[] names = home.toFile().list();
        Arrays.sort(names);
        return String.join(" ", names);
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void importGivesBackWhatWasExported(ExportFormat format) {
        Layout[] layouts = {CALIBRATED, CALIBRATED.withGrid(new Grid(5, 3, 1e4, 0, 1 / 3.0, 16, "px")),
            Layout.uncalibrated(4, 3, 2), Layout.uncalibrated(4, 3, format == ExportFormat.OPENPIV ? 4 : 1)};
        for (Layout layout : layouts) {
            for (boolean errors : new boolean[] {false, true}) {
                Series series = series(layout, 11);
                Series back = read(export(format.hasFilePerFrame() ? "out" : "out." + format.getExtension(), format,
                        series,
                        errors ? series : null));
                assertEquals(layout.toString(), back.layout().toString());
                assertEquals(layout.componentNames(), back.layout().componentNames());
                assertEquals(layout.interval(), back.layout().interval());
                assertEquals(layout.grid().x(4), back.layout().grid().x(4), 1e-9);
                assertEquals(layout.grid().y(2), back.layout().grid().y(2), 1e-9);
                assertEquals(11, back.frames());
                for (int frame = 0; frame < 11; frame++) {
                    assertArrayEquals(series.frame(frame).values, back.frame(frame).values);
                    assertArrayEquals(series.frame(frame).status, back.frame(frame).status);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void randomSeriesKeepTheirGridStatusNumbersAndTimes(ExportFormat format) {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(31L * seed + 7);
            double step = Math.pow(10, 4 * random.nextDouble() - 3);
            Grid grid = new Grid(2 + random.nextInt(6), 2 + random.nextInt(6), 50 * step * random.nextGaussian(),
                    50 * step * random.nextGaussian(), step, random.nextBoolean() ? 1.5 * step : -step, "mm");
            Layout layout = new Layout(grid, Layout.usualNames(2 + random.nextInt(3)), "m/s", seed % 3 * 0.0125);
            int first = random.nextInt(9);
            Source series = Sources.select(series(layout, 16), IntStream.range(first, first + 7)
                    .filter(frame -> frame != first + 3).toArray());
            Path target = export(seed + (format.hasFilePerFrame() ? "" : "." + format.getExtension()), format, series,
                    random.nextBoolean() ? series : null);
            try (Source actual = PivImport.open(target, ImportOptions.DEFAULT, task)) {
                assertEquals(layout.toString(), actual.layout().toString(), "seed " + seed);
                assertEquals(layout.interval(), actual.layout().interval());
                assertEquals(series.frames(), actual.frames());
                Series expected = Series.copyOf(series, task);
                Series copy = Series.copyOf(actual, task);
                for (int frame = 0; frame < series.frames(); frame++) {
                    assertArrayEquals(expected.frame(frame).values, copy.frame(frame).values);
                    assertArrayEquals(expected.frame(frame).status, copy.frame(frame).status);
                    assertEquals(series.number(frame), actual.getMetadata().timeline().getNumber(frame));
                    assertEquals(series.getMetadata().timeline().getTime(frame, layout.interval()),
                            actual.getMetadata().timeline().getTime(frame, layout.interval()), 1e-12);
                    assertEquals(series.startsRun(frame), actual.startsRun(frame));
                }
            }
        }
    }

    /** It needs Debian's python3-xarray, python3-netcdf4, python3-scipy and python3-vtk9, which CI installs. */
    @Test
    void otherProgramsReadTheExports() throws Exception {
        String python = "/usr/bin/python3";
        Assumptions.assumeTrue(System.getenv("CI") != null || Files.exists(Path.of(python))
                && new ProcessBuilder(python, "-c", "import netCDF4, vtkmodules, xarray").start().waitFor() == 0);
        Layout layout = new Layout(CALIBRATED.grid(), Layout.usualNames(2), "m/s", 0.004);
        int[] frames = {10, 11, 15};
        for (String name : List.of("flow.npy", "flow.nc", "flow.pvd", "flow.dat", "flow.mat")) {
            export(name, null, Sources.select(series(layout, 16), frames), Sources.select(series(layout, 17), frames));
        }
        assertEquals(3, read(directory.resolve("flow.pvd")).frames());
        Process process = new ProcessBuilder(python, "src/test/python/read_exports.py", directory.toString())
                .redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
    }

    @Test
    void writesWhatOtherProgramsExpect() throws IOException {
        Layout layout = new Layout(new Grid(2, 2, 0, 0, 0.1, 0.1, "mm"), Layout.usualNames(2), "m/s", 0);
        Frame frame = new Frame(layout);
        Arrays.fill(frame.values, 1.5f);
        frame.status[1] = Status.FILLED;
        frame.clear(2, Status.SOLID);
        Series series = new Series(layout, List.of(frame));
        assertEquals(List.of("x [mm],y down [mm],u [m/s],v [m/s],lamp_status,u_sd [m/s],v_sd [m/s]",
                "0,0,1.5,1.5,0,1.5,1.5", "0.1,0,1.5,1.5,3,1.5,1.5", "0,0.1,NaN,NaN,2,NaN,NaN"),
                Files.readAllLines(export("a.csv", null, series, series)).subList(0, 4));
        List<String> openPiv = Files.readAllLines(export("a.txt", null, series, null));
        assertEquals("# x\ty\tu\tv\tflags\tmask", openPiv.get(0));
        assertEquals(List.of("0.1\t0\t1.5\t1.5\t2\t0", "0\t0.1\tNaN\tNaN\t0\t1"), openPiv.subList(4, 6));
        assertTrue(Files.readAllLines(export("a.dat", null, series, null)).contains("0 0.1 9.99e9 9.99e9 2"));
    }

    @Test
    void namesStayText() throws IOException {
        Layout layout = new Layout(Grid.uncalibrated(3, 2), List.of("=1+1", "a,\"b\nc"), "", 0);
        assertEquals("x,y down,'=1+1,\"a,_b_c\",lamp_status",
                Files.readAllLines(export("a.csv", null, series(layout, 1), null)).get(0));
    }

    @Test
    void replacesAnEarlierExportWholeAndNothingElse() throws IOException {
        export("run.csv", null, series(CALIBRATED, 3), null);
        write("notes.csv", "mine");
        assertRefused(() -> export("run.csv", null, series(CALIBRATED, 2), null), "run_0003.csv", "overwrite");
        new PivExport(new ExportRequest(directory.resolve("run.csv"), () -> SeriesMetadata.EMPTY, path -> { }, true,
                task), null, null).copy(series(CALIBRATED, 2), "", task);
        assertEquals("notes.csv run_0001.csv run_0002.csv", listing(directory));
        write("run_0007.csv", "mine");
        assertRefused(() -> export("run.csv", null, series(CALIBRATED, 9), null), "run_0007.csv");
        assertEquals("notes.csv run_0001.csv run_0002.csv run_0007.csv", listing(directory));
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void aFailureLeavesNothing(ExportFormat format) {
        Source failing = Sources.edit(series(CALIBRATED, 30), (index, frame, first, end) -> {
            if (index == 25) {
                throw new LampException("broken");
            }
        });
        assertRefused(() -> export("a." + format.getExtension(), null, series(CALIBRATED, 30), failing), "broken");
        assertRefused(() -> export("new", null, series(CALIBRATED, 30), failing), "broken");
        assertEquals("", listing(directory));
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void keepsAFileThatIsNoExport(ExportFormat format) throws IOException {
        Path original = write("a." + format.getExtension(), "mine");
        assertRefused(() -> export("a." + format.getExtension(), null, series(CALIBRATED, 1), null),
                "not from an earlier");
        assertEquals(List.of("mine"), Files.readAllLines(original));
    }

    @Test
    void theFilesBesideAnArrayServeOnlyThatArray() throws IOException {
        Path array = export("a.npy", null, series(CALIBRATED, 2), null);
        assertEquals("a.grid.json a.npy a.status.npy", listing(directory));
        Series flipped = read(array, ImportOptions.DEFAULT.withYAxis(ImportOptions.YAxis.DOWN));
        assertEquals(0, flipped.layout().grid().y(0), 1e-12);
        assertEquals(series(CALIBRATED, 2).frame(0).values[10], flipped.frame(0).values[0]);
        Files.copy(export("b.npy", null, Sources.range(series(CALIBRATED, 3), 0, 2), null), array,
                StandardCopyOption.REPLACE_EXISTING);
        assertFalse(read(array).layout().grid().isCalibrated());
        assertLogged("has changed");
    }

    @Test
    void refusesNamesAndUncertaintiesThatDoNotFit() {
        Series series = series(CALIBRATED, 2);
        assertRefused(() -> export("a.csv", ExportFormat.MAT, series, null), ".mat");
        assertRefused(() -> export("a.xlsx", null, series, null), ".csv");
        assertRefused(() -> export("a.csv", null, series, series(CALIBRATED, 3)), "3 frames");
        assertRefused(() -> export("absent/a.csv", null, series, null), "does not exist");
    }
}
