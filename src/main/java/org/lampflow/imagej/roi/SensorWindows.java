package org.lampflow.imagej.roi;

import ij.gui.Roi;
import ij.macro.Interpreter;
import ij.plugin.frame.RoiManager;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Grid;
import org.lampflow.study.placement.SensorPlacement;
import org.lampflow.task.LampException;

/** Sensor windows from a user's ROIs, and into the ROI Manager. */
public final class SensorWindows {
    private SensorWindows() {
    }

    /** In vectors, cut to the grid. */
    public static List<Rectangle> rectangles(Region region, Grid grid) {
        List<Rectangle> windows = region.rois().stream()
                .map(roi -> roi.getBounds().intersection(new Rectangle(grid.width(), grid.height()))).toList();
        boolean[] inside = new boolean[grid.points()];
        windows.stream().filter(window -> !window.isEmpty())
                .flatMapToInt(window -> SensorPlacement.listPoints(window, grid.width()))
                .forEach(point -> inside[point] = true);
        if (windows.isEmpty() || windows.stream().anyMatch(Rectangle::isEmpty)
                || !Arrays.equals(inside, region.mask().at(0))) {
            throw new LampException("The fixed windows (" + region + ") are not upright rectangles on the model's "
                    + "grid. Draw them with the rectangle tool on the series, or list them in a .csv file.");
        }
        return windows;
    }

    /** They replace the sensor windows that are there. All other ROIs stay. */
    public static void putInManager(List<Roi> windows) {
        RoiManager manager = Interpreter.getBatchModeRoiManager();
        manager = manager != null ? manager : RoiManager.getRoiManager();
        Roi[] present = manager.getRoisAsArray();
        IntStream.range(0, present.length).map(i -> present.length - 1 - i)
                .filter(i -> RoiFiles.marksMeasured(present[i])).forEach(manager::delete);
        for (Roi window : windows) {
            manager.add(window, -1);
        }
    }
}
