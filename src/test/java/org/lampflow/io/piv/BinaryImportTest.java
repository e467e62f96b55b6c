package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Matrix;

class BinaryImportTest extends ImportFixture {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readsEveryKindOfVc7(boolean yUp) throws IOException {
        Vortex vortex = new Vortex(yUp);
        for (int format = 1; format <= 3; format++) {
            for (int choice = 1; choice <= 5; choice++) {
                Series series = read(write("a.vc7", Binaries.vc7(vortex, format, choice % 2 == 0, choice)));
                vortex.check(series, Status.GAP);
                assertEquals("mm m/s", series.layout().grid().unit() + " " + series.layout().unit());
            }
        }
        assertLogged("post-processed");
    }

    @Test
    void refusesAVc7HeaderThatClaimsTooMuch() throws IOException {
        byte[] bytes = Binaries.vc7(new Vortex(true), 3, false, 1);
        bytes[10] = 20;
        assertRefused(() -> read(write("a.vc7", bytes)), "a.vc7", "cannot hold");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readsPivlabExportsAndSessions(boolean yUp) throws IOException {
        Vortex vortex = new Vortex(yUp);
        Path export = write("a.mat", Binaries.bytes(Binaries.export(vortex), yUp));
        vortex.check(read(export), Status.SOLID);
        try (Source source = PivImport.open(export, ImportOptions.DEFAULT, task)) {
            assertEquals(2, source.frames());
            assertTrue(source.startsRun(1));
        }
        Series session = read(write("b.mat", Binaries.bytes(Binaries.session(vortex), yUp)));
        vortex.check(session, Status.SOLID);
        assertEquals(1, session.frames());
        assertEquals("m/s", session.layout().unit());
        assertLogged("average");
    }

    @Test
    void readsSingleFramesInPixels() throws IOException {
        Vortex vortex = new Vortex(false);
        for (String suffix : new String[] {"", "_original"}) {
            Series series = read(write("a.mat", Binaries.bytes(
                    Binaries.oneFrame(vortex, "u" + suffix, "v" + suffix, "typevector" + suffix), true)));
            vortex.check(series, Status.SOLID);
            assertEquals("px/frame", series.layout().unit());
        }
    }

    @Test
    void readsASessionInHdf5() throws Exception {
        Series series = read(write("a.mat", Binaries.hdfSession()));
        new Vortex(true).check(series, Status.SOLID);
        assertArrayEquals(series.frame(0).values, series.frame(1).values);
    }

    @Test
    void readsPlainArraysWithAxes() throws IOException {
        Matrix u = Mat5.newMatrix(new int[] {2, 3, 4});
        u.setDouble(new int[] {1, 2, 3}, 7);
        Matrix x = Mat5.newMatrix(1, 3);
        x.setDouble(1, 5);
        x.setDouble(2, 10);
        Matrix y = Mat5.newMatrix(2, 1);
        y.setDouble(1, 1);
        Series series = read(write("a.mat", Binaries.bytes(
                Mat5.newMatFile().addArray("X", x).addArray("Y", y).addArray("U", u).addArray("V", u), true)));
        assertEquals(4, series.frames());
        assertEquals(7, series.frame(3).values[2]);
    }

    @Test
    void refusesAMatFileCutAnywhereWithinAVariable() throws IOException {
        byte[] bytes = Binaries.bytes(Binaries.export(new Vortex(true)), false);
        for (int length = 21; length < bytes.length; length += 56) {
            byte[] cut = Arrays.copyOf(bytes, length);
            assertRefused(() -> read(write("a.mat", cut)), "a.mat", "cut short");
        }
        assertRefused(() -> read(write("b.mat", Binaries.bytes(Mat5.newMatFile().addArray("q", Mat5.newScalar(1)),
                true))),
                "q (1 x 1)", "variables");
    }
}
