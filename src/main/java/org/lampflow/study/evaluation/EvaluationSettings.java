package org.lampflow.study.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.lampflow.field.Mask;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.TrainSettings;

/** What an {@link Evaluation} is to try. By default, every estimator on random layouts, with no added noise. */
public final class EvaluationSettings {
    public static final EvaluationSettings DEFAULT = new EvaluationSettings();

    TrainSettings training = TrainSettings.DEFAULT;
    FillSettings filling = FillSettings.DEFAULT;
    List<Method> methods = List.of(Method.LAMP, Method.JOINT, Method.GAPPY_POD, Method.INTERPOLATE, Method.MEAN);
    Mask hidden;
    int layoutCount = RandomLayouts.COUNT;
    double share = RandomLayouts.SHARE;
    double snr = Double.POSITIVE_INFINITY;
    boolean retune;
    int maxFrameCount;
    long seed;

    private EvaluationSettings() {
    }

    private EvaluationSettings copyWith(Consumer<EvaluationSettings> change) {
        EvaluationSettings copy = new EvaluationSettings();
        copy.training = training;
        copy.filling = filling;
        copy.methods = methods;
        copy.hidden = hidden;
        copy.layoutCount = layoutCount;
        copy.share = share;
        copy.snr = snr;
        copy.retune = retune;
        copy.maxFrameCount = maxFrameCount;
        copy.seed = seed;
        change.accept(copy);
        return copy;
    }

    public EvaluationSettings withTraining(TrainSettings other) {
        return copyWith(copy -> copy.training = other);
    }

    /** All but its method counts. */
    public EvaluationSettings withFilling(FillSettings other) {
        return copyWith(copy -> copy.filling = other);
    }

    /** Spatial interpolation and the time mean are scored whether they are named or not. */
    public EvaluationSettings withMethods(Method... requested) {
        Set<Method> all = EnumSet.of(Method.INTERPOLATE, Method.MEAN);
        all.addAll(Arrays.asList(requested));
        return copyWith(copy -> copy.methods = new ArrayList<>(all));
    }

    /** What to hide in the test frames, which it counts as the whole series does. Null asks for random layouts. */
    public EvaluationSettings withMask(Mask mask) {
        return copyWith(copy -> copy.hidden = mask);
    }

    /** How many random layouts are drawn, and the share of the patches that each measures. */
    public EvaluationSettings withLayouts(int count, double measuredShare) {
        return copyWith(copy -> {
            copy.layoutCount = count;
            copy.share = measuredShare;
        });
    }

    /** Whether the methods choose their settings anew on each random layout, and not only on the first. */
    public EvaluationSettings withRetuning(boolean on) {
        return copyWith(copy -> copy.retune = on);
    }

    /** The signal-to-noise ratio in dB of white noise that is added to the input, or infinity for none. */
    public EvaluationSettings withSnr(double decibels) {
        return copyWith(copy -> copy.snr = decibels);
    }

    /** The most test frames to fill. With 0, a mask takes all, and random layouts a bounded number. */
    public EvaluationSettings withMaxFrameCount(int count) {
        return copyWith(copy -> copy.maxFrameCount = count);
    }

    /** For the layouts and the noise. */
    public EvaluationSettings withSeed(long other) {
        return copyWith(copy -> copy.seed = other);
    }
}
