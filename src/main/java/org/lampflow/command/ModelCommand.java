package org.lampflow.command;

import ij.ImagePlus;
import ij.WindowManager;
import java.io.File;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Style;
import org.lampflow.field.Grid;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.view.ModelOverlay;
import org.lampflow.io.ModelFile;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.lampflow.workflow.Model;
import org.scijava.plugin.Parameter;

/** A command that studies a trained model, and in Fiji draws what it finds over the user's own image. */
public abstract class ModelCommand extends LampCommand {
    private static final String INPUT = "input";
    /** A result's window covers the user's image and becomes the active one, so it notes which image that was. */
    private static final String DRAWN_ON = "lamp.drawn.on";

    @Parameter(persist = false, label = "Model", description = "The model file that LAMP Train wrote.")
    private File model;

    @Parameter(persist = false, required = false, style = Style.ACTIVE + Style.NO_SHELL, label = "Draw on",
            description = "The image that gets the overlay, by default the active one. It may be the series, a part "
            + "of it, or a camera image that is calibrated in the same unit.")
    private ImagePlus input;

    final Model readModel(Job job) {
        return ModelFile.read(model.toPath(), job.getTask());
    }

    /** A name to title results with. */
    final String getTitle() {
        return Job.removeExtension(model.getName());
    }

    /** The image to draw on, or null if there is none that shows the grid. */
    final ImagePlus findCanvas(Job job, Grid grid) {
        ImagePlus given = job.findImage(INPUT);
        if (given == null) {
            if (!getOption(INPUT).getNames().isEmpty()) {
                throw new LampException("There is no open image \"" + getOption(INPUT).getText()
                        + "\" to draw on. Check "
                        + "the title.");
            }
            return null;
        }
        Object earlier = given.getProperty(DRAWN_ON);
        ImagePlus original = earlier == null ? null : WindowManager.getImage((Integer) earlier);
        ImagePlus image = original == null ? given : original;
        if (!ModelOverlay.isCompatible(image, grid)) {
            job.getTask().log(Text.format("\"%s\" gets no overlay: it has %s, and the model is for %s.",
                    image.getTitle(),
                    Calibrations.grid(image).toString().replace("vectors", "pixels"), grid));
            return null;
        }
        job.getOutputs().beforeShowing(result -> result.setProperty(DRAWN_ON, image.getID()));
        return image;
    }
}
