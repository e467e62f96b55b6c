package org.lampflow.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Series;
import org.lampflow.field.Status;
import org.lampflow.task.Text;

/** From PIVlab files of a travelling wave, 16 x 12 vectors 2 mm apart, through the commands and back. */
class PivCommandsTest extends ShellFixture {
    private static final int WIDTH = 16;
    private static final int POINTS = WIDTH * 12;

    private static double u(int frame, int point) {
        return 1 + Math.sin(0.4 * (point % WIDTH) - 0.37 * frame) * Math.cos(0.2 * (point / WIDTH));
    }

    /** A body of 2 x 2 moves along the rows, and one vector in eleven is rejected. */
    private static int type(int frame, int point) {
        boolean body = point / WIDTH / 2 == 2 && Math.floorMod(point % WIDTH - frame, WIDTH) < 2;
        return body ? 0 : (7 * point + 3 * frame) % 11 == 0 ? 2 : 1;
    }

    private void write(String name, int frames, int left, int right, boolean gappy) throws IOException {
        Files.createDirectory(folder.resolve(name));
        for (int frame = 0; frame < frames; frame++) {
            StringBuilder text = new StringBuilder("x [m],y [m],u [m/s],v [m/s],Vector type [-]\r\n");
            for (int point = 0; point < POINTS; point++) {
                int type = gappy ? type(frame, point) : 1;
                double value = type == 1 ? u(frame, point) : type == 0 ? Double.NaN : 50;
                if (point % WIDTH >= left && point % WIDTH < right) {
                    text.append(Text.format("%.3f,%.3f,%.7f,%.7f,%d\r\n", 0.01 + 0.002 * (point % WIDTH),
                            0.002 * (point / WIDTH), value, -value / 2, type));
                }
            }
            Files.write(folder.resolve(name + "/PIVlab_" + frame + ".txt"),
                    text.toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"filled.tif", "filled.npy"})
    void repairThenExportFillsRejectedVectorsAndNeverTheBody(String filled) throws IOException {
        write("run", 40, 0, WIDTH, true);
        lamp(0, "repair --input @run --output @" + filled + " --uncertainty @sd.tif");
        lamp(0, "export --input @" + filled + " --uncertainty @sd.tif --output @out --format tecplot");
        Series back = read("out", null);
        assertEquals(read("run", null).layout().toString(), back.layout().toString());
        for (int frame = 0; frame < 40; frame++) {
            for (int point = 0; point < POINTS; point++) {
                int type = type(frame, point);
                assertEquals(new byte[] {Status.SOLID, Status.MEASURED, Status.FILLED}[type],
                        back.frame(frame).status[point]);
                assertEquals(type == 0 ? Double.NaN : u(frame, point), back.frame(frame).values[point],
                        type == 2 ? 0.1 : 1e-6);
            }
        }
    }

    @Test
    void anExportedWindowReconstructsToTheFullField() throws IOException {
        write("full", 60, 0, WIDTH, false);
        write("camera", 5, 4, 12, false);
        lamp(0, "train --input @full --model @flow --patch 4 --modes 2");
        lamp(0, "export --input @camera --output @window --format openpiv");
        lamp(0, "import --input @window --onto @flow --output @placed.tif");
        assertTrue(err.toString().contains("50% gaps"), err::toString);
        for (String input : new String[] {"window", "placed.tif"}) {
            lamp(0, "reconstruct --model @flow --input @" + input + " --output @whole.tif");
            Series whole = read("whole.tif", null);
            for (int point = 0; point < POINTS; point++) {
                assertEquals(u(4, point), whole.frame(4).values[point], 0.05);
            }
        }
    }

    @Test
    void aTiffKeepsGridUnitsAndStatusAndTheOptionsApply() throws IOException {
        write("run", 4, 0, WIDTH, true);
        lamp(0, "import --input @run --frames 2-3 --interval 0.5 --output @a.tif");
        Series stored = read("a.tif", null);
        assertEquals(read("run", null).layout().toString(), stored.layout().toString());
        assertEquals(0.5, stored.layout().interval());
        assertArrayEquals(read("run", null).frame(2).status, stored.frame(1).status);
        lamp(0, "export --input @run --pattern *3.txt --yaxis up --interpolated keep --output @b.mat");
        assertTrue(read("b.mat", null).layout().grid().yUp());
        assertTrue(err.toString().contains("1 frame to") && err.toString().contains("% interpolated"), err::toString);
        lamp(Main.FAILED, "export --input @a.tif --yaxis up --output @c.mat");
    }

    @Test
    void anExportNeverOverwritesItsInput() throws IOException {
        write("run", 2, 0, WIDTH, true);
        lamp(0, "export --input @run --output @out");
        lamp(0, "export --input @run --output @a.npy");
        byte[] before = Files.readAllBytes(folder.resolve("out/frame_0001.csv"));
        for (String line : new String[] {"@out --output @out", "@out --output @out/frame.csv", "@a.npy --output @a.npy",
            "@out/frame_0001.csv --output @out", "@out/frame_0001.csv --output @out/../out/frame_0001.csv",
            "@run --output @run/PIVlab.txt"}) {
            lamp(Main.FAILED, "export --input " + line);
            assertTrue(err.toString().contains("is an input"), err::toString);
        }
        assertArrayEquals(before, Files.readAllBytes(folder.resolve("out/frame_0001.csv")));
        assertFalse(Files.exists(folder.resolve("run/PIVlab_0001.txt")));
    }
}
