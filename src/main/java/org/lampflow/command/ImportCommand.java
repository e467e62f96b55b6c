package org.lampflow.command;

import java.io.File;
import java.util.Map;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.command.host.ValueParser;
import org.lampflow.command.host.VariablesDialog;
import org.lampflow.field.Layout;
import org.lampflow.field.Resampling;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.field.StatusCounter;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.io.piv.ImportOptions;
import org.lampflow.io.piv.PivImport;
import org.lampflow.study.analysis.ContinuityCheck;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Import PIV...", headless = true, visible = false,
        description = "Reads a PIV program's vector files as a calibrated series.")
public final class ImportCommand extends CalibratingCommand {
    @Parameter(persist = false, style = Style.FILE_OR_DIRECTORY, label = "File or folder",
            description = "A vector file, or a folder with one file for each frame.")
    private File input;

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Frames",
            description = "The frames to read, such as 1-3000 or 1-50,81-. All, if left out.")
    private String frames = "";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE + Style.PATH, label = "Resample onto",
            description = "A model file, an open image's title or the path of a series, whose grid the result takes.")
    private String onto = "";

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.SHELL_REQUIRED + Style.MORE,
            label = "Save as", description =
                    "The series. A TIFF is one file, and an .npy has side files for its grid and status.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.NPY + Style.MORE + Style.NO_DIALOG,
            label = "Save the status as", description = "The status of each vector, beside an .npy output.")
    private File status;

    @Override
    protected void execute(Job job) {
        ImportOptions options = getImportOptions().withInterval(getInterval());
        if (!frames.trim().isEmpty()) {
            options = options.withFrames(available -> ValueParser.parseFrames(frames, available));
        }
        if (input.isFile() && SeriesFiles.isTiff(input.toPath())) {
            throw new LampException(input + " is a TIFF and no vector file. Open it with File > Open, or give it to "
                    + "any other command as it is.");
        }
        Source series = calibrateSeries(applyValueOptions(job.closeLater(SeriesFiles.open(input.toPath(), null, options,
                job.getTask()))));
        if (!onto.trim().isEmpty()) {
            series = resampled(series, job);
        }
        job.getOutputs().inheritMetadata(series);
        StatusCounter counts = new StatusCounter();
        job.getOutputs().addSeries(Job.removeExtension(input.getAbsoluteFile().toPath().normalize().toFile().getName()),
                output, status).copy(counts.observeSeries(series), "Importing", job.getTask());
        job.getTask().log("Vectors: " + counts + ".");
        ContinuityCheck.findWarning(series).ifPresent(job.getTask()::log);
        job.getOutputs().reportValue("frames", series.frames());
        job.getOutputs().reportValue("width", series.layout().width());
        job.getOutputs().reportValue("height", series.layout().height());
        job.getOutputs().reportValue("gap_share", counts.getShare(Status.GAP));
        job.getOutputs().reportValue("solid_share", counts.getShare(Status.SOLID));
    }

    private Source resampled(Source series, Job job) {
        Layout target = job.readLayout(onto.trim());
        Resampling resampled = Resampling.onto(target, series);
        job.getTask().log(Text.format("Resampled onto %s. The files cover %s of it.", resampled.layout(),
                Text.percent((double) resampled.covered() / target.points())));
        return resampled;
    }

    @Override
    protected void askFollowUp() {
        Map<String, String> shapes = !getOption("variables").isDefault() ? Map.of()
                : PivImport.listUnrecognizedVariables(input.toPath(), getImportOptions(), Task.silent());
        if (!shapes.isEmpty()) {
            getOption("variables").setText(VariablesDialog.askVariables(input.getName(), shapes));
        }
    }

    @Override
    protected boolean showsPivOptions() {
        return true;
    }

    @Override
    public String getDetails() {
        return "It reads PIVlab, OpenPIV, TSI Insight, DaVis, Dantec, PIVview, ImageJ's iterative PIV and FTTC, JPIV, "
                + "DICe, Tecplot, plain x y u v tables, MAT, HDF5, netCDF, .flo and .npy, and tells them apart by "
                + "their content. The log gives the format, the grid, "
                + "the order of the files, those it skipped and the share of gaps.\n\n"
                + "Vectors that the PIV program rejected or interpolated become gaps. Those it masked become solid, "
                + "and are never filled. Values keep their signs. Few files say which way y points, so if the picture "
                + "is upside down, choose the other direction.";
    }

    @Override
    public String getExample() {
        return "--input vectors --output series.tif --interval 0.002";
    }
}
