package org.lampflow.study.placement;

import org.lampflow.estimate.TrainingSet;
import org.lampflow.latent.Latents;
import org.lampflow.latent.PatchCompressor;
import org.lampflow.task.Task;
import org.lampflow.workflow.Model;

/** Compresses the whole frames that a model keeps again, with other patches or more modes than it was trained with. */
public final class ModelRecompressor {
    private ModelRecompressor() {
    }

    public static Latents recompressModel(Model model, int patchSize, int modes, Task task) {
        PredictivePower.checkSize(model.layout(), patchSize);
        TrainingSet training = model.trainingSet();
        return PatchCompressor.compressSeries(training.viewSample(), training.sample().times(), training.scaling(),
                patchSize, modes, task);
    }
}
