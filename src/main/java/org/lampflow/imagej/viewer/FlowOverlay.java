package org.lampflow.imagej.viewer;

import ij.ImagePlus;
import ij.gui.Overlay;
import ij.gui.Roi;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.lampflow.field.Frame;
import org.lampflow.field.Source;
import org.lampflow.imagej.figure.Arrows;
import org.lampflow.imagej.figure.FieldStyle;
import org.lampflow.imagej.figure.Legend;
import org.lampflow.imagej.figure.RasterSurface;
import org.lampflow.imagej.figure.Surface;
import org.lampflow.imagej.figure.Viewport;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.LampException;

/**
 * One overlay item that draws the arrows of whichever frame is shown. It reads that frame when it is painted, so it
 * costs the same on any length of series, needs no listener, and goes when its image or overlay does.
 */
public final class FlowOverlay extends Roi {
    private static final long serialVersionUID = 1L;
    private static final String NAME = "LAMP flow";
    /** A saved TIFF keeps only this item's rectangle, which must not show. All zeros would mean yellow. */
    private static final Color INVISIBLE = new Color(0x00ffffff, true);
    private static final Color LEGEND_BACKGROUND = new Color(0xd0e0e0e0, true);
    /** A narrower picture, such as a flattened grid of one pixel per vector, would vanish behind the legend. */
    private static final int MIN_LEGEND_WIDTH = 240;

    private final transient Arrows arrows;
    private transient Source flow;
    private transient ImagePlus owner;
    private transient Frame loaded;
    private int loadedIndex = -1;

    private FlowOverlay(ImagePlus image, Source flow, Arrows arrows) {
        super(0, 0, image.getWidth(), image.getHeight());
        this.arrows = arrows;
        this.flow = flow;
        owner = image;
        setName(NAME);
        setStrokeColor(INVISIBLE);
    }

    /** Replaces any earlier arrows. The flow has the image's size and frames, and must stay open. */
    public static void showArrows(ImagePlus image, Source flow, Arrows arrows) {
        removeArrows(image);
        Overlay overlay = image.getOverlay() == null ? new Overlay() : image.getOverlay();
        overlay.add(new FlowOverlay(image, flow, arrows));
        image.setOverlay(overlay);
        image.setHideOverlay(false);
    }

    static boolean hasArrows(ImagePlus image) {
        return image.getOverlay() != null && image.getOverlay().get(NAME) != null;
    }

    /** Leaves all other overlay items. */
    public static void removeArrows(ImagePlus image) {
        if (image.getOverlay() != null) {
            image.getOverlay().remove(NAME);
            image.draw();
        }
    }

    /** The frame that an image shows, from 0. With one frame, the slices are time. */
    public static int getShownFrame(ImagePlus image) {
        return (image.getCurrentSlice() - 1) / image.getNChannels();
    }

    @Override
    public void draw(Graphics graphics) {
        if (imp != null && imp.getStackSize() > 1 && flow != null) {
            // Make Composite hands the overlay on to a new image.
            owner = imp;
        }
        Frame frame = readShownFrame();
        if (frame == null || imp == null) {
            return;
        }
        double zoom = ic == null ? 1 : ic.getMagnification();
        Rectangle view = ic == null ? new Rectangle(imp.getWidth(), imp.getHeight()) : new Rectangle(ic.getSrcRect());
        view.translate(-getBounds().x, -getBounds().y);
        Graphics2D copy = (Graphics2D) graphics.create();
        Surface surface = new RasterSurface(copy);
        Viewport viewport = new Viewport(view, new Rectangle2D.Double(0, 0, view.width * zoom, view.height * zoom),
                ViewerScene.FONT_SIZE);
        arrows.drawArrows(surface, viewport, frame, Color.WHITE);
        double width = viewport.box().getWidth();
        if (width >= MIN_LEGEND_WIDTH) {
            Legend legend = new Legend(arrows.listLegendEntries(viewport,
                    FieldStyle.listStatuses(List.of(new Snapshot(frame, null))), Color.WHITE), viewport.fontSize());
            double height = legend.computeHeight(width);
            surface.fillShape(new Rectangle2D.Double(0, viewport.box().getMaxY() - height, width, height),
                    LEGEND_BACKGROUND);
            legend.drawLegend(surface, 2, viewport.box().getMaxY() - height, width);
        }
        copy.dispose();
    }

    /** Null once the data has gone or changed its shape. */
    private synchronized Frame readShownFrame() {
        if (flow == null) {
            return loaded;
        }
        int index = getShownFrame(owner);
        if (index >= flow.frames() || owner.getWidth() != flow.layout().width()
                || owner.getHeight() != flow.layout().height()) {
            return null;
        }
        // A frame in memory is read every time, so that the arrows follow the user's edits.
        if (index != loadedIndex || flow.readsRowsCheaply()) {
            Frame frame = new Frame(flow.layout());
            try {
                flow.read(index, frame);
            } catch (LampException closedOrChanged) {
                return null;
            }
            loaded = frame;
            loadedIndex = index;
        }
        return loaded;
    }

    /** Flatten, Duplicate and Crop copy the overlay to other pixels, so a copy keeps to the frame shown now. */
    @Override
    public synchronized Object clone() {
        FlowOverlay copy = (FlowOverlay) super.clone();
        if (flow != null) {
            copy.loaded = readShownFrame();
            copy.flow = null;
            copy.owner = null;
            if (owner.getNChannels() > 1) {
                copy.setPosition(0, owner.getSlice(), owner.getFrame());
            } else {
                copy.setPosition(owner.getCurrentSlice());
            }
        }
        return copy;
    }

    /** A click must not turn the arrows into a selection, which commands would take for a mask. */
    @Override
    public boolean contains(int column, int row) {
        return false;
    }
}
