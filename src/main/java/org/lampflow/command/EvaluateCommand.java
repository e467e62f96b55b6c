package org.lampflow.command;

import java.io.File;
import java.util.Arrays;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Outputs;
import org.lampflow.command.host.Style;
import org.lampflow.command.host.ValueParser;
import org.lampflow.command.report.EvaluationReport;
import org.lampflow.imagej.view.EvaluationViews;
import org.lampflow.study.TimeSplit;
import org.lampflow.study.evaluation.Evaluation;
import org.lampflow.study.evaluation.EvaluationSettings;
import org.lampflow.study.evaluation.RandomLayouts;
import org.lampflow.task.LampException;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.TrainSettings;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Evaluate...", headless = true, visible = false,
        description = "Scores every method on frames that training never saw.")
public final class EvaluateCommand extends MaskedCommand {
    @Parameter(persist = false, required = false, min = "1", max = "1000", label = "Random layouts, without a mask",
            description = "How many random layouts of measured patches are tried where there is no mask.")
    private int layouts = RandomLayouts.COUNT;

    @Parameter(persist = false, required = false, min = "0.001", max = "0.999", label = "Share of patches measured",
            description = "The share of the patches that a random layout measures.")
    private double share = RandomLayouts.SHARE;

    @Parameter(persist = false, required = false, label = "Add noise at SNR (dB)",
            description = "Adds white noise to the test input. The signal is the mean square of the values that the "
            + "mask leaves. None is added if it is left out.")
    private String snr = "";

    @Parameter(persist = false, required = false, label = "Remove noise from measured vectors too",
            description = "Replaces measured values by their estimates, as the paper does. It shows in the loss.")
    private boolean denoise;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Methods",
            description = "Any of lamp, joint, gappy-pod and auto. Interpolate and mean are always scored.")
    private String methods = "lamp,joint,gappy-pod";

    @Parameter(persist = false, required = false, style = Style.MORE, min = "0", max = "100", label = "Training (%)",
            description = "The first part of the frames, which trains the model.")
    private double train = TimeSplit.TRAINING_PERCENT;

    @Parameter(persist = false, required = false, style = Style.MORE, min = "0", max = "100", label = "Guard (%)",
            description = "The frames that follow, which are left out since neighbours in time leak. The rest are "
            + "the test frames.")
    private double guard = TimeSplit.GUARD_PERCENT;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO, min = "1",
            label = "Most test frames", description = "Auto is all of them for a mask, and about 4 million values "
            + "for random layouts. Fewer than all are taken in blocks.")
    private int testFrames;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO, min = "1", label = "Patch size",
            description = OptionDescriptions.PATCH)
    private int patch;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO, min = "1", label = "Modes",
            description = OptionDescriptions.MODES)
    private int modes;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO + Style.ONCE + Style.NO_DIALOG,
            min = "0", label = "Noise", description = "The standard deviation of the noise that the methods are told "
            + "of, in the unit of the velocity. Auto lets them estimate it.")
    private double noise = Double.NaN;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Choose settings on every layout",
            description = "Each method chooses its settings on the first random layout and keeps them. True chooses "
            + "them on every layout, as Reconstruct would, which takes several times as long.")
    private boolean retune;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Seed",
            description = "Another seed gives other layouts and other noise.")
    private int seed;

    @Parameter(persist = false, required = false, style = Style.CSV + Style.MORE, label = "Save the table as",
            description = "A row for each method. Without it, the shell prints the table.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.PNG + Style.NO_DIALOG, label = "Save the picture as",
            description = "One frame's truth and input beside each method's reconstruction.")
    private File picture;

    @Parameter(persist = false, required = false, style = Style.PNG + Style.NO_DIALOG, label = "Save the maps as",
            description = "Each method's RMS error at every point.")
    private File map;

    @Parameter(persist = false, required = false, style = Style.PNG + Style.NO_DIALOG, label = "Save the plot as",
            description = "Each method's error over time.")
    private File timePlot;

    @Parameter(persist = false, required = false, style = Style.CSV + Style.NO_DIALOG, label = "Errors by frame",
            description = "A row for each scored frame.")
    private File timeTable;

    @Parameter(persist = false, required = false, style = Style.PNG + Style.NO_DIALOG, label = "Save the spread as",
            description = "Each method's errors over the random layouts.")
    private File layoutPlot;

    @Parameter(persist = false, required = false, style = Style.CSV + Style.NO_DIALOG, label = "Errors by layout",
            description = "A row for each layout and method, with the patches that were measured.")
    private File layoutTable;

    @Override
    protected void execute(Job job) {
        MaskedSeries input = readMaskedSeries(job);
        if (input.hidden() != null && (layoutPlot != null || layouts != RandomLayouts.COUNT
                || share != RandomLayouts.SHARE)) {
            job.getTask().log("The mask takes the place of random layouts. Use mask=none to have those.");
        }
        Evaluation evaluation = Evaluation.evaluateSeries(input.series(),
                new TimeSplit(input.series().frames(), train, guard),
                createSettings().withMask(input.hidden()), job.getTask());
        new EvaluationReport(evaluation).reportValues(job);
        addOutputs(job, new EvaluationViews(evaluation, input.frameNumbers()), evaluation.getLayoutCount());
    }

    private void addOutputs(Job job, EvaluationViews views, int layoutCount) {
        Outputs outputs = job.getOutputs();
        outputs.addTable(getTitle(job) + " evaluation", output, views.createSummary());
        if (timeTable != null) {
            outputs.addTable(getTitle(job) + " errors by frame", timeTable, views.createTimeTable());
        }
        if (layoutTable != null) {
            outputs.addTable(getTitle(job) + " errors by layout", layoutTable, views.createAttemptTable());
        }
        if (job.needsResult(picture)) {
            outputs.addPicture(getTitle(job) + " truth and reconstructions", picture, views.renderComparison());
        }
        if (job.needsResult(map)) {
            outputs.addPicture(getTitle(job) + " error maps", map, views.renderErrorMaps());
        }
        if (job.needsResult(timePlot)) {
            outputs.addPlot(timePlot, views.createTimePlot().createPlot());
        }
        if (layoutPlot != null || !job.isInShell() && layoutCount > 1) {
            outputs.addPlot(layoutPlot, views.createLayoutPlot().createPlot());
        }
    }

    private EvaluationSettings createSettings() {
        double[] decibels = ValueParser.parseSnrs(snr.isBlank() ? "inf" : snr.replace(',', '.'));
        if (decibels.length > 1) {
            throw new LampException("snr must be one number, not \"" + snr + "\". LAMP Tune takes several.");
        }
        return EvaluationSettings.DEFAULT.withTraining(TrainSettings.DEFAULT.withPatch(patch).withModes(modes))
                .withFilling(FillSettings.DEFAULT.withNoise(noise).withDenoise(denoise))
                .withMethods(Arrays.stream(methods.split("[\\s,;]+")).filter(name -> !name.isEmpty())
                        .map(Method::named).toArray(Method[]::new))
                .withLayouts(layouts, share).withRetuning(retune).withSnr(decibels[0]).withMaxFrameCount(testFrames)
                .withSeed(seed);
    }

    @Override
    protected boolean requiresCoordinates() {
        return false;
    }

    @Override
    public String getDetails() {
        return "It trains on the first frames, hides the mask in the last ones, and compares what each method fills in "
                + "with what was measured there. The mask hides nothing from training. The series may have gaps of its "
                + "own, which are not scored.\n\n"
                + "The relative error is the mean square error of the hidden values as a share of the time mean's. The "
                + "loss is the paper's: the mean square error of the whole field, with each component scaled to a "
                + "variance of 1.\n\n"
                + "Without a mask it draws random layouts of measured patches, and gives medians and quartiles. That "
                + "takes minutes on a large series; fewer layouts or methods are quicker.";
    }

    @Override
    public String getExample() {
        return "--input full.npy --mask windows.csv --output scores.csv --picture frame.png --map errors.png";
    }
}
