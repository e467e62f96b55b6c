package org.lampflow.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;
import org.lampflow.field.Frame;
import org.lampflow.field.Status;
import org.lampflow.field.VortexStreet;
import org.lampflow.imagej.tiff.TiffSource;
import org.lampflow.task.Version;

class MainTest extends ShellFixture {
    @Test
    void versionAndHelpGoToStdout() {
        lamp(0, "--version");
        assertEquals("lamp " + Version.get(), out.toString().trim());
        lamp(0, "--help");
        String overview = out.toString();
        for (LampCommand command : CommandRegistry.createAllCommands()) {
            assertTrue(overview.contains(command.getSummary()), overview);
            lamp(0, command.getShellName() + " --help");
            assertTrue(out.toString().startsWith("Usage: lamp " + command.getShellName()), out::toString);
            assertEquals(0, err.size());
        }
    }

    @Test
    void misuseHasItsOwnStatus() {
        for (String line : new String[] {"mend", "series", "repair --patch", "repair --threads 0", "repair extra"}) {
            lamp(Main.MISUSED, line);
            assertEquals(0, out.size());
        }
        lamp(Main.FAILED, "repair --input @absent.npy --output @out.npy");
    }

    @Test
    void repairKeepsMeasuredValuesAndMarksTheRest() {
        lamp(0, "sample --frames 24 --gaps 0.02 --output @gappy.npy --status @before.npy");
        lamp(0, "repair --input @gappy.npy --inputstatus @before.npy --output @out.npy --status @after.npy "
                + "--uncertainty @sd.tif --patch 16 --modes 4 --method gappy-pod --threads 2");
        assertTrue(out.toString().contains("method=") && err.toString().contains("%"), out + "\n" + err);
        Frame before = read("gappy.npy", "before.npy").frame(9);
        Frame after = read("out.npy", "after.npy").frame(9);
        Frame deviation = read("sd.tif", null).frame(9);
        for (int point = 0; point < before.status.length; point++) {
            if (before.status[point] == Status.GAP) {
                assertTrue(after.status[point] >= Status.FILLED && deviation.values[point] > 0);
            } else {
                assertEquals(before.status[point], after.status[point]);
                assertEquals(before.values[point], after.values[point]);
            }
        }
    }

    @Test
    void vectorsFilledIntoAnNpyAreExportedAsFilled() throws IOException {
        lamp(0, "sample --frames 3 --gaps 0.1 --output @bare.npy --status @unused.npy");
        Files.delete(folder.resolve("bare.grid.json"));
        lamp(0, "repair --input @bare.npy --output @out.npy --uncertainty @sd.npy --unseen interpolate");
        lamp(0, "export --input @out.npy --uncertainty @sd.npy --output @exported.npy");
        byte[] before = read("bare.npy", null).frame(1).status;
        byte[] after = read("exported.npy", "exported.status.npy").frame(1).status;
        for (int point = 0; point < before.length; point++) {
            assertEquals(before[point] == Status.GAP ? Status.INTERPOLATED : Status.MEASURED, after[point]);
        }
    }

    @Test
    void resultCarriesTheCalibrationAndItsSettingsButNoFolder() {
        lamp(0, "sample --frames 30 --output @full.tif");
        lamp(0, "sample --frames 30 --noise 0.001 --output @noisy.tif");
        lamp(0, "sample --frames 3 --gaps 0.1 --output @gappy.tif");
        lamp(0, "train --input @full.tif --input @noisy.tif --frames 11- --model @flow.lamp --patch 16 --modes 4");
        assertTrue(out.toString().contains("frames=50"), out::toString);
        lamp(0, "reconstruct --model @flow.lamp --input @gappy.tif --output @out.tif --method lamp --denoise");
        try (TiffSource result = new TiffSource(folder.resolve("out.tif"))) {
            assertEquals(new VortexStreet(1).layout(), result.layout());
            assertTrue(result.info().contains("method=lamp") && result.info().contains(Version.get()), result.info());
            assertFalse(result.info().contains(folder.toString()), result.info());
        }
    }

    @Test
    void linkToAnInputIsNoOutput() throws IOException {
        lamp(0, "sample --frames 3 --gaps 0.1 --output @gappy.npy");
        byte[] before = Files.readAllBytes(folder.resolve("gappy.npy"));
        Files.createLink(folder.resolve("other.npy"), folder.resolve("gappy.npy"));
        lamp(Main.FAILED, "repair --input @gappy.npy --output @other.npy");
        assertArrayEquals(before, Files.readAllBytes(folder.resolve("other.npy")));
    }

    @Test
    void demoPrintsAnErrorFarBelowTheMeansAndDrawsIt() throws IOException {
        lamp(0, "demo --output @demo.png");
        double error = Double.parseDouble(out.toString().replaceAll("(?sm).*^relative_error=(\\S+).*", "$1"));
        assertTrue(error > 0 && error < 0.2, out::toString);
        assertTrue(ImageIO.read(folder.resolve("demo.png").toFile()).getWidth() > 800);
    }
}
