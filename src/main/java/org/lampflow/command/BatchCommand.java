package org.lampflow.command;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.lampflow.command.batch.BatchRun;
import org.lampflow.command.batch.BatchRunner;
import org.lampflow.command.batch.BatchSummary;
import org.lampflow.command.batch.RunFinder;
import org.lampflow.command.batch.Shard;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Style;
import org.lampflow.io.FileErrors;
import org.lampflow.io.ModelFile;
import org.lampflow.task.LampException;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Batch...", headless = true, visible = false,
        description = "Repairs every run in a folder, or reconstructs each with one model.")
public final class BatchCommand extends PivFilesCommand {
    /** Every other option is handed on to Repair or Reconstruct under the same key. */
    static final List<String> OWN_KEYS = List.of("input", "output", "format", "errorbars", "runs", "shard",
            "overwrite");

    @Parameter(persist = false, style = Style.DIRECTORY, label = "Folder of runs",
            description = "Each subfolder of PIV files in it is a run, and so is each .tif, .npy, .mat, .h5 or "
                    + ".nc file.")
    private File input;

    @Parameter(persist = false, style = Style.DIRECTORY + Style.ONCE, label = "Folder for results",
            description = "It is made if need be, and gets RUN-filled.tif for each run, and summary.csv.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Model (optional)",
            description = "The model to reconstruct every run with. Without one, each run is repaired on its own.")
    private File model;

    @Parameter(persist = false, required = false, label = "Save error bars",
            description = "Also writes each value's standard deviation, as RUN-uncertainty.tif.")
    private boolean errorBars = true;

    @Parameter(persist = false, required = false, label = "Remove noise from measured vectors too",
            description = "As in Repair and Reconstruct.")
    private boolean denoise;

    @Parameter(persist = false, required = false, label = "Outliers", choices = {"auto", "keep", "median", "model"},
            description = OptionDescriptions.OUTLIERS)
    private String outliers = "auto";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Only runs named",
            description = "The runs to take, such as Re200*. All, if left out.")
    private String runs = "";

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Format", choices = {"tif", "npy"},
            description = "A TIFF holds the calibration and the status. An .npy gets them in two further files.")
    private String format = "tif";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE + Style.NO_DIALOG, label = "Shard",
            description = "K/N takes every Nth run from the Kth, so that N processes or machines share the batch.")
    private String shard = "";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Replace any result",
            description = "Also replaces results that were edited, or that came from another input.")
    private boolean overwrite;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Frames",
            description = "The frames to use of each run, such as 101-.")
    private String frames = "";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Mask file",
            description = "Vectors to hide in every run: a .roi, .zip, .csv, .tif, .png or .npy file.")
    private File mask;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "The mask marks",
            choices = {"auto", "hidden", "measured"}, description = "As in Repair and Reconstruct.")
    private String marks = "auto";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Solid body file",
            description = "Vectors inside a body in every run, given like the mask.")
    private File solid;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE + Style.NO_DIALOG,
            label = "Each ROI on its own frame", description = "As in Repair and Reconstruct.")
    private Boolean perFrame;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Method",
            choices = {"auto", "joint", "lamp", "gappy-pod", "interpolate", "mean"},
            description = "As in Repair and Reconstruct.")
    private String method = "auto";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO + Style.ONCE, min = "0",
            label = "Noise", description = "As in Repair and Reconstruct.")
    private double noise = Double.NaN;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Points never seen",
            choices = {"leave", "interpolate"}, description = "As in Repair and Reconstruct.")
    private String unseen = "leave";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO + Style.ONCE, min = "1",
            label = "Patch size", description = "As in Repair.")
    private int patch;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO + Style.ONCE, min = "1",
            label = "Modes", description = "As in Repair.")
    private int modes;

    @Override
    protected void execute(Job job) {
        Shard part = new Shard(shard);
        List<Option> settings = getOptions().stream()
                .filter(option -> !OWN_KEYS.contains(option.getKey()) && !option.isDefault()).toList();
        String request = BatchRun.Settings.describeRequest(settings, errorBars, job.getTask());
        if (model != null) {
            if (patch > 0 || modes > 0) {
                throw new LampException("A model has its own patch size and modes. Leave out patch and modes.");
            }
            // A bad model is one fault, and not one for each run.
            ModelFile.layout(model.toPath());
        }
        RunFinder finder = new RunFinder(input, output, runs,
                Stream.of(model, mask, solid).filter(Objects::nonNull).toList());
        List<BatchRun> found = part.selectItems(finder.findRuns(
                new BatchRun.Settings(settings, request, format, errorBars, overwrite), job.getTask()));
        BatchSummary summary = new BatchSummary(output.toPath().resolve(part.getSummaryName()));
        found.forEach(run -> run.requireSameInput(job.getTask()));
        try {
            Files.createDirectories(output.toPath().resolve(BatchRun.MANIFEST_DIRECTORY));
        } catch (IOException e) {
            throw FileErrors.writing(output.toPath(), e);
        }
        new BatchRunner(found, summary).processRuns(job, model == null ? RepairCommand::new : ReconstructCommand::new);
    }

    @Override
    public String getDetails() {
        return "Each run comes out as Repair or Reconstruct would write it. A run that fails does not stop the rest: "
                + "summary.csv gives the reason, and the batch fails at its end.\n\n"
                + "After an interruption, run the same batch again. It skips the runs whose input, settings and "
                + "results are unchanged, and computes the others.";
    }

    @Override
    public String getExample() {
        return "--input runs/ --output filled/";
    }
}
