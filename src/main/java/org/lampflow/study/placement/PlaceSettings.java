package org.lampflow.study.placement;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** What {@link SensorPlacement} is asked for. Positions and sizes are in vectors. */
public final class PlaceSettings {
    /** New and fixed windows together. */
    public static final int MOST_WINDOWS = 500;

    final int count;
    final PlacementRule rule;
    final int width;
    final int height;
    final boolean[] forbidden;
    final List<Rectangle> fixed;
    final double noise;

    /** This many new windows, each a patch, anywhere. */
    public PlaceSettings(int count, PlacementRule rule) {
        this(count, rule, 0, 0, null, List.of(), 0);
    }

    private PlaceSettings(int count, PlacementRule rule, int width, int height, boolean[] forbidden,
            List<Rectangle> fixed, double noise) {
        if (count < 1 || count > MOST_WINDOWS - fixed.size()) {
            throw new LampException(Text.format("Cannot place %s%s. Ask for at least 1, and at most %d in all.",
                    Text.count(count, "window"), fixed.isEmpty() ? "" : " beside " + fixed.size() + " fixed ones",
                    MOST_WINDOWS));
        }
        this.count = count;
        this.rule = rule;
        this.width = width;
        this.height = height;
        this.forbidden = forbidden;
        this.fixed = fixed;
        this.noise = noise;
    }

    /** A camera's field of view. A side of 0 equals the other, and if both are 0 the windows are patches. */
    public PlaceSettings withSize(int across, int down) {
        return new PlaceSettings(count, rule, across > 0 ? across : down, down > 0 ? down : across, forbidden, fixed,
                noise);
    }

    /** The points, ordered (y, x), that no new window may hold. */
    public PlaceSettings withForbidden(boolean[] points) {
        return new PlaceSettings(count, rule, width, height, points.clone(), fixed, noise);
    }

    /** The windows that are measured already. */
    public PlaceSettings withFixed(List<Rectangle> windows) {
        return new PlaceSettings(count, rule, width, height, forbidden, new ArrayList<>(windows), noise);
    }

    /** The standard deviation, in the data's units, of noise that the windows will have beyond that of training. */
    public PlaceSettings withNoise(double deviation) {
        return new PlaceSettings(count, rule, width, height, forbidden, fixed, deviation);
    }
}
