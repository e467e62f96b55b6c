package org.lampflow.command;

import java.io.File;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Style;
import org.lampflow.field.Source;
import org.lampflow.field.VortexStreet;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Open Sample", headless = true, visible = false,
        description = "Makes a synthetic vortex street to try LAMP on.")
public final class SampleCommand extends LampCommand {
    @Parameter(persist = false, required = false, style = Style.SERIES_OR_VECTORS + Style.SHELL_REQUIRED,
            label = "Save as", description = "Where to write it. A folder gets a CSV file of vectors for each frame.")
    private File output;

    @Parameter(persist = false, required = false, min = "1", max = "1000000", label = "Frames",
            description = "The length of the series.")
    private int frames = 200;

    @Parameter(persist = false, required = false, min = "0", max = "0.9", label = "Gaps",
            description = "The share of each frame that is lost in holes, which move from frame to frame.")
    private double gaps;

    @Parameter(persist = false, required = false, min = "0", max = "1", label = "Noise",
            description = "The standard deviation of the noise to add, in m/s. The free stream has 0.1 m/s.")
    private double noise;

    @Parameter(persist = false, required = false, label = "Seed",
            description = "Another seed gives other holes and other noise on the same flow.")
    private int seed;

    @Parameter(persist = false, required = false, style = Style.NPY + Style.MORE, label = "Status file",
            description = "Where an .npy output's status goes.")
    private File status;

    @Override
    protected void execute(Job job) {
        Source wake = new VortexStreet(frames, gaps, noise, seed);
        job.getOutputs().addSeries("wake", output, status).copy(wake, "Drawing the wake", job.getTask());
        job.getOutputs().reportValue("frames", frames);
    }

    @Override
    public boolean isNumeric() {
        return false;
    }

    @Override
    public String getDetails() {
        return "The wake of a 12 mm cylinder in water at 0.1 m/s, on 128 x 64 vectors 1 mm apart, with y up. The "
                + "cylinder is solid. The flow is drawn from a stream function and not simulated, and it is smoother "
                + "than a measured one, so it shows how LAMP is used and not how accurate it is.";
    }

    @Override
    public String getExample() {
        return "--gaps 0.15 --output gappy.tif";
    }
}
