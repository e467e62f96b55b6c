package org.lampflow.command;

import ij.ImagePlus;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.figure.Arrows;
import org.lampflow.imagej.figure.Drawing;
import org.lampflow.imagej.figure.FieldPanel;
import org.lampflow.imagej.figure.FieldStyle;
import org.lampflow.imagej.view.Displays;
import org.lampflow.imagej.viewer.FlowOverlay;
import org.lampflow.imagej.viewer.Viewer;
import org.lampflow.imagej.viewer.ViewerSettings;
import org.lampflow.study.analysis.ContinuityCheck;
import org.lampflow.study.analysis.FlowQuantities;
import org.lampflow.study.analysis.FlowView;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Show Flow...", headless = true, visible = false,
        description = "Draws arrows, and computes speed and vorticity.")
public final class ShowCommand extends SeriesCommand {
    private static final double PICTURE_WIDTH = 480;
    private static final double PICTURE_DPI = 150;
    private static final double FONT_SIZE = 9;

    @Parameter(persist = false, required = false, label = "Arrows",
            description = "Draws the vectors. False takes earlier arrows off the image.")
    private boolean arrows = true;

    @Parameter(persist = false, required = false, style = Style.AUTO, min = "1", max = "4096", label = "Arrow spacing",
            description = "Vectors from one arrow to the next. Auto follows the zoom.")
    private int spacing;

    @Parameter(persist = false, required = false, min = "0.01", max = "100", label = "Arrow length",
            description = "At 1, the arrow of a fast vector reaches the next arrow.")
    private double scale = 1;

    @Parameter(persist = false, required = false, style = Style.NO_SHELL, label = "Open stacks of",
            choices = {"both", "vorticity", "speed", "none"}, description = "The stacks that open in Fiji.")
    private String stacks = "both";

    @Parameter(persist = false, required = false, style = Style.PNG + Style.MORE, label = "Save a picture as",
            description = "One frame's arrows on its speed and its vorticity, with colour bars.")
    private File output;

    @Parameter(persist = false, required = false, style = Style.AUTO + Style.MORE + Style.ONCE, min = "1",
            label = "Frame of the picture", description = "Auto is the frame that is shown, or else the first.")
    private int frame;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save the speed as",
            description = "The speed in every frame.")
    private File speed;

    @Parameter(persist = false, required = false, style = Style.SERIES + Style.MORE, label = "Save the vorticity as",
            description = "The vorticity in every frame.")
    private File vorticity;

    @Override
    protected void execute(Job job) {
        if (job.isInShell() && output == null && speed == null && vorticity == null) {
            throw new LampException("There is nothing to write. Give --output PICTURE.png, --speed or --vorticity.");
        }
        Source whole = readWholeSeries(job);
        requireContent(whole, SeriesMetadata.Content.SERIES,
                Quantity.hasVectors(whole) ? SeriesMetadata.Content.STATISTICS : SeriesMetadata.Content.SERIES);
        Source chosen = selectFrames(whole);
        job.getOutputs().inheritMetadata(chosen);
        if (whole.layout().unit().isEmpty() && !whole.layout().grid().unit().isEmpty()) {
            job.getTask().log("The velocities state no unit, so the vorticity is per " + whole.layout().grid().unit()
                    + ". If they are in pixels, set velocityunit=px/frame.");
        }
        Source rotation = FlowQuantities.deriveVorticity(chosen);
        int pictured = findPicturedFrame(job, whole);
        ReferenceScales scales = new ReferenceScales(whole.layout());
        List<Snapshot> sample = new FlowView(chosen, null).readSample();
        Arrows style = !arrows ? null : new Arrows(scales, Arrows.chooseReferenceSpeed(sample) / scale, spacing);
        job.getTask().log(describeConvention(rotation.layout()));
        ContinuityCheck.findWarning(chosen).ifPresent(job.getTask()::log);
        writeStack(job, rotation, vorticity);
        writeStack(job, FlowQuantities.deriveSpeed(chosen), speed);
        boolean live = isOpen(job);
        if (output != null || !job.isInShell() && !live && arrows) {
            Snapshot snapshot = Snapshot.readFrame(whole, null, pictured);
            List<FieldPanel> panels = Stream.of(Quantity.SPEED, Quantity.VORTICITY).map(key -> new FieldPanel(
                    getTitle(job) + ", frame " + (pictured + 1) + ": " + key, FieldStyle.createStyle(
                            Quantity.findQuantity(Quantity.listQuantities(whole, false, null), key), scales,
                            List.of(snapshot), Double.NaN, Double.NaN).withLayers(0, style, false, false), snapshot))
                    .toList();
            PlotCommand.addFigure(job, getTitle(job) + " flow", output, new Drawing(panels, 1, PICTURE_WIDTH,
                    FONT_SIZE), PICTURE_DPI, PICTURE_DPI);
        }
        job.getOutputs().reportValue("vorticity_unit", rotation.layout().unit());
        if (live && arrows) {
            job.getOutputs().beforeShowing(result -> {
                if (result.getBitDepth() == Float.SIZE) {
                    FlowOverlay.showArrows(result, chosen, style);
                }
            });
            FlowOverlay.showArrows(findImage(job), whole, style);
        } else if (findImage(job) != null) {
            FlowOverlay.removeArrows(findImage(job));
        }
        Optional<ViewerSettings> shown = Viewer.findSettings(findImage(job));
        if (shown.isPresent()) {
            Viewer.showSeries(findImage(job), shown.get().withLayer(ViewerSettings.Layer.ARROWS, arrows)
                    .withArrowSize(spacing, scale), job.getTask());
        } else if (live && arrows && findImage(job).getWindow() != null) {
            Displays.showImage(findImage(job));
        }
    }

    /** Files are closed when the job ends, so only open images can feed an overlay. */
    private boolean isOpen(Job job) {
        return findImage(job) != null && Stream.of(INPUT, "v", "w").flatMap(key -> getOption(key).getNames().stream())
                .allMatch(name -> job.findOpenImage(name) != null);
    }

    private int findPicturedFrame(Job job, Source whole) {
        if (frame > whole.frames()) {
            throw new LampException(Text.format("There is no frame %d: the series has frames 1-%d. Choose one of "
                    + "those.", frame, whole.frames()));
        }
        int[] chosen = listFrameIndices(whole.frames());
        ImagePlus image = findImage(job);
        int shown = image == null ? -1 : FlowOverlay.getShownFrame(image);
        return frame > 0 ? frame - 1 : Arrays.binarySearch(chosen, shown) >= 0 ? shown : chosen[0];
    }

    private void writeStack(Job job, Source quantity, File file) {
        String name = quantity.layout().componentNames().get(0);
        if (file != null || !job.isInShell() && (stacks.equals("both") || stacks.equals(name))) {
            job.getOutputs().addDerivedSeries(getTitle(job) + " " + name, file, SeriesMetadata.Content.SERIES)
                    .copy(quantity, "Computing the " + name, job.getTask());
        }
    }

    private static String describeConvention(Layout layout) {
        boolean rightHanded = layout.grid().yUp() == layout.grid().dx() > 0;
        return Text.format("Vorticity is positive anticlockwise. With y %s, that is %s%s.",
                layout.grid().yUp() ? "up" : "down", rightHanded ? "dv/dx - du/dy" : "du/dy - dv/dx",
                layout.unit().isEmpty() ? "" : ", in " + layout.unit());
    }

    @Override
    public boolean isNumeric() {
        return false;
    }

    @Override
    public String getDetails() {
        return "The arrows are an overlay that follows the frame slider and the zoom. Measured vectors are white, "
                + "filled ones orange, interpolated ones blue and replaced ones pink. Flatten, Duplicate and Crop keep "
                + "the arrows of the frame that is shown, and saving keeps none: run the command again there. The "
                + "speed and vorticity stacks show the arrows while the series stays open.\n\n"
                + "Vorticity is positive where the picture turns anticlockwise, whichever way y points. It comes from "
                + "central differences, which are one-sided beside an edge, a gap or a solid. Units of length cancel, "
                + "so m/s on a grid in mm gives 1/s. Speed includes w where there is one.";
    }

    @Override
    public String getExample() {
        return "--input filled.tif --frame 20 --output flow.png --vorticity vorticity.tif";
    }
}
