package org.lampflow;

import java.nio.file.Path;
import java.util.List;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import org.lampflow.field.Source;
import org.lampflow.io.ModelFile;
import org.lampflow.linalg.Linalg;
import org.lampflow.stitch.Run;
import org.lampflow.stitch.Stitch;
import org.lampflow.task.Task;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.Reconstruction;
import org.lampflow.workflow.Repair;
import org.lampflow.workflow.Training;

/**
 * Fills gaps in a velocity series. A series has the axes <b>(x, y, component, frame)</b>, or (x, y, frame) for a
 * scalar, and NaN at its gaps. It is never changed. What the caller can fix is thrown as a
 * {@link org.lampflow.task.LampException}.
 *
 * <pre>
 * Result repaired = Lamp.repair(gappy);
 *
 * Model model = Lamp.train(complete, Lamp.options().patch(16).modes(8));
 * Result filled = Lamp.reconstruct(model, other, Lamp.options().hidden(mask));
 * </pre>
 */
public final class Lamp {
    private Lamp() {
    }

    /** The defaults: no mask, no log, and every setting chosen from the data. */
    public static Options options() {
        return new Options();
    }

    public static Model train(RandomAccessibleInterval<? extends RealType<?>> series) {
        return train(series, options());
    }

    /** Learns a flow from a series, which may have gaps. */
    public static Model train(RandomAccessibleInterval<? extends RealType<?>> series, Options options) {
        return Linalg.runJob(() -> Training.train(options.read(series), options.training(), options.task()));
    }

    public static Result reconstruct(Model model, RandomAccessibleInterval<? extends RealType<?>> series) {
        return reconstruct(model, series, options());
    }

    /** Fills a series with a trained model. The result lies on the model's grid. */
    public static Result reconstruct(Model model, RandomAccessibleInterval<? extends RealType<?>> series,
            Options options) {
        Source source = options.read(series);
        return Linalg.runJob(() -> new Result(series.numDimensions(), options.wantsUncertainty(), (filled, sd) ->
                Reconstruction.run(model, source, options.filling(), filled, sd, options.task())));
    }

    public static Result repair(RandomAccessibleInterval<? extends RealType<?>> series) {
        return repair(series, options());
    }

    /** Learns from a gappy series and fills it, in one step. */
    public static Result repair(RandomAccessibleInterval<? extends RealType<?>> series, Options options) {
        Source source = options.read(series);
        return Linalg.runJob(() -> new Result(series.numDimensions(), options.wantsUncertainty(), (filled, sd) ->
                Repair.run(source, options.training(), options.filling(), filled, sd, options.task())));
    }

    public static StitchResult stitch(List<? extends RandomAccessibleInterval<? extends RealType<?>>> runs) {
        return stitch(runs, options());
    }

    /** Extends runs that each saw one window. They have one size with NaN outside the window, or have offsets. */
    public static StitchResult stitch(List<? extends RandomAccessibleInterval<? extends RealType<?>>> runs,
            Options options) {
        List<Run> windows = Run.createRuns(runs.stream().map(options::read).toList(), options.getOffsets());
        int axisCount = runs.stream().mapToInt(RandomAccessibleInterval::numDimensions).max().orElse(0);
        return Linalg.runJob(() -> new StitchResult(axisCount, options.wantsUncertainty(), (filled, sd) ->
                Stitch.run(windows, options.filling().outliers(), filled, sd, options.task())));
    }

    /** Writes a model file, which the commands read too. */
    public static void save(Model model, Path path) {
        ModelFile.write(model, path, Task.silent());
    }

    public static void save(Model model, String path) {
        save(model, Path.of(path));
    }

    public static Model load(Path path) {
        return ModelFile.read(path, Task.silent());
    }

    public static Model load(String path) {
        return load(Path.of(path));
    }
}
