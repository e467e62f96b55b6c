package org.lampflow.estimate;

/**
 * One measured value that was hidden for validation, in scaled units.
 *
 * @param index the value's index in its frame
 * @param noiseVariance the variance of the noise in {@code value} that does not count as a prediction's error
 * @param isProbe whether it stands for a measured vector that is to be denoised; otherwise it stands for a gap
 */
public record Target(int frame, int index, float value, float noiseVariance, boolean isProbe) {
    /** The predicted minus the hidden value. */
    public double computeResidual(Prediction prediction) {
        return prediction.means()[frame][index] - value;
    }
}
