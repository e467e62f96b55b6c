package org.lampflow.stitch;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.SeriesStore;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Outliers;
import org.lampflow.workflow.Repair;
import org.lampflow.workflow.TrainSettings;

/**
 * A run on the lattice, with the gaps filled and the outliers replaced within its window.
 *
 * @param values what the regressions read
 * @param output what is written, which differs from {@code values} where outliers are kept
 * @param deviations the error bars of {@code values}
 */
record CleanRun(Footprint footprint, Source values, Source output, Source deviations) {
    static CleanRun cleanRun(RunSurvey survey, Footprint footprint, Outliers outliers, WorkingCopies copies,
            Task task) {
        return survey.rareOutliers().isPresent() && (outliers == Outliers.AUTO || outliers == Outliers.KEEP)
                ? interpolateOutliers(survey, footprint, outliers == Outliers.KEEP, copies, task)
                : repairRun(survey, outliers, copies, task);
    }

    /** A few outliers are not worth learning a model. Their error bar is the flow's own RMS. */
    private static CleanRun interpolateOutliers(RunSurvey survey, Footprint footprint, boolean keepsOutliers,
            WorkingCopies copies, Task task) {
        Source raw = Sources.measuredOnly(survey.series());
        Layout layout = raw.layout();
        int[][] outliers = survey.rareOutliers().orElseThrow();
        boolean[] isKnown = new boolean[layout.points()];
        IntStream.range(0, isKnown.length).forEach(point -> isKnown[point] = survey.moments().isKnown(point));
        Source values = copies.copySource(survey.resampleSource(Sources.edit(raw, (index, frame, first, end) -> {
            Arrays.stream(outliers[index]).forEach(point -> frame.clear(point, Status.REPLACED));
            if (outliers[index].length > 0) {
                new HarmonicInterpolator(layout.width(), layout.height(), isKnown, 0).fillGaps(frame.values);
            }
        })), task);
        float[] variances = footprint.moments().variances();
        return new CleanRun(footprint, values, keepsOutliers ? survey.resampleSource(raw) : values,
                Sources.edit(values, (index, frame, first, end) -> {
                    Arrays.fill(frame.values, 0);
                    for (int i = 0; outliers[index].length > 0 && i < variances.length; i++) {
                        frame.values[i] = frame.status[i % frame.status.length] == Status.REPLACED
                                ? (float) Math.sqrt(variances[i]) : 0;
                    }
                }));
    }

    private static CleanRun repairRun(RunSurvey survey, Outliers outliers, WorkingCopies copies, Task task) {
        Source raw = survey.series();
        boolean[] isUnknown = new boolean[raw.layout().points()];
        IntStream.range(0, isUnknown.length).forEach(point -> isUnknown[point] = !survey.moments().isKnown(point));
        SeriesStore repaired = copies.createStore();
        SeriesStore deviations = copies.createStore();
        // Points that this run cannot learn are left to the other runs.
        Map<String, Object> report = Repair.run(Sources.solid(raw, Mask.fixed(isUnknown)), TrainSettings.DEFAULT,
                FillSettings.DEFAULT.withOutliers(outliers == Outliers.KEEP ? Outliers.AUTO : outliers), repaired,
                deviations, task.quiet()).values();
        task.log(Text.format("Repaired %s within its window: %s vectors filled, %s outliers %s.", survey.run().name(),
                report.get("filled"), report.get("outliers"), outliers == Outliers.KEEP ? "kept" : "replaced"));
        Source cleaned = restoreVectors(raw, repaired, isUnknown, false);
        RunMoments moments = RunMoments.computeMoments(cleaned, (values, frame) -> { },
                "Reading " + survey.run().name(), task).retainKnownPoints(survey.moments());
        Source values = copies.copySource(survey.resampleSource(cleaned), task);
        return new CleanRun(survey.createFootprint(moments), values,
                outliers == Outliers.KEEP ? survey.resampleSource(restoreVectors(raw, repaired, isUnknown, true))
                        : values, survey.resampleSource(replaceMissingByZero(deviations)));
    }

    /** The repaired series, with the raw vectors at the unknown points and, if asked, at the outliers. */
    private static Source restoreVectors(Source raw, Source repaired, boolean[] isUnknown, boolean keepsOutliers) {
        return Sources.edit(Sources.measuredOnly(raw), (index, frame, first, end) -> {
            Frame estimate = new Frame(raw.layout());
            repaired.read(index, estimate);
            for (int point = first; point < end; point++) {
                if (!isUnknown[point] && !(keepsOutliers && estimate.status[point] == Status.REPLACED)) {
                    frame.status[point] = estimate.status[point];
                    for (int i = point; i < frame.values.length; i += isUnknown.length) {
                        frame.values[i] = estimate.values[i];
                    }
                }
            }
        });
    }

    /** Otherwise resampling would lose the error bars beside a restored vector. */
    private static Source replaceMissingByZero(Source deviations) {
        return Sources.edit(deviations, (index, frame, first, end) -> {
            Arrays.fill(frame.status, Status.MEASURED);
            for (int i = 0; i < frame.values.length; i++) {
                frame.values[i] = Float.isNaN(frame.values[i]) ? 0 : frame.values[i];
            }
        });
    }
}
