package org.lampflow.imagej.tiff;

import ij.ImagePlus;
import ij.VirtualStack;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.function.IntFunction;

/** The size and labels of a stack without its pixels, so that an {@link ImagePlus} can describe a file. */
final class DescribedStack extends VirtualStack {
    private final int planes;
    private final IntFunction<String> labels;

    private DescribedStack(int width, int height, int planes, IntFunction<String> labels) {
        super(width, height);
        this.planes = planes;
        this.labels = labels;
    }

    /** The labels are asked for by plane, from 0. */
    static ImagePlus createImage(String title, int width, int height, int planes, IntFunction<String> labels) {
        ImagePlus image = new ImagePlus(title, new DescribedStack(width, height, planes, labels));
        image.setIgnoreGlobalCalibration(true);
        return image;
    }

    @Override
    public ImageProcessor getProcessor(int n) {
        return new FloatProcessor(getWidth(), getHeight());
    }

    @Override
    public String getSliceLabel(int n) {
        return labels.apply(n - 1);
    }

    @Override
    public int getSize() {
        return planes;
    }

    @Override
    public int getBitDepth() {
        return Float.SIZE;
    }
}
