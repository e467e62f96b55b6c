package org.lampflow.imagej.calibration;

import ij.ImagePlus;
import ij.process.ImageProcessor;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.lampflow.task.LampException;

/**
 * Finds a series whose pixels ImageJ has flipped or turned, which leaves u and v as they were. ImageJ records neither,
 * so a result carries a hash of its first u and v. If undoing a flip restores the hash, nothing else has changed.
 */
public final class FlipDetector {
    private static final String PROPERTY = "lamp.fingerprint";
    /** ImageJ's commands, and what undoes each. */
    private static final Map<String, UnaryOperator<ImageProcessor>> INVERSES = Map.of(
            "Flip Vertically", plane -> flipPlane(plane, false, true),
            "Flip Horizontally", plane -> flipPlane(plane, true, false),
            "a half turn", plane -> flipPlane(plane, true, true),
            "Rotate 90 Degrees Right", ImageProcessor::rotateLeft,
            "Rotate 90 Degrees Left", ImageProcessor::rotateRight);

    private FlipDetector() {
    }

    /** The property goes with the image through Duplicate and Save As Tiff. */
    public static void recordFingerprint(ImagePlus image) {
        if (image.getNChannels() > 2 && Calibrations.hasStatus(image)) {
            image.setProp(PROPERTY, computeFingerprint(image, plane -> plane));
        }
    }

    public static void requireUnflipped(ImagePlus image) {
        String recorded = image.getProp(PROPERTY);
        if (recorded == null || image.getNChannels() < 2
                || recorded.equals(computeFingerprint(image, plane -> plane))) {
            return;
        }
        INVERSES.keySet().stream().sorted()
                .filter(command -> recorded.equals(computeFingerprint(image, INVERSES.get(command)))).findFirst()
                .ifPresent(command -> {
                    throw new LampException("\"" + image.getTitle() + "\" was changed by " + command + ", which moves "
                            + "the vectors but does not transform u and v. Reverse that, or open the series again, "
                            + "and use flip or turn of LAMP Calibrate.");
                });
    }

    private static String computeFingerprint(ImagePlus image, UnaryOperator<ImageProcessor> transform) {
        long hash = 0;
        for (int channel = 1; channel <= 2; channel++) {
            ImageProcessor plane = transform.apply(image.getStack().getProcessor(channel).convertToFloatProcessor());
            hash += plane.getWidth();
            // In 32 bits, as Arrays.hashCode has it, an even number of changed signs would cancel.
            for (float value : (float[]) plane.getPixels()) {
                hash = 31 * hash + Float.floatToIntBits(value);
            }
        }
        return "hash " + hash;
    }

    private static ImageProcessor flipPlane(ImageProcessor plane, boolean horizontally, boolean vertically) {
        ImageProcessor copy = plane.duplicate();
        if (horizontally) {
            copy.flipHorizontal();
        }
        if (vertically) {
            copy.flipVertical();
        }
        return copy;
    }
}
