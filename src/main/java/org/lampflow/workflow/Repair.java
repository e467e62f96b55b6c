package org.lampflow.workflow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.lampflow.field.Destination;
import org.lampflow.field.Source;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.SeparateWindowDetector;
import org.lampflow.selection.Selection;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Learns from a series with gaps, outliers and noise, and cleans it, in one step. */
public final class Repair {
    /** With fewer frames, gaps are interpolated. */
    public static final int MIN_FRAME_COUNT = 20;

    /** The values of the frames that the estimators learn from. */
    static final long SAMPLE_VALUE_COUNT = 10L << 20;

    private Repair() {
    }

    /** The outputs are those of {@link Reconstruction#run}. The outlier test may be named in either settings. */
    public static FillReport run(Source source, TrainSettings training, FillSettings filling, Destination filled,
            Destination uncertainty, Task task) {
        return Memory.runStages(MemoryEstimator.estimatePeakBytes(source.layout(), source.frames(), SAMPLE_VALUE_COUNT,
                task), () -> repairSeries(source, training, filling, filled, uncertainty, task));
    }

    private static FillReport repairSeries(Source source, TrainSettings training, FillSettings filling,
            Destination filled, Destination uncertainty, Task task) {
        Training.checkSettings(training, source.layout(), source.frames());
        SeparateWindowDetector.refuseSeparateWindows(source, task);
        FillSettings settings = filling.outliers() == Outliers.AUTO ? filling.withOutliers(training.outliers())
                : filling;
        try (OutputSinks outputs = OutputSinks.openSinks(source, filled, uncertainty)) {
            InputSeries input = InputSeries.surveySeries(source, settings.outliers(), task);
            Scaling scaling = input.computeScaling(task);
            if (source.frames() < MIN_FRAME_COUNT) {
                return copySeries(input, UnseenPoints.createForShortSeries(input, scaling, settings), settings, outputs,
                        task);
            }
            if (!settings.denoise() && !input.needsFilling(scaling.learned())) {
                return copySeries(input, UnseenPoints.createDefault(input, scaling, settings), settings, outputs, task);
            }
            FillJob job = SeriesProfiler.profileSeries(input, scaling, Optional.empty(), settings, training, task);
            int[] frames = Training.drawTrainingFrames(input);
            PreparedJob imputed = IterativeImputer.imputeSample(job,
                    Training.drawSample(input, frames, SAMPLE_VALUE_COUNT, scaling), task);
            if (job.usesLatents()) {
                imputed = imputed.withTraining(Training.addLatents(imputed, frames, training, task));
            }
            Selection selection = SeriesFiller.selectLearner(imputed, training.modes(), task);
            return SeriesFiller.fillSeries(IterativeImputer.refillWithLags(imputed, selection.learner(), task),
                    selection, outputs, task);
        }
    }

    private static FillReport copySeries(InputSeries input, UnseenPoints unseen, FillSettings settings,
            OutputSinks outputs, Task task) {
        List<String> notes = new ArrayList<>();
        if (!input.statistics().hasPoint(point -> input.statistics().countGaps(point) > 0) && !unseen.hasTargets()) {
            notes.add("The series has no gaps" + (input.hasOutliers() ? "" : " and no spurious vectors")
                    + ", so it is unchanged.");
        }
        if (input.source().frames() < MIN_FRAME_COUNT && (settings.denoise() || unseen.hasTargets())) {
            notes.add(Text.format("With %s there is too little to learn from (%d are needed), so gaps are filled by "
                    + "spatial interpolation%s.", Text.count(input.source().frames(), "frame"), MIN_FRAME_COUNT,
                    settings.denoise() ? ", and no noise is removed" : ""));
        }
        return SeriesFiller.copySeries(input, unseen, notes, outputs, task);
    }
}
