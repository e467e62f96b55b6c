package org.lampflow.command;

import java.io.File;
import java.util.List;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.command.host.ValueParser;
import org.lampflow.command.report.TuningReport;
import org.lampflow.field.Source;
import org.lampflow.imagej.view.LinePlot;
import org.lampflow.imagej.view.TuningPlots;
import org.lampflow.study.TimeSplit;
import org.lampflow.study.evaluation.RandomLayouts;
import org.lampflow.study.evaluation.TuneSettings;
import org.lampflow.study.evaluation.Tuning;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Tune...", headless = true, visible = false,
        description = "Finds the patch size and modes with which the lamp method does best.")
public final class TuneCommand extends MaskedCommand {
    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Patch sizes (optional)",
            description = "Such as 8,16,32. If left out, up to four powers of 2 that suit the field.")
    private String patch = "";

    @Parameter(persist = false, required = false, label = "Numbers of modes",
            description = "The modes per patch to try. A turbulent flow needs more than a periodic one.")
    private String modes = "1,2,3,4,6,8,12,16";

    @Parameter(persist = false, required = false, label = "Signal-to-noise ratios (dB)",
            description = "The noise to add to the measured patches, against the mean square of their values. "
            + "Inf adds none.")
    private String snr = "inf,30,20,10";

    @Parameter(persist = false, required = false, min = "0", max = "1", label = "Share of patches measured",
            description = "Each layout measures this share of the patches, and at least one.")
    private double share = RandomLayouts.SHARE;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Measured patches",
            choices = {"random", "power"}, description = "Random layouts, or the one of highest predictive power.")
    private String placement = "random";

    @Parameter(persist = false, required = false, style = Style.MORE, min = "1", max = "1000", label = "Random layouts",
            description = "How many layouts the median is taken over.")
    private int layouts = RandomLayouts.COUNT;

    @Parameter(persist = false, required = false, style = Style.MORE, min = "0", max = "100", label = "Training (%)",
            description = "The share of the frames, from the first on, to train on.")
    private double train = TimeSplit.TRAINING_PERCENT;

    @Parameter(persist = false, required = false, style = Style.MORE, min = "0", max = "100", label = "Guard (%)",
            description = "The share after those that is left out. The rest are the test frames.")
    private double guard = TimeSplit.GUARD_PERCENT;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Seed",
            description = "Another seed gives other layouts and other noise.")
    private int seed;

    @Parameter(persist = false, required = false, style = Style.CSV, label = "Save the table as",
            description = "A row for each patch size, number of modes and noise level.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.PNG + Style.MORE, label = "Save prediction plots as",
            description = "The prediction loss against the modes, with a panel for each noise level.")
    private File plot;

    @Parameter(persist = false, required = false, style = Style.PNG + Style.MORE, label = "Save compression plots as",
            description = "The compression loss against the modes and against the compression factor.")
    private File compression;

    @Override
    protected void execute(Job job) {
        TuneSettings settings = TuneSettings.DEFAULT
                .withPatchSizes(ValueParser.parseOptionalCounts("Patch sizes", patch))
                .withModes(ValueParser.parseOptionalCounts("Numbers of modes", modes))
                .withSnrs(ValueParser.parseSnrs(snr)).withRandomLayouts(share, layouts, seed);
        Source series = readSeries(job);
        Tuning tuning = Tuning.runSweep(series, new TimeSplit(series.frames(), train, guard),
                placement.equals("power") ? settings.withPowerLayout() : settings, job.getTask());
        TuningReport report = new TuningReport(tuning);
        job.getOutputs().addTable(getTitle(job) + " tuning", output, report.createTable());
        addPlots(job, " prediction loss", plot, new TuningPlots(tuning).createPredictionPlots());
        addPlots(job, " compression loss", compression, new TuningPlots(tuning).createCompressionPlots());
        report.reportValues(job);
    }

    private void addPlots(Job job, String name, File file, List<LinePlot> plots) {
        if (job.needsResult(file)) {
            job.getOutputs().addPicture(getTitle(job) + name, file, LinePlot.renderPanels(plots, 2));
        }
    }

    @Override
    protected boolean requiresCoordinates() {
        return false;
    }

    @Override
    public String getDetails() {
        return "It trains on the first frames, and tests on up to 200 of the last. In each layout a few patches are "
                + "measured, noise is added to them, and the lamp method estimates the whole field. A loss is the mean "
                + "squared error against the frames without that noise, in units of the fluctuation variance, so the "
                + "time mean scores about 1. The best setting is named for each noise level, and that for the first "
                + "is the result.\n\n"
                + "The mask hides vectors from the whole study, as it does in Train. To score a mask of your own, or "
                + "the other methods, use LAMP Evaluate.";
    }

    @Override
    public String getExample() {
        return "--input full.npy --patch 8,16,32 --output tuning.csv --plot prediction.png";
    }
}
