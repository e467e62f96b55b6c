package org.lampflow.study.evaluation;

import java.util.Arrays;
import java.util.List;
import org.lampflow.field.Patches;
import org.lampflow.latent.Latents;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/** Test frames and their noise in the bases of one patch size. POD is nested, so they serve fewer modes too. */
final class EncodedFrames {
    private final List<Matrix> truth;
    private final List<Matrix> noise;
    private final List<double[]> noiseVariances;
    /** By the number of modes, from 0: the energy of a frame that they leave out. */
    private final double[] lost;
    private final int frameCount;

    EncodedFrames(Latents latents, TuningFrames test, Task task) {
        Patches patches = latents.patches();
        frameCount = test.truth.length;
        truth = task.map(patches.count(), patch -> latents.encodePatch(patch, test.truth, task));
        noise = task.map(patches.count(), patch -> latents.encodePatch(patch, test.unitNoise, task));
        noiseVariances = task.map(patches.count(), patch ->
                test.unitVariances.projectVariance(latents.basis(patch), patches.width(patch), patches.height(patch)));
        lost = new double[latents.maxModeCount() + 1];
        // The difference of two energies would lose a small remainder in rounding.
        lost[lost.length - 1] = task.map(patches.count(), patch -> {
            Matrix rest = latents.gatherPatch(patch, test.truth);
            rest.addProduct(-1, truth.get(patch), latents.basis(patch).t(), task);
            return Arrays.stream(Pod.computeMeanSquares(rest)).sum();
        }).stream().mapToDouble(energy -> energy).sum();
        for (Matrix ofPatch : truth) {
            double[] energies = Pod.computeMeanSquares(ofPatch);
            for (int mode = 0; mode < energies.length; mode++) {
                lost[mode] += energies[mode];
            }
        }
        for (int modes = lost.length - 2; modes >= 0; modes--) {
            lost[modes] += lost[modes + 1];
        }
    }

    int getFrameCount() {
        return frameCount;
    }

    /** Frames x modes. */
    Matrix getTruth(int patch) {
        return truth.get(patch);
    }

    /** Frames x modes, for noise with a standard deviation of 1 in the data's units. */
    Matrix getNoise(int patch) {
        return noise.get(patch);
    }

    double[] getNoiseVariances(int patch) {
        return noiseVariances.get(patch);
    }

    /** Equation 1, as the mean over the frames. */
    double getLostEnergy(int modes) {
        return lost[Math.min(modes, lost.length - 1)];
    }
}
