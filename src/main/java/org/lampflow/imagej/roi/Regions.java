package org.lampflow.imagej.roi;

import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.PointRoi;
import ij.gui.Roi;
import ij.plugin.frame.RoiManager;
import ij.process.FloatPolygon;
import ij.process.ImageProcessor;
import java.awt.GraphicsEnvironment;
import java.awt.Point;
import java.awt.Rectangle;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Placement;
import org.lampflow.field.Source;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Puts selections, ROIs and mask images on the grid of a series. */
public final class Regions {
    private final Grid grid;
    private final int frames;
    private final ImagePlus image;
    private final Boolean perFrame;
    private final Task task;

    /** The image of the series may be null, and so may perFrame, where the user has not said. */
    public Regions(Grid grid, int frames, ImagePlus image, Boolean perFrame, Task task) {
        this.grid = grid;
        this.frames = frames;
        this.image = image;
        this.perFrame = perFrame;
        this.task = task;
    }

    public Region readSelection() {
        if (image == null || image.getRoi() == null) {
            throw new LampException("The image has no selection. Draw one, or choose another mask.");
        }
        Roi roi = (Roi) image.getRoi().clone();
        if (roi.getPosition() == 0 && !roi.hasHyperStackPosition()) {
            roi.setPosition(1, image.getZ(), image.getT());
        }
        return combineRois(List.of(roi), "the selection", true);
    }

    /** ROIs that were drawn on the series' own image. */
    public Region readRole(List<Roi> rois, RoiRole role) {
        return combineRois(rois, Text.count(rois.size(), role.getKey() + " ROI"), true);
    }

    public Region readManager() {
        if (GraphicsEnvironment.isHeadless()) {
            throw new LampException("The ROI Manager needs a display. Give the ROIs as a .roi, .zip or .csv file.");
        }
        RoiManager manager = RoiManager.getInstance2();
        if (manager == null || manager.getCount() == 0) {
            throw new LampException("The ROI Manager is empty. Add selections to it, or choose another mask.");
        }
        List<Roi> rois = Arrays.stream(manager.getRoisAsArray()).filter(roi -> RoiRole.findNamedRole(roi)
                != RoiRole.PROFILE && RoiRole.findNamedRole(roi) != RoiRole.PROBE).toList();
        return combineRois(rois, Text.count(rois.size(), "ROI") + " of the ROI Manager", false);
    }

    public Region readImage(ImagePlus mask) {
        return readPixels(MaskFiles.toSource(mask), "the image \"" + mask.getTitle() + "\"");
    }

    public Region readFile(Path path) {
        if (RoiFiles.holdsRois(path)) {
            List<Roi> rois = RoiFiles.read(path);
            return combineRois(rois, Text.count(rois.size(), "ROI") + " of " + path.getFileName(), false);
        }
        try (Source mask = MaskFiles.open(path, task)) {
            return readPixels(mask, path.getFileName().toString());
        }
    }

    private Region readPixels(Source mask, String origin) {
        if (mask.layout().components() != 1 || mask.frames() != 1 && mask.frames() != frames) {
            throw new LampException(Text.format("The mask (%s) has %s and %s. It needs one channel, and one frame "
                    + "or the %d of the series.", origin, Text.count(mask.layout().components(), "channel"),
                    Text.count(mask.frames(), "frame"), frames));
        }
        IntUnaryOperator pixelAt = mapPixels(mask.layout().grid(), origin);
        BitSet[] marked = allocateBits(mask.frames());
        Frame frame = new Frame(mask.layout());
        for (int index = 0; index < marked.length; index++) {
            mask.read(index, frame);
            for (int point = 0; point < grid.points(); point++) {
                if (Math.abs(frame.values[pixelAt.applyAsInt(point)]) > 0) {
                    marked[index].set(point);
                }
            }
            task.progress("Reading the mask", index + 1, marked.length);
        }
        return new Region(origin, grid.points(), marked, List.of(), false);
    }

    private Region combineRois(List<Roi> drawn, String origin, boolean onSeries) {
        List<Roi> rois = drawn.stream().flatMap(roi -> splitPoints(roi, onSeries ? image : findImage(roi))).toList();
        boolean ownFrames = Boolean.TRUE.equals(perFrame);
        if (perFrame == null && rois.stream().mapToInt(this::getFrame).filter(at -> at > 0).distinct().count() > 1) {
            throw new LampException("The ROIs (" + origin + ") sit on different frames. Say whether each applies to "
                    + "its own frame (perframe=true) or all apply to every frame (perframe=false).");
        }
        long measured = rois.stream().filter(RoiFiles::marksMeasured).count();
        if (measured > 0 && measured < rois.size()) {
            throw new LampException("Some of the ROIs (" + origin + ") are sensor windows, which mark what was "
                    + "measured, and some are not. Keep one kind.");
        }
        BitSet[] marked = allocateBits(ownFrames ? frames : 1);
        for (Roi roi : rois) {
            task.checkCancelled();
            int frame = ownFrames ? getFrame(roi) : 0;
            if (frame > frames) {
                throw new LampException(Text.format("One of the ROIs (%s) sits on frame %d, but the series has %s. "
                        + "Remove it, or turn perframe off.", origin, frame, Text.count(frames, "frame")));
            }
            BitSet inside = onSeries ? rasterizeRoi(roi, grid) : mapRoi(roi, origin);
            for (BitSet bits : frame == 0 ? marked : new BitSet[] {marked[frame - 1]}) {
                bits.or(inside);
            }
        }
        return new Region(origin, grid.points(), marked, drawn, measured > 0);
    }

    private BitSet[] allocateBits(int count) {
        Memory.require((long) count * grid.points() / Byte.SIZE, "A mask for each frame", "Use one for all frames");
        BitSet[] marked = new BitSet[count];
        Arrays.setAll(marked, frame -> new BitSet());
        return marked;
    }

    /** Each point of a point ROI has its own stack index in the image that it was drawn on, which may be null. */
    private static Stream<Roi> splitPoints(Roi roi, ImagePlus drawnOn) {
        if (!(roi instanceof PointRoi points) || roi.hasHyperStackPosition()
                || IntStream.range(0, roi.size()).allMatch(i -> points.getPointPosition(i) == 0)) {
            return Stream.of(roi);
        }
        FloatPolygon polygon = points.getFloatPolygon();
        int channelCount = drawnOn == null ? 1 : drawnOn.getNChannels();
        return IntStream.range(0, polygon.npoints).mapToObj(i -> {
            Roi point = new PointRoi(polygon.xpoints[i], polygon.ypoints[i]);
            point.setImage(drawnOn);
            point.setPosition(0, 0, Math.ceilDiv(points.getPointPosition(i), channelCount));
            return point;
        });
    }

    private static ImagePlus findImage(Roi roi) {
        return roi.getImageID() < 0 ? WindowManager.getImage(roi.getImageID()) : null;
    }

    /** Counted from 1, and 0 for an ROI that sits on none. Like ImageJ, it takes a plain position for the frame. */
    private int getFrame(Roi roi) {
        if (!roi.hasHyperStackPosition()) {
            return Math.max(0, roi.getPosition());
        }
        int slice = roi.getZPosition();
        int frame = roi.getTPosition();
        // Time is the slices of a stack that has one frame.
        return slice > 1 && frame <= 1 || frame == 0 && image != null && image.getNSlices() > 1 ? slice : frame;
    }

    /** An ROI that may have been drawn on another image. */
    private BitSet mapRoi(Roi roi, String origin) {
        ImagePlus drawnOn = findImage(roi);
        Grid own = drawnOn != null ? Calibrations.grid(drawnOn) : RoiFiles.getGrid(roi);
        if (own == null) {
            Rectangle box = roi.getBounds();
            // An ROI file does not say what it was drawn on, but one from a camera image lies far outside.
            if (box.getCenterX() < -1 || box.getCenterY() < -1 || box.getCenterX() > grid.width() + 1
                    || box.getCenterY() > grid.height() + 1) {
                throw new LampException(Text.format("One of the ROIs (%s) lies at x = %d, y = %d, outside the series' "
                        + "%d x %d vectors. Draw it on the velocity image, or use a calibrated mask image.", origin,
                        (int) box.getCenterX(), (int) box.getCenterY(), grid.width(), grid.height()));
            }
            return rasterizeRoi(roi, grid);
        }
        IntUnaryOperator pixelAt = mapPixels(own, origin);
        BitSet pixels = rasterizeRoi(roi, own);
        BitSet inside = new BitSet();
        for (int point = 0; point < grid.points(); point++) {
            if (pixels.get(pixelAt.applyAsInt(point))) {
                inside.set(point);
            }
        }
        return inside;
    }

    private static BitSet rasterizeRoi(Roi roi, Grid on) {
        BitSet inside = new BitSet();
        Rectangle canvas = new Rectangle(on.width(), on.height());
        Rectangle box = roi.getBounds();
        if (roi.getType() != Roi.RECTANGLE && (double) box.width * box.height > 4.0 * Grid.MAX_POINTS) {
            throw new LampException(Text.format("An ROI of %d x %d pixels is far larger than the series. Draw it on "
                    + "the velocity image.", box.width, box.height));
        }
        if (!roi.isArea()) {
            for (Point point : roi.getContainedPoints()) {
                if (canvas.contains(point)) {
                    inside.set(point.y * on.width() + point.x);
                }
            }
            return inside;
        }
        ImageProcessor shape = roi.getMask();
        Rectangle seen = box.intersection(canvas);
        for (int y = seen.y; y < seen.y + seen.height; y++) {
            for (int x = seen.x; x < seen.x + seen.width; x++) {
                if (shape == null || shape.getPixel(x - box.x, y - box.y) != 0) {
                    inside.set(y * on.width() + x);
                }
            }
        }
        return inside;
    }

    /** For each vector, the pixel of the mask that it lies in. */
    private IntUnaryOperator mapPixels(Grid mask, String origin) {
        if (mask.width() == grid.width() && mask.height() == grid.height()) {
            return point -> point;
        }
        // A plain image counts pixels from the top, as do the coordinates of PIV programs that keep y down.
        boolean cameraPixels = !mask.isCalibrated() && grid.isCalibrated() && !grid.yUp()
                && !grid.unit().isEmpty() && Placement.sameUnit(grid.unit(), "px");
        boolean calibrated = mask.isCalibrated() && grid.isCalibrated() && Placement.sameUnit(mask.unit(), grid.unit());
        int[] columns = new int[grid.width()];
        int[] rows = new int[grid.height()];
        Arrays.setAll(columns, x -> findNearestPixel(mask.column(grid.x(x)), mask.width()));
        Arrays.setAll(rows, y -> findNearestPixel(mask.row(grid.y(y)), mask.height()));
        if (!cameraPixels && !calibrated || Arrays.stream(columns).anyMatch(x -> x < 0)
                || Arrays.stream(rows).anyMatch(y -> y < 0)) {
            throw new LampException(Text.format("The mask (%s) is for %s, but the series has %s. Draw the mask on the "
                    + "velocity image, or calibrate both in one unit (Image > Properties) so that it covers the "
                    + "series.", origin, mask.toString().replace("vectors", "pixels"), grid));
        }
        return point -> rows[point / columns.length] * mask.width() + columns[point % columns.length];
    }

    /** The pixel at a position, or -1 if that is more than a pixel outside. */
    private static int findNearestPixel(double position, int size) {
        return position < -1 || position > size ? -1 : (int) Math.max(0, Math.min(size - 1, Math.round(position)));
    }
}
