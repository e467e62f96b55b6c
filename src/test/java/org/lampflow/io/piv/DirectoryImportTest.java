package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.io.Npy;
import org.lampflow.io.piv.vectors.FileNames;

class DirectoryImportTest extends ImportFixture {
    private static String field(int u, int width) {
        return IntStream.range(0, 3 * width).mapToObj(i -> i % width + "," + i / width + "," + u + ",1\n")
                .collect(Collectors.joining("", "x,y,u,v\n", ""));
    }

    private void writeFrames(String pattern, int... numbers) throws IOException {
        for (int number : numbers) {
            write(pattern.replace("#", Integer.toString(number)), field(number, 3));
        }
    }

    private static String order(Series series) {
        return IntStream.range(0, series.frames()).mapToObj(i -> Integer.toString((int) series.frame(i).values[0]))
                .collect(Collectors.joining(" "));
    }

    @Test
    void takesTheSeriesInNaturalOrderAndNamesTheRest() throws IOException {
        writeFrames("B#.txt", 9, 10, 11);
        writeFrames("coarse#.txt", 1, 2);
        write("average.txt", field(0, 3));
        write("._B9.txt", new byte[9]);
        Files.createDirectory(directory.resolve("raw"));
        for (int i = 0; i < 6; i++) {
            write("image" + i + ".tif", new byte[] {'I', 'I', 42, 0});
        }
        assertEquals("9 10 11", order(read(directory)));
        for (String skipped : new String[] {"average.txt", "coarse2.txt", "image0.tif to image5.tif", "raw"}) {
            assertLogged(skipped);
        }
        assertEquals("9 10 11 1 2", order(read(directory, ImportOptions.DEFAULT.withPattern("*.TXT"))));
        assertEquals("10 11", order(read(directory, ImportOptions.DEFAULT.withPattern("b1?.*"))));
    }

    @Test
    void ordersDecimalsAndDottedCounters() {
        for (String names : new String[] {"t0.25.a t0.5.a t1.a T1.5.a t10.a", "r1.1 r1.2 r1.10 r2.1", "a a1 a02 b"}) {
            List<Path> sorted = Stream.of(names.split(" ")).map(Path::of).toList();
            assertEquals(sorted, FileNames.sortFiles(sorted.stream().sorted((a, b) -> b.compareTo(a)).toList()));
        }
    }

    @Test
    void neverMixesCamerasOrPasses() throws IOException {
        writeFrames("Run#.P0.L.vec", 1, 2, 3);
        writeFrames("Run#.P0.R.vec", 1, 2, 3);
        assertRefused(() -> read(directory), "Run1.P0.L.vec", "Run1.P0.R.vec", "pattern");
        writeFrames("Run#.P1.L.vec", 1, 2, 3);
        assertRefused(() -> read(directory), "Run1.P0.L.vec", "Run1.P1.L.vec", "pattern");
        assertEquals("1 2 3", order(read(directory, ImportOptions.DEFAULT.withPattern("*P1.L.vec"))));
    }

    @Test
    void namesTheOddFileWhereverItIs() throws IOException {
        String[] odd = {field(0, 2), field(0, 4), field(0, 3).replace("u,v", "u [m/s],v [m/s]"), "",
            field(0, 3).replace("1,2,0,1\n2,2,0,1\n", ""), field(0, 3).replace("\n2,", "\n2.5,")};
        for (String text : odd) {
            for (int place = 1; place <= 9; place++) {
                writeFrames("f#.csv", 1, 2, 3, 4, 5, 6, 7, 8, 9);
                write("f" + place + ".csv", text);
                assertRefused(() -> read(directory), "f" + place + ".csv");
            }
        }
        assertEquals("2 3", order(read(directory, ImportOptions.DEFAULT.withFrames(count -> new int[] {1, 2}))));
    }

    @Test
    void filesThatLeaveRowsOutShareOneGrid() throws IOException {
        write("f1.csv", field(1, 3).replace("1,1,1,1\n", ""));
        write("f2.csv", field(2, 4).replaceAll("(?m)^0,.*\n", ""));
        Series series = read(directory);
        assertEquals(4, series.layout().width());
        assertEquals(Status.GAP, series.frame(0).status[3]);
        assertEquals(2, series.frame(1).values[3]);
    }

    @Test
    void aMissingFileEndsARun() throws IOException {
        writeFrames("f#.csv", 2, 4, 8, 10);
        try (Source source = PivImport.open(directory, ImportOptions.DEFAULT.withInterval(0.5), task)) {
            assertFalse(source.startsRun(1));
            assertTrue(source.startsRun(2));
            assertEquals(0.5, source.layout().interval());
        }
        assertLogged("jumps");
    }

    @Test
    void headersCanGiveTheOrder() throws IOException {
        write("a1.txt", "FRAME: 8, filenames: a\n" + field(8, 3));
        write("a2.txt", "FRAME: 7, filenames: a\n" + field(7, 3));
        assertEquals("8 7", order(read(directory)));
        assertLogged("order=header");
        assertEquals("7 8", order(read(directory, ImportOptions.DEFAULT.withOrder(ImportOptions.Order.HEADER))));
    }

    @Test
    void unnamedColumnsMeanTheSameInEveryFile() throws IOException {
        write("a1.txt", "0 0 1 1 0\n1 0 1 1 0\n0 1 1 1 0\n1 1 1 1 1\n");
        write("a2.txt", "0 0 1 1 1\n1 0 1 1 1\n0 1 1 1 1\n1 1 1 1 1\n");
        assertEquals(Status.GAP, read(directory).frame(1).status[0]);
        assertLogged("x,y,u,v,mask");
    }

    @Test
    void readsOneArrayAFrame() throws IOException {
        for (int number : new int[] {9, 10}) {
            try (OutputStream out = Files.newOutputStream(directory.resolve(number + ".npy"))) {
                out.write(Npy.header(Npy.Type.FLOAT64, 2, 2, 2));
                Npy.writeData(out, new double[] {number, 1, 2, 3, 4, 5, 6, 7});
            }
        }
        Series series = read(directory);
        assertEquals("9 10", order(series));
        assertEquals(6, series.frame(1).values[6]);
        assertFalse(series.layout().grid().isCalibrated());
    }

    @Test
    void refusesDirectoriesWithoutVectors() throws IOException {
        assertRefused(() -> read(directory), directory.toString(), "empty");
        write("notes.txt", "nothing here");
        assertRefused(() -> read(directory), "no vector files", "notes.txt");
        assertRefused(() -> read(directory.resolve("absent")), "absent");
    }
}
