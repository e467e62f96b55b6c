package org.lampflow.estimate.spectral;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.field.Layout;
import org.lampflow.latent.Scaling;
import org.lampflow.plane.PlaneFilter;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * Conditions gaps on a stationary Gaussian model in space and time, which averages over many frames at little cost.
 * Advection is a ridge in its spectrum. Each of some overlapping tiles of the field has its own spectrum.
 *
 * @param floor added to the spectrum, as a fraction of the variance
 */
public record SpectralLearner(double floor) implements Learner {
    public static final SpectralLearner UNTUNED = new SpectralLearner(0.01);

    private static final int TILE_SIDE = 28;

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public String getName() {
        return "spectral";
    }

    @Override
    public boolean isApplicable(TrainingSet training, SeriesProfile profile) {
        return profile.lagCount() > 0 && training.sample().frameCount() >= 2 * SpectralTile.LENGTH
                && !profile.gaps().hasCommonRegion() && training.layout().components() <= 3;
    }

    @Override
    public Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task task) {
        float[] scales = computeLocalScales(training.scaling());
        List<Rectangle> tiles = listTiles(profile);
        return new SpectralPredictor(profile, task.map(tiles.size(), i -> {
            SpectralTile tile = new SpectralTile(training.layout(), tiles.get(i), scales);
            return TileSpectrum.estimateSpectrum(tile, training.sample(), floor, task);
        }));
    }

    /** The RMS of each value, smoothed in space. Dividing by it makes a flow nearly stationary. */
    private static float[] computeLocalScales(Scaling scaling) {
        Layout layout = scaling.layout();
        float[] scales = new float[layout.values()];
        for (int plane = 0; plane < scales.length; plane += layout.points()) {
            float[] variances = Arrays.copyOfRange(scaling.variance(), plane, plane + layout.points());
            for (int point = 0; point < variances.length; point++) {
                variances[point] = scaling.learned()[point] ? variances[point] : Float.NaN;
            }
            variances = new PlaneFilter(layout).averageLocally(variances, 2, 1);
            for (int point = 0; point < variances.length; point++) {
                scales[plane + point] = (float) Math.sqrt(variances[point] + NoiseProfile.MIN_VARIANCE);
            }
        }
        return scales;
    }

    private static List<Rectangle> listTiles(SeriesProfile profile) {
        return profile.gaps().listTiles(profile.layout(), TILE_SIDE, 2 * TILE_SIDE / 3);
    }

    @Override
    public long estimateBytes(TrainingSet training, SeriesProfile profile) {
        long componentCount = training.layout().components();
        return (listTiles(profile).size() + 2L) * Float.BYTES * (2 * componentCount + 1) * componentCount
                * SpectralTile.LENGTH * SpectralTile.LENGTH * SpectralTile.LENGTH;
    }

    @Override
    public String describeParameters() {
        return "space-time spectrum";
    }
}
