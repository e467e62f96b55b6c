package org.lampflow.workflow;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.estimate.baseline.BaselineLearner;
import org.lampflow.field.Layout;
import org.lampflow.field.Status;
import org.lampflow.selection.Selection;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Logs a job's report: the verdict first, then the notes, and the settings last.
 *
 * @param isOwnSeries whether the job learned from its input, and not from a model
 */
record FillLog(FillReport report, InputSeries input, boolean isOwnSeries, Task task) {
    private static final int MAX_NAMED_FRAME_COUNT = 20;

    void logReport(List<String> notes, List<String> settings) {
        List<Integer> unusual = report.unusualFrames();
        boolean isMisfit = !isOwnSeries && 4 * unusual.size() > input.source().frames();
        if (isMisfit) {
            task.log("The model does not fit this series: " + describeFrames(unusual) + " of " + input.source().frames()
                    + " differ from its training data, and have wider error bars. Train on this flow, or use Repair.");
        }
        logVerdict();
        if (!isMisfit && !unusual.isEmpty()) {
            task.log("Unlike the training data, and so with wider error bars: " + describeFrames(unusual) + ".");
        }
        if (report.countVectors(Status.GAP) > 0) {
            task.log(Text.count(report.countVectors(Status.GAP), "vector") + " stay NaN, because their points were "
                    + "never or hardly ever measured. If they lie inside a body, mark them with `solid`. Otherwise use "
                    + "a model from a run that saw them, or unseen=interpolate.");
        }
        Stream.concat(notes.stream(), settings.stream()).forEach(task::log);
    }

    private void logVerdict() {
        List<String> counts = new ArrayList<>();
        addCount(counts, Status.FILLED, "Filled %s.");
        addCount(counts, Status.INTERPOLATED, "Interpolated %s from their neighbours.");
        addCount(counts, Status.REPLACED, "Replaced %s that failed the outlier test.");
        if (!counts.isEmpty()) {
            task.log(String.join(" ", counts));
        }
        List<Double> errors = report.listRmsErrors();
        if (errors.getFirst().isNaN()) {
            return;
        }
        double ratio = Math.sqrt(report.computeRatio(FillTotals.ValueSums::error,
                FillTotals.ValueSums::interpolationError));
        task.log("Expected RMS error: " + IntStream.range(0, errors.size()).mapToObj(c -> formatSpeed(errors.get(c),
                input.layout()) + " in " + input.layout().componentNames().get(c)).collect(Collectors.joining(", "))
                + (Double.isNaN(ratio) ? "." : ", which is " + Text.percent(ratio) + " of interpolation's."));
        List<FillReport.ClassSummary> classes = report.listGapClasses();
        for (FillReport.ClassSummary summary : classes.size() > 1 ? classes : List.<FillReport.ClassSummary>of()) {
            task.log(Text.format("  %s %s: %s.", Text.count(summary.vectorCount(), "vector"),
                    summary.gapClass().getDescription(), formatSpeed(summary.rmsError(), input.layout())));
        }
        if (report.countVectors(Status.FILLED) > 0 && report.energyKept() >= 0) {
            task.log("The filled vectors keep " + Text.percent(report.energyKept())
                    + " of the fluctuation energy there.");
        }
    }

    private void addCount(List<String> sentences, byte status, String pattern) {
        if (report.countVectors(status) > 0) {
            sentences.add(Text.format(pattern, Text.count(report.countVectors(status), "vector")));
        }
    }

    static String describeLostFrames(InputSeries input, Selection selection) {
        return "Without any measured vector: " + describeFrames(IntStream.range(0, input.source().frames())
                .filter(input.statistics()::isLost).mapToObj(input.source()::number).toList()) + ". "
                + (selection.learner() == BaselineLearner.MEAN
                ? "No neighbour in time is used, so they get the time mean, with the flow's own variance."
                : "They are filled from their neighbours in time.");
    }

    static List<String> describeSettings(FillJob job, Selection selection, FillReport report) {
        List<String> lines = new ArrayList<>();
        if (Double.isNaN(job.settings().noise())) {
            double correlation = job.profile().noise().total().computeCorrelation(1, 0);
            lines.add(Text.format("Noise, estimated: %s%s.", formatSpeed(report.getNoise(), job.profile().layout()),
                    correlation > 0 ? ", with a correlation of " + Text.number(correlation) + " between neighbours"
                    : ""));
        }
        lines.add("Method: " + report.method().key() + " (" + report.settings() + ").");
        if (report.heldOutError() >= 0) {
            lines.add("Held-out error in tuning, as a fraction of the time mean's: " + selection.tuningErrors()
                    .entrySet().stream().filter(entry -> !entry.getValue().isNaN())
                    .map(entry -> entry.getKey() + " " + Text.number(entry.getValue()))
                    .collect(Collectors.joining(", ")) + ".");
        }
        return lines;
    }

    /** How many frames, and the first of their numbers. */
    static String describeFrames(List<Integer> numbers) {
        return Text.format("%s (%s%s)", Text.count(numbers.size(), "frame"), numbers.stream()
                .limit(MAX_NAMED_FRAME_COUNT).map(String::valueOf).collect(Collectors.joining(", ")),
                numbers.size() > MAX_NAMED_FRAME_COUNT ? ", ..." : "");
    }

    private static String formatSpeed(double speed, Layout layout) {
        return (Text.number(speed) + " " + layout.unit()).stripTrailing();
    }
}
