package org.lampflow.study;

import java.util.List;
import java.util.function.Supplier;
import org.lampflow.latent.Latents;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * One patch size and number of modes in a sweep, with its result or the reason why it cannot run.
 *
 * @param <T> the result
 */
public final class SweepEntry<T> {
    private final int patchSize;
    private final int modes;
    private final T result;
    private final LampException failure;

    private SweepEntry(int patchSize, int modes, T result, LampException failure) {
        this.patchSize = patchSize;
        this.modes = modes;
        this.result = result;
        this.failure = failure;
    }

    public static <T> SweepEntry<T> computeEntry(int patchSize, int modes, Supplier<T> run) {
        try {
            return new SweepEntry<>(patchSize, modes, run.get(), null);
        } catch (LampException failure) {
            return createFailure(patchSize, modes, failure);
        }
    }

    public static <T> SweepEntry<T> createFailure(int patchSize, int modes, LampException failure) {
        return new SweepEntry<>(patchSize, modes, null, failure);
    }

    /** Refuses more modes than a patch has values, or than the frames can give once their mean is taken. */
    public static void requireModes(Latents latents, int modes) {
        int values = latents.patches().indices(0).length;
        if (modes > values) {
            throw new LampException(Text.format("A patch of %d holds %s, too few for %d modes. Use fewer modes or "
                    + "larger patches.", latents.patches().size(), Text.count(values, "value"), modes));
        }
        if (modes >= latents.frameCount()) {
            throw new LampException(Text.format("%s are too few for %s. Use fewer modes or more frames.",
                    Text.count(latents.frameCount(), "training frame"), Text.count(modes, "mode")));
        }
    }

    /** Logs the settings that cannot run. If none can, the sweep is refused for the reason of the first. */
    public static void reportFailures(List<? extends SweepEntry<?>> sweep, Task task) {
        if (sweep.stream().noneMatch(SweepEntry::hasResult)) {
            SweepEntry<?> first = sweep.get(0);
            throw first.failure;
        }
        sweep.stream().filter(entry -> !entry.hasResult()).forEach(entry -> task.log("Cannot run " + entry + ": "
                + entry.getFailureMessage()));
    }

    public int getPatchSize() {
        return patchSize;
    }

    public int getModeCount() {
        return modes;
    }

    public boolean hasResult() {
        return failure == null;
    }

    /** Null if it did not run. */
    public T getResult() {
        return result;
    }

    /** Why it did not run, or null. */
    public String getFailureMessage() {
        return hasResult() ? null : failure.getMessage();
    }

    @Override
    public String toString() {
        return "patch " + patchSize + ", " + Text.count(modes, "mode");
    }
}
