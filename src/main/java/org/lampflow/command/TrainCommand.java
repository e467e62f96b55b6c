package org.lampflow.command;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Style;
import org.lampflow.io.ModelFile;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.Outliers;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Train...", headless = true, visible = false,
        description = "Learns a flow from a series, and saves it as a model.")
public final class TrainCommand extends MaskedCommand {
    @Parameter(persist = false, style = Style.SAVE, label = "Save the model as",
            description = "The model file to write, such as flow.lamp.")
    private File model;

    @Parameter(persist = false, required = false, style = Style.AUTO, min = "1", label = "Patch size",
            description = OptionDescriptions.PATCH)
    private int patch;

    @Parameter(persist = false, required = false, style = Style.AUTO, min = "1", label = "Modes",
            description = OptionDescriptions.MODES)
    private int modes;

    @Parameter(persist = false, required = false, style = Style.MORE, label = "Outliers",
            choices = {"auto", "keep", "median", "model"}, description = OptionDescriptions.OUTLIERS)
    private String outliers = "auto";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Further runs",
            description = "More runs of the same flow: titles or paths, with semicolons between them.")
    private String runs = "";

    @Override
    protected List<String> listInputNames(Option image) {
        List<String> names = new ArrayList<>(image.getNames());
        if (image.getKey().equals(INPUT)) {
            Arrays.stream(runs.split(";")).map(String::trim).filter(name -> !name.isEmpty()).forEach(names::add);
        }
        return names;
    }

    @Override
    protected void execute(Job job) {
        TrainSettings settings = TrainSettings.DEFAULT.withPatch(patch).withModes(modes)
                .withOutliers(Outliers.named(outliers));
        Model trained = Training.train(readSeries(job), settings, job.getTask());
        ModelFile.write(trained, model.toPath(), job.getTask());
        job.getTask().log("Wrote " + model);
        job.getOutputs().reportValue("patch", trained.patchSize());
        job.getOutputs().reportValue("modes", trained.modes());
        job.getOutputs().reportValue("frames", trained.frames());
    }

    @Override
    protected boolean requiresCoordinates() {
        return false;
    }

    @Override
    public String getDetails() {
        return "The series may have gaps, and what the mask hides never reaches the model. One model serves every "
                + "mask and method, in Reconstruct, Batch, Predictive Power and Place Sensors.";
    }

    @Override
    public String getExample() {
        return "--input full.npy --model flow.lamp";
    }
}
