package org.lampflow.command;

import ij.ImagePlus;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Style;
import org.lampflow.field.Placement;
import org.lampflow.field.Source;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.viewer.Companions;
import org.lampflow.imagej.viewer.Viewer;
import org.lampflow.imagej.viewer.ViewerSettings;
import org.lampflow.study.analysis.FlowView;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.task.LampException;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Viewer...", headless = true, visible = false,
        description = "Shows an open series in the viewer, and links other images to it.")
public final class ViewerCommand extends LampCommand {
    @Parameter(persist = false, label = "Series", description = "An open image, by default the active one.")
    private ImagePlus input;

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Quantity",
            description = OptionDescriptions.QUANTITY + " If left out, it stays as it is.")
    private String quantity = "";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Part of the flow",
            choices = {"instantaneous", "mean", "fluctuation"}, description = OptionDescriptions.MODE)
    private String mode = "instantaneous";

    @Parameter(persist = false, required = false, label = "Raw series",
            description = "The series to show beside it. If left out, its own measured vectors.")
    private ImagePlus raw;

    @Parameter(persist = false, required = false, label = "Error bars", description = ErrorBars.DESCRIPTION)
    private ImagePlus uncertainty;

    @Parameter(persist = false, required = false, label = "Camera image",
            description = "An image to show underneath, or a stack with a slice for each frame.")
    private ImagePlus camera;

    @Parameter(persist = false, required = false, label = "Predictive power",
            description = "The map of LAMP Predictive Power. An open one of the series' size is found if left out.")
    private ImagePlus power;

    @Override
    protected void execute(Job job) {
        for (String key : List.of(SeriesCommand.INPUT, "raw", ErrorBars.KEY, "camera", "power")) {
            if (job.findImage(key) == null && (!getOption(key).isDefault() || getOption(key).isRequired())) {
                throw new LampException("The viewer shows open images, and " + key + " names none. Open the file in "
                        + "Fiji first, or draw it with LAMP Figure.");
            }
        }
        ImagePlus image = job.findImage(SeriesCommand.INPUT);
        Source series = job.openSeries(SeriesCommand.INPUT);
        boolean hasErrorBars = ErrorBars.openErrorBars(job, series, IntStream.range(0, series.frames()).toArray(),
                series.frames()) != null;
        ImagePlus rawImage = job.findImage("raw");
        if (rawImage != null && !Placement.sameGrid(series.layout(), Calibrations.layout(rawImage))) {
            throw new LampException("raw has " + Calibrations.layout(rawImage) + ", but input has " + series.layout()
                    + ". Give a series on the same grid.");
        }
        Companions.readPowerMap(job.openSeries("power"), series.layout().grid());
        for (Companions.Role role : Companions.Role.values()) {
            Companions.linkImage(image, role, job.findImage(role.name().toLowerCase(Locale.ROOT)));
        }
        ViewerSettings settings = Viewer.findSettings(image).orElse(ViewerSettings.DEFAULT)
                .withMode(FlowView.Mode.valueOf(mode.toUpperCase(Locale.ROOT)));
        if (!quantity.isBlank()) {
            boolean hasPower = Companions.findImage(image, Companions.Role.POWER) != null;
            settings = settings.withQuantity(Quantity.findQuantity(Quantity.listQuantities(series, hasErrorBars,
                    hasPower ? new float[0] : null), quantity).key());
        }
        if (job.showsWindows()) {
            Viewer.showSeries(image, settings, job.getTask());
        }
        job.getOutputs().reportValue("frames", series.frames());
    }

    @Override
    protected Map<String, String> listInitialTexts(ImagePlus active) {
        return Viewer.findSettings(active).map(settings -> Map.of("mode", settings.formatOptions().get("mode")))
                .orElse(Map.of());
    }

    @Override
    public boolean isNumeric() {
        return false;
    }

    @Override
    public String getDetails() {
        return "Results of LAMP open in the viewer by themselves. Use this for a TIFF that File > Open has opened, or "
                + "to put a camera image underneath. It has no use in a shell, where LAMP Figure draws the same.";
    }
}
