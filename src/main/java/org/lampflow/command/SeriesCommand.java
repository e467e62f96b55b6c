package org.lampflow.command;

import ij.ImagePlus;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.command.host.ValueParser;
import org.lampflow.field.Components;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Units;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.scijava.plugin.Parameter;

/** A command that reads a series: an image or a path, separate component stacks, several runs, a range of frames. */
public abstract class SeriesCommand extends PivFilesCommand {
    static final String INPUT = "input";

    @Parameter(persist = false, label = "Series", description = "The velocity series. In Fiji it is an open image, "
            + "by default the active one. A path may be a TIFF, an .npy, a PIV file or a folder of PIV files. "
            + "Given several times, it names several runs of one flow.")
    private ImagePlus input;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Frames",
            description = "The frames to use, such as 1-3000 or 1-50,81-. All, if left out.")
    private String frames = "";

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Separate V stack",
            description = "The v component, where the series holds u alone.")
    private ImagePlus v;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Separate W stack",
            description = "The w component, where it is a stack of its own.")
    private ImagePlus w;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.NO_DIALOG, label = "Status of the input",
            description = "The status file that goes with an .npy input.")
    private File inputStatus;

    /** The series, cut to the chosen frames. */
    protected Source readSeries(Job job) {
        return selectFrames(readWholeSeries(job));
    }

    /** A name to title results with. */
    protected final String getTitle(Job job) {
        return job.getTitle(INPUT);
    }

    /** The open image of the series, or null if it is a path. */
    protected final ImagePlus findImage(Job job) {
        return job.findImage(INPUT);
    }

    final Source readWholeSeries(Job job) {
        if (hasPivOptions() && (findImage(job) != null
                || getOption(INPUT).getNames().stream()
                .anyMatch(name -> SeriesFiles.isTiff(ValueParser.parseFile(name).toPath())))) {
            throw new LampException("The options for reading PIV files do nothing to an image or a TIFF. Leave them "
                    + "out, or give them to LAMP Import PIV.");
        }
        List<Source> parts = new ArrayList<>();
        parts.add(job.openSeries(INPUT, inputStatus));
        for (String key : new String[] {"v", "w"}) {
            Source part = job.openSeries(key);
            if (part != null) {
                if (job.findImage(key) != null && job.findImage(key) == findImage(job)) {
                    throw new LampException("\"" + findImage(job).getTitle() + "\" is given as both the series and its "
                            + key + " stack. Choose the u stack as the series (input).");
                }
                parts.add(part);
            }
        }
        if (findImage(job) != null) {
            job.getOutputs().recordInput("source", findImage(job).getTitle());
        }
        boolean isImage = findImage(job) != null || SeriesFiles.isTiff(ValueParser.parseFile(getOption(INPUT).getText())
                .toPath());
        Source series = applyValueOptions(parts.size() == 1 ? parts.get(0) : new Components(parts));
        return isImage && !getOption("velocityunit").isDefault() ? convertPixels(series, job.getTask()) : series;
    }

    /** A velocity in pixels on a calibrated image is in pixels of that image, as PIV analyser computes it. */
    private static Source convertPixels(Source series, Task task) {
        Layout layout = series.layout();
        Grid grid = layout.grid();
        if (!Units.isInPixels(layout.unit()) || grid.unit().isEmpty() || Units.isInPixels(grid.unit())) {
            return series;
        }
        String unit = layout.unit().replaceFirst("^[^/]*", Matcher.quoteReplacement(grid.unit()));
        task.log(Text.format("The image is calibrated in %s, so %s is converted to %s.", grid.unit(), layout.unit(),
                unit));
        return Sources.edit(series, layout.withUnit(unit), (index, frame, first, end) -> {
            for (int c = 0; c < Math.min(3, layout.components()); c++) {
                float pixelSize = (float) Math.abs(c == 1 ? grid.dy() : grid.dx());
                for (int point = first; point < end; point++) {
                    frame.values[c * layout.points() + point] *= pixelSize;
                }
            }
        });
    }

    /** Refuses error bars or statistics maps where the command needs something else. */
    static void requireContent(Source series, SeriesMetadata.Content... accepted) {
        SeriesMetadata.Content content = series.getMetadata().content();
        if (!List.of(accepted).contains(content)) {
            throw new LampException(Text.format("input holds %s, and no velocity series. Choose the series itself as "
                    + "input%s.", content.getDescription(), content == SeriesMetadata.Content.UNCERTAINTY
                    ? "; Export and Statistics take its error bars as uncertainty" : ""));
        }
    }

    final Source selectFrames(Source whole) {
        return frames.trim().isEmpty() ? whole : Sources.select(whole, listFrameIndices(whole.frames()));
    }

    final int[] listFrameIndices(int available) {
        return frames.trim().isEmpty() ? IntStream.range(0, available).toArray()
                : ValueParser.parseFrames(frames, available);
    }
}
