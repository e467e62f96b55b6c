package org.lampflow.profile;

import java.awt.Point;
import java.util.List;
import org.lampflow.field.Layout;
import org.lampflow.latent.Scaling;

/**
 * What is known of the series that is to be filled, before any learner is chosen.
 *
 * @param lagCount how many neighbours in time may be used on each side; 0 unless the series is time-resolved
 * @param isDenoising whether measured vectors are to be predicted too
 */
public record SeriesProfile(Scaling scaling, GapPattern gaps, NoiseProfile noise, int frameCount, int lagCount,
        boolean isDenoising) {
    /** The most frames that a predictor reads back or ahead. */
    public static final int MAX_LAG_COUNT = 4;

    public Layout layout() {
        return scaling.layout();
    }

    /** Whether noise is to be removed that the training frames have too, and that neighbouring vectors share. */
    public boolean removesCorrelatedNoise() {
        return isDenoising && noise.shared().meanVariance() > noise.total().meanVariance() / 2
                && noise.shared().computeCorrelation(1, 0) > 0;
    }

    public SeriesProfile withTargets(boolean[] points, List<Point> sites) {
        return new SeriesProfile(scaling, new GapPattern(gaps.observedPoints(), points, gaps.commonPoints(), sites),
                noise, frameCount, lagCount, isDenoising);
    }

    /** The same profile with every learned point as a target. */
    public SeriesProfile withAllTargets() {
        return withTargets(scaling.learned(), List.of());
    }

    /** The profile of the series' lost frames, in which every point is a gap and none is denoised. */
    public SeriesProfile describeLostFrames() {
        return new SeriesProfile(scaling, new GapPattern(gaps.observedPoints(), scaling.learned(),
                new boolean[layout().points()]), noise, frameCount, lagCount, false);
    }

    public SeriesProfile withDenoising(boolean on) {
        return new SeriesProfile(scaling, gaps, noise, frameCount, lagCount, on);
    }
}
