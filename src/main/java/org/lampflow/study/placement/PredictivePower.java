package org.lampflow.study.placement;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.lampflow.estimate.attention.Attention;
import org.lampflow.field.Layout;
import org.lampflow.field.Patches;
import org.lampflow.latent.Latents;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.Model;

/**
 * For each patch, the mean of -log(error) with which it predicts the other patches: the paper's figure 4. A patch in
 * which nothing fluctuates, as inside a body, is predicted perfectly by all, so it neither counts nor has a value.
 */
public final class PredictivePower {
    /** Stands for the point whose patch is the target, where no attention is requested. */
    public static final int NO_TARGET = -1;

    private static final int MAX_PATCH_COUNT = 4096;
    private static final double ENERGY_KEPT = 0.99;
    private static final int MAX_CHOSEN_MODE_COUNT = 32;
    /** With fewer frames than this for each mode, every patch fits every other by chance. */
    private static final int FRAMES_PER_MODE = 10;

    private final Patches patches;
    private final int modes;
    private final boolean[] learned;
    private final double[] power;
    private final double[] attention;

    private PredictivePower(Latents latents, boolean[] learned, int target, Task task) {
        patches = latents.patches();
        modes = latents.maxModeCount();
        this.learned = learned;
        int[] live = listFluctuatingPatches(latents);
        checkLatents(latents, live, target);
        Memory.require(4L * latents.frameCount() * patches.count() * (task.threads() + 1), "The predictive power of "
                + patches.count() + " patches", "Use larger patches");
        power = new double[patches.count()];
        Arrays.fill(power, Double.NaN);
        attention = power.clone();
        float[][] logits = new float[patches.count()][];
        task.forEach("Predictive power", live.length, i -> {
            int source = live[i];
            Attention fit = Attention.fitSource(latents, source, task);
            power[source] = Arrays.stream(live).filter(other -> other != source)
                    .mapToDouble(other -> fit.biases()[other]).average()
                    .getAsDouble();
            if (target != NO_TARGET && target != source) {
                logits[source] = fit.computeLogits(latents.series(source), new int[] {target}, task).data;
            }
        });
        if (target != NO_TARGET) {
            averageSoftmax(logits, latents.frameCount());
        }
    }

    /** With the model's own patches, and {@link #chooseModeCount} of their modes. */
    public static PredictivePower computePower(Model model, Task task) {
        return computePower(model, model.latents().truncateModes(chooseModeCount(model, model.latents())), NO_TARGET,
                task);
    }

    /** Of any latents of the model's flow. It also finds the attention that the patch around a point pays. */
    public static PredictivePower computePower(Model model, Latents latents, int targetPoint, Task task) {
        return new PredictivePower(latents, model.scaling().learned(),
                targetPoint == NO_TARGET ? NO_TARGET : latents.patches().at(targetPoint), task);
    }

    /** The modes that the model was trained with. If it chose its own, the fewest that keep 99% of the energy. */
    public static int chooseModeCount(Model model, Latents latents) {
        if (model.fixedModes() > 0) {
            return model.fixedModes();
        }
        double requested = ENERGY_KEPT * IntStream.range(0, latents.patches().count()).mapToDouble(latents::energy)
                .sum();
        int maxCount = getMaxUsefulModeCount(latents.frameCount());
        int modes = 0;
        for (double kept = 0; modes == 0 || modes < maxCount && kept < requested; modes++) {
            for (int patch = 0; patch < latents.patches().count(); patch++) {
                kept += modes < latents.modeCount(patch) ? latents.variance(latents.start(patch) + modes) : 0;
            }
        }
        return modes;
    }

    /** The most modes that {@link #chooseModeCount} chooses. */
    static int getMaxUsefulModeCount(int frames) {
        return Math.max(1, Math.min(MAX_CHOSEN_MODE_COUNT, frames / FRAMES_PER_MODE));
    }

    /** The patches in which something fluctuates. */
    public static int[] listFluctuatingPatches(Latents latents) {
        return IntStream.range(0, latents.patches().count())
                .filter(patch -> latents.modeCount(patch) > 0 && latents.energy(patch) > Attention.ERROR_FLOOR)
                .toArray();
    }

    /** Refuses patches that are too few or too many to predict each other. */
    public static void checkSize(Layout layout, int patchSize) {
        if (patchSize >= Math.max(layout.width(), layout.height())) {
            throw new LampException(Text.format("One patch of %d covers the whole field of %d x %d vectors, and has "
                    + "no other to predict. Use a smaller patch.", patchSize, layout.width(), layout.height()));
        }
        if (Patches.count(layout, patchSize) > MAX_PATCH_COUNT) {
            throw new LampException(Text.format("A patch size of %d makes %d patches, and comparing each with every "
                    + "other is limited to %d. Use larger patches.", patchSize, Patches.count(layout, patchSize),
                    MAX_PATCH_COUNT));
        }
    }

    private void checkLatents(Latents latents, int[] live, int target) {
        checkSize(patches.layout(), patches.size());
        if (live.length < 2) {
            throw new LampException(Text.format("With patches of %d, %s, so there is nothing to predict. Use a "
                    + "smaller patch size, on a flow that varies in time.", patches.size(),
                    live.length == 0 ? "nothing fluctuates" : "only one patch fluctuates"));
        }
        if (modes >= latents.frameCount() - 1) {
            throw new LampException(Text.format("With %s from %s, a patch predicts every other exactly, whatever the "
                    + "flow. Use fewer modes, or train on more frames.", Text.count(modes, "mode"),
                    Text.count(latents.frameCount(), "frame")));
        }
        if (target != NO_TARGET && Arrays.binarySearch(live, target) < 0) {
            throw new LampException("Nothing fluctuates in the target's patch: it lies inside a body, or was never "
                    + "measured. Choose a target in the flow.");
        }
    }

    /** Equation 5 with all patches but the target observed, averaged over the training frames. */
    private void averageSoftmax(float[][] logits, int frames) {
        int[] sources = IntStream.range(0, logits.length).filter(source -> logits[source] != null).toArray();
        Arrays.stream(sources).forEach(source -> attention[source] = 0);
        double[] weights = new double[sources.length];
        for (int frame = 0; frame < frames; frame++) {
            int at = frame;
            Arrays.setAll(weights, i -> Math.exp(logits[sources[i]][at]));
            double total = Arrays.stream(weights).sum();
            for (int i = 0; i < sources.length; i++) {
                attention[sources[i]] += weights[i] / total / frames;
            }
        }
    }

    public Patches getPatches() {
        return patches;
    }

    /** The most modes that any patch has. */
    public int getModeCount() {
        return modes;
    }

    /** NaN for a patch in which nothing fluctuates. */
    public double getPower(int patch) {
        return power[patch];
    }

    /** The share of the target's attention that a patch gets. NaN for the target, and without one. */
    public double getAttention(int patch) {
        return attention[patch];
    }

    /** The power at each vector, ordered (y, x). NaN where nothing was learned. */
    public float[] createPowerMap() {
        return expandToPoints(this::getPower);
    }

    /** Like {@link #createPowerMap}, for the attention. */
    public float[] createAttentionMap() {
        return expandToPoints(this::getAttention);
    }

    private float[] expandToPoints(IntToDoubleFunction ofPatch) {
        float[] map = new float[learned.length];
        for (int point = 0; point < map.length; point++) {
            map[point] = learned[point] ? (float) ofPatch.applyAsDouble(patches.at(point)) : Float.NaN;
        }
        return map;
    }
}
