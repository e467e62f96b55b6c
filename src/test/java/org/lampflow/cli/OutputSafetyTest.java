package org.lampflow.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.RandomSeries;
import org.lampflow.field.Series;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.task.Task;
import org.lampflow.task.Version;

/** What is written keeps its description, and replaces nothing else. */
class OutputSafetyTest extends ShellFixture {
    private static final String REPAIR = "repair --method mean --input ";

    @BeforeEach
    void writeSeries() {
        Layout layout = new Layout(new Grid(8, 8, 2, 9, 0.5, -0.5, "mm"), Layout.usualNames(2), "m/s", 0.5);
        for (int seed = 1; seed <= 2; seed++) {
            SeriesFiles.destination(folder.resolve("run" + seed + ".tif"), null, "")
                    .copy(RandomSeries.of(layout, 40, seed), "", Task.silent());
        }
    }

    private Map<Path, Integer> hashFiles() throws IOException {
        Map<Path, Integer> hashes = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                hashes.put(file, Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return hashes;
    }

    private void assertRefused(String line, String cause) throws IOException {
        Map<Path, Integer> before = hashFiles();
        lamp(Main.FAILED, line);
        assertTrue(err.toString().contains(cause), err::toString);
        assertEquals(before, hashFiles());
    }

    private SeriesMetadata readMetadata(String name) {
        try (Source source = SeriesFiles.open(folder.resolve(name), null, Task.silent())) {
            return source.getMetadata();
        }
    }

    @Test
    void anArrayKeepsItsGridWithoutSolidOrFilledVectors() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "x [mm],y [mm],u [m/s],v\n0,0,1,2\n2,0,1,2\n0,1,3,2\n2,1,3,2\n");
        lamp(0, "import --input @a.csv --interval 0.5 --output @a.npy");
        lamp(0, "import --input @a.csv --interval 0.5 --output @b.npy --status @codes.npy");
        Layout expected = read("a.csv", null).layout().withInterval(0.5);
        assertEquals(expected, read("a.npy", null).layout());
        assertEquals(expected, read("b.npy", "codes.npy").layout());
    }

    @Test
    void framesKeepTheirNumbersAndTimesThroughEveryStep() throws IOException {
        lamp(0, "export --input @run1.tif --output @source");
        for (int number = 14; number <= 16; number++) {
            Files.delete(folder.resolve("source/frame_00" + number + ".csv"));
        }
        lamp(0, "import --input @source --frames 11- --output @a.npy");
        lamp(0, REPAIR + "@a.npy --output @a.tif");
        lamp(0, "export --input @a.tif --frames 1-4 --output @out");
        assertEquals(Set.of("frame_0011.csv", "frame_0012.csv", "frame_0013.csv", "frame_0017.csv"),
                Set.of(folder.resolve("out").toFile().list()));
        assertTrue(Files.readAllLines(folder.resolve("out/frame_0017.csv")).get(1).endsWith(",8"));
        assertTrue(readMetadata("a.tif").timeline().startsRun(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.tif", "a.npy", "a.nc", "a.mat", "a.pvd", "a.dat", "a.txt"})
    void outputsRecordTheSourceMaskSettingsAndVersion(String name) throws IOException {
        Files.writeString(folder.resolve("y up, I=9, J=9.csv".replace(" ", "")), "x,y,width,height\n1,1,1,1\n");
        lamp(0, REPAIR + "@run1.tif --mask @yup,I=9,J=9.csv --output @" + name);
        String provenance = readMetadata(name.replaceFirst("\\.(dat|txt)", "_0001.$1")).provenance();
        for (String expected : List.of("run1.tif", "J=9.csv, hidden", "method=mean", Version.get())) {
            assertTrue(provenance.contains(expected), provenance);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".tif", ".npy"})
    void errorBarsBelongToTheirSeries(String extension) throws IOException {
        for (int run = 1; run <= 2; run++) {
            lamp(0, REPAIR + "@run" + run + ".tif --output @f" + run + extension + " --uncertainty @e" + run
                    + extension);
        }
        lamp(0, REPAIR.replace("mean", "interpolate") + "@run1.tif --output @f3.tif --uncertainty @e3" + extension);
        for (String command : List.of("export --output @out.nc", "statistics --output @out.csv")) {
            String line = command + " --input @f1" + extension + " --uncertainty @";
            assertRefused(line + "e2" + extension, "another run");
            assertRefused(line + "e3" + extension, "another run");
            assertRefused(line + "f2" + extension, "must be error bars");
            lamp(0, line + "e1" + extension + " --frames 3-30");
        }
        for (String command : List.of("repair --output @x.tif", "show --speed @x.tif", "export --output @x.nc")) {
            assertRefused(command + " --input @e1" + extension, "holds error bars");
        }
        assertRefused(REPAIR + "@run1.tif --output @x.tif --uncertainty @f2" + extension, "holds a series");
    }

    @Test
    void errorBarsWithoutAFillIdAreJudgedByTheirValues() throws IOException {
        for (int run = 1; run <= 2; run++) {
            lamp(0, REPAIR + "@run" + run + ".tif --output @f" + run + ".npy --uncertainty @e" + run + ".npy");
            Files.delete(folder.resolve("e" + run + ".grid.json"));
        }
        assertRefused("export --input @f1.npy --uncertainty @e2.npy --output @out.nc", "another run");
        lamp(0, "export --input @f1.npy --uncertainty @e1.npy --output @out.nc");
    }

    @Test
    void statisticsKeepTheirUnitAndAreNoSeries() throws IOException {
        lamp(0, "statistics --input @run1.tif --refill --maps @maps.tif");
        lamp(0, "show --input @maps.tif --vorticity @curl.npy");
        Series maps = read("maps.tif", null);
        float[] mean = maps.frame(0).values;
        assertEquals("1/s", read("curl.npy", null).layout().unit());
        assertEquals(1000 * (mean[64 + 10] - mean[64 + 8] - mean[1] + mean[17]),
                read("curl.npy", null).frame(0).values[9], 0.01);
        assertRefused("repair --input @maps.tif --output @x.tif", "statistics maps");
        lamp(0, "export --input @maps.tif --output @maps.csv");
        assertTrue(Files.readString(folder.resolve("maps.csv")).contains("u'v' [(m/s)^2],valid count,"));
    }

    @Test
    void noOutputReplacesAFileOfAnotherKindOrASideFile() throws IOException {
        lamp(0, REPAIR + "@run1.tif --output @a.npy");
        lamp(0, "export --input @run1.tif --frames 1 --output @vectors.csv");
        Files.writeString(folder.resolve("b.grid.json"), "{\"cells\": 3}");
        Files.writeString(folder.resolve("c.status.npy"), "mine");
        assertRefused("train --input @run1.tif --model @a.npy", "would be replaced by a model");
        assertRefused(REPAIR + "@run1.tif --output @b.npy", "b.grid.json");
        assertRefused("export --input @run1.tif --output @c.npy", "c.status.npy");
        assertRefused(REPAIR + "@run1.tif --output @d.npy --uncertainty @d.status.npy", "Give each its own");
        assertRefused("show --input @a.npy --speed @a.status.npy", "is an input");
        assertRefused("show --input @run1.tif --speed @a.status.npy", "array of integers");
        assertRefused(REPAIR + "@run1.tif --output @e.npy --status @a.status.npy", "is the status of");
        assertRefused("statistics --input @run1.tif --refill --output @vectors.csv", "table of vectors");
    }

    @Test
    void anExportLeavesNoEarlierErrorBarsAndRemovesNoFramesUnasked() throws IOException {
        lamp(0, REPAIR + "@run1.tif --output @f.tif --uncertainty @e.tif");
        for (String line : List.of("export --input @run2.tif", REPAIR + "@run2.tif")) {
            lamp(0, "export --input @f.tif --uncertainty @e.tif --output @a.npy");
            assertEquals(SeriesMetadata.Content.UNCERTAINTY, readMetadata("a.sd.npy").content());
            lamp(0, line + " --output @a.npy");
            assertFalse(Files.exists(folder.resolve("a.sd.npy")));
        }
        lamp(0, "export --input @f.tif --output @out");
        assertRefused("export --input @f.tif --frames 7 --output @out", "39 frames");
        lamp(0, "export --input @f.tif --frames 7 --output @out --overwrite");
        assertArrayEquals(new String[] {"frame_0007.csv"}, folder.resolve("out").toFile().list());
    }
}
