package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntPredicate;
import net.imglib2.img.array.ArrayImgs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.Lamp;
import org.lampflow.field.Grid;
import org.lampflow.field.Series;
import org.lampflow.field.Status;
import org.lampflow.io.Npy;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Matrix;

/** The files come from arrays/make.py, which states their values. */
class ContainerImportTest extends ImportFixture {
    private Series readContainer(String name, String variables) {
        return read(findResource("arrays/" + name), ImportOptions.DEFAULT.withVariables(variables));
    }

    private static void assertValues(Series series, IntPredicate isGap) {
        assertEquals(5, series.frames());
        Grid grid = series.layout().grid();
        assertEquals(new Grid(6, 4, 1, 9, 2, -3, grid.unit()), grid);
        for (int i = 0; i < 5 * 24; i++) {
            int expected = 100 * (i / 24) * (i / 24) + i % 24 / 6 * 10 + i % 6;
            for (int c = 0; c < series.layout().components(); c++) {
                assertEquals(isGap.test(expected) ? Double.NaN : (1 - 2 * c) * expected,
                        series.frame(i / 24).values[24 * c + i % 24], 0);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tyx", "txy", "ytx", "yxt", "xty", "xyt", "flat", "table"})
    void readsAnyAxisOrderAndFlatColumns(String group) {
        Series series = readContainer("orders.h5", "u:" + group + "/u, v:" + group + ".v");
        assertValues(series, value -> false);
        assertEquals(group.equals("table") ? 0.02 : 0, series.layout().interval());
    }

    @ParameterizedTest
    @CsvSource({"orders.h5, velocity:stacked/first", "orders.h5, velocity:stacked/last", "groups.h5, ''",
        "cells.mat, ''", "structs-7.3.mat, ''", "latest.h5, u:single", "latest.h5, u:fixed", "latest.h5, u:larger",
        "latest.h5, u:first", "latest.h5, u:last", "latest.h5, u:tree"})
    void readsGroupsCellsStructsAndEveryChunkIndex(String name, String variables) {
        assertValues(readContainer(name, variables), value -> false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"unwritten", "growing"})
    void chunksThatWereNeverWrittenAreGaps(String name) {
        assertValues(readContainer("latest.h5", "u:" + name), value -> value >= 400 && value < 1600);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdf1.nc", "cdf2.nc", "cdf5.nc", "netcdf4.nc"})
    void appliesTheCfConventions(String name) {
        Series series = readContainer(name, "");
        assertValues(series, value -> value == 123);
        assertEquals("mm m/s 0.02", series.layout().grid().unit() + " " + series.layout().unit() + " "
                + series.layout().interval());
    }

    @Test
    void refusalsListTheVariables() {
        assertRefused(() -> readContainer("orders.h5", ""), "flat/u (5 x 24)", "variables=");
        assertRefused(() -> readContainer("latest.h5", "u:absent"), "no variable absent", "fixed (5 x 4 x 6)");
        assertRefused(() -> readContainer("orders.h5", "u:volume/u,v:volume/v"), "volume");
        assertRefused(() -> readContainer("orders.h5", "u:tyx/u,v:yxt/v"), "v has shape (4 x 6 x 5)");
        assertRefused(() -> readContainer("orders.h5", "u:tyx/u,axes:xyt"), "axes:xyt");
        assertRefused(() -> ImportOptions.DEFAULT.withVariables("q:a"), "ROLE:NAME", "q:a");
        assertEquals("(4 x 6 x 2)", PivImport.listUnrecognizedVariables(findResource("reported/own-names.mat"),
                ImportOptions.DEFAULT, task).get("DispX"));
    }

    @Test
    void aCompressedVariableThatIsNotSelectedIsNotInflated() throws IOException {
        Vortex vortex = new Vortex(false);
        Matrix noise = Mat5.newMatrix(40, 40);
        new Random(1).ints(1600, 0, 1600).forEach(index -> noise.setDouble(index, Math.sin(index)));
        byte[] bytes = Binaries.bytes(Binaries.oneFrame(vortex, "u", "v", "typevector").addArray("raw", noise), true);
        Arrays.fill(bytes, bytes.length - 200, bytes.length, (byte) 0xff);
        vortex.check(read(write("a.mat", bytes)), Status.SOLID);
    }

    @Test
    void refusesDoublesWhoseFluctuationsFloatsCannotHold() throws IOException {
        double[] values = new Random(1).doubles(4 * 9).map(noise -> 101325 + 0.002 * noise).toArray();
        for (int[] shape : new int[][] {{4, 1, 3, 3}, {6, 6}}) {
            try (OutputStream out = Files.newOutputStream(directory.resolve("p.npy"))) {
                out.write(Npy.header(Npy.Type.FLOAT64, shape));
                Npy.writeData(out, values);
            }
            assertRefused(() -> read(directory.resolve("p.npy")), "p.npy", "offset of 101325");
        }
        assertRefused(() -> Lamp.train(ArrayImgs.doubles(values, 3, 3, 4)), "offset of 101325");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nan,nan,nan\n1.5,2,3\n", "Run 3\r\n;;\r\nNaN;NaN;NaN\r\n1,5;2;3\r\n",
        "nan nan nan\n1.5 2 3", ",0,1,2\n0,,,\n1,1.5,2,3\n"})
    void readsMatricesAsPeopleSaveThem(String text) throws IOException {
        write("U_1.csv", text);
        write("V_1.csv", text);
        assertArrayEquals(new float[] {Float.NaN, Float.NaN, Float.NaN, 1.5f, 2, 3},
                Arrays.copyOf(read(directory).frame(0).values, 6));
        write("U_2.csv", text);
        assertRefused(() -> read(directory), "v_2.csv", "missing");
        write("V_2.csv", "about 1,2,3\n4,5,6\n7,8,9\n");
        assertRefused(() -> read(directory), "V_2.csv, line 1");
    }
}
