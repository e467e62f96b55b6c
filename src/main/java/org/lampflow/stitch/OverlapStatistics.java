package org.lampflow.stitch;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.plane.PlaneFilter;

/**
 * The quantities that the overlap check compares, each with its squared standard error. They are the means, the RMS
 * values, and the x and y gradients of the means, which locate a run more sharply than the means do.
 */
record OverlapStatistics(Footprint footprint, float[][] quantities, float[][] squaredErrors) {
    static final int MEAN = 0;
    static final int RMS = 1;
    /** Two long PIV runs differ by about this fraction of the RMS for systematic reasons. */
    private static final double SYSTEMATIC_ERROR = 0.03;
    /** The fraction of a window's mean variance that is added to each point's, so that no standard error is 0. */
    private static final double MIN_VARIANCE = 0.01;
    /** Eight batches give a rough standard error, so it is pooled with those of nearby points. */
    private static final int SMOOTHING_PASS_COUNT = 4;

    static OverlapStatistics computeStatistics(Footprint footprint) {
        RunMoments moments = footprint.moments();
        Bounds bounds = footprint.bounds();
        double floor = MIN_VARIANCE * IntStream.range(0, moments.variances().length)
                .mapToDouble(i -> moments.variances()[i]).filter(Double::isFinite).average().orElse(0)
                + Float.MIN_NORMAL;
        float[] variances = RunMoments.createArray(moments.variances().length, i -> moments.variances()[i] + floor);
        List<float[]> batchRms = moments.batchVariances().stream().map(batch -> RunMoments.createArray(batch.length,
                i -> batch[i] / (2 * Math.sqrt(variances[i])))).toList();
        List<List<float[]>> batches = List.of(moments.batchMeans(), batchRms,
                moments.batchMeans().stream().map(batch -> computeGradient(batch, bounds, 1, 0)).toList(),
                moments.batchMeans().stream().map(batch -> computeGradient(batch, bounds, 0, 1)).toList());
        return new OverlapStatistics(footprint, new float[][] {moments.means(),
            RunMoments.createArray(variances.length, i -> Math.sqrt(moments.variances()[i])),
            computeGradient(moments.means(), bounds, 1, 0), computeGradient(moments.means(), bounds, 0, 1)},
                IntStream.range(0, batches.size()).mapToObj(k -> poolErrors(batches.get(k), variances, bounds,
                        k <= RMS ? SYSTEMATIC_ERROR : SYSTEMATIC_ERROR / 4)).toArray(float[][]::new));
    }

    private static float[] poolErrors(List<float[]> batches, float[] variances, Bounds bounds, double systematic) {
        float[] errors = RunMoments.computeSquaredErrors(batches);
        PlaneFilter filter = new PlaneFilter(bounds.width(), bounds.height());
        for (int start = 0; start < errors.length; start += bounds.countPoints()) {
            int offset = start;
            float[] ratios = filter.averageLocally(RunMoments.createArray(bounds.countPoints(),
                    point -> errors[offset + point] / variances[offset + point]), SMOOTHING_PASS_COUNT, Float.NaN);
            for (int point = 0; point < ratios.length; point++) {
                errors[start + point] = (float) ((ratios[point] + systematic * systematic) * variances[start + point]);
            }
        }
        return errors;
    }

    /** Central differences; NaN at the edges. */
    private static float[] computeGradient(float[] planes, Bounds bounds, int stepX, int stepY) {
        return RunMoments.createArray(planes.length, i -> {
            int point = i % bounds.countPoints();
            int before = bounds.findPoint(bounds.getX(point) - stepX, bounds.getY(point) - stepY);
            int after = bounds.findPoint(bounds.getX(point) + stepX, bounds.getY(point) + stepY);
            return before < 0 || after < 0 ? Double.NaN : (planes[i - point + after] - planes[i - point + before]) / 2;
        });
    }

    /**
     * How two runs differ.
     *
     * @param differences per quantity, the RMS difference in the velocity unit
     * @param scores per quantity, the RMS difference in standard errors
     * @param cost the mean squared difference of all quantities in standard errors, which is about 1 for one flow
     */
    record Comparison(int shiftX, int shiftY, double[] differences, double[] scores, double cost) {
    }

    /** Compares about {@code maxPointCount} points with {@code other}, after that is moved by the given vectors. */
    Comparison compareShifted(OverlapStatistics other, int shiftX, int shiftY, int maxPointCount) {
        Bounds own = footprint.bounds();
        Bounds moved = other.footprint.bounds().translate(shiftX, shiftY);
        Bounds shared = own.intersect(moved);
        double[] differences = new double[quantities.length];
        double[] scores = new double[quantities.length];
        double[] counts = new double[quantities.length];
        int step = Math.max(1, (int) Math.sqrt(shared.countPoints() / maxPointCount));
        for (int y = shared.top(); y < shared.top() + shared.height(); y += step) {
            for (int x = shared.left(); x < shared.left() + shared.width(); x += step) {
                for (int i = own.findPoint(x, y), j = moved.findPoint(x, y); i < quantities[MEAN].length;
                        i += own.countPoints(), j += moved.countPoints()) {
                    for (int k = 0; k < quantities.length; k++) {
                        double difference = quantities[k][i] - other.quantities[k][j];
                        double score = difference * difference / (squaredErrors[k][i] + other.squaredErrors[k][j]);
                        if (Double.isFinite(score)) {
                            differences[k] += difference * difference;
                            scores[k] += score;
                            counts[k]++;
                        }
                    }
                }
            }
        }
        double cost = Arrays.stream(scores).sum() / Arrays.stream(counts).sum();
        Arrays.setAll(differences, k -> Math.sqrt(differences[k] / counts[k]));
        Arrays.setAll(scores, k -> Math.sqrt(scores[k] / counts[k]));
        return new Comparison(shiftX, shiftY, differences, scores, cost);
    }
}
