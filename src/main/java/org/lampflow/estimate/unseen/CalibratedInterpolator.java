package org.lampflow.estimate.unseen;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.plane.GapDepths;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.task.Task;

/**
 * Harmonic interpolation with error bars. A variance is the roughness of the frame around the gap, times a factor that
 * is measured by moving such gaps onto measured vectors.
 *
 * @param factors per component and depth in a gap
 */
public record CalibratedInterpolator(Layout layout, double[][] factors) {
    private static final int MIN_TARGET_COUNT = 20;
    private static final int BLUR_PASS_COUNT = 6;
    /** The fraction of a frame's mean roughness that is added everywhere, since a local one can be 0 by chance. */
    private static final float FLOOR_FRACTION = 0.01f;

    /** Without calibration, the error grows with the depth as a random walk does. */
    public static CalibratedInterpolator createDefault(Layout layout) {
        double[][] factors = new double[layout.components()][Byte.MAX_VALUE + 1];
        Arrays.stream(factors).forEach(byDepth -> Arrays.setAll(byDepth, depth -> depth));
        return new CalibratedInterpolator(layout, factors);
    }

    /**
     * @param sample frames in the data's units, with NaN at their gaps
     * @param gaps for each trial, the points of the gaps that are moved
     */
    public static CalibratedInterpolator fitInterpolator(Layout layout, List<float[]> sample, List<int[]> gaps,
            Task task) {
        CalibratedInterpolator interpolator = createDefault(layout);
        double[][] factors = interpolator.factors;
        List<double[][]> trials = task.map(gaps.size(), trial -> interpolator.measureMovedGaps(
                sample.get(trial * sample.size() / gaps.size()), gaps.get(trial), trial));
        ToDoubleBiFunction<Integer, Integer> sum = (row, depth) -> trials.stream()
                .mapToDouble(sums -> sums[row][depth]).sum();
        for (int c = 0; c < factors.length; c++) {
            double ratio = 1;
            for (int depth = 1; depth < factors[c].length; depth++) {
                double count = sum.applyAsDouble(factors.length, depth);
                ratio = count >= MIN_TARGET_COUNT ? sum.applyAsDouble(c, depth) / count : ratio;
                factors[c][depth] *= ratio;
            }
        }
        return interpolator;
    }

    /** Fills the listed points in place, and returns a variance for each of their values. Other gaps are walls. */
    public float[] fillGaps(float[] values, int[] points) {
        boolean[] isOpen = new boolean[layout.points()];
        IntStream.range(0, isOpen.length).forEach(point -> isOpen[point] = !Float.isNaN(values[point]));
        Arrays.stream(points).forEach(point -> isOpen[point] = true);
        byte[] depths = GapDepths.computeDepths(values, layout.width(), layout.height());
        float[] variances = measureRoughness(values);
        HarmonicInterpolator interpolator = new HarmonicInterpolator(layout.width(), layout.height(), isOpen, 0);
        interpolator.fillGaps(values);
        interpolator.fillGaps(variances);
        for (int point : points) {
            for (int c = 0, i = point; i < values.length; c++, i += isOpen.length) {
                variances[i] = (float) Math.max(Float.MIN_NORMAL, variances[i] * factors[c][depths[point]]);
            }
        }
        return variances;
    }

    /** The local mean square of the differences between neighbours; NaN at gaps. */
    private float[] measureRoughness(float[] values) {
        float[] roughness = new float[values.length];
        int width = layout.width();
        for (int plane = 0; plane < values.length; plane += layout.points()) {
            float[] squares = new float[layout.points()];
            for (int point = 0, i = plane; point < squares.length; point++, i++) {
                float dx = point % width > 0 ? values[i] - values[i - 1] : Float.NaN;
                float dy = point >= width ? values[i] - values[i - width] : Float.NaN;
                squares[point] = Float.isNaN(dx) ? dy * dy : Float.isNaN(dy) ? dx * dx : (dx * dx + dy * dy) / 2;
            }
            float mean = (float) IntStream.range(0, squares.length).mapToDouble(point -> squares[point])
                    .filter(Double::isFinite).average().orElse(0);
            float[] local = new PlaneFilter(layout).averageLocally(squares, BLUR_PASS_COUNT, mean);
            for (int point = 0, i = plane; point < squares.length; point++, i++) {
                roughness[i] = Float.isNaN(values[i]) ? Float.NaN : local[point] + FLOOR_FRACTION * mean;
            }
        }
        return roughness;
    }

    /** The sums of the squared errors over their variances per component and depth, and last their counts. */
    private double[][] measureMovedGaps(float[] frame, int[] gaps, int trial) {
        int width = layout.width();
        int dx = (int) (width * ((trial + 1) * 0.7548776662 % 1));
        int dy = (int) (layout.height() * ((trial + 1) * 0.5698402910 % 1));
        int[] moved = Arrays.stream(gaps).map(point -> (point / width + dy) % layout.height() * width
                + (point % width + dx) % width).filter(point -> !Float.isNaN(frame[point])).toArray();
        float[] values = frame.clone();
        for (int c = 0; c < factors.length; c++) {
            for (int point : moved) {
                values[c * layout.points() + point] = Float.NaN;
            }
        }
        byte[] depths = GapDepths.computeDepths(values, width, layout.height());
        float[] variances = fillGaps(values, moved);
        double[][] sums = new double[factors.length + 1][factors[0].length];
        for (int point : moved) {
            for (int c = 0, i = point; c < factors.length; c++, i += layout.points()) {
                sums[c][depths[point]] += variances[i] > Float.MIN_NORMAL
                        ? Math.pow(values[i] - frame[i], 2) / variances[i] : 0;
            }
            sums[factors.length][depths[point]]++;
        }
        return sums;
    }
}
