package org.lampflow.imagej.viewer;

import ij.ImagePlus;
import ij.process.ImageProcessor;
import java.awt.geom.Rectangle2D;
import java.util.function.DoubleUnaryOperator;
import org.lampflow.field.Grid;
import org.lampflow.field.Units;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.figure.FieldPainter;

/** A camera image, or a stack with a slice for each frame, and the cells of the grid that it covers. */
record CameraImage(ImagePlus image, Rectangle2D cells) {
    /** By its calibration, or by pixels if the grid is in pixels; otherwise it is taken to span the grid. */
    static CameraImage placeImage(ImagePlus image, Grid grid) {
        Grid own = Calibrations.grid(image);
        double factor = own.isCalibrated() && grid.isCalibrated() ? Units.factor(own.unit(), grid.unit())
                : Units.isInPixels(grid.unit()) ? 1 : Double.NaN;
        Rectangle2D cells = new Rectangle2D.Double(0, 0, grid.width(), grid.height());
        if (!Double.isNaN(factor)) {
            // A program whose y points up counts pixels from the bottom row.
            DoubleUnaryOperator toY = row -> own.isCalibrated() || !grid.yUp() ? own.y(row) : own.height() - 1 - row;
            cells.setFrameFromDiagonal(grid.column(factor * own.x(-0.5)) + 0.5,
                    grid.row(factor * toY.applyAsDouble(-0.5)) + 0.5,
                    grid.column(factor * own.x(own.width() - 0.5)) + 0.5,
                    grid.row(factor * toY.applyAsDouble(own.height() - 0.5)) + 0.5);
        }
        return new CameraImage(image, cells);
    }

    FieldPainter.Underlay createUnderlay(int frame, int frameCount) {
        ImageProcessor plane = image.getProcessor();
        if (frameCount > 1 && image.getStackSize() == frameCount) {
            plane = image.getStack().getProcessor(frame + 1);
            if (image.getBitDepth() != 24) {
                plane.setLut(image.getProcessor().getLut());
            }
        }
        return new FieldPainter.Underlay(plane.getBufferedImage(), cells);
    }
}
