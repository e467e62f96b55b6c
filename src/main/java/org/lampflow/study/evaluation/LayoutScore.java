package org.lampflow.study.evaluation;

/** How one method did on one layout. The errors are NaN if it could not run. */
public final class LayoutScore {
    /** Sums over the hidden values that are known, in the data's units. */
    double squaredError;
    double squaredErrorOfMean;
    long hidden;
    long covered;
    boolean hasErrorBars;
    /** Sums over all known values, in standardised units. */
    double scaledError;
    long known;
    /** The mean square error at the hidden values of each scored frame. */
    final double[] byFrame;
    String settings = "";
    String failureMessage;

    LayoutScore(int frames) {
        byFrame = new double[frames];
    }

    /** The mean square error of the hidden values, as a share of the time mean's. */
    public double getRelativeError() {
        return squaredError / squaredErrorOfMean;
    }

    /** Equation 9 per value: the mean square error of the whole field, in units of each component's variance. */
    public double getLoss() {
        return scaledError / known;
    }

    /** Of the hidden values, in the data's units. */
    public double getRmsError() {
        return Math.sqrt(squaredError / hidden);
    }

    /** The share of the hidden values that lie within two standard deviations; NaN without error bars. */
    public double getCoverage() {
        return hasErrorBars ? (double) covered / hidden : Double.NaN;
    }

    /** The settings that were chosen, or why it could not run. */
    public String getNote() {
        return failureMessage == null ? settings : "Could not run: " + failureMessage;
    }

    public boolean hasResult() {
        return failureMessage == null;
    }

    double getFrameError(int frame) {
        return byFrame[frame] / (squaredErrorOfMean / hidden);
    }
}
