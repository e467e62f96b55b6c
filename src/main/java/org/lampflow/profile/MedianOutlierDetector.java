package org.lampflow.profile;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.plane.Neighbourhood;
import org.lampflow.plane.Quantiles;
import org.lampflow.task.Task;

/**
 * The normalised median test of Westerweel and Scarano. A value fails if both it and its fluctuation about the mean
 * flow lie too far from their neighbours' median, so neither a steady shear layer nor a gust fails.
 *
 * @param centre per value, the median over a few frames
 * @param centreLaplacians per value, that of {@code centre}; undefined along the edges
 * @param tolerances per component, what is added to the neighbours' spread: the size of ordinary residuals
 * @param amplitudes per component, the size of the strongest ordinary fluctuations, which bounds that spread
 */
public record MedianOutlierDetector(Layout layout, Neighbourhood neighbourhood, float[] centre,
        float[] centreLaplacians, float[] tolerances, float[] amplitudes) {
    /** The published threshold. */
    public static final float STANDARD_THRESHOLD = 2;
    /** No resolved flow structure reaches this one. */
    public static final float GROSS_THRESHOLD = 5;

    private static final int PROBE_FRAME_COUNT = 9;
    private static final int PROBE_POINT_COUNT = 700;
    private static final int MIN_NEIGHBOUR_COUNT = 3;
    /** Outliers mask their neighbours in a cluster, so those are tested again without them. */
    private static final int PASS_COUNT = 3;
    /** The least tolerance, as a fraction of the amplitude. */
    private static final float MIN_TOLERANCE = 0.03f;

    /** Measures the mean flow and the residuals on a few frames of a source that holds measured values only. */
    public static MedianOutlierDetector fitDetector(Source source, Task task) {
        Layout layout = source.layout();
        int count = Math.min(PROBE_FRAME_COUNT, source.frames());
        List<float[]> probes = task.map(count, i -> {
            Frame frame = new Frame(layout);
            source.read((int) ((long) i * source.frames() / count), frame);
            return frame.values;
        });
        float[] centre = count < PROBE_FRAME_COUNT ? new float[layout.values()] : computeCentre(probes, layout);
        float[] laplacians = new float[centre.length];
        for (int i = layout.width(); i < centre.length - layout.width(); i++) {
            laplacians[i] = computeLaplacian(centre, i, layout.width());
        }
        MedianOutlierDetector detector = new MedianOutlierDetector(layout, Neighbourhood.createNeighbourhood(layout),
                centre, laplacians, new float[layout.components()], new float[layout.components()]);
        task.forEach(layout.components(), component -> detector.measureComponent(probes, component));
        return detector;
    }

    private static float[] computeCentre(List<float[]> probes, Layout layout) {
        float[] centre = new float[layout.values()];
        float[] values = new float[probes.size()];
        boolean[] isSeen = new boolean[layout.points()];
        for (int i = 0; i < centre.length; i++) {
            int count = 0;
            for (float[] probe : probes) {
                values[count] = probe[i];
                count += Float.isNaN(probe[i]) ? 0 : 1;
            }
            centre[i] = count < MIN_NEIGHBOUR_COUNT ? Float.NaN : Quantiles.computeMedian(values, count);
            isSeen[i % isSeen.length] = count > 0;
        }
        new HarmonicInterpolator(layout.width(), layout.height(), isSeen, 0).fillGaps(centre);
        return centre;
    }

    private void measureComponent(List<float[]> probes, int component) {
        int step = layout.points() / PROBE_POINT_COUNT | 1;
        float[] sizes = new float[probes.size() * (layout.points() / step + 1)];
        float[] residuals = new float[sizes.length];
        Arrays.fill(sizes, Float.NaN);
        Arrays.fill(residuals, Float.NaN);
        float[] neighbours = new float[Neighbourhood.MAX_COUNT];
        int count = 0;
        for (float[] probe : probes) {
            for (int point = count % step; point < layout.points(); point += step) {
                int index = component * layout.points() + point;
                int neighbourCount = gatherNeighbours(probe, true, index, point, neighbours);
                if (!Float.isNaN(probe[index] - centre[index]) && neighbourCount >= MIN_NEIGHBOUR_COUNT) {
                    float median = Quantiles.computeMedian(neighbours, neighbourCount);
                    float residual = Math.abs(probe[index] - centre[index] - median);
                    // Quantised data and a constant background give exact zeros, which say nothing of the noise.
                    boolean varies = residual > 0 && neighbours[1] < neighbours[neighbourCount - 2];
                    sizes[count] = Math.abs(median);
                    residuals[count++] = varies ? residual : Float.NaN;
                }
            }
        }
        float amplitude = Quantiles.estimateQuantile(sizes, 0.99);
        // For Gaussian noise these two are equal, and the lower quartile withstands more outliers.
        float usual = Math.min(2 * Quantiles.estimateQuantile(residuals, 0.5),
                4 * Quantiles.estimateQuantile(residuals, 0.25));
        tolerances[component] = Math.max(MIN_TOLERANCE * amplitude, Float.isNaN(usual) ? 0 : usual);
        amplitudes[component] = Math.max(amplitude, tolerances[component]);
    }

    /** Sets the vectors that fail to NaN, and returns their points. */
    public int[] removeOutliers(float[] values, float threshold) {
        BitSet[] candidates = new BitSet[tolerances.length];
        // A lone value that just fails has about twice this Laplacian, which takes far less time than the test.
        Arrays.setAll(candidates, c -> findRoughPoints(values, c * layout.points(), 3 * threshold * tolerances[c]));
        BitSet outliers = new BitSet();
        for (int pass = 0; pass < PASS_COUNT; pass++) {
            BitSet failed = new BitSet();
            for (int c = 0; c < candidates.length; c++) {
                candidates[c].andNot(failed);
                testCandidates(values, c, candidates[c], threshold, failed);
            }
            Arrays.fill(candidates, removeVectors(values, failed));
            outliers.or(failed);
        }
        return outliers.stream().toArray();
    }

    /** The points whose fluctuation has a Laplacian that is above the limit or unknown. */
    private BitSet findRoughPoints(float[] values, int plane, float limit) {
        int width = layout.width();
        BitSet rough = new BitSet(layout.points());
        rough.set(0, width);
        rough.set(layout.points() - width, layout.points());
        boolean isSmooth = true;
        for (int first = width; first < layout.points() - width; first += width) {
            rough.set(first);
            rough.set(first + width - 1);
            // A row that follows one with gaps or rough points is seldom smooth.
            isSmooth = isSmooth
                    && findMaxRoughness(values, plane + first + 1, plane + first + width - 1, width) <= limit
                    || flagRoughPoints(values, plane, first + 1, first + width - 1, limit, rough);
        }
        return rough;
    }

    /** A loop without branches, which passes a smooth row in about half the time of flagging its points. */
    private float findMaxRoughness(float[] values, int first, int end, int width) {
        float max = 0;
        for (int i = first; i < end; i++) {
            max = Math.max(max, Math.abs(computeLaplacian(values, i, width) - centreLaplacians[i]));
        }
        return max;
    }

    /** Returns whether the points are all measured and smooth. */
    private boolean flagRoughPoints(float[] values, int plane, int first, int end, float limit, BitSet rough) {
        boolean isSmooth = true;
        for (int i = plane + first, width = layout.width(); i < plane + end; i++) {
            if (Float.isNaN(values[i])) {
                isSmooth = false;
            } else if (!(Math.abs(computeLaplacian(values, i, width) - centreLaplacians[i]) <= limit)) {
                rough.set(i - plane);
                isSmooth = false;
            }
        }
        return isSmooth;
    }

    private static float computeLaplacian(float[] values, int i, int width) {
        return 4 * values[i] - (values[i - 1] + values[i + 1] + values[i - width] + values[i + width]);
    }

    /** Sets the vectors at some points to NaN, and returns the points around them. */
    private BitSet removeVectors(float[] values, BitSet points) {
        BitSet neighbours = new BitSet();
        for (int point = points.nextSetBit(0); point >= 0; point = points.nextSetBit(point + 1)) {
            for (int i = point; i < values.length; i += layout.points()) {
                values[i] = Float.NaN;
            }
            for (int offset : neighbourhood.getOffsets(point)) {
                neighbours.set(point + offset);
            }
        }
        return neighbours;
    }

    private void testCandidates(float[] values, int component, BitSet points, float threshold, BitSet failed) {
        float[] neighbours = new float[Neighbourhood.MAX_COUNT];
        for (int point = points.nextSetBit(0); point >= 0; point = points.nextSetBit(point + 1)) {
            int index = component * layout.points() + point;
            if (!Float.isNaN(values[index] - centre[index])
                    && failsTest(values, true, component, point, threshold, neighbours)
                    && failsTest(values, false, component, point, threshold, neighbours)) {
                failed.set(point);
            }
        }
    }

    /** Writes the values or the fluctuations around a point that are not NaN, and returns their count. */
    private int gatherNeighbours(float[] values, boolean isCentred, int index, int point, float[] neighbours) {
        int count = 0;
        for (int offset : neighbourhood.getOffsets(point)) {
            float value = isCentred ? values[index + offset] - centre[index + offset] : values[index + offset];
            neighbours[count] = value;
            count += Float.isNaN(value) ? 0 : 1;
        }
        return count;
    }

    private boolean failsTest(float[] values, boolean isCentred, int component, int point, float threshold,
            float[] neighbours) {
        int index = component * layout.points() + point;
        int count = gatherNeighbours(values, isCentred, index, point, neighbours);
        float fluctuation = values[index] - centre[index];
        if (count < MIN_NEIGHBOUR_COUNT) {
            return Math.abs(fluctuation) > 2 * threshold * amplitudes[component];
        }
        float own = isCentred ? fluctuation : values[index];
        float limit = threshold * tolerances[component];
        int belowCount = 0;
        int aboveCount = 0;
        for (int k = 0; k < count; k++) {
            belowCount += Float.floatToRawIntBits(neighbours[k] - own + limit) >>> 31;
            aboveCount += Float.floatToRawIntBits(own + limit - neighbours[k]) >>> 31;
        }
        // Most values pass here, where the median is known to lie within the limit without being found.
        if (2 * belowCount < count && 2 * aboveCount < count) {
            return false;
        }
        float median = Quantiles.computeMedian(neighbours, count);
        // Beside an edge or a gap the neighbours lie on one side, and their median misses the gradient.
        float maxSpread = Math.abs(own - median) * count / (threshold * neighbours.length) - tolerances[component];
        for (int k = 0; k < count; k++) {
            neighbours[k] = Math.abs(neighbours[k] - median);
        }
        return amplitudes[component] / 2 < maxSpread || Quantiles.computeMedian(neighbours, count) < maxSpread;
    }
}
