package org.lampflow.profile;

import java.awt.Dimension;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Layout;
import org.lampflow.latent.Scaling;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.linalg.SymmetricEigen;
import org.lampflow.task.Task;

/**
 * Estimates noise from the series alone. Small windows of a flow vary in few directions, and in the others there is
 * only noise. The right correlation is the one that explains the variance in all those directions by one level.
 */
public final class NoiseEstimator {
    private static final int MAX_WINDOW_COUNT = 12_000;
    private static final int WINDOWS_PER_VALUE = 12;
    private static final int MIN_POSITION_COUNT = 100;
    private static final double[] WHITE_FRACTIONS = {0, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3};
    private static final double[] GAUSSIAN_WIDTHS = {0.5, 0.65, 0.8, 1, 1.2};
    /** The spread, in natural logarithms, below which variances count as one level. */
    private static final double FLAT_SPREAD = 0.2;

    private NoiseEstimator() {
    }

    /** The correlation that fits best, at its level. */
    public static NoiseModel estimateNoise(float[][] frames, Scaling scaling, Task task) {
        return fitNoise(frames, scaling, (spectra, size) -> selectCorrelation(spectra, size, task), task);
    }

    /** The level of the noise that has the correlation of {@code shape}. Levels of two correlations do not compare. */
    public static NoiseModel estimateLevels(float[][] frames, Scaling scaling, NoiseModel shape, Task task) {
        return fitNoise(frames, scaling,
                (spectra, size) -> fitLevels(spectra, size, shape.taps(), shape.whiteFraction(), task).noise, task);
    }

    /** Uses the largest windows of which enough have no NaN. Without any, or without fluctuations, it finds none. */
    private static NoiseModel fitNoise(float[][] frames, Scaling scaling,
            BiFunction<List<Spectrum>, Dimension, NoiseModel> fitModel, Task task) {
        Layout layout = scaling.layout();
        for (int side : new int[] {8, 6, 4, 3}) {
            Dimension size = new Dimension(Math.min(side, layout.width()), Math.min(side, layout.height()));
            List<int[]> windows = listQuietWindows(frames, scaling, size);
            if (size.width * size.height >= 4 && windows.size() >= WINDOWS_PER_VALUE * size.width * size.height) {
                return fitModel.apply(task.map(layout.components(),
                        c -> measureSpectrum(frames, windows, size, layout, c, task)), size);
            }
        }
        return NoiseModel.createWhite(new double[layout.components()]);
    }

    /** Pairs of frame and corner, from the quarter of the positions where least signal hides the noise. */
    private static List<int[]> listQuietWindows(float[][] frames, Scaling scaling, Dimension size) {
        Layout layout = scaling.layout();
        int step = Math.max(2, (int) Math.sqrt(3.0 * layout.points() / MAX_WINDOW_COUNT));
        int[] probed = FrameSampler.spreadFrames(frames.length, FrameSampler.BLOCK_LENGTH / 2);
        List<double[]> positions = new ArrayList<>();
        for (int y = 0; y + size.height <= layout.height(); y += step) {
            for (int x = 0; x + size.width <= layout.width(); x += step) {
                int corner = y * layout.width() + x;
                DoubleSummaryStatistics variances = IntStream.range(0, size.width * size.height).mapToDouble(i ->
                        scaling.variance()[corner + i / size.width * layout.width() + i % size.width])
                        .summaryStatistics();
                // A constant point, as inside a body, has no noise to show.
                if (variances.getMin() > 0
                        && Arrays.stream(probed).anyMatch(i -> isComplete(frames[i], corner, size, layout))) {
                    positions.add(new double[] {variances.getSum(), corner});
                }
            }
        }
        positions.sort(Comparator.comparingDouble(position -> position[0]));
        int keptCount = Math.max(Math.ceilDiv(positions.size(), 4), Math.min(positions.size(), MIN_POSITION_COUNT));
        int stride = (int) Math.max(1, (long) keptCount * frames.length / (4 * MAX_WINDOW_COUNT));
        List<int[]> windows = new ArrayList<>();
        for (int frame = 0; frame < frames.length; frame++) {
            for (int index = frame % stride; index < keptCount; index += stride) {
                if (isComplete(frames[frame], (int) positions.get(index)[1], size, layout)) {
                    windows.add(new int[] {frame, (int) positions.get(index)[1]});
                }
            }
        }
        return windows;
    }

    private static boolean isComplete(float[] frame, int corner, Dimension size, Layout layout) {
        for (int y = 0; y < size.height; y++) {
            for (int x = 0; x < size.width; x++) {
                if (Float.isNaN(frame[corner + y * layout.width() + x])) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Takes directions from one half of the windows and their variances from the other, which avoids bias. */
    private static Spectrum measureSpectrum(float[][] frames, List<int[]> windows, Dimension size, Layout layout,
            int component, Task task) {
        int[] sampled = FrameSampler.spreadFrames(windows.size(), MAX_WINDOW_COUNT);
        Matrix rows = new Matrix(sampled.length, size.width * size.height);
        for (int row = 0; row < sampled.length; row++) {
            int[] window = windows.get(sampled[row]);
            for (int y = 0; y < size.height; y++) {
                System.arraycopy(frames[window[0]], component * layout.points() + window[1] + y * layout.width(),
                        rows.data, rows.at(row) + y * size.width, size.width);
            }
        }
        int half = sampled.length / 2;
        DoubleMatrix directions = SymmetricEigen.of(rows.rowRange(0, half).gramInDouble(task), rows.columns(), task)
                .vectors();
        return new Spectrum(directions, Arrays.stream(projectCovariance(rows.rowRange(half, sampled.length)
                .gramInDouble(task), directions, task)).map(sum -> sum / (sampled.length - half)).toArray());
    }

    private static double[] projectCovariance(DoubleMatrix covariance, DoubleMatrix directions, Task task) {
        DoubleMatrix product = covariance.times(directions, task);
        double[] variances = new double[directions.columns()];
        for (int row = 0; row < directions.rows(); row++) {
            for (int j = 0; j < variances.length; j++) {
                variances[j] += directions.get(row, j) * product.get(row, j);
            }
        }
        return variances;
    }

    /** White noise, or that of 50% to 75% overlap, or Gaussian-filtered noise: each needs stronger evidence. */
    private static NoiseModel selectCorrelation(List<Spectrum> spectra, Dimension size, Task task) {
        Fit white = fitLevels(spectra, size, new double[] {1}, 0, task);
        Stream<double[]> boxes = IntStream.rangeClosed(2, Math.min(4, Math.max(size.width, size.height) - 1))
                .mapToObj(length -> DoubleStream.generate(() -> 1).limit(length).toArray());
        Fit best = fitBestFilter(boxes, spectra, size, task).filter(fit -> fit.spread < 0.8 * white.spread)
                .orElse(white);
        Stream<double[]> gaussians = Arrays.stream(GAUSSIAN_WIDTHS).mapToObj(sigma -> IntStream
                .rangeClosed((int) -Math.ceil(3 * sigma), (int) Math.ceil(3 * sigma))
                .mapToDouble(i -> Math.exp(-i * i / (2 * sigma * sigma))).toArray());
        return fitBestFilter(gaussians, spectra, size, task)
                .filter(fit -> fit.spread < 0.6 * Math.min(FLAT_SPREAD, best.spread)).orElse(best).noise;
    }

    private static Optional<Fit> fitBestFilter(Stream<double[]> filters, List<Spectrum> spectra, Dimension size,
            Task task) {
        List<double[]> taps = filters.toList();
        return task.map(taps.size() * WHITE_FRACTIONS.length, i -> fitLevels(spectra, size,
                taps.get(i / WHITE_FRACTIONS.length), WHITE_FRACTIONS[i % WHITE_FRACTIONS.length], task)).stream()
                .min(Comparator.comparingDouble(Fit::spread));
    }

    private static Fit fitLevels(List<Spectrum> spectra, Dimension size, double[] taps, double whiteFraction,
            Task task) {
        NoiseModel shape = new NoiseModel(new double[spectra.size()], taps, whiteFraction);
        int valueCount = size.width * size.height;
        DoubleMatrix correlation = buildCorrelations(shape, size);
        double[] levels = new double[spectra.size()];
        double spreadSum = 0;
        for (int c = 0; c < levels.length; c++) {
            double[] expected = projectCovariance(correlation, spectra.get(c).directions, task);
            double[] actual = spectra.get(c).variances;
            double[] logs = IntStream.range(0, valueCount).mapToDouble(j -> Math.log(Math.max(actual[j], 1e-30)
                    / expected[j])).sorted().limit(valueCount / 2).toArray();
            double mean = Arrays.stream(logs).average().orElseThrow();
            double spread = Math.sqrt(Arrays.stream(logs).map(x -> (x - mean) * (x - mean)).sum() / logs.length);
            // Without a flat floor, signal reaches into these directions, and only the lowest bound the noise.
            levels[c] = Math.exp(logs[spread < FLAT_SPREAD ? logs.length / 2 : logs.length / 8]);
            spreadSum += spread;
        }
        return new Fit(shape.withVariances(levels), spreadSum / levels.length);
    }

    /** Between all pairs of a window's points. */
    private static DoubleMatrix buildCorrelations(NoiseModel shape, Dimension size) {
        int count = size.width * size.height;
        double[] byOffset = IntStream.range(0, count)
                .mapToDouble(i -> shape.computeCorrelation(i % size.width, i / size.width)).toArray();
        DoubleMatrix correlations = new DoubleMatrix(count, count);
        Arrays.setAll(correlations.data, k -> byOffset[Math.abs(k / count / size.width - k % count / size.width)
                * size.width + Math.abs(k / count % size.width - k % size.width)]);
        return correlations;
    }

    /** One component's principal directions, as columns, and the variance along each. */
    private record Spectrum(DoubleMatrix directions, double[] variances) {
    }

    /** One correlation at its best level, and how far the lower half of the variances spread about that. */
    private record Fit(NoiseModel noise, double spread) {
    }
}
