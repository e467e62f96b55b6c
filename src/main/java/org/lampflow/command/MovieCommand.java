package org.lampflow.command;

import java.io.File;
import java.util.List;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.field.Timeline;
import org.lampflow.imagej.figure.FieldPanel;
import org.lampflow.imagej.figure.FieldStyle;
import org.lampflow.imagej.figure.MovieWriter;
import org.lampflow.study.analysis.FlowView;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Movie...", headless = true, visible = false,
        description = "Draws every frame into an AVI or a GIF, with a time stamp.")
public final class MovieCommand extends FieldCommand {
    private static final double DEFAULT_DPI = 160;

    @Parameter(persist = false, required = false, min = "0.5", max = "100", label = "Frames per second",
            description = "The speed of playback.")
    private double fps = 15;

    @Parameter(persist = false, style = Style.SAVE + "extensions:avi/gif,", label = "Save as",
            description = "The movie. An AVI holds Motion JPEG, and a GIF loops.")
    private File output;

    @Override
    void drawFields(Job job, PlotInput input, FlowView view, FieldStyle fieldStyle) {
        if (view.mode() == FlowView.Mode.MEAN) {
            throw new LampException("mode=mean is the same in every frame. Draw it with LAMP Figure, or choose "
                    + "instantaneous or fluctuation.");
        }
        int frameCount = input.series().frames();
        Timeline timeline = input.series().getMetadata().getTimeline(frameCount);
        new MovieWriter(frameCount, fps, index -> {
            job.getTask().progress("Drawing the movie", index, frameCount);
            String stamp = formatTimeStamp(timeline, index, input.series().layout().interval());
            // Video encoders need an even width and height.
            return createDrawing(List.of(new FieldPanel(getFigureTitle().isBlank() ? stamp : getFigureTitle() + ", "
                    + stamp, fieldStyle, view.readSnapshot(index))), 1).renderImage(getDpi(DEFAULT_DPI), 2);
        }).writeFile(output.toPath(), job.getTask());
        job.getTask().log("Wrote " + output);
        job.getOutputs().reportValue("frames", frameCount);
    }

    /** Every frame has the same number of decimals, which resolves the mean time step to two digits. */
    static String formatTimeStamp(Timeline timeline, int index, double interval) {
        double time = timeline.getTime(index, interval);
        if (Double.isNaN(time)) {
            return "frame " + timeline.getNumber(index);
        }
        int last = timeline.getFrameCount() - 1;
        double step = interval > 0 ? interval : Math.abs(timeline.getTime(last, 0) - timeline.getTime(0, 0)) / last;
        int decimalCount = step > 0 ? Math.max(0, 1 - (int) Math.floor(Math.log10(step))) : 3;
        return Text.format("t = %." + decimalCount + "f s", time);
    }

    @Override
    public String getDetails() {
        return "It draws what LAMP Figure draws, with limits and an arrow scale that all frames share. The time stamp "
                + "is the frame's number where the series has no frame interval. Frames are drawn a few at a time, so "
                + "the series may be larger than memory.";
    }

    @Override
    public String getExample() {
        return "--input filled.tif --frames 1-20 --arrows --output wake.gif";
    }
}
