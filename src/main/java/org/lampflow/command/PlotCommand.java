package org.lampflow.command;

import ij.ImagePlus;
import ij.gui.Line;
import ij.process.FloatPolygon;
import java.awt.geom.Point2D;
import java.io.File;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Style;
import org.lampflow.command.host.ValueParser;
import org.lampflow.field.Grid;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.figure.Drawing;
import org.lampflow.imagej.figure.Panel;
import org.lampflow.imagej.roi.Region;
import org.lampflow.imagej.roi.RoiRole;
import org.lampflow.io.StyleFile;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.scijava.plugin.Parameter;

/** A command that draws a figure: its size, its reference scales, and the style that saves such options. */
public abstract class PlotCommand extends SeriesCommand {
    static final String FIGURE = Style.SAVE + "extensions:pdf/svg/png,";
    /** The keys that a style holds. A command ignores those that it does not have. */
    private static final List<String> STYLE_KEYS = List.of("width", "dpi", "fontsize", "reflength", "refspeed",
            "quantity", "mode", "convection", "min", "max", "contours", "arrows", "spacing", "arrowspeed",
            "streamlines", "hatch");
    private static final double PRINT_DPI = 300;
    private static final double SCREEN_DPI = 130;

    @Parameter(persist = false, required = false, label = "Style",
            description = "A file that savestyle wrote. It sets each of its options that is not given.")
    private File style;

    @Parameter(persist = false, required = false, style = Style.AUTO + Style.ONCE, min = "0",
            label = "Reference length L", description = "In the unit of the grid. Axes are then x/L and y/L.")
    private double refLength;

    @Parameter(persist = false, required = false, style = Style.AUTO + Style.ONCE, min = "0",
            label = "Reference speed U", description = "In the unit of the values. Velocities are then u/U, and "
            + "with L, rates and frequencies are multiplied by L/U.")
    private double refSpeed;

    @Parameter(persist = false, required = false, style = Style.MASK + Style.MORE, label = "Solid body",
            description = "A body besides the series' own, given like a mask. If left out, it is the overlay's ROIs "
            + "named body.")
    private String solid = "";

    @Parameter(persist = false, required = false, style = Style.MORE, min = "40", max = "2000", label = "Width (mm)",
            description = "The width of the figure.")
    private double width = 160;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO, min = "30", max = "2400",
            label = "Resolution (dpi)",
            description = "Of a PNG or a movie. Auto is 300 for a PNG, and 160 for a movie.")
    private double dpi;

    @Parameter(persist = false, required = false, style = Style.MORE, min = "4", max = "72", label = "Font size (pt)",
            description = "Lines and arrows scale with it.")
    private double fontSize = 9;

    @Parameter(persist = false, required = false, style = Style.SAVE + Style.MORE + "extensions:json,",
            label = "Save the style as", description = "The options that set the figure's look, with the limits that "
            + "were chosen, so that other runs share them.")
    private File saveStyle;

    private final Map<String, String> savedOptions = new LinkedHashMap<>();
    private boolean isFromDialog;

    /** Does the work on a series that has the chosen frames and its bodies marked. */
    abstract void plotSeries(Job job, PlotInput input);

    /** {@code frameIndices} are those of {@code series} in an input of {@code wholeFrameCount} frames. */
    record PlotInput(Source series, ReferenceScales scales, int[] frameIndices, int wholeFrameCount) {
        /** Null if there are none. */
        Source openErrorBars(Job job) {
            return ErrorBars.openErrorBars(job, series, frameIndices, wholeFrameCount);
        }

        /** The index in {@code series} of the frame with this number, from 1, in the input. */
        int findFrame(int number) {
            int index = Arrays.binarySearch(frameIndices, number - 1);
            if (index < 0) {
                throw new LampException(Text.format("There is no frame %d among the %s that are used, from %d to %d.",
                        number, Text.count(frameIndices.length, "frame"), frameIndices[0] + 1,
                        frameIndices[frameIndices.length - 1] + 1));
            }
            return index;
        }
    }

    @Override
    protected final void execute(Job job) {
        applyStyle();
        Source whole = readWholeSeries(job);
        Region body = MaskedCommand.readRole(job, solid, RoiRole.BODY, whole, null);
        Source series = selectFrames(body == null ? whole : Sources.solid(whole, body.mask()));
        job.getOutputs().inheritMetadata(series);
        plotSeries(job, new PlotInput(series, new ReferenceScales(series.layout(), refLength, refSpeed),
                listFrameIndices(whole.frames()), whole.frames()));
        if (saveStyle != null) {
            listStyleOptions().stream().filter(option -> !option.isDefault())
                    .forEach(option -> savedOptions.putIfAbsent(option.getKey(), option.getText()));
            StyleFile.writeOptions(saveStyle.toPath(), new TreeMap<>(savedOptions));
            job.getTask().log("Wrote " + saveStyle);
        }
    }

    @Override
    protected void askFollowUp() {
        isFromDialog = true;
    }

    /** A dialog gives every option, so there an option counts as given if it differs from its default. */
    private void applyStyle() {
        if (style == null) {
            return;
        }
        Map<String, String> stored = StyleFile.readOptions(style.toPath());
        stored.keySet().stream().filter(key -> !STYLE_KEYS.contains(key)).findFirst().ifPresent(key -> {
            throw new LampException(Text.format("%s has the unknown key \"%s\". A style holds %s.", style, key,
                    String.join(", ", STYLE_KEYS)));
        });
        List<Option> open = listStyleOptions().stream().filter(option -> option.isDefault()
                && (isFromDialog || !option.isGiven()) && stored.containsKey(option.getKey())).toList();
        boolean hasOtherQuantity = listStyleOptions().stream().anyMatch(option -> option.getKey().equals("quantity")
                && !option.isDefault() && !option.getText().equalsIgnoreCase(stored.get("quantity")));
        for (Option option : open) {
            try {
                if (!hasOtherQuantity || !option.getKey().matches("min|max")) {
                    option.setText(stored.get(option.getKey()));
                }
            } catch (LampException e) {
                throw new LampException(style + ": " + e.getMessage(), e);
            }
        }
    }

    private List<Option> listStyleOptions() {
        return getOptions().stream().filter(option -> STYLE_KEYS.contains(option.getKey())).toList();
    }

    /** Makes savestyle write a value that was chosen automatically. */
    final void pinOption(String key, String text) {
        savedOptions.put(key, text);
    }

    /** At most {@code maxColumnCount} panels in a row, and fewer if they would be under 22 font sizes wide. */
    final Drawing createDrawing(List<? extends Panel> panels, int maxColumnCount) {
        double points = width * Drawing.POINTS_PER_MILLIMETRE;
        if (points < 15 * fontSize) {
            throw new LampException(Text.format("A width of %s mm leaves no room beside text of %s pt. Raise width, or "
                    + "lower fontsize.", Text.number(width), Text.number(fontSize)));
        }
        return new Drawing(panels, Math.clamp((long) (points / (22 * fontSize)), 1,
                Math.min(maxColumnCount, panels.size())), points, fontSize);
    }

    final double getDpi(double automaticDpi) {
        return dpi > 0 ? dpi : automaticDpi;
    }

    /** Writes {@code file}, unless it is null, and opens a preview in ImageJ. */
    final void addFigure(Job job, String name, File file, Drawing drawing) {
        addFigure(job, getTitle(job) + " " + name, file, drawing, getDpi(PRINT_DPI), SCREEN_DPI);
    }

    static void addFigure(Job job, String title, File file, Drawing drawing, double fileDpi, double screenDpi) {
        if (file != null) {
            drawing.writeFile(file.toPath(), fileDpi);
            job.getTask().log("Wrote " + file);
        }
        if (!job.isInShell()) {
            job.getOutputs().addPicture(title, null, drawing.renderImage(screenDpi, 1));
        }
    }

    /** Points that are typed as "x,y", with spaces or semicolons between them. */
    static List<Point2D> parsePoints(String key, String text) {
        double[] numbers = ValueParser.parseNumbers(key, text);
        if (numbers.length % 2 != 0) {
            throw new LampException(key + " must be pairs x,y with a decimal point; got \"" + text + "\".");
        }
        return IntStream.range(0, numbers.length / 2)
                .<Point2D>mapToObj(i -> new Point2D.Double(numbers[2 * i], numbers[2 * i + 1])).toList();
    }

    /** The ROIs of this role as their physical coordinates would be typed; empty if there are none. */
    static String formatRois(ImagePlus image, RoiRole role) {
        return role.listRois(image).stream().map(roi -> {
            Grid grid = Calibrations.grid(image);
            // ImageJ puts the whole coordinates of lines and points at the centres of pixels.
            FloatPolygon polygon = roi instanceof Line line ? line.getFloatPoints() : roi.getFloatPolygon();
            return IntStream.range(0, polygon.npoints).mapToObj(i -> Text.formatCoordinate(grid.x(polygon.xpoints[i]),
                    grid.dx(), 7) + "," + Text.formatCoordinate(grid.y(polygon.ypoints[i]), grid.dy(), 7))
                    .collect(Collectors.joining(" "));
        }).collect(Collectors.joining("; "));
    }
}
