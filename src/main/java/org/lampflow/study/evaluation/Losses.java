package org.lampflow.study.evaluation;

import java.util.Arrays;

/** The losses of one setting on the test frames, each a mean square per value in units of the fluctuation variance. */
public final class Losses {
    private final double compressionFactor;
    private final double compression;
    private final double measuredShare;
    private final double[][] sorted;
    private final double[] noiseVariances;

    /** The prediction losses and the noise variances are by noise level and layout. */
    Losses(double compressionFactor, double compression, double measuredShare, double[][] prediction,
            double[][] noise) {
        this.compressionFactor = compressionFactor;
        this.compression = compression;
        this.measuredShare = measuredShare;
        sorted = Arrays.stream(prediction).map(level -> Arrays.stream(level).sorted().toArray())
                .toArray(double[][]::new);
        noiseVariances = Arrays.stream(noise).mapToDouble(level -> new Quartiles(level).getMedian()).toArray();
    }

    /** Of the noise that was added at one level: the median over the layouts. */
    public double getNoiseVariance(int level) {
        return noiseVariances[level];
    }

    /** D / Ne. */
    public double getCompressionFactor() {
        return compressionFactor;
    }

    /** Equation 1, which no prediction can beat. */
    public double getCompressionLoss() {
        return compression;
    }

    /** Of the patches. Where they are few it differs from the share that was asked for. */
    public double getMeasuredShare() {
        return measuredShare;
    }

    /** Equation 9 at one of the noise levels: the median over the layouts. */
    public double getPredictionLoss(int level) {
        return getPredictionLoss(level, 0.5);
    }

    /** Any quantile over the layouts. */
    public double getPredictionLoss(int level, double quantile) {
        double position = quantile * (sorted[level].length - 1);
        double below = sorted[level][(int) position];
        return below + (position - (int) position) * (sorted[level][(int) Math.ceil(position)] - below);
    }
}
