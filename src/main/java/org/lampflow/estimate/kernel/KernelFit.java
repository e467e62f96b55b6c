package org.lampflow.estimate.kernel;

import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/** A kernel between training frames, with a ridge, factorised. */
public record KernelFit(LagKernel kernel, Cholesky factor) {
    /** {@code products} are those of all pairs of training frames' features. */
    public static KernelFit fitKernel(LagKernel kernel, Matrix products, double ridge, Task task) {
        return new KernelFit(kernel,
                Cholesky.factoriseRegularised(() -> kernel.buildTriangle(products, ridge, task), task));
    }

    /** The weight of each row in the estimate of each frame, given the kernel between them: frames x rows. */
    public Matrix computeWeights(DoubleMatrix similarities, Task task) {
        DoubleMatrix solved = similarities.t().copy();
        factor.solve(solved, task);
        return solved.toFloat().t();
    }
}
