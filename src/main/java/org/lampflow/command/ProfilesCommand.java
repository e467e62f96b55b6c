package org.lampflow.command;

import ij.ImagePlus;
import java.awt.geom.Point2D;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.command.host.ValueParser;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Status;
import org.lampflow.imagej.figure.ProfileViews;
import org.lampflow.imagej.roi.RoiRole;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.ProfileLine;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.study.statistics.FlowStatistics;
import org.lampflow.study.statistics.FlowStatistics.Basis;
import org.lampflow.study.statistics.Moment;
import org.lampflow.study.statistics.StandardErrors;
import org.lampflow.study.statistics.StatisticMap;
import org.lampflow.task.LampException;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Outliers;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Profiles...", headless = true, visible = false,
        description = "Plots means and stresses along lines, with confidence bands.")
public final class ProfilesCommand extends PlotCommand {
    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Lines",
            description = "Endpoints in the unit of the grid, such as \"20,-15 20,15; 40,-15 40,15\". If no line or "
            + "station is given, they are the selected line and the overlay's ROIs named profile.")
    private String lines = "";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Stations at x",
            description = "Positions such as 20,40,60, in the unit of the grid. Each is a line across the field.")
    private String x = "";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Stations at y",
            description = "The same for lines along x.")
    private String y = "";

    @Parameter(persist = false, required = false, label = "Quantities",
            description = "A panel for each of these means and stresses, such as u,v,uu,vv,uv. If left out, the first "
            + "component. The table has them all.")
    private String quantities = "";

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Plot against",
            choices = {"auto", "x", "y", "distance"}, description = "Auto follows the direction of the lines.")
    private String against = "auto";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO + Style.ONCE, min = "1",
            label = "Frame", description = "One frame, with its error bars as the band. Auto is the time mean.")
    private int frame;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Error bars",
            description = ErrorBars.DESCRIPTION)
    private ImagePlus uncertainty;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Outliers",
            choices = {"auto", "keep", "median", "model"},
            description = "For a series that is repaired first. " + OptionDescriptions.OUTLIERS)
    private String outliers = "auto";

    @Parameter(persist = false, required = false, style = FIGURE, label = "Save the plot as",
            description = "The figure.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.CSV, label = "Save the table as",
            description = "A row for each point of each line, in physical units.")
    private File table;

    @Override
    void plotSeries(Job job, PlotInput input) {
        requireContent(input.series(), SeriesMetadata.Content.SERIES);
        Layout layout = input.series().layout();
        List<ProfileLine> profileLines = listLines(job, layout.grid());
        profileLines.forEach(line -> line.listSamples(layout.grid()));
        List<Moment> moments = Moment.listAll(layout.components()).stream()
                .filter(moment -> frame == 0 || moment.isMean()).toList();
        int[] plotted = findPlotted(moments.stream().map(moment -> moment.formatKey(layout)).toList());
        ProfileViews views = frame == 0 ? createMeanViews(job, input, profileLines, moments)
                : createFrameViews(job, input, profileLines);
        ProfileViews.Coordinate coordinate = against.equals("auto") ? views.chooseCoordinate()
                : ProfileViews.Coordinate.valueOf(against.toUpperCase(Locale.ROOT));
        addFigure(job, "profiles", output, createDrawing(Arrays.stream(plotted)
                .mapToObj(index -> views.createChart(views.planes().get(index), coordinate)).toList(), 3));
        if (table != null || output == null) {
            job.getOutputs().addTable(getTitle(job) + " profile table", table, views.createTable());
        }
        job.getOutputs().reportValue("lines", profileLines.size());
    }

    private int[] findPlotted(List<String> keys) {
        int[] indices = quantities.isBlank() ? new int[1]
                : Arrays.stream(quantities.trim().replace("'", "").split("[\\s,;]+")).mapToInt(keys::indexOf).toArray();
        if (Arrays.stream(indices).anyMatch(index -> index < 0)) {
            throw new LampException("quantities must be among " + String.join(", ", keys) + "; got \"" + quantities
                    + "\".");
        }
        return indices;
    }

    private List<ProfileLine> listLines(Job job, Grid grid) {
        String typed = (lines + x + y).isBlank() ? formatRois(findImage(job), RoiRole.PROFILE) : lines;
        List<ProfileLine> found = new ArrayList<>();
        Arrays.stream(typed.split(";")).filter(text -> !text.isBlank())
                .forEach(text -> found.add(new ProfileLine(parsePoints("lines", text))));
        for (double station : x.isBlank() ? new double[0] : ValueParser.parseNumbers("x", x)) {
            found.add(new ProfileLine(List.of(new Point2D.Double(station, grid.y(grid.height() - 1)),
                    new Point2D.Double(station, grid.y(0)))));
        }
        for (double station : y.isBlank() ? new double[0] : ValueParser.parseNumbers("y", y)) {
            found.add(new ProfileLine(List.of(new Point2D.Double(grid.x(0), station),
                    new Point2D.Double(grid.x(grid.width() - 1), station))));
        }
        if (found.isEmpty() || found.stream().anyMatch(line -> line.vertices().size() < 2)) {
            throw new LampException("A profile needs a line. Draw one, give stations as x or y, or give two endpoints "
                    + "for each of lines, such as \"20,-15 20,15\".");
        }
        return found;
    }

    private ProfileViews createMeanViews(Job job, PlotInput input, List<ProfileLine> profileLines,
            List<Moment> moments) {
        FlowStatistics statistics = ErrorBars.computeStatistics(input.series(), input.openErrorBars(job),
                FillSettings.DEFAULT.withOutliers(Outliers.named(outliers)), job.getTask());
        float[] filledFractions = new float[statistics.getLayout().points()];
        for (int point = 0; point < filledFractions.length; point++) {
            filledFractions[point] = 1 - (float) statistics.getCount(Basis.MEASURED, point)
                    / statistics.getCount(Basis.CORRECTED, point);
        }
        return new ProfileViews(profileLines, moments.stream().map(moment -> {
            StatisticMap map = StatisticMap.createMap(statistics, moment);
            return new ProfileViews.Plane(map.name(), map.dimension(), map.computePlane(Basis.CORRECTED), "SE",
                    StandardErrors.computeErrors(statistics, Basis.CORRECTED, moment));
        }).toList(), filledFractions, input.scales());
    }

    private ProfileViews createFrameViews(Job job, PlotInput input, List<ProfileLine> profileLines) {
        Layout layout = input.series().layout();
        Snapshot snapshot = Snapshot.readFrame(input.series(), input.openErrorBars(job), input.findFrame(frame));
        float[] filledFractions = new float[layout.points()];
        float[] deviations = snapshot.deviations() != null ? snapshot.deviations() : new float[layout.values()];
        for (int i = 0; i < deviations.length; i++) {
            boolean isEstimated = Status.isEstimated(snapshot.frame().status[i % layout.points()]);
            filledFractions[i % layout.points()] = isEstimated ? 1 : 0;
            deviations[i] = isEstimated && snapshot.deviations() == null ? Float.NaN : deviations[i];
        }
        return new ProfileViews(profileLines, IntStream.range(0, layout.components()).mapToObj(component -> {
            int start = component * layout.points();
            return new ProfileViews.Plane(layout.componentNames().get(component), Dimension.VELOCITY,
                    Arrays.copyOfRange(snapshot.frame().values, start, start + layout.points()), "SD",
                    Arrays.copyOfRange(deviations, start, start + layout.points()));
        }).toList(), filledFractions, input.scales());
    }

    /** The ROIs are recorded as coordinates, so that the macro runs on another series. */
    @Override
    protected Map<String, String> listInitialTexts(ImagePlus active) {
        return Map.of("lines", formatRois(active, RoiRole.PROFILE));
    }

    @Override
    public String getDetails() {
        return "The values are those of LAMP Statistics, corrected for filling, and the band is two standard errors "
                + "to each side. A circle marks a point that was filled in over a tenth of the frames. A series that "
                + "is not filled yet is repaired first.\n\n"
                + "A line is sampled where it crosses the rows or the columns of the grid, and is cut off at its edge.";
    }

    @Override
    public String getExample() {
        return "--input filled.tif --uncertainty sd.tif --x 24,48,72 --quantities u,uv --output profiles.pdf";
    }
}
