package org.lampflow.workflow;

import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * How to train. A size or count of 0 is chosen from the data.
 *
 * @param patch the side of a patch in vectors: P
 * @param modes the modes of each patch: Ne
 */
public record TrainSettings(int patch, int modes, Outliers outliers) {
    public static final TrainSettings DEFAULT = new TrainSettings(0, 0, Outliers.AUTO);

    public TrainSettings {
        if (patch < 0 || modes < 0) {
            throw new LampException(Text.format("`%s` cannot be negative (0 = automatic); got %d.",
                    patch < 0 ? "patch" : "modes", Math.min(patch, modes)));
        }
    }

    public TrainSettings withPatch(int size) {
        return new TrainSettings(size, modes, outliers);
    }

    public TrainSettings withModes(int count) {
        return new TrainSettings(patch, count, outliers);
    }

    public TrainSettings withOutliers(Outliers test) {
        return new TrainSettings(patch, modes, test);
    }
}
