package org.lampflow.selection;

import org.lampflow.latent.FrameBlock;

/** Turns a predictor's own variances into expected squared errors. It is the same for every method. */
public interface VarianceCalibration {
    /** Returns the calibrated variances of one frame, given its {@link FrameBlock#computeGapDepths depths}. */
    float[] calibrateVariances(float[] input, byte[] depths, float[] means, float[] variances);
}
