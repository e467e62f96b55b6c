package org.lampflow.workflow;

import org.lampflow.estimate.TrainingSet;
import org.lampflow.field.Layout;
import org.lampflow.latent.Latents;
import org.lampflow.latent.Scaling;

/**
 * A learned flow. It knows neither mask nor method: estimators are fitted to it when gaps arrive.
 *
 * @param trainingSet with latents, and with the weight {@link TrainingSet#EXACT_WEIGHT} at each measured vector
 * @param fixedModes the modes that the user asked for, or 0 if they are chosen for each mask
 * @param solidPoints per point, whether it was inside a body in every frame
 */
public record Model(TrainingSet trainingSet, int fixedModes, boolean[] solidPoints) {
    public Latents latents() {
        return trainingSet.latents().orElseThrow();
    }

    public Scaling scaling() {
        return trainingSet.scaling();
    }

    public Layout layout() {
        return trainingSet.layout();
    }

    public int patchSize() {
        return latents().patches().size();
    }

    /** The most modes that any patch has. */
    public int modes() {
        return latents().maxModeCount();
    }

    /** How many frames it learned from. */
    public int frames() {
        return trainingSet.frameCount();
    }
}
