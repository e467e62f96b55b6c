package org.lampflow.workflow;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lampflow.estimate.attention.AttentionLearner;
import org.lampflow.field.Destination;
import org.lampflow.field.Placement;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.latent.Scaling;
import org.lampflow.selection.Selection;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/** Fills a series with a trained model. */
public final class Reconstruction {
    private Reconstruction() {
    }

    /**
     * Writes the filled series on the model's grid. {@code uncertainty}, if not null, gets a standard deviation for
     * each estimated value and 0 for each that is kept as measured.
     */
    public static FillReport run(Model model, Source source, FillSettings settings, Destination filled,
            Destination uncertainty, Task task) {
        return Memory.runStages(MemoryEstimator.estimatePeakBytes(model.layout(), model.frames() + source.frames(),
                Repair.SAMPLE_VALUE_COUNT, task), () -> run(model, source, settings, filled, uncertainty,
                    prepared -> selectLearner(model, prepared, uncertainty != null, task), task));
    }

    static FillReport run(Model model, Source source, FillSettings settings, Destination filled,
            Destination uncertainty, Function<PreparedJob, Selection> selector, Task task) {
        int[] solids = IntStream.range(0, model.layout().points()).filter(point -> model.solidPoints()[point])
                .toArray();
        Source aligned = Sources.edit(Placement.onto(model.layout(), source), (index, frame, first, end) -> {
            for (int point : solids) {
                if (point >= first && point < end && frame.status[point] != Status.MEASURED) {
                    frame.clear(point, Status.SOLID);
                }
            }
        });
        boolean[] learned = model.scaling().learned();
        try (OutputSinks outputs = OutputSinks.openSinks(aligned, filled, uncertainty)) {
            InputSeries input = InputSeries.surveySeries(aligned, settings.outliers(), task);
            if (!input.statistics().hasPoint(point -> learned[point] && input.statistics().countMeasured(point) > 0)) {
                throw new LampException("Nothing was measured where the model has learned the flow. Make the mask "
                        + "smaller, or train a model that covers the measured part.");
            }
            if (!settings.denoise() && !input.needsFilling(learned)) {
                requireInterpolation(input, settings, model.scaling());
                return SeriesFiller.copySeries(input, UnseenPoints.createDefault(input, model.scaling(), settings),
                        List.of(),
                        outputs, task);
            }
            FillJob job = SeriesProfiler.profileSeries(input, model.scaling(), Optional.of(model.trainingSet()),
                    settings, TrainSettings.DEFAULT, task);
            PreparedJob prepared = IterativeImputer.adaptModel(job, model.trainingSet(), task);
            return SeriesFiller.fillSeries(prepared, selector.apply(prepared), outputs, task);
        }
    }

    /** The paper's method with fixed modes has nothing to tune, so it is validated only for its error bars. */
    static Selection selectLearner(Model model, PreparedJob prepared, boolean hasErrorBars, Task task) {
        FillJob job = prepared.job();
        return job.settings().method() == Method.LAMP && model.fixedModes() > 0 && !hasErrorBars
                ? Selection.withoutValidation(AttentionLearner.createDefault(model.latents(), model.fixedModes()),
                        job.profile())
                : SeriesFiller.selectLearner(prepared, model.fixedModes(), task);
    }

    private static void requireInterpolation(InputSeries input, FillSettings settings, Scaling scaling) {
        if (settings.outliers() != Outliers.MEDIAN
                && !UnseenPoints.createDefault(input, scaling, settings).hasTargets()) {
            throw new LampException(input.statistics().hasPoint(point -> input.statistics().countGaps(point) > 0)
                    ? "There is nothing that this model can fill: its training never saw the points of the gaps. "
                    + "If they lie inside a body, mark them with `solid`. Otherwise use a model that saw them, or "
                    + "unseen=interpolate."
                    : "There is nothing to fill: the series has no gaps and no mask hides anything. Draw or name a "
                            + "mask, or turn on denoise.");
        }
    }
}
