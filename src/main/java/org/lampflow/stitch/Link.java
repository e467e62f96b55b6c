package org.lampflow.stitch;

import java.util.Arrays;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Matrix;
import org.lampflow.linalg.SymmetricEigen;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * Predicts the donor's window from an overlap, by a regression that is fitted and cross-validated on the donor.
 *
 * @param heldOut the cross-validated latents of the donor's training frames
 */
record Link(Overlap overlap, KernelRegression regression, Folds folds, Matrix heldOut, Calibration calibration,
        SeamRegression seam) {
    private static final int MAX_TUNING_MODE_COUNT = 32;
    /** The weight in tuning of the overlap itself, whose prediction is not written. */
    private static final double OVERLAP_WEIGHT = 0.01;

    static Link fitLink(Overlap overlap, Task task) {
        Window donor = overlap.donor();
        int[] frames = donor.trainingFrames();
        Memory.require(28L * frames.length * frames.length, "The regression on " + donor.getName(), "Use fewer frames");
        RegressionParameters parameters = RegressionParameters.tuneParameters(overlap,
                computeTuningTargets(overlap, task), task);
        Folds folds = Folds.createFolds(donor.latents()).widenGuard(parameters.getSpan());
        KernelRegression.Fit fit = KernelRegression.fitRegression(parameters, overlap.donorFeatures(), frames,
                donor.latents(), folds, task);
        HeldOutLatents heldOut = new HeldOutLatents(donor, folds, fit.heldOut(),
                folds.computeTrainingMeans(donor.latents(), task));
        Calibration calibration = heldOut.fitCalibration((first, end) ->
                donor.readFluctuations(Arrays.copyOfRange(frames, first, end), donor.listAllValues(), true), task);
        return new Link(overlap, fit.regression(), folds, fit.heldOut(), calibration,
                SeamRegression.fitRegression(overlap, heldOut, calibration, task));
    }

    /** The donor's latents in a few coordinates whose squared error is that of the values outside the overlap. */
    private static Matrix computeTuningTargets(Overlap overlap, Task task) {
        Matrix weighted = overlap.donor().basis().t().copy();
        double[] weights = new double[weighted.columns()];
        Arrays.fill(weights, 1);
        Arrays.stream(overlap.donorValues()).forEach(value -> weights[value] = OVERLAP_WEIGHT);
        Pod.scaleColumns(weighted, weights);
        SymmetricEigen eigen = SymmetricEigen.of(weighted.t().gram(task).toDouble(), weighted.rows(), task);
        Matrix root = eigen.vectors().toFloat();
        Pod.scaleColumns(root, Arrays.stream(eigen.values()).map(value -> Math.sqrt(Math.max(0, value))).toArray());
        Matrix targets = overlap.donor().latents().times(root, task);
        Matrix leading = Pod.decompose(targets, MAX_TUNING_MODE_COUNT, task).latents();
        return leading.columns() == 0 ? targets : leading;
    }

    /** Whether a later link may read the source's frames with its lags. */
    boolean suitsLagsOf(Link later) {
        return later.regression.parameters().getSpan() == 0 || overlap.maxLag() > 0;
    }

    /** The features of {@code next}, which is an overlap of the donor, that predicted latents imply. */
    Matrix encodeLatents(Matrix latents, Overlap next, Task task) {
        Matrix modes = overlap.donor().basis().selectRows(next.sourceValues()).t().copy();
        Pod.scaleColumns(modes, Arrays.stream(next.sourceValues()).mapToDouble(value -> calibration.gains()[value])
                .toArray());
        return Overlap.shiftFeatures(latents.times(modes.times(next.basis(), task), task), next.meanShifts(),
                next.basis(), task);
    }
}
