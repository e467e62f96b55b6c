package org.lampflow.command;

import ij.ImagePlus;
import java.io.File;
import java.util.stream.IntStream;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Outputs;
import org.lampflow.command.host.Style;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.study.analysis.ContinuityCheck;
import org.lampflow.task.LampException;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Calibrate...", headless = true, visible = false,
        description = "Converts pixels to physical units, and flips or turns a series with its vectors.")
public final class CalibrateCommand extends CalibratingCommand {
    @Parameter(persist = false, label = "Series", description = "The velocity series: an open image, by default the "
            + "active one, or a path.")
    private ImagePlus input;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Error bars",
            description = "They are transformed with the series. " + ErrorBars.DESCRIPTION)
    private ImagePlus uncertainty;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.SHELL_REQUIRED + Style.MORE,
            label = "Save as", description = "The calibrated series.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save error bars as",
            description = "The calibrated error bars.")
    private File outputUncertainty;

    @Override
    protected void execute(Job job) {
        Source stored = job.openSeries(SeriesCommand.INPUT);
        SeriesCommand.requireContent(stored, SeriesMetadata.Content.SERIES);
        Source series = applyValueOptions(stored);
        Source deviations = ErrorBars.openErrorBars(job, stored, IntStream.range(0, stored.frames()).toArray(),
                stored.frames());
        if (deviations == null ? outputUncertainty != null : job.isInShell() && outputUncertainty == null) {
            throw new LampException("uncertainty and outputuncertainty go together. Give both, or neither.");
        }
        Source calibrated = calibrateSeries(series);
        if (calibrated == stored) {
            throw new LampException("No option changes the series. Give pixelsize, delay, interval, origin, flip, turn "
                    + "or ydirection.");
        }
        String title = job.getTitle(SeriesCommand.INPUT) + " calibrated";
        Outputs outputs = job.getOutputs();
        outputs.inheritMetadata(calibrated);
        // The values change, so earlier error bars must no longer pair with them.
        (deviations == null && stored.getMetadata().fillId().isEmpty() ? outputs.addSeries(title, output, null)
                : outputs.addFilledSeries(title, output, null)).copy(calibrated, "Calibrating", job.getTask());
        if (deviations != null) {
            outputs.addUncertainty(title + " uncertainty", outputUncertainty).copy(calibrateSeries(
                    Sources.setUnit(deviations, series.layout().unit())), "Calibrating", job.getTask());
        }
        job.getTask().log("Calibrated: " + calibrated.layout() + ".");
        ContinuityCheck.findWarning(calibrated).ifPresent(job.getTask()::log);
        outputs.reportValue("length_unit", calibrated.layout().grid().unit());
        outputs.reportValue("velocity_unit", calibrated.layout().unit());
    }

    @Override
    public String getDetails() {
        return "The origin is set first, then the units, the flip and the turn. u and v transform as x and y do, and w "
                + "keeps its sign. Velocities in mm/s or cm/s that come from pixelsize or delay are given in m/s. "
                + "LAMP Import PIV has the same options.\n\n"
                + "ImageJ's own Flip and Rotate move the vectors and leave u and v, which makes the vorticity wrong. "
                + "LAMP refuses a series that it finds changed in that way.";
    }

    @Override
    public String getExample() {
        return "--input filled.tif --origin 6,0 --flip vertical --output flipped.tif";
    }
}
