package org.lampflow.estimate.spectral;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jtransforms.fft.FloatFFT_3D;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.SeriesProfile;

/**
 * One tile of the field over {@link #LENGTH} frames, padded for a periodic FFT. A volume is an interleaved complex
 * array ordered (frame, y, x). The operators on it are real, so its real and imaginary parts hold two time segments.
 *
 * @param scales per value of a frame, what it is divided by
 */
record SpectralTile(Layout layout, Rectangle bounds, float[] scales) {
    /** The frames of a segment, and the most vectors along a padded side. */
    static final int LENGTH = 32;
    /** The frames at each end of a segment that only serve as neighbours. */
    static final int MARGIN = SeriesProfile.MAX_LAG_COUNT;

    /** The size of a volume along time, y and x: powers of two. */
    int[] getPaddedSize() {
        return new int[] {LENGTH, Integer.highestOneBit(2 * (bounds.height + 4) - 1),
            Integer.highestOneBit(2 * (bounds.width + 4) - 1)};
    }

    int countCells() {
        int[] size = getPaddedSize();
        return size[0] * size[1] * size[2];
    }

    FloatFFT_3D createTransform() {
        int[] size = getPaddedSize();
        return new FloatFFT_3D(size[0], size[1], size[2]);
    }

    /** Segments that cover the listed frames, by the frame that each begins with and one frame inside it. */
    static List<Segment> listSegments(int[] times, int[] frames) {
        List<Segment> segments = new ArrayList<>();
        for (int frame : frames) {
            if (segments.isEmpty() || !segments.getLast().coversFrame(times, frame)) {
                segments.add(new Segment(frame));
            }
        }
        return segments;
    }

    /** Per component, a volume of one or two segments; NaN in gaps, in the padding and outside a segment's run. */
    float[][] gatherVolumes(FrameBlock block, List<Segment> segments) {
        int[] size = getPaddedSize();
        float[][] volumes = new float[layout.components()][2 * countCells()];
        Arrays.stream(volumes).forEach(volume -> Arrays.fill(volume, Float.NaN));
        for (int part = 0; part < segments.size(); part++) {
            for (int step = 0; step < LENGTH; step++) {
                int frame = FrameBlock.findNeighbour(block.times(), segments.get(part).firstFrame, step - MARGIN);
                for (int c = 0; frame >= 0 && c < volumes.length; c++) {
                    for (int y = 0; y < bounds.height; y++) {
                        int from = getValueIndex(c, y);
                        for (int x = 0, to = 2 * (step * size[1] + y) * size[2] + part; x < bounds.width; x++) {
                            volumes[c][to + 2 * x] = block.values()[frame][from + x] / scales[from + x];
                        }
                    }
                }
            }
        }
        return volumes;
    }

    /** The index in a frame of the first value of one of the tile's rows. */
    int getValueIndex(int component, int row) {
        return component * layout.points() + (bounds.y + row) * layout.width() + bounds.x;
    }

    /** The frames of one run from {@code firstFrame} on, with a margin on each side. */
    record Segment(int firstFrame) {
        boolean coversFrame(int[] times, int frame) {
            return frame >= firstFrame && frame - firstFrame < LENGTH - 2 * MARGIN
                    && FrameBlock.findNeighbour(times, firstFrame, frame - firstFrame) >= 0;
        }
    }
}
