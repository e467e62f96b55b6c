package org.lampflow.selection;

import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Target;

/** Sorts the values that are predicted into classes that share blend weights and a variance factor. */
final class ValueClasses {
    /** The class of measured values. A gap's class is the number of halvings from its prior to its variance. */
    static final int MEASURED = 15;
    static final int COUNT = MEASURED + 1;

    private ValueClasses() {
    }

    static int classifyValue(boolean isMeasured, float variance, float priorVariance) {
        return isMeasured ? MEASURED : Math.clamp(-Math.getExponent(variance / priorVariance), 0, MEASURED - 1);
    }

    static int classifyTarget(Target target, Prediction prediction, float[] priorVariances) {
        return classifyValue(target.isProbe(), prediction.variances()[target.frame()][target.index()],
                priorVariances[target.index()]);
    }
}
