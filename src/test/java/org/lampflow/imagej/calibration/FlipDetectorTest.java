package org.lampflow.imagej.calibration;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.lampflow.task.Refusals.assertRefused;

import ij.ImagePlus;
import ij.process.StackProcessor;
import org.junit.jupiter.api.Test;
import org.lampflow.field.VortexStreet;
import org.lampflow.imagej.ImageDestination;
import org.lampflow.task.Task;

class FlipDetectorTest {
    private final ImagePlus image = createImage();

    @Test
    void flipIsRefusedUntilItIsUndoneOrVIsNegated() {
        StackProcessor planes = new StackProcessor(image.getStack());
        planes.flipVertical();
        assertRefused("Flip Vertically", () -> FlipDetector.requireUnflipped(image));
        planes.flipVertical();
        assertDoesNotThrow(() -> FlipDetector.requireUnflipped(image));
        planes.flipVertical();
        image.getStack().getProcessor(2).multiply(-1);
        assertDoesNotThrow(() -> FlipDetector.requireUnflipped(image));
    }

    @Test
    void turnOfADuplicateIsRefused() {
        ImagePlus copy = image.duplicate();
        copy.setStack(new StackProcessor(copy.getStack()).rotateRight(), 3, 1, 2);
        assertRefused("Rotate 90 Degrees Right", () -> FlipDetector.requireUnflipped(copy));
    }

    private static ImagePlus createImage() {
        ImageDestination destination = new ImageDestination("wake", "");
        destination.copy(new VortexStreet(2), "Copying", Task.silent());
        FlipDetector.recordFingerprint(destination.image());
        return destination.image();
    }
}
