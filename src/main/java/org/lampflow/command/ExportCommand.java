package org.lampflow.command;

import ij.ImagePlus;
import java.io.File;
import java.util.Locale;
import org.lampflow.command.host.FillPairing;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Style;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.field.StatusCounter;
import org.lampflow.io.piv.export.ExportFormat;
import org.lampflow.io.piv.export.ExportRequest;
import org.lampflow.io.piv.export.PivExport;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Export PIV...", headless = true, visible = false,
        description = "Writes a series as vector files, with the status of every vector.")
public final class ExportCommand extends SeriesCommand {
    @Parameter(persist = false, style = Style.SAVE + Style.FILE_OR_DIRECTORY, label = "Export to",
            description = "A folder, which is made if need be, or a name that ends in .csv, .dat (Tecplot), .txt "
            + "(OpenPIV), .vti (VTK), .nc (netCDF), .mat or .npy. Text and VTK files get the frame's number "
                    + "before that ending.")
    private File output;

    @Parameter(persist = false, required = false, label = "Format",
            choices = {"auto", "csv", "tecplot", "openpiv", "vtk", "netcdf", "mat", "npy"},
            description = "Auto goes by the ending of the name, and writes CSV into a folder.")
    private String format = "auto";

    @Parameter(persist = false, required = false, label = "Uncertainty",
            description = "The standard deviations from Repair or Reconstruct, to write beside the values.")
    private ImagePlus uncertainty;

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Remove an earlier export's other frames",
            description = "Lets the export remove frames of an earlier one that it does not replace.")
    private boolean overwrite;

    @Override
    protected void execute(Job job) {
        Source whole = readWholeSeries(job);
        Source errors = job.openSeries("uncertainty");
        if (errors != null && job.findImage("uncertainty") != null && job.findImage("uncertainty") == findImage(job)) {
            throw new LampException("\"" + findImage(job).getTitle() + "\" is given as both the series and its "
                    + "uncertainty. Choose the filled series as the input.");
        }
        requireContent(whole, SeriesMetadata.Content.SERIES, SeriesMetadata.Content.STATISTICS);
        if (errors != null) {
            FillPairing.requireSameFill(whole, errors, job.getTask());
        }
        Source series = selectFrames(whole);
        job.getOutputs().inheritMetadata(series);
        SeriesMetadata metadata = job.getOutputs().createMetadata();
        job.getOutputs().requireSameContent(output.toPath(), metadata.content());
        StatusCounter counts = new StatusCounter();
        new PivExport(new ExportRequest(output.toPath(), () -> metadata, job.createInputGuard(), overwrite,
                job.getTask()),
                format.equals(Option.AUTO) ? null : ExportFormat.valueOf(format.toUpperCase(Locale.ROOT)),
                errors != null && errors.frames() == whole.frames() ? selectFrames(errors) : errors)
                .copy(counts.observeSeries(series), "Exporting", job.getTask());
        job.getTask().log(Text.format("Exported %s to %s: %s.", Text.count(series.frames(), "frame"), output, counts));
        if (!series.layout().grid().isCalibrated()) {
            job.getTask().log("The series has no calibration, so x and y count vectors from the top left.");
        }
        if (counts.getShare(Status.FILLED) + counts.getShare(Status.REPLACED) == 0
                && getOption(INPUT).getText().matches("(?is).*\\.npy")) {
            job.getTask()
                    .log("No vector is marked as filled. If this .npy was filled, keep the files that were written "
                    + "beside it, or name its status file.");
        }
        job.getOutputs().reportValue("frames", series.frames());
        job.getOutputs().reportValue("filled_share", counts.getShare(Status.FILLED));
        job.getOutputs().reportValue("replaced_share", counts.getShare(Status.REPLACED));
    }

    @Override
    public boolean isNumeric() {
        return false;
    }

    @Override
    public String getDetails() {
        return "CSV, Tecplot, OpenPIV and VTK have one file for each frame, and .nc, .mat and .npy hold the whole "
                + "series. Coordinates, units, signs, frame numbers and times are those of the imported files, and "
                + "LAMP Import PIV reads every "
                + "export back.\n\n"
                + "Each vector has a lamp_status: " + Status.LEGEND + ". An earlier "
                + "export of the same name is replaced whole, but frames that this one lacks are removed only with "
                + "overwrite. An input is never overwritten.";
    }

    @Override
    public String getExample() {
        return "--input filled.tif --uncertainty sd.tif --output vectors-filled --format tecplot";
    }
}
