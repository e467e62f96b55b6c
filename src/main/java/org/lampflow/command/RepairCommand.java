package org.lampflow.command;

import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.field.Destination;
import org.lampflow.field.Source;
import org.lampflow.workflow.FillReport;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Repair;
import org.lampflow.workflow.TrainSettings;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Repair...", headless = true, visible = false,
        description = "Replaces spurious vectors and fills gaps, learning from the series itself.")
public final class RepairCommand extends FillCommand {
    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO, min = "1", label = "Patch size",
            description = OptionDescriptions.PATCH)
    private int patch;

    @Parameter(persist = false, required = false, style = Style.MORE + Style.AUTO, min = "1", label = "Modes",
            description = OptionDescriptions.MODES)
    private int modes;

    @Override
    FillReport fillSeries(Source series, FillSettings settings, Destination filled, Destination deviation, Job job) {
        TrainSettings training = TrainSettings.DEFAULT.withPatch(patch).withModes(modes).withOutliers(getOutliers());
        return Repair.run(series, training, settings, filled, deviation, job.getTask());
    }

    @Override
    public String getDetails() {
        return "No frame need be complete, but each point must have been measured in some frames. For a region that "
                + "is lost in all of them, train a model on a run that shows it, and use Reconstruct.\n\n"
                + "The log gives the settings that were chosen, and their error on vectors that were held out. The "
                + "result says which vectors were measured, filled or replaced, and the input is not changed.";
    }

    @Override
    public String getExample() {
        return "--input run1/ --output filled.tif --uncertainty sd.tif";
    }
}
