package org.lampflow.command;

import ij.ImagePlus;
import java.awt.Rectangle;
import java.io.File;
import java.util.Arrays;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.command.host.ValueParser;
import org.lampflow.command.report.PowerReport;
import org.lampflow.field.Grid;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.imagej.view.MapStack;
import org.lampflow.imagej.view.ModelOverlay;
import org.lampflow.io.NpyDestination;
import org.lampflow.study.placement.PowerSweep;
import org.lampflow.study.placement.PredictivePower;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.lampflow.workflow.Model;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Predictive Power...", headless = true, visible = false,
        description = "Maps how well each patch predicts the rest of the flow.")
public final class PowerCommand extends ModelCommand {
    private static final String OVERLAY = "LAMP predictive power";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Patch sizes (optional)",
            description = "One size or several, such as 8,16,32. If left out, the model's own.")
    private String patch = "";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Modes (optional)",
            description = "One number or several, such as 2,4,8. If left out, those that the model was trained with; "
            + "or, if it chose its own, the fewest that keep 99% of the energy.")
    private String modes = "";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Attention of patch at x,y",
            description = "Maps the attention that one patch pays to every other, in place of the power. Give a "
            + "vector in it as column,row from 0 at the top left, or the word selection for the selection's centre.")
    private String target = "";

    @Parameter(persist = false, required = false, style = Style.SAVE + "extensions:tif/tiff/npy/png/csv,",
            label = "Save as", description = "The maps as a 32-bit TIFF or .npy, as a picture, or as a table.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.PNG + Style.MORE, label = "Save a picture as",
            description = "The maps side by side, with colour bars.")
    private File picture;

    @Parameter(persist = false, required = false, style = Style.CSV + Style.MORE, label = "Save the table as",
            description = "A row for each patch.")
    private File table;

    @Override
    protected void execute(Job job) {
        if (hasOutputExtension("png") && picture != null || hasOutputExtension("csv") && table != null) {
            throw new LampException("The output is already a " + (hasOutputExtension("png") ? "picture" : "table")
                    + ". Leave out one of the two files.");
        }
        int[] sizes = ValueParser.parseOptionalCounts("Patch sizes", patch);
        int[] counts = ValueParser.parseOptionalCounts("Numbers of modes", modes);
        Model model = readModel(job);
        Grid grid = model.layout().grid();
        ImagePlus canvas = findCanvas(job, grid);
        ModelOverlay overlay = canvas == null ? null : new ModelOverlay(canvas, grid, OVERLAY);
        int point = target.isBlank() ? PredictivePower.NO_TARGET : findTargetPoint(grid, canvas, overlay);
        PowerReport report = new PowerReport(PowerSweep.runSweep(model, sizes, counts, point, job.getTask()), grid,
                point);
        addOutputs(job, report, counts.length > 1 ? counts.length : Math.min(2, report.sweep().size()));
        report.reportValues(job);
        if (overlay != null) {
            report.showOverlay(overlay);
        }
    }

    private boolean hasOutputExtension(String extension) {
        return output != null && SeriesFiles.endsIn(output.toPath(), extension);
    }

    private int findTargetPoint(Grid grid, ImagePlus canvas, ModelOverlay overlay) {
        double[] at;
        if (!target.trim().equalsIgnoreCase(Job.SELECTION)) {
            at = ValueParser.parseNumbers("The target", target);
        } else if (canvas == null || canvas.getRoi() == null) {
            throw new LampException("The target is to be the selection, but no image of the model's grid has one. "
                    + "Make a selection, or give the target as column,row.");
        } else {
            Rectangle box = canvas.getRoi().getBounds();
            at = Arrays.stream(overlay.findVector((int) box.getCenterX(), (int) box.getCenterY())).asDoubleStream()
                    .toArray();
        }
        if (at.length != 2 || at[0] < 0 || at[1] < 0 || at[0] >= grid.width() || at[1] >= grid.height()) {
            throw new LampException(Text.format("The target \"%s\" is no vector of the model. Give a column from 0 to "
                    + "%d and a row from 0 to %d, such as %d,%d.", target, grid.width() - 1, grid.height() - 1,
                    grid.width() / 2, grid.height() / 2));
        }
        return (int) at[1] * grid.width() + (int) at[0];
    }

    private void addOutputs(Job job, PowerReport report, int columnCount) {
        String title = getTitle() + (report.hasTarget() ? " attention" : " predictive power");
        MapStack maps = report.createMaps();
        job.getOutputs().addImage(maps.createImage(title, job.getOutputs().formatProvenance()));
        boolean png = hasOutputExtension("png");
        boolean csv = hasOutputExtension("csv");
        if (output != null && !png && !csv) {
            if (hasOutputExtension("npy")) {
                new NpyDestination(output.toPath(), null, job.getOutputs()::createMetadata)
                        .copy(maps.toSeries(), "Writing", job.getTask());
            } else {
                maps.writeTiff(output.toPath(), job.getOutputs().formatProvenance());
            }
            job.getTask().log("Wrote " + output);
        }
        if (png || picture != null || report.sweep().size() > 1 && !job.isInShell()) {
            job.getOutputs().addPicture(title + " maps", png ? output : picture, report.drawFigure(columnCount));
        }
        if (csv || table != null || !job.isInShell() || output == null && picture == null) {
            job.getOutputs().addTable(title + " table", csv ? output : table, report.createTable());
        }
    }

    @Override
    public String getDetails() {
        return "The power of a patch is the mean of -log(error) with which it predicts each other patch in the "
                + "training frames, so one unit more is an error e times smaller. Patches in which nothing fluctuates, "
                + "as inside a body, have no value and do not count. The best patches tend to repeat each other: to "
                + "choose several, use LAMP Place Sensors.\n\n"
                + "Several patch sizes or numbers of modes give a stack, and the overlay shows its first map. Compare "
                + "positions within a map, and not one map with another. A rerun replaces the overlay, and leaves all "
                + "other overlay items. In the shell, without a file to write, the table is printed.";
    }

    @Override
    public String getExample() {
        return "--model flow.lamp --patch 8,16 --modes 2,4,8 --output power.png";
    }
}
