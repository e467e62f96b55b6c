package org.lampflow.imagej.roi;

import ij.ImagePlus;
import ij.gui.Overlay;
import ij.gui.Roi;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.lampflow.task.LampException;

/** What an ROI in a series' overlay is for. The first word of its name says so, as in "profile 2". */
public enum RoiRole {
    BODY("an area"), MASK("an area"), PROFILE("a line"), PROBE("a point");

    private final String shape;

    RoiRole(String shape) {
        this.shape = shape;
    }

    public String getKey() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The role that the ROI's name states, or null. */
    public static RoiRole findNamedRole(Roi roi) {
        return Arrays.stream(values()).filter(role -> roi.getName() != null
                && roi.getName().matches("(?is)" + role + "(\\P{L}.*)?")).findFirst().orElse(null);
    }

    /** A selection without a named role is a mask if it is an area, a profile if a line, and a probe if a point. */
    private static RoiRole findRole(Roi selection) {
        RoiRole named = findNamedRole(selection);
        return named != null ? named : selection.isArea() ? MASK : selection.isLine() ? PROFILE : PROBE;
    }

    /** Those of the overlay, and the selection if it has this role. {@code image} may be null. */
    public List<Roi> listRois(ImagePlus image) {
        List<Roi> rois = listOverlayRois(image);
        if (image != null && image.getRoi() != null && findRole(image.getRoi()) == this
                && !rois.contains(image.getRoi())) {
            rois.add(image.getRoi());
        }
        return rois;
    }

    public List<Roi> listOverlayRois(ImagePlus image) {
        List<Roi> rois = new ArrayList<>();
        if (image != null && image.getOverlay() != null) {
            Arrays.stream(image.getOverlay().toArray()).filter(roi -> findNamedRole(roi) == this).forEach(rois::add);
        }
        return rois;
    }

    /** Moves the selection to the overlay, under a name with this role, and returns the name. */
    public String assignToSelection(ImagePlus image) {
        Roi roi = image.getRoi();
        if (roi == null || !(this == PROFILE ? roi.isLine() : this == PROBE ? roi.getType() == Roi.POINT
                : roi.isArea())) {
            throw new LampException("A " + getKey() + " is " + shape + ". Select one first.");
        }
        image.deleteRoi();
        Overlay overlay = image.getOverlay() == null ? new Overlay() : image.getOverlay();
        overlay.remove(roi);
        roi.setName(getKey() + " " + (listOverlayRois(image).size() + 1));
        roi.setPosition(0);
        overlay.add(roi);
        image.setOverlay(overlay);
        return roi.getName();
    }
}
