package org.lampflow.study.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jtransforms.fft.DoubleFFT_1D;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * Welch's one-sided power spectral density. Each segment has its mean removed, and the window is periodic.
 *
 * @param overlap the fraction of a segment that the next one repeats
 * @param interval seconds from one sample to the next
 */
public record Welch(int segmentLength, double overlap, Window window, double interval) {
    public static final int MIN_SEGMENT_LENGTH = 8;
    private static final int MIN_SEGMENTS_PER_SERIES = 8;

    /** A window of the form a - (1 - a) cos(2 pi i / n). */
    public enum Window {
        HANN(0.5), HAMMING(0.54), RECTANGULAR(1);

        private final double offset;

        Window(double offset) {
            this.offset = offset;
        }
    }

    /** The largest power of two that fits eight times into the series, and once into its longest run. */
    public static int chooseSegmentLength(int frameCount, int longestRun) {
        return Math.max(MIN_SEGMENT_LENGTH, Integer.highestOneBit(
                Math.min(longestRun, Math.max(4 * MIN_SEGMENT_LENGTH, frameCount / MIN_SEGMENTS_PER_SERIES))));
    }

    /** In Hz, from 0 to the Nyquist frequency. */
    public double[] listFrequencies() {
        return IntStream.rangeClosed(0, segmentLength / 2).mapToDouble(bin -> bin / (segmentLength * interval))
                .toArray();
    }

    /** The first index of each segment. {@code runs} are the index ranges (first, end) of consecutive samples. */
    public int[] listSegmentStarts(List<int[]> runs) {
        int step = Math.max(1, segmentLength - (int) (overlap * segmentLength));
        int[] starts = runs.stream().flatMapToInt(run -> IntStream.iterate(run[0],
                start -> start + segmentLength <= run[1], start -> start + step)).toArray();
        if (starts.length == 0) {
            throw new LampException(Text.format("A segment has %d frames, but the longest run of consecutive frames "
                    + "has %d. A spectrum needs at least %d; set segment to no more than the run.", segmentLength,
                    runs.stream().mapToInt(run -> run[1] - run[0]).max().orElse(0), MIN_SEGMENT_LENGTH));
        }
        return starts;
    }

    /** In the square of the signal's unit, per Hz. */
    public double[] computeDensity(double[] signal, int[] segmentStarts) {
        double[] weights = IntStream.range(0, segmentLength).mapToDouble(
                i -> window.offset - (1 - window.offset) * Math.cos(2 * Math.PI * i / segmentLength)).toArray();
        double scale = interval / Arrays.stream(weights).map(weight -> weight * weight).sum() / segmentStarts.length;
        DoubleFFT_1D transform = new DoubleFFT_1D(segmentLength);
        double[] density = new double[segmentLength / 2 + 1];
        for (int start : segmentStarts) {
            double mean = Arrays.stream(signal, start, start + segmentLength).average().orElseThrow();
            double[] spectrum = new double[2 * segmentLength];
            for (int i = 0; i < segmentLength; i++) {
                spectrum[i] = weights[i] * (signal[start + i] - mean);
            }
            transform.realForwardFull(spectrum);
            for (int bin = 0; bin < density.length; bin++) {
                density[bin] += (bin == 0 || 2 * bin == segmentLength ? 1 : 2) * scale
                        * (spectrum[2 * bin] * spectrum[2 * bin] + spectrum[2 * bin + 1] * spectrum[2 * bin + 1]);
            }
        }
        return density;
    }
}
