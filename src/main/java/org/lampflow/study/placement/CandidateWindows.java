package org.lampflow.study.placement;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.latent.Latents;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Where a new window may go: inside the field, on something that fluctuates, and clear of what is taken. */
final class CandidateWindows {
    /** A field of view is tried at no more positions than this, or than twice the windows that are requested. */
    private static final int MAX_SITE_COUNT = 256;

    private final Latents latents;
    private final Layout layout;
    private final PlaceSettings settings;
    private final SummedAreaTable blocked;
    private final SummedAreaTable fluctuating;

    CandidateWindows(Latents latents, boolean[] learned, PlaceSettings settings) {
        this.latents = latents;
        this.settings = settings;
        layout = latents.patches().layout();
        if (settings.width > layout.width() || settings.height > layout.height()) {
            throw new LampException(Text.format("A window of %d x %d is larger than the field of %d x %d vectors. Give "
                    + "its size in vectors, not in camera pixels.", settings.width, settings.height, layout.width(),
                    layout.height()));
        }
        boolean[] taken = settings.forbidden == null ? new boolean[layout.points()] : settings.forbidden.clone();
        for (Rectangle window : settings.fixed) {
            if (window.isEmpty() || !new Rectangle(layout.width(), layout.height()).contains(window)) {
                throw new LampException(Text.format("The fixed window of %d x %d at column %d, row %d reaches outside "
                        + "the field of %d x %d vectors. Cut it to the field.", window.width, window.height, window.x,
                        window.y, layout.width(), layout.height()));
            }
            SensorPlacement.listPoints(window, layout.width()).forEach(point -> taken[point] = true);
        }
        blocked = new SummedAreaTable(taken, layout.width());
        int[] patches = PredictivePower.listFluctuatingPatches(latents);
        boolean[] fluctuates = new boolean[learned.length];
        for (int point = 0; point < learned.length; point++) {
            fluctuates[point] = learned[point] && Arrays.binarySearch(patches, latents.patches().at(point)) >= 0;
        }
        fluctuating = new SummedAreaTable(fluctuates, layout.width());
    }

    private boolean isAllowed(Rectangle window) {
        return blocked.countPoints(window) == 0 && fluctuating.countPoints(window) > 0;
    }

    /** Sites that do not overlap: all patches, or fields of view packed row by row. Refuses if they are too few. */
    List<Rectangle> listDisjointSites() {
        List<Rectangle> sites = settings.width > 0 ? packFieldsOfView() : IntStream.range(0, latents.patches().count())
                .mapToObj(latents.patches()::bounds).filter(this::isAllowed).toList();
        if (sites.size() < settings.count) {
            int patch = latents.patches().size();
            throw new LampException(Text.format("There is room for %s of %d x %d vectors in the flow%s, and not for "
                    + "%d. Ask for fewer or smaller windows.", Text.count(sites.size(), "window"),
                    settings.width > 0 ? settings.width : patch, settings.width > 0 ? settings.height : patch,
                    settings.forbidden == null && settings.fixed.isEmpty() ? ""
                            : ", clear of what is forbidden or fixed", settings.count));
        }
        return sites;
    }

    private List<Rectangle> packFieldsOfView() {
        List<Rectangle> sites = new ArrayList<>();
        int[] freeFrom = new int[layout.width()];
        for (int y = 0; y + settings.height <= layout.height(); y++) {
            for (int x = 0; x + settings.width <= layout.width(); x++) {
                Rectangle window = new Rectangle(x, y, settings.width, settings.height);
                // All are of one width, so a window that is in the way covers one of the two ends.
                if (freeFrom[x] <= y && freeFrom[x + window.width - 1] <= y && isAllowed(window)) {
                    sites.add(window);
                    Arrays.fill(freeFrom, x, x + window.width, y + window.height);
                }
            }
        }
        return sites;
    }

    /** All patches, or the finest lattice of overlapping fields of view that is affordable. */
    List<Rectangle> listCandidates() {
        if (settings.width == 0) {
            return listDisjointSites();
        }
        int maxCount = Math.max(MAX_SITE_COUNT, 2 * settings.count);
        for (int across = 1, down = 1;;) {
            List<Rectangle> sites = createLattice(across, down, maxCount);
            if (sites.size() <= maxCount) {
                return sites;
            }
            if ((long) across * settings.height <= (long) down * settings.width) {
                across *= 2;
            } else {
                down *= 2;
            }
        }
    }

    /** It stops once it has more than the most. */
    private List<Rectangle> createLattice(int across, int down, int maxCount) {
        List<Rectangle> sites = new ArrayList<>();
        int right = layout.width() - settings.width;
        int bottom = layout.height() - settings.height;
        for (int y = 0; y < bottom + down && sites.size() <= maxCount; y += down) {
            for (int x = 0; x < right + across; x += across) {
                Rectangle window = new Rectangle(Math.min(x, right), Math.min(y, bottom), settings.width,
                        settings.height);
                if (isAllowed(window)) {
                    sites.add(window);
                }
            }
        }
        return sites;
    }

    /** A summed-area table, which counts the flagged points of any window at once. */
    private static final class SummedAreaTable {
        private final int[] sums;
        private final int stride;

        SummedAreaTable(boolean[] flags, int width) {
            stride = width + 1;
            sums = new int[stride * (flags.length / width + 1)];
            for (int point = 0; point < flags.length; point++) {
                int at = (point / width + 1) * stride + point % width + 1;
                sums[at] = (flags[point] ? 1 : 0) + sums[at - 1] + sums[at - stride] - sums[at - stride - 1];
            }
        }

        int countPoints(Rectangle window) {
            int top = window.y * stride + window.x;
            int bottom = top + window.height * stride;
            return sums[bottom + window.width] - sums[bottom] - sums[top + window.width] + sums[top];
        }
    }
}
