package org.lampflow.command;

import ij.ImagePlus;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Outputs;
import org.lampflow.command.host.Style;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.figure.StatisticsViews;
import org.lampflow.imagej.viewer.Companions;
import org.lampflow.study.analysis.ContinuityCheck;
import org.lampflow.study.statistics.FlowStatistics;
import org.lampflow.study.statistics.FlowStatistics.Basis;
import org.lampflow.study.statistics.StatisticMap;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.Outliers;
import org.lampflow.workflow.TrainSettings;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Statistics...", headless = true, visible = false,
        description = "Maps the mean flow and the Reynolds stresses, corrected for filling.")
public final class StatisticsCommand extends MaskedCommand {
    private static final double PICTURE_DPI = 150;
    private static final double SCREEN_DPI = 96;

    @Parameter(persist = false, required = false, label = "Error bars of a filled series",
            description = ErrorBars.DESCRIPTION + " A series that is not filled yet needs none.")
    private ImagePlus uncertainty;

    @Parameter(persist = false, required = false, label = "Outliers", choices = {"auto", "keep", "median", "model"},
            description = "For a series that is repaired first. " + OptionDescriptions.OUTLIERS)
    private String outliers = "auto";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Repair earlier fills anew",
            description = "Treats filled vectors as gaps and repairs them again, for a series without its error bars.")
    private boolean refill;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Method",
            choices = {"auto", "joint", "gappy-pod"}, description = "The estimator, for a series that is repaired "
            + "first.")
    private String method = "auto";

    @Parameter(persist = false, required = false, style = Style.CSV + Style.MORE, label = "Save a table as",
            description = "A row for each point, with every quantity and standard error: corrected, from measured "
            + "vectors alone, and filled but not corrected.")
    private File output;

    @Parameter(persist = false, required = false, style = PlotCommand.FIGURE + Style.MORE,
            label = "Save the picture as",
            description = "Each map from measured vectors alone, beside the corrected one, and the convergence.")
    private File picture;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save corrected maps as",
            description = "One frame, with the means, RMS values, shear stresses, the count, TKE and the "
            + "vorticity as its channels.")
    private File maps;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save measured maps as",
            description = "The same from measured vectors alone.")
    private File measuredMaps;

    @Parameter(persist = false, required = false, style = Style.CSV + Style.NO_DIALOG, label = "Save the summary as",
            description = "Each stress, averaged over the points that were ever filled.")
    private File summary;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save standard errors as",
            description = "One frame, with the standard error of each corrected mean and stress as its channels.")
    private File errorMaps;

    @Parameter(persist = false, required = false, style = Style.CSV + Style.MORE, label = "Save the convergence as",
            description = "For each mean and stress, how its error falls with the number of frames.")
    private File convergence;

    @Override
    protected void execute(Job job) {
        MaskedSeries input = readMaskedSeries(job);
        Outputs outputs = job.getOutputs();
        for (File file : Stream.of(maps, measuredMaps, errorMaps).filter(Objects::nonNull).toList()) {
            StatisticMap.requireOneImage(input.series().layout());
            outputs.requireSameContent(file.toPath(), SeriesMetadata.Content.STATISTICS);
        }
        FlowStatistics statistics = computeStatistics(input, job);
        logCaveats(statistics, input.series(), job.getTask());
        StatisticsViews views = new StatisticsViews(statistics);
        outputs.reportValue(views.listValues());
        if (output != null) {
            views.writeCsv(output.toPath(), job.getTask());
            job.getTask().log("Wrote " + output);
        }
        if (summary != null || !job.isInShell()) {
            outputs.addTable(getTitle(job) + " stresses", summary, views.createSummary());
        }
        if (convergence != null) {
            outputs.addTable(getTitle(job) + " convergence", convergence, views.createConvergenceTable());
        }
        if (picture != null || !job.isInShell()) {
            PlotCommand.addFigure(job, getTitle(job) + " statistics", picture, views.createDrawing(), PICTURE_DPI,
                    SCREEN_DPI);
        }
        boolean opensMaps = !job.isInShell() && StatisticMap.fitsOneImage(statistics.getLayout());
        if (maps != null || opensMaps) {
            writeMaps(job, " corrected maps", maps, statistics, StatisticMap.listMaps(statistics), Basis.CORRECTED);
        }
        if (measuredMaps != null || opensMaps) {
            writeMaps(job, " measured maps", measuredMaps, statistics, StatisticMap.listMaps(statistics),
                    Basis.MEASURED);
        }
        if (errorMaps != null) {
            writeMaps(job, " standard errors", errorMaps, statistics, StatisticMap.listStandardErrors(statistics),
                    Basis.CORRECTED);
        }
        if (opensMaps && maps == null && measuredMaps == null) {
            linkMaps(outputs);
        }
    }

    private void writeMaps(Job job, String name, File file, FlowStatistics statistics, List<StatisticMap> channels,
            Basis basis) {
        job.getOutputs().addDerivedSeries(getTitle(job) + name, file, SeriesMetadata.Content.STATISTICS)
                .copy(StatisticMap.createSeries(statistics, channels, basis), "Writing", job.getTask());
    }

    /** The viewer of the corrected maps shows the measured ones beside them. */
    private static void linkMaps(Outputs outputs) {
        List<ImagePlus> corrected = new ArrayList<>();
        outputs.beforeShowing(image -> {
            if (image.getTitle().endsWith(" corrected maps")) {
                corrected.add(image);
            } else if (image.getTitle().endsWith(" measured maps")) {
                corrected.forEach(owner -> Companions.linkImage(owner, Companions.Role.RAW, image));
            }
        });
    }

    private FlowStatistics computeStatistics(MaskedSeries input, Job job) {
        FillSettings settings = FillSettings.DEFAULT.withMethod(Method.named(method))
                .withOutliers(Outliers.named(outliers));
        boolean isGiven = !getOption(ErrorBars.KEY).isDefault();
        if (refill && isGiven) {
            throw new LampException("Refill makes new error bars, so the given ones would be ignored. Leave out "
                    + "either refill or uncertainty.");
        }
        return refill ? FlowStatistics.computeWithRepair(input.masked(), TrainSettings.DEFAULT, settings, job.getTask())
                : ErrorBars.computeStatistics(input.masked(), ErrorBars.openErrorBars(job, input.series(),
                        input.frameNumbers(), input.wholeFrames()), settings, job.getTask());
    }

    private static void logCaveats(FlowStatistics statistics, Source series, Task task) {
        long count = IntStream.range(0, series.layout().points()).filter(point -> statistics.getCount(Basis.FILLED,
                point) > 0 && statistics.getCount(Basis.MEASURED, point) < statistics.getMinMeasuredCount()).count();
        if (count > 0) {
            task.log(Text.format("No stress is given at %s, measured in fewer than %d frames.",
                    Text.count(count, "point"), statistics.getMinMeasuredCount()));
        }
        ContinuityCheck.findWarning(series).ifPresent(task::log);
    }

    @Override
    public String getDetails() {
        return "Give it a filled series with its error bars, or a gappy series, which it repairs first. It maps the "
                + "mean, the RMS of the fluctuations, the shear stress u'v', the valid count, the turbulent kinetic "
                + "energy and the mean vorticity. Spurious vectors are replaced first. Each mean and stress has a "
                + "standard error, which allows for correlated frames and for fills.\n\n"
                + "Any regression fills in values that vary less than the flow does. The corrected maps put that "
                + "variance back from the error bars. The measured maps use no filled vector at all. The summary "
                + "averages each stress over the points that were ever filled.";
    }

    @Override
    public String getExample() {
        return "--input filled.tif --uncertainty sd.tif --output statistics.csv --picture statistics.png";
    }
}
