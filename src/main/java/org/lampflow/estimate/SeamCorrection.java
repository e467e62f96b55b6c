package org.lampflow.estimate;

import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.plane.HarmonicInterpolator;

/** Removes the step at the edge of a gap, by carrying a prediction's residuals at measured points into the gap. */
public final class SeamCorrection {
    /** The correction decays over about three vectors. */
    private static final double DECAY = 0.1;

    private SeamCorrection() {
    }

    /** Corrects one frame's {@code means} in place. They must be defined at the measured points beside a gap. */
    public static void correctMeans(float[] means, float[] input, Scaling scaling) {
        float[] residuals = FrameBlock.subtractValues(input, means);
        new HarmonicInterpolator(scaling.layout().width(), scaling.layout().height(), scaling.learned(), DECAY)
                .fillGaps(residuals);
        for (int i = 0; i < means.length; i++) {
            means[i] += Float.isNaN(residuals[i]) ? 0 : residuals[i];
        }
    }
}
