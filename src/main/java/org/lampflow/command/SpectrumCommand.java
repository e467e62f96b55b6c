package org.lampflow.command;

import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.GenericDialog;
import java.awt.TextField;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.figure.SpectrumViews;
import org.lampflow.imagej.roi.RoiRole;
import org.lampflow.study.analysis.ProbeSignal;
import org.lampflow.study.analysis.SpectralLoss;
import org.lampflow.study.analysis.Welch;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Spectrum...", headless = true, visible = false,
        description = "Plots the power spectral density at probes, and what filling did to it.")
public final class SpectrumCommand extends PlotCommand {
    /** In the provenance of a fill, or of a series that was made from one. */
    private static final Pattern RECORDED_METHOD =
            Pattern.compile("(?m)^LAMP (?:input )*command = (?:repair|reconstruct)\n.*? method=([a-z-]+)");

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Probes",
            description = "Points in the unit of the grid, such as \"30,4; 60,4\". Each takes the nearest vector. If "
            + "left out, they are the selected points and the overlay's ROIs named probe.")
    private String probes = "";

    @Parameter(persist = false, required = false, style = Style.AUTO + Style.ONCE, min = "0",
            label = "Frame interval (s)", description = "Auto takes the series' own, and is refused if it has none.")
    private double interval;

    @Parameter(persist = false, required = false, style = Style.AUTO + Style.ONCE, min = "8", label = "Segment length",
            description = "Frames in a segment. Auto is the power of two that fits eight times into the series.")
    private int segment;

    @Parameter(persist = false, required = false, style = Style.MORE, min = "0", max = "0.95", label = "Overlap",
            description = "The fraction of a segment that the next one repeats.")
    private double overlap = 0.5;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Window",
            choices = {"hann", "hamming", "rectangular"}, description = "The window of each segment.")
    private String window = "hann";

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Validate the fills with",
            choices = {"auto", "joint", "lamp", "gappy-pod", "interpolate", "mean", "none"},
            description = "The method that fills the validation gaps. Auto is the one that the series was filled with, "
            + "and none skips the validation.")
    private String method = "auto";

    @Parameter(persist = false, required = false, style = FIGURE, label = "Save the plot as",
            description = "The figure.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.CSV, label = "Save the table as",
            description = "A row for each frequency of each probe, in physical units.")
    private File table;

    @Override
    void plotSeries(Job job, PlotInput input) {
        Source series = input.series();
        requireContent(series, SeriesMetadata.Content.SERIES);
        double seconds = interval > 0 ? interval : series.layout().interval();
        if (seconds == 0) {
            throw new LampException("A spectrum needs the frame interval, and the series states none. Give it in "
                    + "seconds as interval.");
        }
        String typed = probes.isBlank() ? formatRois(findImage(job), RoiRole.PROBE) : probes;
        if (typed.isBlank()) {
            throw new LampException("A spectrum needs a probe. Select a point, or give probes, such as 30,4.");
        }
        List<int[]> runs = ProbeSignal.listRuns(series);
        Welch welch = new Welch(segment > 0 ? segment : Welch.chooseSegmentLength(series.frames(),
                runs.stream().mapToInt(run -> run[1] - run[0]).max().orElseThrow()), overlap,
                Welch.Window.valueOf(window.toUpperCase(Locale.ROOT)), seconds);
        int[] segmentStarts = welch.listSegmentStarts(runs);
        List<ProbeSignal> signals = parsePoints("probes", typed).stream()
                .map(point -> ProbeSignal.readProbe(series, point.getX(), point.getY(), job.getTask())).toList();
        SpectrumViews views = new SpectrumViews(welch, segmentStarts, signals.stream().map(signal ->
                new SpectrumViews.Probe(signal, estimateLoss(series, signal, welch, job.getTask()))).toList(),
                input.scales());
        job.getTask().log("Welch's method: " + views.describeMethod() + ".");
        views.probes().forEach(probe -> job.getTask().log(views.describeResult(probe)));
        job.getOutputs().reportValue(views.listValues());
        addFigure(job, "spectrum", output, createDrawing(views.createCharts(), 2));
        if (table != null || output == null) {
            job.getOutputs().addTable(getTitle(job) + " spectrum table", table, views.createTable());
        }
    }

    private List<SpectralLoss.Band> estimateLoss(Source series, ProbeSignal signal, Welch welch, Task task) {
        if (method.equals("none")) {
            return SpectralLoss.listBands(welch, series.layout().components(),
                    signal.getFilledFraction() == 0 ? 1 : Double.NaN);
        }
        Matcher recorded = RECORDED_METHOD.matcher(series.getMetadata().provenance());
        return SpectralLoss.estimateLoss(series, signal, welch, FillSettings.DEFAULT.withMethod(Method.named(
                method.equals("auto") && recorded.find() ? recorded.group(1) : method)), task);
    }

    @Override
    protected Map<String, String> listInitialTexts(ImagePlus active) {
        return Map.of("probes", formatRois(active, RoiRole.PROBE));
    }

    @Override
    protected void askFollowUp() {
        super.askFollowUp();
        List<String> titles = getOption(INPUT).getNames();
        ImagePlus image = titles.isEmpty() ? WindowManager.getCurrentImage()
                : WindowManager.getImage(titles.getFirst());
        if (interval == 0 && image != null && Calibrations.layout(image).interval() == 0) {
            GenericDialog dialog = new GenericDialog("LAMP Spectrum: frame interval");
            dialog.addMessage("The series does not state the time from one frame to the next.");
            dialog.addStringField("Frame interval (s):", "", 10);
            dialog.showDialog();
            if (!dialog.wasOKed()) {
                throw new CancellationException();
            }
            getOption("interval").setText(((TextField) dialog.getStringFields().getFirst()).getText());
        }
    }

    @Override
    public String getDetails() {
        return "It uses Welch's method: a one-sided density, averaged over segments that each have their mean removed. "
                + "With reflength and refspeed, the frequency is the Strouhal number.\n\n"
                + "Filling damps high frequencies. So where the probe has filled vectors, the series' own gaps are "
                + "moved in time onto measured vectors and filled again, which gives the fraction of each octave's "
                + "energy that was kept. The spectrum itself is not corrected.";
    }

    @Override
    public String getExample() {
        return "--input filled.tif --probes 40,4 --reflength 12 --refspeed 0.1 --output spectrum.pdf";
    }
}
