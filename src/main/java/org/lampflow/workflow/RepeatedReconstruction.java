package org.lampflow.workflow;

import org.lampflow.estimate.Learner;
import org.lampflow.field.Destination;
import org.lampflow.field.Source;
import org.lampflow.selection.Selection;
import org.lampflow.task.Task;

/**
 * Reconstructs the same frames under one fixed mask after another. Selection takes most of the time, so the learner of
 * the first mask serves them all, and only its predictor is fitted anew.
 */
public final class RepeatedReconstruction {
    private final Model model;
    private final FillSettings settings;
    private Learner learner;

    public RepeatedReconstruction(Model model, FillSettings settings) {
        this.model = model;
        this.settings = settings;
    }

    /** Like {@link Reconstruction#run}, without error bars, which are calibrated on one mask. */
    public FillReport run(Source source, Destination filled, Task task) {
        return Reconstruction.run(model, source, settings, filled, null, prepared -> {
            if (learner != null && prepared.job().profile().gaps().hasCommonRegion()) {
                return Selection.withoutValidation(learner, prepared.job().profile());
            }
            Selection selection = Reconstruction.selectLearner(model, prepared, false, task);
            learner = selection.learner();
            return selection;
        }, task);
    }
}
