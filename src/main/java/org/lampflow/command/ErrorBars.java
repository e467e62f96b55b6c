package org.lampflow.command;

import ij.ImagePlus;
import org.lampflow.command.host.FillPairing;
import org.lampflow.command.host.Job;
import org.lampflow.field.Placement;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.viewer.Companions;
import org.lampflow.study.statistics.FlowStatistics;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.TrainSettings;

/** Finds the error bars of a command's series, and checks that they are its own. */
final class ErrorBars {
    static final String KEY = "uncertainty";
    static final String DESCRIPTION = "The uncertainty that Repair or Reconstruct made with the series. For an open "
            + "image, it is found if left out.";

    private ErrorBars() {
    }

    /**
     * The option {@code uncertainty}, or else the image that opened with the input; null if there is neither.
     * {@code series} has the frames {@code frameIndices} of an input of {@code wholeFrameCount} frames.
     */
    static Source openErrorBars(Job job, Source series, int[] frameIndices, int wholeFrameCount) {
        ImagePlus input = job.findImage(SeriesCommand.INPUT);
        Source deviations = job.openSeries(KEY);
        if (input != null && job.findImage(KEY) == input) {
            throw new LampException("\"" + input.getTitle() + "\" is given as both the series and its error bars. "
                    + "Choose the filled image as the series (input).");
        }
        if (deviations == null) {
            ImagePlus sibling = input == null ? null : findSibling(job, input);
            if (sibling == null) {
                return null;
            }
            job.getTask().log("Error bars: \"" + sibling.getTitle() + "\".");
            deviations = new ImageSource(sibling);
        }
        if (deviations.frames() != wholeFrameCount || !Placement.sameGrid(series.layout(), deviations.layout())) {
            throw new LampException(Text.format("The series has %s of %s, but the error bars have %s of %s. Give the "
                    + "error bars that were made with it.", Text.count(wholeFrameCount, "frame"), series.layout(),
                    Text.count(deviations.frames(), "frame"), deviations.layout()));
        }
        Source selected = Sources.select(deviations, frameIndices);
        FillPairing.requireSameFill(series, selected, job.getTask());
        return selected;
    }

    /** By the fill id, or by the title for a result of release 0.1, which has none. */
    private static ImagePlus findSibling(Job job, ImagePlus filled) {
        ImagePlus sibling = Companions.findImage(filled, Companions.Role.UNCERTAINTY);
        if (sibling == null && Calibrations.readMetadata(filled).fillId().isEmpty()) {
            String title = filled.getTitle().replaceFirst(" filled(-\\d+)?$", " uncertainty$1");
            sibling = title.equals(filled.getTitle()) ? null : job.findOpenImage(title);
        }
        return sibling == filled ? null : sibling;
    }

    /** From the fills and {@code deviations}; or, if that is null and nothing is filled yet, by repairing first. */
    static FlowStatistics computeStatistics(Source series, Source deviations, FillSettings settings, Task task) {
        if (deviations != null) {
            return FlowStatistics.computeFromFilled(series, deviations, task);
        }
        if (FlowStatistics.hasFills(series, task)) {
            throw new LampException("The series holds filled vectors, and their lost variance cannot be put back "
                    + "without their error bars. Give those as uncertainty, or let Statistics refill the series.");
        }
        return FlowStatistics.computeWithRepair(series, TrainSettings.DEFAULT, settings, task);
    }
}
