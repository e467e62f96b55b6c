package org.lampflow.command;

import ij.ImagePlus;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.imagej.figure.FieldPanel;
import org.lampflow.imagej.figure.FieldStyle;
import org.lampflow.imagej.viewer.FlowOverlay;
import org.lampflow.study.analysis.FlowView;
import org.lampflow.study.analysis.Snapshot;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Figure...", headless = true, visible = false,
        description = "Draws a field for print, as PDF, SVG or PNG.")
public final class FigureCommand extends FieldCommand {
    @Parameter(persist = false, required = false, style = Style.ONCE, min = "1", label = "Frame",
            description = "The frame to draw. A mean ignores it.")
    private int frame = 1;

    @Parameter(persist = false, required = false, style = FIGURE + Style.SHELL_REQUIRED, label = "Save as",
            description = "The figure. Text stays editable in PDF and SVG.")
    private File output;

    @Override
    void drawFields(Job job, PlotInput input, FlowView view, FieldStyle fieldStyle) {
        Snapshot snapshot = view.readSnapshot(frame == 1 || view.mode() == FlowView.Mode.MEAN ? 0
                : input.findFrame(frame));
        addFigure(job, "figure", output, createDrawing(List.of(new FieldPanel(getFigureTitle(),
                fieldStyle.withStatuses(FieldStyle.listStatuses(List.of(snapshot))), snapshot)), 1));
    }

    @Override
    protected Map<String, String> listInitialTexts(ImagePlus active) {
        Map<String, String> texts = new HashMap<>(super.listInitialTexts(active));
        texts.put("frame", String.valueOf(active == null ? 1 : FlowOverlay.getShownFrame(active) + 1));
        return texts;
    }

    @Override
    public String getDetails() {
        return "The axes are physical and of equal scale. A signed quantity is blue and red about a white 0, and any "
                + "other is viridis. Automatic limits are round, and the same for every frame. To share them between "
                + "runs, save the style of one and give it to the others.\n\n"
                + "The dialog starts from what the viewer shows. Statistics maps and POD modes can be drawn too.";
    }

    @Override
    public String getExample() {
        return "--input filled.tif --mode mean --streamlines --reflength 12 --refspeed 0.1 --output mean.pdf";
    }
}
