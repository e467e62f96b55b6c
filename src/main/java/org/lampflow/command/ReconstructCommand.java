package org.lampflow.command;

import java.io.File;
import org.lampflow.command.host.Job;
import org.lampflow.field.Destination;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.imagej.calibration.SeriesDescription;
import org.lampflow.io.ModelFile;
import org.lampflow.workflow.FillReport;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.Reconstruction;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(type = Command.class, label = "LAMP Reconstruct...", headless = true, visible = false,
        description = "Fills a masked or gappy series with a trained model.")
public final class ReconstructCommand extends FillCommand {
    @Parameter(persist = false, label = "Model", description = "The model file that LAMP Train wrote.")
    private File model;

    @Override
    FillReport fillSeries(Source series, FillSettings settings, Destination filled, Destination deviation, Job job) {
        Model trained = ModelFile.read(model.toPath(), job.getTask());
        Source located = series;
        if (SeriesDescription.hasLostCoordinates(series.layout(), series.getMetadata())) {
            if (!SeriesDescription.matchesLayout(series.layout(), trained.layout())) {
                throw SeriesDescription.createLostCoordinatesError(getTitle(job));
            }
            located = Sources.edit(series, trained.layout().withInterval(series.layout().interval()),
                    (index, frame, first, end) -> { });
        }
        return Reconstruction.run(trained, located, settings, filled, deviation, job.getTask());
    }

    @Override
    public String getDetails() {
        return "It fills the series' own gaps and what the mask hides. A series that covers only part of the model's "
                + "grid is placed by its coordinates, and comes out as the full field.\n\n"
                + "The log gives the method that was chosen, and its error on frames that training held out, hidden "
                + "in the shape of these gaps. The result says which vectors were measured and which were filled.";
    }

    @Override
    public String getExample() {
        return "--model flow.lamp --input gappy.npy --output filled.npy";
    }
}
