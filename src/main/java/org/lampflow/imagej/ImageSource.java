package org.lampflow.imagej;

import ij.ImagePlus;
import ij.ImageStack;
import ij.process.ImageProcessor;
import java.io.File;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.calibration.SeriesDescription;
import org.lampflow.imagej.calibration.StatusChannel;
import org.lampflow.imagej.tiff.TiffSource;
import org.lampflow.task.LampException;

/** An open image or virtual stack as a series. The image is only read. */
public final class ImageSource implements Source {
    private final String name;
    private final ImageStack stack;
    private final Layout layout;
    private final int frames;
    private final SeriesMetadata metadata;
    private final int channels;
    private final boolean hasStatus;
    /** What the counts of an 8-bit or 16-bit image stand for, or null. */
    private final float[] table;

    public ImageSource(ImagePlus image) {
        name = "\"" + image.getTitle() + "\"";
        channels = image.getNChannels();
        stack = image.getStack();
        table = image.getCalibration().getCTable();
        SeriesDescription own = SeriesDescription.describeImage(image, this::readPlane);
        SeriesDescription description = own.isLayoutLost() ? restoreFromFile(own, SeriesFiles.findOriginalFile(image))
                : own;
        layout = description.layout();
        frames = description.frameCount();
        metadata = description.metadata();
        hasStatus = description.hasStatus();
    }

    private static SeriesDescription restoreFromFile(SeriesDescription own, File file) {
        if (file == null || !file.isFile() || !SeriesFiles.isTiff(file.toPath())) {
            return own;
        }
        try (TiffSource original = new TiffSource(file.toPath())) {
            return own.restoreFrom(original.getDescription());
        } catch (LampException unreadable) {
            return own;
        }
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public int frames() {
        return frames;
    }

    @Override
    public SeriesMetadata getMetadata() {
        return metadata;
    }

    @Override
    public boolean startsRun(int frame) {
        return metadata.timeline().startsRun(frame);
    }

    @Override
    public void read(int frame, Frame into) {
        readRows(frame, 0, layout.height(), into);
    }

    @Override
    public void readRows(int frame, int first, int end, Frame into) {
        int start = first * layout.width();
        int stop = end * layout.width();
        for (int c = 0; c < layout.components(); c++) {
            System.arraycopy(readPlane(frame, c), start, into.values, c * layout.points() + start, stop - start);
        }
        if (hasStatus) {
            StatusChannel.decode(readPlane(frame, channels - 1), start, stop, into.status, name, frame);
            if (!metadata.hasIndependentComponents()) {
                into.reconcile(start, stop);
            }
        } else {
            into.deriveStatus(start, stop);
        }
    }

    @Override
    public boolean readsRowsCheaply() {
        return !stack.isVirtual() && stack.getBitDepth() == Float.SIZE;
    }

    private float[] readPlane(int frame, int channel) {
        int index = frame * channels + channel + 1;
        Object pixels = stack.isVirtual() || index > stack.getSize() ? null : stack.getPixels(index);
        if (pixels instanceof float[]) {
            return (float[]) pixels;
        }
        // A virtual stack may hand out one buffer again and again.
        synchronized (stack) {
            if (index > stack.getSize() || !stack.isVirtual() && pixels == null) {
                throw new LampException(name + " was closed or changed while it was read. Run the command again.");
            }
            ImageProcessor plane = stack.getProcessor(index);
            plane.setCalibrationTable(table);
            return (float[]) plane.convertToFloatProcessor().getPixels();
        }
    }
}
