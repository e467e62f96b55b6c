package org.lampflow.command;

import ij.ImagePlus;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.command.host.ValueParser;
import org.lampflow.field.Source;
import org.lampflow.imagej.figure.Arrows;
import org.lampflow.imagej.figure.FieldStyle;
import org.lampflow.imagej.viewer.Companions;
import org.lampflow.imagej.viewer.Viewer;
import org.lampflow.imagej.viewer.ViewerSettings;
import org.lampflow.study.analysis.ContinuityCheck;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.FlowQuantities;
import org.lampflow.study.analysis.FlowView;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.scijava.plugin.Parameter;

/** What Figure and Movie share: which quantity is drawn, and with which layers. */
public abstract class FieldCommand extends PlotCommand {
    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Quantity",
            description = OptionDescriptions.QUANTITY + " If left out, it is the vorticity, or the only component.")
    private String quantity = "";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "Part of the flow",
            choices = {"instantaneous", "mean", "fluctuation"}, description = OptionDescriptions.MODE)
    private String mode = "instantaneous";

    @Parameter(persist = false, required = false, style = Style.AUTO + Style.ONCE, label = "Lower limit",
            description = "Of the colour bar, in its unit. Auto is a round value that all frames share.")
    private double min = Double.NaN;

    @Parameter(persist = false, required = false, style = Style.AUTO + Style.ONCE, label = "Upper limit",
            description = "Of the colour bar. Given alone for a signed quantity, it sets both limits.")
    private double max = Double.NaN;

    @Parameter(persist = false, required = false, label = "Arrows",
            description = "Draws the vectors, coloured by status, and a reference arrow.")
    private boolean arrows;

    @Parameter(persist = false, required = false, label = "Streamlines", description = "Draws streamlines.")
    private boolean streamlines;

    @Parameter(persist = false, required = false, label = "Hatch filled regions",
            description = "In a mean, these are the points that were filled in most frames.")
    private boolean hatch;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Convection velocity",
            description = "The velocity u,v to subtract, in the unit of the values.")
    private String convection = "";

    @Parameter(persist = false, required = false, style = Style.MORE, min = "0", max = "200", label = "Contour bands",
            description = "The most bands of filled contours, whose levels are round. 0 draws a cell for each vector.")
    private int contours = FieldStyle.DEFAULT_BAND_COUNT;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO, min = "1", max = "4096",
            label = "Arrow spacing", description = "Vectors from one arrow to the next.")
    private int spacing;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO + Style.ONCE, min = "0",
            label = "Arrow speed", description = "The speed whose arrow reaches the next one, in the unit of the "
            + "values.")
    private double arrowSpeed;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Title",
            description = "A line of text above the field.")
    private String title = "";

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Error bars",
            description = "For the quantity error. " + ErrorBars.DESCRIPTION)
    private ImagePlus uncertainty;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Predictive power",
            description = "For the quantity power: the map of LAMP Predictive Power.")
    private ImagePlus power;

    abstract void drawFields(Job job, PlotInput input, FlowView view, FieldStyle fieldStyle);

    @Override
    final void plotSeries(Job job, PlotInput input) {
        Source series = input.series();
        boolean hasVectors = Quantity.hasVectors(series);
        if ((arrows || streamlines) && !hasVectors) {
            throw new LampException("arrows and streamlines need the components u and v, and input has "
                    + String.join(", ", series.layout().componentNames()) + ". Turn them off.");
        }
        Source deviations = quantity.trim().equalsIgnoreCase("error") ? input.openErrorBars(job) : null;
        List<Quantity> quantities = Quantity.listQuantities(series, deviations != null,
                Companions.readPowerMap(job.openSeries("power"), series.layout().grid()));
        Quantity chosen = Quantity.findQuantity(quantities, !quantity.isBlank() ? quantity
                : hasVectors ? Quantity.VORTICITY : quantities.getFirst().key());
        FlowView.Mode part = FlowView.Mode.valueOf(mode.toUpperCase(Locale.ROOT));
        double[] velocity = convection.isBlank() ? new double[0] : ValueParser.parseNumbers("convection", convection);
        if (velocity.length > FlowQuantities.countVelocities(series.layout())) {
            throw new LampException("convection has more values than the series has velocity components: \""
                    + convection + "\". Write u,v with a decimal point.");
        }
        ContinuityCheck.findWarning(series).ifPresent(job.getTask()::log);
        FlowView view = new FlowView(series, deviations, part, part == FlowView.Mode.INSTANTANEOUS ? null
                : Snapshot.computeMean(series, deviations, job.getTask()), velocity);
        List<Snapshot> sample = view.readSample();
        Arrows vectors = !arrows ? null
                : new Arrows(input.scales(), arrowSpeed > 0 ? arrowSpeed : Arrows.chooseReferenceSpeed(sample),
                spacing);
        FieldStyle fieldStyle = FieldStyle.createStyle(chosen, input.scales(), sample, min, max)
                .withLayers(contours, vectors, streamlines, hatch);
        if (chosen.dimension() == Dimension.RATE && input.scales().isDimensionless(Dimension.LENGTH)
                != input.scales().isDimensionless(Dimension.VELOCITY)) {
            job.getTask().log("The " + chosen.key() + " keeps its unit, since it needs both reflength and refspeed.");
        }
        pinOption("quantity", chosen.key());
        pinOption("min", Text.formatDigits(fieldStyle.range().min(), 10));
        pinOption("max", Text.formatDigits(fieldStyle.range().max(), 10));
        if (vectors != null) {
            pinOption("arrowspeed", Text.formatDigits(vectors.referenceSpeed(), 10));
        }
        job.getOutputs().reportValue("min", fieldStyle.range().min());
        job.getOutputs().reportValue("max", fieldStyle.range().max());
        drawFields(job, input, view, fieldStyle);
    }

    final String getFigureTitle() {
        return title;
    }

    /** The dialog starts from what the viewer shows. */
    @Override
    protected Map<String, String> listInitialTexts(ImagePlus active) {
        return Viewer.findSettings(active).map(ViewerSettings::formatOptions).orElse(Map.of());
    }

    @Override
    public boolean isNumeric() {
        return false;
    }
}
