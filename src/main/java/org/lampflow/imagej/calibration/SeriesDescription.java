package org.lampflow.imagej.calibration;

import ij.ImagePlus;
import ij.measure.Calibration;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.StatusEvidence;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * What an image says about the series that it holds.
 *
 * <p>ImageJ2's Dataset keeps the pixels and their spacing, and drops the slice labels, the origin, the y direction, the
 * frame interval and the value unit. The status is then recognised by its values, and the layout is taken from the Info
 * text or from the image's file. Where neither has it, the metadata marks it as lost, and results inherit that mark.
 */
public record SeriesDescription(Layout layout, int frameCount, boolean hasStatus, SeriesMetadata metadata) {
    private static final String LOST_MARK = "coordinates = lost\n";

    /** Reads the planes of an image. Both indices count from 0. */
    public interface PlaneReader {
        float[] readPlane(int frame, int channel);
    }

    public static SeriesDescription describeImage(ImagePlus image, PlaneReader planes) {
        int frameCount = Calibrations.frames(image);
        SeriesMetadata stored = Calibrations.readMetadata(image);
        SeriesMetadata metadata = stored.withTimeline(stored.getTimeline(frameCount));
        if (!hasUnlabelledStatus(image, frameCount, planes)) {
            return new SeriesDescription(Calibrations.layout(image), frameCount, Calibrations.hasStatus(image),
                    metadata);
        }
        Layout layout = Calibrations.readLayout(image, true);
        Calibration calibration = image.getCalibration();
        if (calibration.xOrigin != 0 || calibration.yOrigin != 0 || calibration.getInvertY()) {
            return new SeriesDescription(layout, frameCount, true, metadata);
        }
        return Calibrations.readInfoLayout(image).filter(stated -> matchesLayout(layout, stated))
                .map(stated -> new SeriesDescription(stated, frameCount, true, metadata))
                .orElseGet(() -> new SeriesDescription(layout, frameCount, true,
                        metadata.withProvenance(SeriesMetadata.PREFIX + LOST_MARK + metadata.provenance())));
    }

    private static boolean hasUnlabelledStatus(ImagePlus image, int frameCount, PlaneReader planes) {
        int channelCount = image.getNChannels();
        if (channelCount == 1 || image.getBitDepth() != Float.SIZE || Calibrations.hasStatus(image)
                || Calibrations.readChannelNames(image, channelCount).isPresent()) {
            return false;
        }
        return switch (StatusEvidence.examineChannels(frameCount, frame -> planes.readPlane(frame, 0),
                frame -> planes.readPlane(frame, channelCount - 1))) {
            case COMPONENT -> false;
            case ALL_ZERO -> image.getCalibration().scaled() || Calibrations.readInfoLayout(image).isPresent();
            case STATUS -> true;
        };
    }

    /** Whether {@code original} can be what {@code stripped} was before it lost its coordinates. */
    public static boolean matchesLayout(Layout stripped, Layout original) {
        return stripped.components() == original.components()
                && Calibrations.matchesSpacing(stripped.grid(), original.grid());
    }

    /** Whether the series lost its origin and y direction, and has been given none since. */
    public static boolean hasLostCoordinates(Layout layout, SeriesMetadata metadata) {
        Grid grid = layout.grid();
        return metadata.provenance().contains(LOST_MARK) && grid.x(0) == 0 && grid.y(0) == 0 && !grid.yUp();
    }

    /** {@code original} if it describes a series of this shape, and otherwise this. */
    public SeriesDescription restoreFrom(SeriesDescription original) {
        boolean matches = original.hasStatus && matchesLayout(layout, original.layout)
                && frameCount == original.frameCount;
        return matches ? original : this;
    }

    public boolean isLayoutLost() {
        return metadata.provenance().startsWith(SeriesMetadata.PREFIX + LOST_MARK);
    }

    public static LampException createLostCoordinatesError(String title) {
        return new LampException(Text.format("\"%s\" has lost its origin, its y direction and its units, as an image "
                + "does in an ImageJ2 Dataset, and they cannot be recovered. Use the TIFF that LAMP wrote, by its "
                + "path or opened without SCIFIO; or set the origin and Invert Y in Image > Properties.", title));
    }
}
