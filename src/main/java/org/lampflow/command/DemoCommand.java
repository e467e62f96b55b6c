package org.lampflow.command;

import java.io.File;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Style;
import org.lampflow.command.report.ShadowDemo;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Demo", headless = true, visible = false,
        description = "Trains on the sample, fills a shadow in later frames, and draws the result.")
public final class DemoCommand extends LampCommand {
    @Parameter(persist = false, required = false, style = Style.PNG, label = "Picture",
            description = "Truth, masked input, reconstruction, error, error bars and predictive power.")
    private File output = new File("lamp-demo.png");

    @Override
    protected void execute(Job job) {
        job.getOutputs().addPicture("LAMP demo", output, ShadowDemo.runDemo(job));
    }

    @Override
    public String getDetails() {
        return "It adds noise of 1% of the free stream, trains on " + ShadowDemo.TRAINING_FRAME_COUNT + " frames with "
                + "default settings, hides a band in " + ShadowDemo.TEST_FRAME_COUNT + " later ones, and compares "
                + "what it fills in with the truth. The relative error is the mean square error as a share of that "
                + "of the time mean.";
    }
}
