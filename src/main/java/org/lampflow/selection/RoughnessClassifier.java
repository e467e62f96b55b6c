package org.lampflow.selection;

import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.profile.FrameSampler;
import org.lampflow.task.Task;

/**
 * Sorts the points of a filled frame by how rough it is around them, beside the training frames. Errors are larger in
 * rough surroundings, and gaps that depend on the flow lie there more often than the validation gaps do.
 *
 * @param usualRoughness per point, the mean over training frames
 */
record RoughnessClassifier(Layout layout, float[] usualRoughness) {
    /** Each class spans a factor of 2, and the usual roughness begins the middle one. */
    static final int CLASS_COUNT = 6;

    static RoughnessClassifier fitClassifier(FrameBlock sample, Task task) {
        int[] frames = FrameSampler.spreadFrames(sample.frameCount(), FrameSampler.BLOCK_LENGTH);
        float[] usual = new float[sample.layout().points()];
        for (float[] roughness : task.map(frames.length, i -> measureRoughness(sample.values()[frames[i]],
                sample.layout()))) {
            for (int point = 0; point < usual.length; point++) {
                usual[point] += roughness[point] / frames.length;
            }
        }
        return new RoughnessClassifier(sample.layout(), usual);
    }

    /** The class of each point of a frame whose gaps take their values from {@code means}. */
    byte[] classifyPoints(float[] input, float[] means) {
        float[] filled = new float[input.length];
        for (int i = 0; i < filled.length; i++) {
            filled[i] = !Float.isNaN(input[i]) ? input[i] : Float.isNaN(means[i]) ? 0 : means[i];
        }
        float[] roughness = measureRoughness(filled, layout);
        byte[] classes = new byte[roughness.length];
        for (int point = 0; point < classes.length; point++) {
            classes[point] = (byte) Math.clamp(Math.getExponent(roughness[point]
                    / (usualRoughness[point] + Float.MIN_NORMAL)) + CLASS_COUNT / 2, 0, CLASS_COUNT - 1);
        }
        return classes;
    }

    /** The local mean square of the central differences. */
    private static float[] measureRoughness(float[] values, Layout layout) {
        float[] squares = new float[layout.points()];
        int width = layout.width();
        for (int start = 0; start < values.length; start += width) {
            int y = start / width % layout.height();
            int up = y > 0 ? width : 0;
            int down = y < layout.height() - 1 ? width : 0;
            for (int i = start, point = y * width, last = start + width - 1; i <= last; i++, point++) {
                float dx = values[Math.min(last, i + 1)] - values[Math.max(start, i - 1)];
                float dy = values[i + down] - values[i - up];
                squares[point] += dx * dx + dy * dy;
            }
        }
        return new PlaneFilter(layout).blurPlane(squares, 3);
    }
}
