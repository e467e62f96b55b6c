package org.lampflow.imagej.viewer;

import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Overlay;
import ij.gui.Roi;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.lampflow.field.Grid;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.roi.RoiRole;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.LampException;

/** The open images that belong to a series. Each method gives null where there is none. */
public final class Companions {
    /** What an image is to the series that links to it. */
    public enum Role {
        RAW, UNCERTAINTY, CAMERA, POWER
    }

    private Companions() {
    }

    /** The link is the image's id, so it keeps nothing in memory, and ends when that image is closed. */
    public static void linkImage(ImagePlus series, Role role, ImagePlus companion) {
        if (companion != null && companion != series) {
            series.setProperty("lamp." + role, companion.getID());
        }
    }

    /** Makes {@code input}, which may be null, the raw series of a fill, and hands on its camera, lines and probes. */
    public static void linkInput(ImagePlus result, ImagePlus input) {
        if (input == null || input.getWidth() != result.getWidth() || input.getHeight() != result.getHeight()
                || Calibrations.readMetadata(result).content() != SeriesMetadata.Content.SERIES) {
            return;
        }
        linkImage(result, Role.RAW, input);
        linkImage(result, Role.CAMERA, findImage(input, Role.CAMERA));
        Overlay overlay = new Overlay();
        Stream.of(RoiRole.PROFILE, RoiRole.PROBE).flatMap(role -> role.listOverlayRois(input).stream())
                .forEach(roi -> overlay.add((Roi) roi.clone()));
        result.setOverlay(overlay.size() == 0 ? null : overlay);
    }

    /** The linked image; or else the error bars of the same fill, or a map of predictive power of the same size. */
    public static ImagePlus findImage(ImagePlus series, Role role) {
        ImagePlus linked = series.getProperty("lamp." + role) instanceof Integer id ? WindowManager.getImage(id) : null;
        if (linked != null || role == Role.RAW || role == Role.CAMERA) {
            return linked;
        }
        SeriesMetadata own = Calibrations.readMetadata(series);
        int[] ids = Objects.requireNonNullElse(WindowManager.getIDList(), new int[0]);
        return Arrays.stream(ids).mapToObj(WindowManager::getImage).filter(image -> image != null && image != series
                && image.getWidth() == series.getWidth() && image.getHeight() == series.getHeight())
                .filter(image -> role == Role.POWER ? image.getTitle().matches(".* predictive power(-\\d+)?")
                        : image.getStackSize() == series.getStackSize()
                        && isUncertaintyOf(Calibrations.readMetadata(image), own))
                .reduce((earlier, later) -> later).orElse(null);
    }

    private static boolean isUncertaintyOf(SeriesMetadata candidate, SeriesMetadata series) {
        return candidate.content() == SeriesMetadata.Content.UNCERTAINTY && !series.fillId().isEmpty()
                && series.content() == SeriesMetadata.Content.SERIES && series.fillId().equals(candidate.fillId());
    }

    /** The first plane of {@code map}, which may be null. */
    public static float[] readPowerMap(Source map, Grid grid) {
        if (map == null) {
            return null;
        }
        if (map.layout().width() != grid.width() || map.layout().height() != grid.height()) {
            throw new LampException("power has " + map.layout().grid() + ", but the series has " + grid + ". Give the "
                    + "map of a model that was trained on this grid.");
        }
        return Arrays.copyOf(Snapshot.readFrame(map, null, 0).frame().values, grid.points());
    }
}
