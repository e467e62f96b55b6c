package org.lampflow.estimate;

import java.util.Arrays;
import org.lampflow.latent.FrameBlock;

/**
 * A predictor's result in scaled units, with a null row for each frame that was not predicted.
 *
 * @param means defined at the gaps of the target points; for a denoising learner also at measured vectors
 * @param variances uncalibrated, and for a frame that fits the training data as usual. Frames may share a row
 * @param misfits per frame, how badly its measured vectors fit the training data, on any scale; 0 if unknown
 */
public record Prediction(float[][] means, float[][] variances, double[] misfits) {
    /** The time mean with the given variances, in the listed frames of a block. */
    public static Prediction createPrior(FrameBlock block, int[] frames, float[] priorVariances) {
        int frameCount = block.frameCount();
        Prediction prediction = new Prediction(new float[frameCount][], new float[frameCount][],
                new double[frameCount]);
        for (int frame : frames) {
            prediction.means[frame] = new float[priorVariances.length];
            prediction.variances[frame] = priorVariances;
        }
        return prediction;
    }

    /** The mean rows of the listed frames, which are shared. */
    public float[][] selectMeans(int[] frames) {
        return Arrays.stream(frames).mapToObj(frame -> means[frame]).toArray(float[][]::new);
    }
}
