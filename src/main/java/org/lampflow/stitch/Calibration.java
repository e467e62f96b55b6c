package org.lampflow.stitch;

/**
 * What cross-validation says about each value of a predicted window.
 *
 * @param gains the least-squares factor on the prediction, which falls to 0 where it has no skill
 * @param variances the mean squared error with those gains
 */
record Calibration(float[] gains, float[] variances) {
}
