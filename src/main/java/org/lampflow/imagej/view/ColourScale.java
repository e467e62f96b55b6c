package org.lampflow.imagej.view;

import ij.process.LUT;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** A colour map and the range of values that it spans. */
public final class ColourScale {
    /** The colour of NaN. */
    public static final int NO_VALUE = 0x303030;

    /** Nine evenly spaced colours of viridis, by van der Walt and Smith (CC0). */
    private static final int[] VIRIDIS = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962,
        0xaddc30, 0xfde725};
    private static final int[] DIVERGING = {0x1f4e9c, 0x5b8fd0, 0xb4cfec, 0xf6f6f4, 0xf2bfa6, 0xdc7458, 0xa81c2a};
    /** After Okabe and Ito, so that readers with any colour vision can tell them apart. */
    private static final int[] CURVE_COLOURS = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000,
        0x8c6d31};
    private static final int LEVEL_COUNT = 256;
    private static final int MAX_SAMPLE_COUNT = 50_000;

    private final int[] anchors;
    private final double min;
    private final double max;

    private ColourScale(int[] anchors, double min, double max) {
        this.anchors = anchors;
        this.min = min;
        this.max = max > min ? max : min + (min == 0 ? 1 : Math.abs(min));
    }

    /** The colour of a plot's curve with this index. */
    public static Color getCurveColor(int index) {
        return new Color(CURVE_COLOURS[index % CURVE_COLOURS.length]);
    }

    public static ColourScale createViridis(double min, double max) {
        return new ColourScale(VIRIDIS, min, max);
    }

    /** Blue, white and red from -limit to limit. */
    public static ColourScale createDiverging(double limit) {
        return limit > 0 ? new ColourScale(DIVERGING, -limit, limit) : createDiverging(1);
    }

    /** Viridis over the range of these planes, leaving out wild values. */
    public static ColourScale fitViridis(float[]... planes) {
        double[] range = computeRange(planes);
        return createViridis(range[0], range[1]);
    }

    /** Viridis from the least value to the greatest, for maps whose peaks are what matters. */
    public static ColourScale fitViridisToExtremes(float[]... planes) {
        DoubleSummaryStatistics all = Arrays.stream(planes).flatMapToDouble(plane -> IntStream.range(0, plane.length)
                .mapToDouble(i -> plane[i])).filter(Double::isFinite).summaryStatistics();
        return all.getCount() == 0 ? createViridis(0, 1) : createViridis(all.getMin(), all.getMax());
    }

    /** The diverging map, centred on 0, over the range of these planes, leaving out wild values. */
    public static ColourScale fitDiverging(float[]... planes) {
        double[] range = computeRange(planes);
        return createDiverging(Math.max(-range[0], range[1]));
    }

    /** The diverging map if any value is negative, and otherwise viridis. */
    public static ColourScale chooseScale(float[]... planes) {
        return computeRange(planes)[0] < 0 ? fitDiverging(planes) : fitViridis(planes);
    }

    /** The least and greatest value, but no further from the middle 98% than half its span. */
    private static double[] computeRange(float[][] planes) {
        long count = Arrays.stream(planes).mapToLong(plane -> plane.length).sum();
        int step = (int) (count / MAX_SAMPLE_COUNT) | 1;
        double[] sorted = Arrays.stream(planes).flatMapToDouble(plane -> IntStream.range(0, (plane.length + step - 1)
                / step).mapToDouble(i -> plane[i * step])).filter(Double::isFinite).sorted().toArray();
        if (sorted.length == 0) {
            return new double[] {0, 1};
        }
        int last = sorted.length - 1;
        double low = sorted[last / 100];
        double high = sorted[last - last / 100];
        double margin = high > low ? (high - low) / 2 : Double.POSITIVE_INFINITY;
        return new double[] {Math.max(sorted[0], low - margin), Math.min(sorted[last], high + margin)};
    }

    public double getMin() {
        return min;
    }

    public double getMax() {
        return max;
    }

    /** The colour as 0xRRGGBB. Values past either end get that end's. */
    public int getRgb(double value) {
        if (Double.isNaN(value)) {
            return NO_VALUE;
        }
        double position = Math.clamp((value - min) / (max - min), 0, 1) * (anchors.length - 1);
        int below = Math.min((int) position, anchors.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = anchors[below] >> shift & 0xff;
            int to = anchors[below + 1] >> shift & 0xff;
            rgb |= (int) Math.round(from + (to - from) * (position - below)) << shift;
        }
        return rgb;
    }

    /** For a 32-bit image, with its display range. ImageJ draws NaN, and values far below the range, in entry 0. */
    public LUT createLut() {
        // The margin keeps the least value out of entry 0.
        double margin = (max - min) / 50;
        int[] colours = new int[LEVEL_COUNT];
        Arrays.setAll(colours, i -> i == 0 ? NO_VALUE
                : getRgb(min - margin + (max - min + 2 * margin) * i / (LEVEL_COUNT - 1)));
        return createLut(colours, min - margin, max + margin);
    }

    static LUT createLut(int[] colours, double min, double max) {
        byte[][] bands = new byte[3][LEVEL_COUNT];
        for (int i = 0; i < LEVEL_COUNT; i++) {
            for (int band = 0; band < 3; band++) {
                bands[band][i] = (byte) (colours[i] >> 16 - 8 * band);
            }
        }
        LUT lut = new LUT(bands[0], bands[1], bands[2]);
        lut.min = min;
        lut.max = max;
        return lut;
    }

    /** A plane ordered (y, x), one pixel for each value. */
    public BufferedImage renderPlane(float[] values, int width, int height) {
        int[] pixels = new int[width * height];
        Arrays.setAll(pixels, i -> getRgb(values[i]));
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        return picture;
    }

    /** An upright colour bar without labels, the greatest value at the top. */
    public BufferedImage renderBar(int width, int height) {
        float[] values = new float[width * height];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) (max - (max - min) * (i / width) / Math.max(1, height - 1));
        }
        return renderPlane(values, width, height);
    }
}
