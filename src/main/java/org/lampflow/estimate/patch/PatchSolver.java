package org.lampflow.estimate.patch;

import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/** The Gaussian model of one region's patches. */
interface PatchSolver {
    /** There is at least one patch. */
    Posterior solvePatches(PatchRows patches, Task task);

    /**
     * @param means patches x D
     * @param variances likewise; 0 where a value is not estimated
     * @param misfits per patch; about 1 for one like the training data
     */
    record Posterior(Matrix means, Matrix variances, float[] misfits) { }
}
