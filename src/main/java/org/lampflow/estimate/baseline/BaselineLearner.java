package org.lampflow.estimate.baseline;

import java.util.Locale;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.latent.Scaling;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/** The two methods that learn nothing but the time mean. Every other is measured against them. */
public enum BaselineLearner implements Learner {
    /** Fills with the time mean. */
    MEAN,
    /** Fills with the time mean plus the harmonic interpolation of the fluctuations around the gap. */
    INTERPOLATE;

    @Override
    public String getName() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task fitTask) {
        Scaling scaling = training.scaling();
        HarmonicInterpolator interpolator = new HarmonicInterpolator(scaling.layout().width(),
                scaling.layout().height(), scaling.learned(), 0);
        return (block, frames, task) -> {
            Prediction prediction = Prediction.createPrior(block, frames, scaling.priorVariance());
            task.forEach(this == MEAN ? 0 : frames.length, i -> {
                float[] values = block.values()[frames[i]].clone();
                interpolator.fillGaps(values);
                for (int k = 0; k < values.length; k++) {
                    prediction.means()[frames[i]][k] = Float.isNaN(values[k]) ? 0 : values[k];
                }
            });
            return prediction;
        };
    }

    @Override
    public String describeParameters() {
        return this == MEAN ? "time mean" : "spatial interpolation";
    }
}
