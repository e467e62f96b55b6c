package org.lampflow.workflow;

import org.lampflow.task.LampException;

/**
 * How to fill. By default the method is chosen, the noise is estimated, spurious vectors are replaced, and all other
 * measured values stay as they are.
 *
 * @param noise the standard deviation of the input's noise in the data's units, or NaN to estimate it
 * @param denoise whether measured values are replaced by their estimates too
 * @param interpolateUnseen whether gaps at points that training never saw are interpolated, and not left NaN
 */
public record FillSettings(Method method, double noise, boolean denoise, boolean interpolateUnseen, Outliers outliers) {
    public static final FillSettings DEFAULT = new FillSettings(Method.AUTO, Double.NaN, false, false, Outliers.AUTO);

    public FillSettings {
        if (noise < 0 || Double.isInfinite(noise)) {
            throw new LampException("`noise` is a standard deviation, and must be finite and >= 0; got " + noise
                    + ". Leave it out to have it estimated.");
        }
    }

    public FillSettings withMethod(Method newMethod) {
        return new FillSettings(newMethod, noise, denoise, interpolateUnseen, outliers);
    }

    public FillSettings withNoise(double deviation) {
        return new FillSettings(method, deviation, denoise, interpolateUnseen, outliers);
    }

    public FillSettings withDenoise(boolean on) {
        return new FillSettings(method, noise, on, interpolateUnseen, outliers);
    }

    public FillSettings withInterpolateUnseen(boolean on) {
        return new FillSettings(method, noise, denoise, on, outliers);
    }

    public FillSettings withOutliers(Outliers test) {
        return new FillSettings(method, noise, denoise, interpolateUnseen, test);
    }
}
