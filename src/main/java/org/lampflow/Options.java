package org.lampflow;

import java.util.function.Consumer;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.Outliers;
import org.lampflow.workflow.TrainSettings;

/**
 * The masks and settings of a call to {@link Lamp}. It is immutable: each method returns a changed copy. A mask has
 * the axes (x, y) or (x, y, frame), and marks the vectors at which it is neither 0 nor NaN.
 */
public final class Options {
    private TrainSettings training = TrainSettings.DEFAULT;
    private FillSettings filling = FillSettings.DEFAULT;
    private RandomAccessibleInterval<? extends RealType<?>> hidden;
    private RandomAccessibleInterval<? extends RealType<?>> measured;
    private RandomAccessibleInterval<? extends RealType<?>> solid;
    private Layout layout;
    private double[] offsets = new double[0];
    private boolean statusChannel;
    private boolean uncertainty = true;
    private Listener listener = new Listener() { };
    private int threads = Runtime.getRuntime().availableProcessors();

    Options() {
    }

    private Options with(Consumer<Options> change) {
        Options copy = new Options();
        copy.training = training;
        copy.filling = filling;
        copy.hidden = hidden;
        copy.measured = measured;
        copy.solid = solid;
        copy.layout = layout;
        copy.offsets = offsets;
        copy.statusChannel = statusChannel;
        copy.uncertainty = uncertainty;
        copy.listener = listener;
        copy.threads = threads;
        change.accept(copy);
        return copy;
    }

    /** Vectors to hide, besides the series' own gaps. Their values reach nothing. */
    public Options hidden(RandomAccessibleInterval<? extends RealType<?>> mask) {
        return with(copy -> copy.hidden = mask);
    }

    /** Hides all but these vectors. */
    public Options measured(RandomAccessibleInterval<? extends RealType<?>> mask) {
        return with(copy -> copy.measured = mask);
    }

    /** Vectors inside a body, which are never filled. */
    public Options solid(RandomAccessibleInterval<? extends RealType<?>> mask) {
        return with(copy -> copy.solid = mask);
    }

    /** Whether the last channel is the status, as in the images and TIFFs that LAMP's commands make. */
    public Options statusChannel(boolean present) {
        return with(copy -> copy.statusChannel = present);
    }

    /** The series' coordinates and units, by which a window is placed on a model's grid. */
    public Options layout(Layout calibration) {
        return with(copy -> copy.layout = calibration);
    }

    /** For stitching: x and y of each run in turn, in the layout's unit of length, or in vectors without a layout. */
    public Options offsets(double... pairs) {
        return with(copy -> copy.offsets = pairs.clone());
    }

    /** The side of a patch in vectors, or 0 to choose it. */
    public Options patch(int size) {
        return with(copy -> copy.training = training.withPatch(size));
    }

    /** The POD modes of each patch, or 0 to choose them. */
    public Options modes(int count) {
        return with(copy -> copy.training = training.withModes(count));
    }

    /** One of auto, joint, lamp, gappy-pod, interpolate and mean. */
    public Options method(String name) {
        return with(copy -> copy.filling = filling.withMethod(Method.named(name)));
    }

    /** The standard deviation of the noise in the data's units, or NaN to estimate it. */
    public Options noise(double deviation) {
        return with(copy -> copy.filling = filling.withNoise(deviation));
    }

    /** Whether measured values are replaced by their estimates too. */
    public Options denoise(boolean on) {
        return with(copy -> copy.filling = filling.withDenoise(on));
    }

    /** One of auto, keep, median and model. */
    public Options outliers(String test) {
        return with(copy -> {
            copy.training = training.withOutliers(Outliers.named(test));
            copy.filling = filling.withOutliers(Outliers.named(test));
        });
    }

    /** Whether gaps at points that training never saw are interpolated, and not left NaN. */
    public Options interpolateUnseen(boolean on) {
        return with(copy -> copy.filling = filling.withInterpolateUnseen(on));
    }

    /** Without error bars, a result takes half the memory. */
    public Options uncertainty(boolean on) {
        return with(copy -> copy.uncertainty = on);
    }

    /** Takes each line of the log. */
    public Options log(Consumer<String> lines) {
        return listener(new Listener() {
            @Override
            public void log(String line) {
                lines.accept(line);
            }
        });
    }

    /** Takes the log and the progress, and can cancel. */
    public Options listener(Listener other) {
        return with(copy -> copy.listener = other);
    }

    public Options threads(int count) {
        return with(copy -> copy.threads = count);
    }

    TrainSettings training() {
        return training;
    }

    FillSettings filling() {
        return filling;
    }

    double[] getOffsets() {
        return offsets;
    }

    boolean wantsUncertainty() {
        return uncertainty;
    }

    Task task() {
        return new Task(listener, threads);
    }

    /** The series through the masks. */
    Source read(RandomAccessibleInterval<? extends RealType<?>> image) {
        ImgSource whole = new ImgSource(image, statusChannel, layout);
        Source series = solid == null ? whole : Sources.solid(whole, whole.mask(solid));
        Mask seen = measured == null ? null : whole.mask(measured);
        series = seen == null ? series : Sources.hide(series, seen.inverted());
        return hidden == null ? series : Sources.hide(series, whole.mask(hidden));
    }
}
