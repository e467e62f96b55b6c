package org.lampflow.imagej.view;

import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.gui.ImageCanvas;
import ij.gui.ImageWindow;
import ij.process.LUT;
import java.util.Arrays;
import org.lampflow.field.Status;
import org.lampflow.imagej.calibration.Calibrations;

/** Gives a series colours and a window size in which it can be read. */
public final class Displays {
    /** Measured, gap, solid, filled, interpolated, replaced. */
    private static final int[] STATUS_COLOURS = {
        0xe8e8e8, ColourScale.NO_VALUE, 0x808080, 0xe69f00, 0x56b4e9, 0xcc79a7,
    };
    private static final int SAMPLE_FRAME_COUNT = 8;
    private static final int READABLE_SIZE = 450;

    private Displays() {
    }

    /** The 32-bit image with a colour map and range for each channel. It may be a new object on the same pixels. */
    public static ImagePlus applyColours(ImagePlus image) {
        int channels = image.getNChannels();
        if (channels == 1 || channels >= CompositeImage.MAX_CHANNELS) {
            image.setLut(createLut(image, 0));
            return image;
        }
        LUT[] luts = new LUT[channels];
        Arrays.setAll(luts, channel -> createLut(image, channel));
        CompositeImage coloured = image.isComposite() ? (CompositeImage) image : new CompositeImage(image, IJ.COLOR);
        coloured.setMode(IJ.COLOR);
        coloured.setLuts(luts);
        coloured.setDisplayRange(luts[0].min, luts[0].max);
        return coloured;
    }

    private static LUT createLut(ImagePlus image, int channel) {
        int channels = image.getNChannels();
        if (channel == channels - 1 && Calibrations.hasStatus(image)) {
            return createStatusLut();
        }
        long frames = image.getStackSize() / channels;
        float[][] planes = new float[(int) Math.min(frames, SAMPLE_FRAME_COUNT)][];
        Arrays.setAll(planes, i -> (float[]) image.getStack()
                .getProcessor((int) (i * frames / planes.length) * channels + channel + 1).getPixels());
        return chooseScale(image.getStack().getSliceLabel(channel + 1), planes).createLut();
    }

    /** Vorticity has a sign even where it turns one way only. */
    public static ColourScale chooseScale(String label, float[]... planes) {
        return "vorticity".equals(label) ? ColourScale.fitDiverging(planes) : ColourScale.chooseScale(planes);
    }

    /** As 0xRRGGBB. */
    public static int getStatusColor(byte status) {
        return STATUS_COLOURS[status == Status.HIDDEN ? Status.GAP : status];
    }

    public static LUT createStatusLut() {
        int[] colours = new int[256];
        Arrays.setAll(colours, i -> STATUS_COLOURS[Math.round(i * (STATUS_COLOURS.length - 1) / 255f)]);
        return ColourScale.createLut(colours, 0, STATUS_COLOURS.length - 1);
    }

    /** Opens its window, zoomed in, since a grid of vectors is tiny at one pixel each. */
    public static void showImage(ImagePlus image) {
        image.show();
        ImageWindow window = image.getWindow();
        if (window == null || IJ.getInstance() == null || image.getBitDepth() == 24) {
            return;
        }
        ImageCanvas canvas = window.getCanvas();
        double zoom = canvas.getMagnification();
        while (zoom * Math.max(image.getWidth(), image.getHeight()) < READABLE_SIZE && zoom < 32) {
            zoom = ImageCanvas.getHigherZoomLevel(zoom);
        }
        if (zoom > canvas.getMagnification()) {
            canvas.setMagnification(zoom);
            canvas.setSize((int) (zoom * image.getWidth()), (int) (zoom * image.getHeight()));
            window.pack();
            // Wipes what the small window had drawn of its subtitle.
            window.repaint();
        }
    }
}
