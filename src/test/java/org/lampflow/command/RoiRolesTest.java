package org.lampflow.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.lampflow.task.Refusals.assertRefused;

import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Line;
import ij.gui.PointRoi;
import ij.gui.Roi;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.MacroOptions;
import org.lampflow.field.Status;
import org.lampflow.field.VortexStreet;
import org.lampflow.imagej.ImageDestination;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.roi.RoiRole;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.Task;

/** The image is the sample wake: x = -19.5 + column, and y = 31.5 - row. */
class RoiRolesTest {
    private final ImagePlus image = createImage();

    @AfterEach
    void releaseImage() {
        WindowManager.setTempCurrentImage(null);
    }

    @Test
    void lineOrPointNeverMasksByDefault() {
        for (Roi roi : List.of(new Line(60, 5, 60, 50), new PointRoi(70, 20))) {
            image.setRoi(roi);
            Map<String, Object> values = runCommand("statistics", "outliers=keep").values();
            assertNull(values.get("mask_share"));
            assertEquals(0, values.get("filled_points"));
        }
    }

    @Test
    void namedRoisAreBodyAndMask() {
        image.setRoi(new Roi(100, 0, 4, 4));
        assertEquals("body 1", RoiRole.BODY.assignToSelection(image));
        image.setRoi(new Roi(60, 0, 8, 4));
        RoiRole.MASK.assignToSelection(image);
        image.setRoi(new Line(60, 5, 60, 50));
        assertRefused("is an area", () -> RoiRole.MASK.assignToSelection(image));
        RoiRole.PROFILE.assignToSelection(image);
        LampCommand repair = runCommand("repair", "method=interpolate");
        assertEquals(32.0 / 8192, repair.values().get("mask_share"));
        ImagePlus filled = repair.images().getFirst();
        assertEquals(Status.SOLID, Snapshot.readFrame(new ImageSource(filled), null, 0).frame().status[101]);
        assertEquals("40.5,26.5 40.5,-18.5", PlotCommand.formatRois(filled, RoiRole.PROFILE));
        assertNull(runCommand("repair", "mask=none").values().get("mask_share"));
    }

    @Test
    void selectedPointIsTheProbe() {
        image.setRoi(new PointRoi(20, 32));
        assertRefused("(0.5, -0.5) lies inside a solid body", () -> runCommand("spectrum", "segment=8"));
    }

    private LampCommand runCommand(String name, String options) {
        WindowManager.setTempCurrentImage(image);
        LampCommand command = CommandRegistry.createCommand(name);
        MacroOptions.parseOptions(options, command);
        command.run();
        return command;
    }

    private static ImagePlus createImage() {
        ImageDestination destination = new ImageDestination("wake", "");
        destination.copy(new VortexStreet(8), "Copying", Task.silent());
        return destination.image();
    }
}
