package org.lampflow.stitch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.lampflow.field.Destination;
import org.lampflow.field.Layout;
import org.lampflow.field.Sink;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.Outliers;

/** Extends runs that each saw one window of a flow to the union of the windows. */
public final class Stitch {
    private Stitch() {
    }

    /**
     * Writes every run in turn on the union grid.
     *
     * @param outliers the test that Repair applies within each window
     * @param uncertainty takes the standard deviation of each value; may be null
     */
    public static StitchReport run(List<Run> runs, Outliers outliers, Destination stitched, Destination uncertainty,
            Task task) {
        UnionGrid union = UnionGrid.alignRuns(runs);
        int frameCount = runs.stream().mapToInt(run -> run.series().frames()).sum();
        try (Sink values = stitched.open(union.layout(), frameCount);
                Sink deviations = uncertainty == null ? null : uncertainty.open(union.layout(), frameCount);
                WorkingCopies copies = new WorkingCopies(runs.size())) {
            List<RunSurvey> surveys = mapRuns(runs,
                    i -> RunSurvey.surveyRun(runs.get(i), union.series().get(i), copies, task));
            List<Footprint> surveyed = surveys.stream().map(survey -> survey.createFootprint(survey.moments()))
                    .toList();
            WindowGraph graph = WindowGraph.connectWindows(surveyed);
            logLayout(union, surveys, surveyed, task);
            List<OverlapCheck> checks = OverlapCheck.checkOverlaps(surveyed, graph, union.layout(), task);

            List<CleanRun> cleaned = mapRuns(runs,
                    i -> CleanRun.cleanRun(surveys.get(i), surveyed.get(i), outliers, copies, task));
            List<Footprint> footprints = cleaned.stream().map(CleanRun::footprint).toList();
            MergedMaps maps = MergedMaps.mergeMoments(footprints, union);
            float[] scales = maps.computeScales();
            List<Window> windows = task.map(runs.size(), i -> {
                task.progress("Compressing", i, runs.size());
                return Window.compressRun(cleaned.get(i), scales, task);
            });
            OverlapChain chain = OverlapChain.fitChain(windows, graph, checks, task);
            logSteps(chain, task);

            List<RunTotals> totals = windows.stream().map(window -> RunWriter.createWriter(
                    RunPredictor.createPredictor(window, chain, union, task), union, maps).writeRun((frame, sd) -> {
                        values.write(frame);
                        if (deviations != null) {
                            deviations.write(sd);
                        }
                    }, task)).toList();
            if (deviations != null) {
                deviations.commit();
            }
            values.commit();
            return StitchReport.createReport(footprints, totals, checks, union, maps, task);
        }
    }

    /** The layout, the frame times and the provenance that the result inherits. Its frames must not be read. */
    public static Source concatenateRuns(List<Run> runs) {
        Layout layout = UnionGrid.alignRuns(runs).layout();
        return Sources.join(runs.stream().map(run -> Sources.edit(run.series(), layout, (index, frame, first, end) -> {
            throw new UnsupportedOperationException("The frames of " + run.name() + " are not on the union grid.");
        })).toList());
    }

    /** Applies a stage to each run's index in turn, and names the run in a refusal. */
    private static <T> List<T> mapRuns(List<Run> runs, IntFunction<T> stage) {
        List<T> results = new ArrayList<>();
        for (Run run : runs) {
            try {
                results.add(stage.apply(results.size()));
            } catch (LampException e) {
                throw new LampException("In " + run.name() + ": " + e.getMessage(), e);
            }
        }
        return results;
    }

    private static void logLayout(UnionGrid union, List<RunSurvey> surveys, List<Footprint> footprints, Task task) {
        task.log("Union grid: " + union.layout() + ".");
        int firstFrame = 1;
        for (int i = 0; i < surveys.size(); i++) {
            Bounds bounds = footprints.get(i).bounds().translate(-union.bounds().left(), -union.bounds().top());
            int frameCount = surveys.get(i).series().frames();
            task.log(Text.format("Window of %s: columns %d-%d and rows %d-%d%s. It becomes frames %d-%d.",
                    surveys.get(i).run().name(), bounds.left(), bounds.left() + bounds.width() - 1, bounds.top(),
                    bounds.top() + bounds.height() - 1, surveys.get(i).isResampled() ? ", resampled" : "", firstFrame,
                    firstFrame + frameCount - 1));
            firstFrame += frameCount;
        }
    }

    private static void logSteps(OverlapChain chain, Task task) {
        chain.steps().stream().filter(step -> step.isDirect() && step.computeRelativeError() >= 0)
                .forEach(step -> task.log(Text.format("From %s to the window of %s: held-out error %s (%s).",
                        step.getOverlap().source().getName(), step.getTarget().getName(),
                        Text.number(step.computeRelativeError()),
                        step.links().getFirst().regression().parameters().describeParameters())));
    }
}
