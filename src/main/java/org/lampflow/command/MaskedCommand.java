package org.lampflow.command;

import ij.ImagePlus;
import ij.gui.Roi;
import java.util.Collections;
import java.util.List;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.lampflow.field.Mask;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.imagej.roi.Region;
import org.lampflow.imagej.roi.Regions;
import org.lampflow.imagej.roi.RoiRole;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.scijava.plugin.Parameter;

/** A command that reads a series through the user's masks. Their frames are counted as in the whole series. */
public abstract class MaskedCommand extends SeriesCommand {
    @Parameter(persist = false, required = false, style = Style.MASK, label = "Mask",
            description = "Vectors to hide, besides the series' own gaps: selection, manager (the ROI Manager), none, "
            + "a mask image or stack (not 0 = marked), or a .roi, .zip, .csv, .tif, .png or .npy file. "
            + "If left out, it is the selected area, and the overlay's ROIs named mask. A line or a point is none.")
    private String mask = "";

    @Parameter(persist = false, required = false, style = Style.ONCE, label = "The mask marks",
            choices = {"auto", "hidden", "measured"}, description = "Whether the mask marks what is hidden or what was "
            + "measured. Auto is hidden, except for the windows that LAMP Place Sensors made.")
    private String marks = "auto";

    @Parameter(persist = false, required = false, style = Style.MASK + Style.MORE, label = "Solid body",
            description = "Vectors inside a body, which are never filled. It is given like the mask. If left out, "
            + "it is the overlay's ROIs named body.")
    private String solid = "";

    @Parameter(persist = false, required = false, style = Style.MORE + Style.ONCE, label = "Each ROI on its own frame",
            description = "True: each ROI applies to the frame that it sits on. False: all apply to every frame. "
            + "It must be given where ROIs sit on different frames.")
    private Boolean perFrame;

    /** The chosen frames, with solids marked and without what the mask hides. */
    @Override
    protected final Source readSeries(Job job) {
        return readMaskedSeries(job).masked();
    }

    /** The series and the mask apart, for a command that scores against what the mask hides. */
    protected final MaskedSeries readMaskedSeries(Job job) {
        Source whole = readWholeSeries(job);
        requireContent(whole, SeriesMetadata.Content.SERIES);
        int[] chosen = listFrameIndices(whole.frames());
        Region body = readRole(job, solid, RoiRole.BODY, whole, perFrame);
        if (body != null) {
            job.getOutputs().recordInput("solid", body);
            job.getTask().log("Solid: " + body + ", " + Text.percent(body.share(chosen)) + " of the vectors.");
        }
        Source series = selectFrames(body == null ? whole : Sources.solid(whole, body.mask()));
        Region region = readMask(job, whole);
        if (region == null) {
            if (marks.equals("measured")) {
                throw new LampException("The mask is to mark what was measured, but there is no mask. "
                        + "Make a selection, or name a mask.");
            }
            return new MaskedSeries(series, null, chosen, whole.frames());
        }
        boolean measured = marks.equals("auto") ? region.marksMeasured() : marks.equals("measured");
        double share = measured ? 1 - region.share(chosen) : region.share(chosen);
        if (share == 1) {
            throw new LampException("The mask (" + region + ") hides every vector, so nothing is left to work from. "
                    + "Change it, or say whether it marks what is hidden or what was measured (marks).");
        }
        job.getTask().log("Mask: " + region + (measured ? ", marking what was measured" : "") + ". It hides "
                + Text.percent(share) + " of the vectors.");
        job.getOutputs().reportValue("mask_share", share);
        job.getOutputs().recordInput("mask", region + (measured ? ", marking what was measured" : ", hidden"));
        Mask hidden = measured ? region.inverse() : region.mask();
        return new MaskedSeries(series, frame -> hidden.at(chosen[frame]), chosen, whole.frames());
    }

    /** By default it is the overlay's ROIs named mask, and the selection if that is an area with no other role. */
    private Region readMask(Job job, Source whole) {
        ImagePlus image = findImage(job);
        List<Roi> rois = solid.equalsIgnoreCase(Job.SELECTION) ? RoiRole.MASK.listOverlayRois(image)
                : RoiRole.MASK.listRois(image);
        if (!mask.isEmpty() || rois.isEmpty() || rois.equals(Collections.singletonList(image.getRoi()))) {
            return job.readRegion(mask.isEmpty() && !rois.isEmpty() ? Job.SELECTION : mask, whole.layout().grid(),
                    whole.frames(), image, perFrame);
        }
        return new Regions(whole.layout().grid(), whole.frames(), image, perFrame, job.getTask())
                .readRole(rois, RoiRole.MASK);
    }

    /** The region that {@code value} names, or else the ROIs of {@code role} in the input's overlay, or null. */
    static Region readRole(Job job, String value, RoiRole role, Source whole, Boolean perFrame) {
        ImagePlus image = job.findImage(INPUT);
        List<Roi> rois = role.listOverlayRois(image);
        return !value.isEmpty() || rois.isEmpty()
                ? job.readRegion(value, whole.layout().grid(), whole.frames(), image, perFrame)
                : new Regions(whole.layout().grid(), whole.frames(), image, perFrame, job.getTask())
                .readRole(rois, role);
    }

    /** A series and what the user's mask hides of it. */
    protected static final class MaskedSeries {
        private final Source series;
        private final Mask hidden;
        private final int[] frameNumbers;
        private final int wholeFrames;

        MaskedSeries(Source series, Mask hidden, int[] frameNumbers, int wholeFrames) {
            this.series = series;
            this.hidden = hidden;
            this.frameNumbers = frameNumbers;
            this.wholeFrames = wholeFrames;
        }

        /** The chosen frames, with solids marked and nothing hidden. */
        public Source series() {
            return series;
        }

        /** Null if there is no mask. Its frames are those of {@link #series}. */
        public Mask hidden() {
            return hidden;
        }

        /** The number, from 0, that each frame of {@link #series} has in the whole series. */
        public int[] frameNumbers() {
            return frameNumbers.clone();
        }

        /** The length of the whole series. */
        public int wholeFrames() {
            return wholeFrames;
        }

        public Source masked() {
            return hidden == null ? series : Sources.hide(series, hidden);
        }
    }
}
