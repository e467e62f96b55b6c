package org.lampflow.imagej.roi;

import ij.ImagePlus;
import ij.ImageStack;
import ij.process.ImageProcessor;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.lampflow.field.Source;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.io.FileErrors;
import org.lampflow.io.NpyMask;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/** Mask images, open or in files, as series of one component. */
final class MaskFiles {
    private MaskFiles() {
    }

    static Source open(Path path, Task task) {
        if (SeriesFiles.isTiff(path)) {
            return SeriesFiles.open(path, null, task);
        }
        if (SeriesFiles.endsIn(path, "npy")) {
            return new NpyMask(path);
        }
        try {
            BufferedImage picture = SeriesFiles.endsIn(path, "png") ? ImageIO.read(path.toFile()) : null;
            if (picture == null) {
                throw new LampException(path + " is no mask. Give a .roi, .zip, .csv, .tif, .png or .npy file.");
            }
            return toSource(new ImagePlus(path.toString(), flattenAlpha(picture)));
        } catch (IOException e) {
            throw FileErrors.reading(path, e);
        }
    }

    /** What is transparent is not marked, whatever colour it hides. */
    private static BufferedImage flattenAlpha(BufferedImage picture) {
        if (!picture.getColorModel().hasAlpha()) {
            return picture;
        }
        BufferedImage onBlack = new BufferedImage(picture.getWidth(), picture.getHeight(), BufferedImage.TYPE_INT_RGB);
        onBlack.createGraphics().drawImage(picture, 0, 0, null);
        return onBlack;
    }

    /** In a colour picture, all that is not black is marked. */
    static Source toSource(ImagePlus mask) {
        if (mask.getBitDepth() != 24) {
            return new ImageSource(mask);
        }
        ImageStack planes = new ImageStack(mask.getWidth(), mask.getHeight());
        for (int index = 1; index <= mask.getStackSize(); index++) {
            ImageProcessor colours = mask.getStack().getProcessor(index);
            byte[] marked = new byte[colours.getPixelCount()];
            for (int pixel = 0; pixel < marked.length; pixel++) {
                marked[pixel] = (byte) Integer.signum(colours.get(pixel) & 0xffffff);
            }
            planes.addSlice("", marked);
        }
        ImagePlus grey = new ImagePlus(mask.getTitle(), planes);
        grey.setCalibration(mask.getCalibration());
        return new ImageSource(grey);
    }
}
