package org.lampflow.command;

import ij.ImagePlus;
import java.awt.geom.Point2D;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.field.Grid;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.figure.PodViews;
import org.lampflow.imagej.roi.Region;
import org.lampflow.study.analysis.ProbeSignal;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.study.analysis.SeriesPod;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP POD...", headless = true, visible = false,
        description = "Decomposes the fluctuations into their most energetic modes.")
public final class PodCommand extends PlotCommand {
    private static final int MAX_DRAWN_COUNT = 8;

    @Parameter(persist = false, required = false, min = "1", max = "1000", label = "Modes",
            description = "The number of modes. The figure shows up to eight.")
    private int modes = 4;

    @Parameter(persist = false, required = false, style = Style.MASK, label = "Region",
            description = "The vectors to use, given like a mask. If left out, the whole field.")
    private String region = "";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Box",
            description = "A region by two opposite corners in the unit of the grid, such as \"10,-20 80,20\".")
    private String box = "";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Quantity drawn",
            description = "What colours the modes: a component, vorticity or speed. If left out, the first component.")
    private String draw = "";

    @Parameter(persist = false, required = false, style = FIGURE, label = "Save the plot as",
            description = "The modes, their energies and the first two time coefficients.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.CSV, label = "Save the energies as",
            description = "A row for each mode, with the fraction of its energy that lies on filled vectors.")
    private File table;

    @Parameter(persist = false, required = false, style = Style.CSV + Style.MORE, label = "Save the coefficients as",
            description = "A row for each frame, in the unit of the values.")
    private File coefficients;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save the modes as",
            description = "A frame for each mode, whose squares sum to 1.")
    private File basis;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE,
            label = "Save the reconstruction as", description = "The mean plus the modes, for every frame.")
    private File reconstruction;

    @Override
    void plotSeries(Job job, PlotInput input) {
        Source series = input.series();
        requireContent(series, SeriesMetadata.Content.SERIES);
        if (!draw.isBlank()) {
            Quantity.findQuantity(Quantity.listQuantities(series, false, null), draw);
        }
        SeriesPod pod = SeriesPod.decomposeSeries(series, markRegion(job, input), modes, job.getTask());
        double captured = IntStream.range(0, pod.getModeCount()).mapToDouble(pod::getEnergyFraction).sum();
        job.getTask().log(Text.format("%s: %s of the fluctuation energy%s.", Text.count(pod.getModeCount(), "mode"),
                Text.percent(captured), pod.getModeCount() < modes ? ". The series has no further mode" : ""));
        job.getOutputs().reportValue("modes", pod.getModeCount());
        job.getOutputs().reportValue("energy_fraction", captured);
        PodViews views = new PodViews(pod, series, input.scales());
        if (output != null || !job.isInShell()) {
            addFigure(job, "POD", output, createDrawing(views.createPanels(draw, MAX_DRAWN_COUNT), 2));
        }
        if (table != null || output == null) {
            job.getOutputs().addTable(getTitle(job) + " POD energies", table, views.createEnergyTable());
        }
        if (coefficients != null) {
            job.getOutputs().addTable(getTitle(job) + " POD coefficients", coefficients,
                    views.createCoefficientTable());
        }
        if (basis != null) {
            job.getOutputs().addUntimedSeries(getTitle(job) + " POD modes", basis)
                    .copy(pod.createModeSeries(), "Writing the modes", job.getTask());
        }
        if (reconstruction != null) {
            job.getOutputs().addDerivedSeries(getTitle(job) + " POD reconstruction", reconstruction,
                    SeriesMetadata.Content.SERIES).copy(pod.createReconstruction(), "Reconstructing", job.getTask());
        }
    }

    private boolean[] markRegion(Job job, PlotInput input) {
        Grid grid = input.series().layout().grid();
        Region chosen = job.readRegion(region, grid, input.wholeFrameCount(), findImage(job), false);
        if (chosen != null && chosen.moves()) {
            throw new LampException("region changes from frame to frame, and a POD needs one for all frames.");
        }
        List<Point2D> corners = box.isBlank() ? List.of(new Point2D.Double(grid.x(-1), grid.y(-1)),
                new Point2D.Double(grid.x(grid.width()), grid.y(grid.height()))) : parsePoints("box", box);
        if (corners.size() != 2) {
            throw new LampException("box must be two corners, such as \"10,-20 80,20\"; got \"" + box + "\".");
        }
        boolean[] inside = chosen == null ? null : chosen.mask().at(0);
        boolean[] marked = new boolean[grid.points()];
        for (int point = 0; point < marked.length; point++) {
            double x = grid.x(point % grid.width());
            double y = grid.y(point / grid.width());
            marked[point] = (inside == null || inside[point])
                    && (x - corners.get(0).getX()) * (x - corners.get(1).getX()) <= 0
                    && (y - corners.get(0).getY()) * (y - corners.get(1).getY()) <= 0;
        }
        if (IntStream.range(0, marked.length).noneMatch(point -> marked[point])) {
            throw new LampException("The region holds no vector of the grid, " + ProbeSignal.describeExtent(grid)
                    + ".");
        }
        return marked;
    }

    @Override
    protected Map<String, String> listInitialTexts(ImagePlus active) {
        return active != null && active.getRoi() != null && active.getRoi().isArea() ? Map.of("region", Job.SELECTION)
                : Map.of();
    }

    @Override
    public String getDetails() {
        return "All components are decomposed together, in their physical units, about the time mean. A mode's energy "
                + "is the mean square of its coefficient. The figure shows each mode times its RMS coefficient, which "
                + "is a velocity.\n\n"
                + "A gap counts as the mean, and a spurious vector can make a mode of its own, so run LAMP Repair "
                + "first. The frames are streamed, and may be larger than memory.";
    }

    @Override
    public String getExample() {
        return "--input filled.tif --modes 4 --output pod.pdf --table energies.csv --reconstruction low-order.tif";
    }
}
