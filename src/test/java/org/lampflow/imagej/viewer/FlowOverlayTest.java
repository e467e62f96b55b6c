package org.lampflow.imagej.viewer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.ImagePlus;
import ij.gui.OvalRoi;
import ij.gui.Overlay;
import ij.gui.Roi;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Status;
import org.lampflow.imagej.ImageDestination;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.figure.Arrows;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.task.Task;

/** Each image has one arrow, in its middle. */
class FlowOverlayTest {
    private static final int SIDE = 41;

    /** An arrow has more ink at its head than at its tail. */
    @ParameterizedTest
    @CsvSource({"1, -1, 1, 0, 1, 0", "1, -1, 0, 1, 0, -1", "1, 1, 0, 1, 0, 1", "-1, 1, 1, 0, -1, 0",
        "1, -1, -0.7, -0.7, -1, 1"})
    void arrowPointsAlongTheFlow(double dx, double dy, float u, float v, int right, int down) {
        int[] pixels = paintOverlay(createImage(dx, dy, u, v));
        double[] moment = new double[2];
        for (int i = 0; i < pixels.length; i++) {
            moment[0] += (pixels[i] >>> 24) * (i % SIDE - SIDE / 2) / 255.0;
            moment[1] += (pixels[i] >>> 24) * (i / SIDE - SIDE / 2) / 255.0;
        }
        assertArrayEquals(new double[] {right, down},
                Arrays.stream(moment).map(value -> Math.abs(value) < 40 ? 0 : Math.signum(value)).toArray());
    }

    @Test
    void followsTheSliderAndColoursByStatus() {
        ImagePlus image = createImage(1, 1, 1, 0);
        assertEquals(0xffffff, readCentreColor(image));
        image.setPosition(2, 1, 2);
        assertEquals(0xffb000, readCentreColor(image));
        image.setPosition(1, 1, 3);
        assertArrayEquals(new int[SIDE * SIDE], paintOverlay(image));
    }

    @Test
    void copyKeepsToItsFrame() {
        ImagePlus image = createImage(1, 1, 1, 0);
        image.setPosition(1, 1, 2);
        image.setOverlay(image.getOverlay().duplicate());
        image.setPosition(1, 1, 1);
        assertEquals(2, image.getOverlay().get(0).getTPosition());
        assertEquals(0xffb000, readCentreColor(image));
    }

    @Test
    void replacesItselfAndLeavesOtherItems() {
        ImagePlus image = createImage(1, 1, 1, 0);
        Overlay overlay = image.getOverlay();
        Roi own = new OvalRoi(1, 1, 5, 5);
        overlay.add(own);
        ImageSource flow = new ImageSource(image);
        FlowOverlay.showArrows(image, flow, new Arrows(new ReferenceScales(flow.layout()), 1, 0));
        assertEquals(2, image.getOverlay().size());
        assertFalse(image.getOverlay().get(1).contains(20, 20));
        FlowOverlay.removeArrows(image);
        assertSame(overlay, image.getOverlay());
        assertTrue(overlay.size() == 1 && overlay.get(0) == own);
    }

    private static int readCentreColor(ImagePlus image) {
        return paintOverlay(image)[SIDE * SIDE / 2] & 0xffffff;
    }

    private static int[] paintOverlay(ImagePlus image) {
        BufferedImage canvas = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
        Roi arrows = image.getOverlay().get(0);
        arrows.setImage(image);
        arrows.drawOverlay(canvas.createGraphics());
        return canvas.getRGB(0, 0, SIDE, SIDE, null, 0, SIDE);
    }

    /** A uniform flow that is measured, then filled, then solid. */
    private static ImagePlus createImage(double dx, double dy, float u, float v) {
        Layout layout = new Layout(new Grid(SIDE, SIDE, 3, 4, dx, dy, "mm"), Layout.usualNames(2), "m/s", 0);
        List<Frame> frames = new ArrayList<>();
        for (byte status : new byte[] {Status.MEASURED, Status.FILLED, Status.SOLID}) {
            Frame frame = new Frame(layout);
            Arrays.fill(frame.values, v);
            Arrays.fill(frame.values, 0, layout.points(), u);
            Arrays.fill(frame.status, status);
            frames.add(frame);
        }
        ImageDestination destination = new ImageDestination("flow", "");
        destination.copy(new Series(layout, frames), "Copying", Task.silent());
        ImageSource flow = new ImageSource(destination.image());
        FlowOverlay.showArrows(destination.image(), flow, new Arrows(new ReferenceScales(flow.layout()), 1.25, SIDE));
        return destination.image();
    }
}
