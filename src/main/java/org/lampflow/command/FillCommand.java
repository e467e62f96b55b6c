package org.lampflow.command;

import java.io.File;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Outputs;
import org.lampflow.command.host.Style;
import org.lampflow.field.Destination;
import org.lampflow.field.Source;
import org.lampflow.imagej.report.FillObserver;
import org.lampflow.imagej.report.RepairReport;
import org.lampflow.imagej.viewer.Companions;
import org.lampflow.io.AtomicFile;
import org.lampflow.workflow.FillReport;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.Outliers;
import org.scijava.plugin.Parameter;

/** What Repair and Reconstruct share: how to fill, and where the results go. */
public abstract class FillCommand extends MaskedCommand {
    @Parameter(persist = false, required = false, label = "Remove noise from measured vectors too",
            description = "Replaces measured values by their estimates. Without it, all but outliers come out "
            + "bit for bit.")
    private boolean denoise;

    @Parameter(persist = false, required = false, label = "Outliers", choices = {"auto", "keep", "median", "model"},
            description = OptionDescriptions.OUTLIERS)
    private String outliers = "auto";

    @Parameter(persist = false, required = false, style = Style.NO_SHELL, label = "Show error bars",
            description = "Opens the standard deviation of each value as a second image.")
    private boolean errorBars = true;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Method",
            choices = {"auto", "joint", "lamp", "gappy-pod", "interpolate", "mean"},
            description = "The estimator. Auto takes the best on held-out data, and lamp is the paper's.")
    private String method = "auto";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO + Style.ONCE, min = "0",
            label = "Noise", description = "The standard deviation of the noise, in the unit of the velocity. "
            + "Auto estimates it.")
    private double noise = Double.NaN;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Points never seen",
            choices = {"leave", "interpolate"}, description = "A point that training never or hardly ever saw cannot "
            + "be learned. It is left as NaN, or interpolated from its neighbours.")
    private String unseen = "leave";

    @Parameter(persist = false, required = false, style = Style.SERIES_OR_VECTORS + Style.SHELL_REQUIRED + Style.MORE,
            label = "Save the result as", description = "Where the filled series goes.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save error bars as",
            description = "The file for the standard deviation of each value.")
    private File uncertainty;

    @Parameter(persist = false, required = false, style = Style.NPY + Style.MORE + Style.NO_DIALOG,
            label = "Status file", description = OptionDescriptions.STATUS)
    private File status;

    @Parameter(persist = false, required = false, style = Style.SAVE + "extensions:html,", label = "Save a report as",
            description = "One HTML page with before and after, the outliers, the expected errors, the settings and a "
            + "methods paragraph.")
    private File report;

    /** Fills the series. The second destination is null where nobody wants error bars. */
    abstract FillReport fillSeries(Source series, FillSettings settings, Destination filled, Destination deviation,
            Job job);

    final Outliers getOutliers() {
        return Outliers.named(outliers);
    }

    @Override
    protected final boolean requiresCoordinates() {
        return false;
    }

    @Override
    protected final void execute(Job job) {
        Source series = readSeries(job);
        Outputs outputs = job.getOutputs();
        outputs.inheritMetadata(series);
        outputs.beforeShowing(image -> Companions.linkInput(image, findImage(job)));
        Destination filled = outputs.addFilledSeries(getTitle(job) + " filled", output, status);
        Destination deviation = errorBars || uncertainty != null
                ? outputs.addUncertainty(getTitle(job) + " uncertainty", uncertainty) : null;
        FillSettings settings = FillSettings.DEFAULT.withMethod(Method.named(method)).withNoise(noise)
                .withDenoise(denoise).withInterpolateUnseen(unseen.equals("interpolate")).withOutliers(getOutliers());
        FillObserver observer = new FillObserver(series);
        FillReport outcome = fillSeries(series, settings, report == null ? filled : observer.observeFrames(filled),
                deviation, job);
        outputs.reportValue(outcome.values());
        if (report != null) {
            AtomicFile.writeText(report.toPath(), new RepairReport(getTitle(job), outcome, settings, observer,
                    outputs.formatProvenance()).formatPage());
            job.getTask().log("Wrote " + report);
        }
    }
}
