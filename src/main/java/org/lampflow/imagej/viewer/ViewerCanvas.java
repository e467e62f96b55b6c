package org.lampflow.imagej.viewer;

import ij.IJ;
import ij.ImagePlus;
import ij.Prefs;
import ij.gui.ImageCanvas;
import ij.gui.Overlay;
import ij.gui.Roi;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import java.awt.geom.Rectangle2D;
import javax.swing.Timer;
import org.lampflow.imagej.figure.Surface;
import org.lampflow.imagej.figure.Viewport;
import org.lampflow.imagej.roi.RoiRole;

/** ImageJ's canvas, whose pixels are the vectors, so that its tools work. Zooming never resizes the window. */
final class ViewerCanvas extends ImageCanvas {
    private static final long serialVersionUID = 1L;
    private static final double ZOOM_STEP = 1.5;
    private static final int MIN_VISIBLE_COUNT = 4;
    private static final int LOCK_POLL_MILLIS = 100;
    private static final Color ROLE_COLOR = new Color(0x00c060);
    private static final Color LABEL_BACKGROUND = new Color(0xd8ffffff, true);

    private final Timer repaintTimer = new Timer(LOCK_POLL_MILLIS, event -> repaint());

    ViewerCanvas(ImagePlus image) {
        super(image);
        repaintTimer.setRepeats(false);
    }

    Viewport createViewport() {
        return new Viewport(new Rectangle(srcRect), new Rectangle2D.Double(0, 0, srcRect.width * magnification,
                srcRect.height * magnification), ViewerScene.FONT_SIZE);
    }

    @Override
    public void paint(Graphics target) {
        setPaintPending(false);
        if (!paintUnlessLocked(imp, () -> paintImage(target))) {
            repaintTimer.restart();
        }
    }

    /**
     * Crop locks the image and empties its stack, and reading the dimensions then makes ImageJ reset them. Locking
     * takes the image's monitor, so it waits for a paint that has begun.
     *
     * @return whether the image was not locked
     */
    static boolean paintUnlessLocked(ImagePlus image, Runnable paint) {
        synchronized (image) {
            if (image.isLocked()) {
                return false;
            }
            paint.run();
            return true;
        }
    }

    private void paintImage(Graphics target) {
        if (getParent() instanceof ViewerWindow window && window.hasCurrentScene()) {
            BufferedCanvas.paintBuffered(target, this, graphics -> {
                window.drawPane(graphics, false);
                drawRois(graphics);
            });
        } else {
            super.paint(target);
        }
    }

    /** ImageCanvas keeps its own drawing of overlays private. */
    private void drawRois(Graphics2D graphics) {
        for (Overlay overlay : new Overlay[] {imp.getHideOverlay() ? null : imp.getOverlay(), getShowAllList()}) {
            Roi[] rois = overlay == null ? new Roi[0] : overlay.toArray();
            for (int i = 0; i < rois.length; i++) {
                if (!(rois[i] instanceof FlowOverlay) && (overlay == getShowAllList() && !Prefs.showAllSliceOnly
                        || isOnShownFrame(rois[i]))) {
                    boolean hasRole = RoiRole.findNamedRole(rois[i]) != null;
                    drawOverlayRoi(graphics, rois[i], hasRole || overlay.getDrawLabels() && overlay.getDrawNames()
                            ? rois[i].getName() : overlay.getDrawLabels() ? String.valueOf(i + 1) : null);
                }
            }
        }
        Roi selection = imp.getRoi();
        if (selection != null) {
            graphics.setStroke(new BasicStroke(1));
            selection.draw(graphics);
        }
    }

    private boolean isOnShownFrame(Roi roi) {
        int frame = roi.hasHyperStackPosition() ? Math.max(roi.getTPosition(), roi.getZPosition()) : roi.getPosition();
        return frame <= 0 || frame == FlowOverlay.getShownFrame(imp) + 1;
    }

    private void drawOverlayRoi(Graphics2D graphics, Roi roi, String label) {
        ImagePlus owner = roi.getImage();
        Color color = roi.getStrokeColor();
        roi.setImage(imp);
        if (RoiRole.findNamedRole(roi) != null) {
            roi.setStrokeColor(ROLE_COLOR);
        }
        graphics.setStroke(new BasicStroke(2));
        roi.drawOverlay(graphics);
        roi.setStrokeColor(color);
        roi.setImage(owner);
        if (label != null && !label.isEmpty()) {
            graphics.setFont(IJ.font12);
            int width = graphics.getFontMetrics().stringWidth(label) + 4;
            int x = Math.min(screenXD(roi.getXBase()) + 8, getWidth() - width);
            int y = Math.max(0, screenYD(roi.getYBase())) + 2;
            graphics.setColor(LABEL_BACKGROUND);
            graphics.fillRect(x, y, width, 15);
            graphics.setColor(Surface.INK);
            graphics.drawString(label, x + 2, y + 12);
        }
    }

    @Override
    public void mouseMoved(MouseEvent event) {
        super.mouseMoved(event);
        if (getParent() instanceof ViewerWindow window) {
            window.moveCursor(event.getX(), event.getY(), false);
        }
    }

    @Override
    public void zoomIn(int screenX, int screenY) {
        zoomAbout(screenX, screenY, Math.max(MIN_VISIBLE_COUNT, (int) (srcRect.width / ZOOM_STEP)));
    }

    @Override
    public void zoomOut(int screenX, int screenY) {
        zoomAbout(screenX, screenY, (int) Math.ceil(srcRect.width * ZOOM_STEP));
    }

    @Override
    public void unzoom() {
        zoomAbout(0, 0, imp.getWidth());
    }

    @Override
    public void zoom100Percent() {
        unzoom();
    }

    @Override
    public void fitToWindow() {
        unzoom();
    }

    /** Shows {@code columnCount} columns, and keeps the vector at the screen position where it is. */
    void zoomAbout(int screenX, int screenY, int columnCount) {
        int width = Math.min(imp.getWidth(), columnCount);
        double zoom = (double) dstWidth / width;
        setSourceRect(new Rectangle((int) Math.round(srcRect.x + screenX / magnification - screenX / zoom),
                (int) Math.round(srcRect.y + screenY / magnification - screenY / zoom), width,
                Math.ceilDiv(width * imp.getHeight(), imp.getWidth())));
        repaint();
    }
}
