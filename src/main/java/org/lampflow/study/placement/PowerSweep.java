package org.lampflow.study.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lampflow.latent.Latents;
import org.lampflow.study.SweepEntry;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.Model;

/** The predictive power for each of several patch sizes and numbers of modes. One POD serves a patch size. */
public final class PowerSweep {
    private PowerSweep() {
    }

    /**
     * An empty list stands for the model's own setting. A setting that cannot run keeps its entry, unless none can.
     *
     * @param targetPoint the vector whose patch's attention is requested, or {@link PredictivePower#NO_TARGET}
     */
    public static List<SweepEntry<PredictivePower>> runSweep(Model model, int[] patchSizes, int[] modes,
            int targetPoint,
            Task task) {
        List<SweepEntry<PredictivePower>> maps = new ArrayList<>();
        for (int size : patchSizes.length == 0 ? new int[] {model.patchSize()} : patchSizes) {
            int maxCount = Arrays.stream(modes).max().orElse(model.fixedModes() > 0 ? model.fixedModes()
                    : PredictivePower.getMaxUsefulModeCount(model.trainingSet().sample().frameCount()));
            Latents latents;
            try {
                boolean own = size == model.patchSize() && (modes.length == 0 || maxCount <= model.modes());
                latents = own ? model.latents() : refitLatents(model, size, maxCount, task);
            } catch (LampException failure) {
                Arrays.stream(modes.length == 0 ? new int[] {maxCount} : modes)
                        .forEach(count -> maps.add(SweepEntry.createFailure(size, count, failure)));
                continue;
            }
            for (int count : modes.length == 0 ? new int[] {PredictivePower.chooseModeCount(model, latents)} : modes) {
                maps.add(SweepEntry.computeEntry(size, count, () -> {
                    if (modes.length > 0) {
                        SweepEntry.requireModes(latents, count);
                    }
                    return PredictivePower.computePower(model, latents.truncateModes(count), targetPoint, task);
                }));
            }
        }
        SweepEntry.reportFailures(maps, task);
        return maps;
    }

    private static Latents refitLatents(Model model, int size, int modes, Task task) {
        Latents latents = ModelRecompressor.recompressModel(model, size, modes, task);
        if (latents.frameCount() < model.frames()) {
            task.log(Text.format("Patches of %d are learned from the %d of its %d frames that the model keeps whole.",
                    size, latents.frameCount(), model.frames()));
        }
        return latents;
    }
}
