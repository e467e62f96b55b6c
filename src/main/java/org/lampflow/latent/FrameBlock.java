package org.lampflow.latent;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.linalg.Matrix;
import org.lampflow.plane.GapDepths;
import org.lampflow.task.Task;

/**
 * Frames of scaled fluctuations in memory. The arrays are shared, and must not be changed.
 *
 * @param values a row per frame, ordered as {@link Frame#values}. In a predictor's input, gaps are NaN; in a training
 *     sample they hold imputed values
 * @param weights a row per frame with the inverse noise variance of each vector; 0 for a vector that was not measured
 * @param times ascending time indices: consecutive frames of a run differ by 1, and any others by more
 * @param noiseShapes empty if the noise is isotropic. Otherwise a row per frame with the inverse noise covariance that
 *     each weight multiplies: a plane per component, and one for the element that couples the first two
 */
public record FrameBlock(Layout layout, float[][] values, float[][] weights, int[] times, float[][] noiseShapes) {
    public FrameBlock(Layout layout, float[][] values, float[][] weights, int[] times) {
        this(layout, values, weights, times, new float[0][]);
    }

    /** Gives each vector that is not NaN the weight of its point. */
    public static FrameBlock fromValues(Layout layout, float[][] values, float[] pointWeights, int[] times) {
        return fromWeights(layout, values, Arrays.stream(values).map(row -> computeWeights(row, pointWeights))
                .toArray(float[][]::new), times);
    }

    /** Makes consecutive equal rows of {@code weights} one array, since most series repeat one gap pattern. */
    public static FrameBlock fromWeights(Layout layout, float[][] values, float[][] weights, int[] times) {
        for (int frame = 1; frame < weights.length; frame++) {
            weights[frame] = Arrays.equals(weights[frame], weights[frame - 1]) ? weights[frame - 1] : weights[frame];
        }
        return new FrameBlock(layout, values, weights, times);
    }

    /** The weight of its point for each vector that is not NaN, and 0 for the others. */
    public static float[] computeWeights(float[] values, float[] pointWeights) {
        float[] weights = pointWeights;
        for (int point = 0; point < weights.length; point++) {
            if (Float.isNaN(values[point])) {
                weights = weights == pointWeights ? pointWeights.clone() : weights;
                weights[point] = 0;
            }
        }
        return weights;
    }

    /** The time index of every frame of a source. */
    public static int[] computeTimes(Source source) {
        int[] times = new int[source.frames()];
        for (int frame = 1; frame < times.length; frame++) {
            times[frame] = times[frame - 1] + (source.startsRun(frame) ? 2 : 1);
        }
        return times;
    }

    /** The index of the frame that lies {@code lag} steps from another in the same run, or -1. */
    public static int findNeighbour(int[] times, int frame, int lag) {
        int other = frame + lag;
        return other >= 0 && other < times.length && times[other] == times[frame] + lag ? other : -1;
    }

    /** The listed frames and their neighbours within {@code lagCount} steps, ascending. */
    public static int[] addNeighbours(int[] times, int[] frames, int lagCount) {
        return Arrays.stream(frames).flatMap(frame -> IntStream.rangeClosed(-lagCount, lagCount)
                .map(lag -> findNeighbour(times, frame, lag))).filter(frame -> frame >= 0).distinct().sorted()
                .toArray();
    }

    public int frameCount() {
        return values.length;
    }

    public int[] listFrames() {
        return IntStream.range(0, values.length).toArray();
    }

    public FrameBlock withValues(float[][] newValues) {
        return new FrameBlock(layout, newValues, weights, times, noiseShapes);
    }

    public FrameBlock withWeights(float[][] newWeights, float[][] newNoiseShapes) {
        return new FrameBlock(layout, values, newWeights, times, newNoiseShapes);
    }

    public boolean hasNoiseShapes() {
        return noiseShapes.length > 0;
    }

    public FrameBlock selectFrames(int[] frames) {
        UnaryOperator<float[][]> selectRows = rows -> rows.length == 0 ? rows
                : Arrays.stream(frames).mapToObj(frame -> rows[frame]).toArray(float[][]::new);
        return new FrameBlock(layout, selectRows.apply(values), selectRows.apply(weights),
                Arrays.stream(frames).map(frame -> times[frame]).toArray(), selectRows.apply(noiseShapes));
    }

    /** The same block with 0 for every value and weight of the listed frames, as a lost frame has in a sample. */
    public FrameBlock clearFrames(int[] frames) {
        FrameBlock cleared = selectFrames(listFrames());
        for (int frame : frames) {
            cleared.values[frame] = new float[layout.values()];
            cleared.weights[frame] = new float[layout.points()];
        }
        return cleared;
    }

    /** The vectors of positive weight. */
    public int countMeasured(int frame) {
        int count = 0;
        for (float weight : weights[frame]) {
            count += weight > 0 ? 1 : 0;
        }
        return count;
    }

    /** Whether a frame has no vector of positive weight. */
    public boolean isLost(int frame) {
        for (float weight : weights[frame]) {
            if (weight > 0) {
                return false;
            }
        }
        return true;
    }

    /** The lag, with the sign of {@code direction}, to the nearest frame of the run that is not lost; 0 if none. */
    public int findMeasuredLag(int frame, int direction, int maxLagCount) {
        for (int lag = direction; Math.abs(lag) <= maxLagCount && findNeighbour(times, frame, lag) >= 0;
                lag += direction) {
            if (!isLost(frame + lag)) {
                return lag;
            }
        }
        return 0;
    }

    /** Per point, the distance to the nearest measured vector: in space, or for a lost frame in time. */
    public byte[] computeGapDepths(int frame) {
        byte[] depths = GapDepths.computeDepths(values[frame], layout.width(), layout.height());
        if (isLost(frame)) {
            Arrays.fill(depths, (byte) IntStream.of(-findMeasuredLag(frame, -1, Byte.MAX_VALUE), findMeasuredLag(frame,
                    1, Byte.MAX_VALUE)).filter(distance -> distance > 0).min().orElse(Byte.MAX_VALUE));
        }
        return depths;
    }

    /** The depths of every frame. Consecutive frames with one array of weights share theirs, unless they are lost. */
    public List<byte[]> listGapDepths(Task task) {
        List<byte[]> depths = task.map(frameCount(), frame -> frame > 0 && weights[frame] == weights[frame - 1]
                && !isLost(frame) ? null : computeGapDepths(frame));
        IntStream.range(1, frameCount()).filter(frame -> depths.get(frame) == null)
                .forEach(frame -> depths.set(frame, depths.get(frame - 1)));
        return depths;
    }

    /** A copy of one frame's values with NaN at every vector of weight 0. */
    public float[] copyMeasuredValues(int frame) {
        float[] copy = values[frame].clone();
        float[] frameWeights = weights[frame];
        for (int plane = 0; plane < copy.length; plane += frameWeights.length) {
            for (int point = 0; point < frameWeights.length; point++) {
                copy[plane + point] = frameWeights[point] > 0 ? copy[plane + point] : Float.NaN;
            }
        }
        return copy;
    }

    /** The same frames with NaN at every vector of weight 0. */
    public FrameBlock maskUnmeasured(Task task) {
        return withValues(task.map(frameCount(), this::copyMeasuredValues).toArray(float[][]::new));
    }

    /** The same frames with an offset subtracted from each value. */
    public FrameBlock subtractOffsets(float[] offsets, Task task) {
        return withValues(task.map(frameCount(), frame -> subtractValues(values[frame], offsets))
                .toArray(float[][]::new));
    }

    public static float[] subtractValues(float[] values, float[] offsets) {
        float[] differences = values.clone();
        for (int i = 0; i < differences.length; i++) {
            differences[i] -= offsets[i];
        }
        return differences;
    }

    /** The frames as the rows of a matrix, with 0 for NaN. */
    public Matrix toMatrix() {
        Matrix rows = new Matrix(frameCount(), layout.values());
        for (int row = 0; row < frameCount(); row++) {
            float[] frame = values[row];
            for (int i = 0, offset = rows.at(row); i < frame.length; i++) {
                rows.data[offset + i] = Float.isNaN(frame[i]) ? 0 : frame[i];
            }
        }
        return rows;
    }

    /** The first frame of each sequence of frames with equal gaps, and last the frame count. */
    public int[] findGapChanges() {
        return IntStream.rangeClosed(0, frameCount())
                .filter(frame -> frame == 0 || frame == frameCount() || !haveEqualGaps(frame - 1, frame)).toArray();
    }

    private boolean haveEqualGaps(int first, int second) {
        for (int point = 0; weights[first] != weights[second] && point < layout.points(); point++) {
            if (weights[first][point] > 0 != weights[second][point] > 0) {
                return false;
            }
        }
        return true;
    }
}
