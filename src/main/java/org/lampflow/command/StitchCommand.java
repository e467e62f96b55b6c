package org.lampflow.command;

import ij.ImagePlus;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Outputs;
import org.lampflow.command.host.Style;
import org.lampflow.command.host.ValueParser;
import org.lampflow.field.Destination;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.calibration.SeriesDescription;
import org.lampflow.stitch.Run;
import org.lampflow.stitch.Stitch;
import org.lampflow.stitch.StitchReport;
import org.lampflow.workflow.Outliers;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Stitch...", headless = true, visible = false,
        description = "Joins separate, overlapping windows into whole instantaneous fields.")
public final class StitchCommand extends PivFilesCommand {
    private static final String INPUT = "input";

    @Parameter(persist = false, required = false, style = Style.NO_DIALOG, label = "Series",
            description = "One run, given once for each window. It is an open image, a TIFF, an .npy, a PIV file or a "
                    + "folder of PIV files.")
    private ImagePlus input;

    @Parameter(persist = false, required = false, style = Style.RUNS + Style.ONCE, label = "Runs",
            description = "The runs, or further runs after input: titles or paths, with semicolons between them.")
    private String runs = "";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Offsets (x,y; x,y; ...)",
            description = "For runs that each have their own origin: the x,y that is added to the coordinates of each "
                    + "run, such as 0,0;40,0;80,0. It is in the first run's unit of length, or in vectors where there "
                    + "are no coordinates.")
    private String offsets = "";

    @Parameter(persist = false, required = false, label = "Outliers", choices = {"auto", "keep", "median", "model"},
            description = OptionDescriptions.OUTLIERS)
    private String outliers = "auto";

    @Parameter(persist = false, required = false, style = Style.NO_SHELL, label = "Show error bars",
            description = "Opens the standard deviation of each value as a second image.")
    private boolean errorBars = true;

    @Parameter(persist = false, required = false, style = Style.SERIES_OR_VECTORS + Style.SHELL_REQUIRED + Style.MORE,
            label = "Save the result as", description = "Where the stitched series goes.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save error bars as",
            description = "The file for the standard deviation of each value.")
    private File uncertainty;

    @Parameter(persist = false, required = false, style = Style.NPY + Style.MORE + Style.NO_DIALOG,
            label = "Status file", description = OptionDescriptions.STATUS)
    private File status;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save merged maps as",
            description = "One frame from measured vectors alone, with the means, RMS values, shear stresses and the "
                    + "count as its channels.")
    private File maps;

    @Override
    protected List<String> listInputNames(Option image) {
        return Stream.concat(image.getNames().stream(),
                Arrays.stream(runs.split(";")).map(String::trim).filter(name -> !name.isEmpty())).toList();
    }

    @Override
    protected void execute(Job job) {
        List<Run> windows = openRuns(job);
        Outputs outputs = job.getOutputs();
        outputs.recordInput("runs", windows.stream().map(Run::name).collect(Collectors.joining("; ")));
        outputs.inheritMetadata(Stitch.concatenateRuns(windows));
        // Statistics and the viewer find the error bars of "X filled" as "X uncertainty".
        Destination stitched = outputs.addFilledSeries("Stitched filled", output, status);
        Destination deviations = errorBars || uncertainty != null
                ? outputs.addUncertainty("Stitched uncertainty", uncertainty) : null;
        Destination merged = outputs.addDerivedSeries("Stitched maps", maps, SeriesMetadata.Content.STATISTICS);
        StitchReport report = Stitch.run(windows, Outliers.named(outliers), stitched, deviations, job.getTask());
        if (merged != null) {
            merged.copy(report.maps(), "Writing", job.getTask());
        }
        outputs.reportValue(report.values());
    }

    private List<Run> openRuns(Job job) {
        List<String> names = new ArrayList<>(listInputNames(getOption(INPUT)));
        if (getOption(INPUT).getValue() != null) {
            names.addFirst(job.getTitle(INPUT));
        }
        List<Source> series = job.openRuns(INPUT, null).stream().map(this::applyValueOptions).toList();
        for (int i = 0; i < series.size(); i++) {
            if (SeriesDescription.hasLostCoordinates(series.get(i).layout(), series.get(i).getMetadata())) {
                throw SeriesDescription.createLostCoordinatesError(names.get(i));
            }
        }
        List<Run> numbered = Run.createRuns(series,
                offsets.isBlank() ? new double[0] : ValueParser.parseNumbers("offsets", offsets));
        return IntStream.range(0, numbered.size()).mapToObj(i -> numbered.get(i)
                .withName(numbered.get(i).name() + " (" + new File(names.get(i)).getName() + ")")).toList();
    }

    @Override
    public String getDetails() {
        return "Each run shows one window of the same flow, and neighbouring windows overlap. The result has every run "
                + "in turn on the grid of all windows. A run's own window stays as it was measured, apart from gaps "
                + "and outliers, and the rest is predicted through the overlaps, with error bars.\n\n"
                + "Runs are positioned by their coordinates and the offsets. The log first says whether they agree "
                + "where they overlap, and at the end how far the prediction reaches.";
    }

    @Override
    public String getExample() {
        return "--input left/ middle/ right/ --output full.tif --uncertainty sd.tif";
    }
}
