package org.lampflow.command;

import ij.ImagePlus;
import java.io.File;
import java.util.Locale;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.command.report.PlacementReport;
import org.lampflow.field.Grid;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.imagej.roi.Region;
import org.lampflow.imagej.roi.RoiFiles;
import org.lampflow.imagej.roi.SensorWindows;
import org.lampflow.study.placement.PlaceSettings;
import org.lampflow.study.placement.PlacementRule;
import org.lampflow.study.placement.SensorPlacement;
import org.lampflow.workflow.Model;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Place Sensors...", headless = true, visible = false,
        description = "Finds the windows whose measurement tells the most about the whole flow.")
public final class PlaceCommand extends ModelCommand {
    @Parameter(persist = false, required = false, min = "1", label = "Windows",
            description = "How many windows to place, besides the fixed ones.")
    private int count = 8;

    @Parameter(persist = false, required = false, label = "Rule", choices = {"greedy", "power", "persistent"},
            description = "Greedy counts what the chosen windows already tell. Power takes the highest predictive "
            + "power, and persistent its peaks that persist across numbers of modes (the multi-fidelity rule).")
    private String rule = "greedy";

    @Parameter(persist = false, required = false, style = Style.AUTO, min = "1", label = "Window width",
            description = "A camera's field of view, in vectors. If both sides are left out, windows are patches.")
    private int width;

    @Parameter(persist = false, required = false, style = Style.AUTO, min = "1", label = "Window height",
            description = "With one side alone, windows are square.")
    private int height;

    @Parameter(persist = false, required = false, style = Style.MASK, label = "Forbidden region",
            description = "Where no new window may reach: selection, manager (the ROI Manager), a mask image, or a "
            + ".roi, .zip, .csv, .tif, .png or .npy file.")
    private String forbid = "";

    @Parameter(persist = false, required = false, style = Style.MASK, label = "Fixed windows",
            description = "Rectangles that are measured already: selection, manager, or a .roi, .zip or .csv file.")
    private String fixed = "";

    @Parameter(persist = false, required = false, style = Style.WINDOWS, label = "Save the windows as",
            description = "A table, with x, y, width and height in vectors from 0 at the top left; or ROIs. "
            + "Either serves as the mask of Reconstruct and Evaluate.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.MORE, min = "0", label = "Noise",
            description = "The standard deviation of the noise that the windows will have beyond that of the "
            + "training frames, in the data's units.")
    private double noise;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.NO_SHELL, label = "Add to the ROI Manager",
            description = "The windows replace those of an earlier run there. Other ROIs stay.")
    private boolean manager = true;

    @Parameter(persist = false, required = false, style = Style.PNG + Style.MORE, label = "Save the plot as",
            description = "The expected error against the number of windows.")
    private File plot;

    @Parameter(persist = false, required = false, style = Style.PNG + Style.MORE, label = "Save a picture as",
            description = "The windows on the RMS of the fluctuations.")
    private File picture;

    @Override
    protected void execute(Job job) {
        PlaceSettings settings = new PlaceSettings(count, PlacementRule.valueOf(rule.toUpperCase(Locale.ROOT)))
                .withSize(width, height).withNoise(noise);
        Model model = readModel(job);
        Grid grid = model.layout().grid();
        ImagePlus canvas = findCanvas(job, grid);
        Region forbidden = job.readRegion(forbid, grid, 1, canvas, false);
        Region given = job.readRegion(fixed, grid, 1, canvas, false);
        settings = forbidden == null ? settings : settings.withForbidden(forbidden.mask().at(0));
        settings = given == null ? settings : settings.withFixed(SensorWindows.rectangles(given, grid));
        PlacementReport report = new PlacementReport(model,
                SensorPlacement.placeWindows(model, settings, job.getTask()), rule);
        addOutputs(job, report, canvas);
        if (manager && (Job.namesManager(forbid) || Job.namesManager(fixed) && !given.marksMeasured())) {
            job.getTask().log("The windows are not added to the ROI Manager, where they would mix with the ROIs that "
                    + "were given. Save them to a file to use them as a mask.");
        } else if (manager && job.showsWindows()) {
            SensorWindows.putInManager(report.createRois());
        }
        report.reportValues(job);
    }

    private void addOutputs(Job job, PlacementReport report, ImagePlus canvas) {
        boolean isZip = output != null && SeriesFiles.endsIn(output.toPath(), "zip");
        if (isZip) {
            RoiFiles.writeZip(report.createRois(), output.toPath());
            job.getTask().log("Wrote " + output);
        }
        job.getOutputs().addTable(getTitle() + " windows", isZip ? null : output, report.createTable());
        if (job.needsResult(plot)) {
            job.getOutputs().addPlot(plot, report.createPlot(getTitle() + " expected error"));
        }
        if (picture != null || !job.isInShell() && canvas == null) {
            job.getOutputs().addPicture(getTitle() + " window map", picture, report.drawFigure());
        }
        if (canvas != null) {
            report.showOverlay(canvas);
        }
    }

    @Override
    public String getDetails() {
        return "Windows are ranked, and do not overlap. The fixed ones come first, so the result as a whole is what "
                + "will be measured: give it to Reconstruct or Evaluate as the mask, which then marks what is "
                + "measured.\n\n"
                + "The expected error is that of the whole field, relative to the time mean's, when it is conditioned "
                + "linearly on the windows up to that rank. It is measured on the last fifth of the training frames. "
                + "Reconstruct often does better, since it also uses neighbouring frames; Evaluate says by how much.";
    }

    @Override
    public String getExample() {
        return "--model flow.lamp --count 8 --output windows.csv";
    }
}
