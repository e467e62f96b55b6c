package org.lampflow.imagej.viewer;

import ij.IJ;
import ij.ImagePlus;
import ij.gui.GUI;
import ij.gui.StackWindow;
import java.awt.Color;
import java.awt.Component;
import java.awt.EventQueue;
import java.awt.Graphics2D;
import java.awt.Label;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.figure.ColorBar;
import org.lampflow.imagej.figure.FieldPainter;
import org.lampflow.imagej.figure.RasterSurface;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.LampException;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** The window of a series. It may stay hidden behind the viewer that shows its data, until it is selected. */
final class ViewerWindow extends StackWindow {
    private static final long serialVersionUID = 1L;
    private static final Color WARNING_COLOR = new Color(0xb00020);
    private static final int BAR_MARGIN = 6;

    private final ViewerControls controls = new ViewerControls(this);
    private final Label rawHeading = new Label();
    private final Label heading = new Label();
    private final Label readout = new Label();
    private final BufferedCanvas rawPane = new BufferedCanvas(graphics -> Optional.ofNullable(imp)
            .ifPresent(image -> ViewerCanvas.paintUnlessLocked(image, () -> drawPane(graphics, true))));
    private final BufferedCanvas colorBar = new BufferedCanvas(this::drawColorBar);
    private final BufferedCanvas legend = new BufferedCanvas(this::drawLegend);
    /** The settings that a background thread is making a scene for, or null. */
    private final transient AtomicReference<ViewerSettings> requested = new AtomicReference<>();
    /** Null while ImageJ's constructors run. */
    private transient volatile ViewerScene scene;
    /** The last fields that were drawn: on the canvas, and on the raw pane. */
    private final transient Snapshot[] drawn = new Snapshot[2];
    private transient Object failedInputs;
    private Point cursorPosition;
    private boolean isCursorOnRaw;
    private volatile int shownChannel;

    /** It replaces the image's window, and is not yet visible. */
    ViewerWindow(ImagePlus image, ViewerScene initialScene) {
        super(image, new ViewerCanvas(image));
        readout.setName("readout");
        rawPane.setName("raw pane");
        rawPane.addMouseMotionListener(new MouseAdapter() {
            @Override
            public void mouseMoved(MouseEvent event) {
                moveCursor(event.getX(), event.getY(), true);
            }
        });
        List.of(controls, rawHeading, heading, rawPane, colorBar, legend, readout).forEach(this::add);
        Stream.of(cSelector, zSelector, tSelector).filter(slider -> slider != null && slider != getFrameSlider())
                .forEach(slider -> slider.setVisible(false));
        GUI.scale(controls);
        setLayout(new ViewerLayout(this, controls, rawHeading, heading, rawPane, colorBar, legend, readout));
        shownChannel = image.getC();
        showScene(initialScene);
        fitToScreen();
    }

    ViewerSettings getSettings() {
        ViewerSettings pending = requested.get();
        return pending != null ? pending : scene.settings();
    }

    ViewerScene getScene() {
        return scene;
    }

    /** Null for a single frame. */
    Component getFrameSlider() {
        return imp == null || imp.getStackSize() == imp.getNChannels() ? null
                : tSelector != null ? tSelector : zSelector;
    }

    /** Makes the scene in the background, since a mean reads every frame. A later request cancels an earlier one. */
    void requestScene(ViewerSettings settings) {
        requested.set(settings);
        ImagePlus image = imp;
        Thread.ofPlatform().daemon().name("LAMP viewer").start(() -> {
            try {
                ViewerScene next = ViewerScene.createScene(image, settings, scene, new Task(new Listener() {
                    @Override
                    public void progress(String stage, double share) {
                        IJ.showProgress(share);
                    }

                    @Override
                    public boolean cancelled() {
                        return closed || requested.get() != settings;
                    }
                }, 1));
                finishRequest(settings, () -> showScene(next));
            } catch (RuntimeException e) {
                finishRequest(settings, () -> showFailure(e));
            } finally {
                IJ.showProgress(1.0);
            }
        });
    }

    private void finishRequest(ViewerSettings settings, Runnable update) {
        EventQueue.invokeLater(() -> {
            if (requested.get() == settings && !closed) {
                try {
                    update.run();
                } catch (RuntimeException e) {
                    showFailure(e);
                }
                requested.compareAndSet(settings, null);
            }
        });
    }

    void showScene(ViewerScene next) {
        boolean changesPanes = scene != null && (scene.rawView() == null) != (next.rawView() == null);
        scene = next;
        failedInputs = null;
        Arrays.fill(drawn, null);
        int channel = next.style().showsStatus() && Calibrations.hasStatus(imp) ? imp.getNChannels()
                : next.view().getLayout().componentNames().indexOf(next.style().quantity().key()) + 1;
        if (channel > 0 && channel != imp.getC()) {
            shownChannel = channel;
            imp.setC(channel);
        }
        boolean isStatistics = next.view().flow().getMetadata().content() == SeriesMetadata.Content.STATISTICS;
        rawHeading.setText(isStatistics ? "Measured" : "Raw");
        heading.setText(next.rawView() == null ? "" : isStatistics ? "Corrected" : "Repaired");
        if (!next.warning().isEmpty()) {
            heading.setText(next.warning());
        }
        heading.setForeground(next.warning().isEmpty() ? Color.BLACK : WARNING_COLOR);
        rawHeading.setVisible(next.rawView() != null);
        rawPane.setVisible(next.rawView() != null);
        controls.showScene(next);
        showMessage("");
        if (changesPanes) {
            fitToScreen();
        }
        List.of(ic, colorBar, legend).forEach(Component::repaint);
    }

    private void fitToScreen() {
        setMinimumSize(getLayout().minimumLayoutSize(this));
        setSize(getLayout().preferredLayoutSize(this));
        validate();
        Rectangle screen = GUI.getMaxWindowBounds(this);
        setLocation(Math.max(screen.x, Math.min(getX(), screen.x + screen.width - getWidth() - 2 * BAR_MARGIN)),
                Math.max(screen.y, Math.min(getY(), screen.y + screen.height - getHeight() - 5 * BAR_MARGIN)));
    }

    /** Asks for a new scene if the image or its channel has changed. ImageJ draws the image until that is ready. */
    boolean hasCurrentScene() {
        if (scene == null || imp == null) {
            return false;
        }
        try {
            Object inputs = ViewerScene.describeInputs(imp);
            if (imp.getC() != shownChannel) {
                shownChannel = imp.getC();
                List<String> names = Calibrations.layout(imp).componentNames();
                requestScene(getSettings().withQuantity(shownChannel > names.size() ? Calibrations.STATUS
                        : names.get(shownChannel - 1)));
            } else if (!inputs.equals(scene.inputs()) && !inputs.equals(failedInputs)) {
                failedInputs = inputs;
                requestScene(getSettings());
            }
            return inputs.equals(scene.inputs());
        } catch (RuntimeException e) {
            showFailure(e);
            return false;
        }
    }

    void drawPane(Graphics2D graphics, boolean isRaw) {
        ViewerScene current = scene;
        if (isRaw && (!hasCurrentScene() || current.rawView() == null)) {
            return;
        }
        try {
            drawn[isRaw ? 1 : 0] = current.drawPane(graphics, ((ViewerCanvas) ic).createViewport(),
                    FlowOverlay.getShownFrame(imp), isRaw);
            showReadout();
        } catch (RuntimeException e) {
            showFailure(e);
        }
        if (!isRaw) {
            rawPane.repaint();
            legend.repaint();
        }
    }

    private void drawColorBar(Graphics2D graphics) {
        new ColorBar(scene.style(), ViewerScene.FONT_SIZE - 1).drawBar(new RasterSurface(graphics), 0, BAR_MARGIN,
                colorBar.getHeight() - 2 * BAR_MARGIN);
    }

    private void drawLegend(Graphics2D graphics) {
        new FieldPainter(scene.style(), ((ViewerCanvas) ic).createViewport()).createLegend()
                .drawLegend(new RasterSurface(graphics), 1, 1, legend.getWidth());
    }

    void moveCursor(int x, int y, boolean isOnRaw) {
        cursorPosition = new Point(x, y);
        isCursorOnRaw = isOnRaw;
        showReadout();
    }

    private void showReadout() {
        Snapshot snapshot = drawn[isCursorOnRaw ? 1 : 0];
        if (cursorPosition != null && snapshot != null) {
            readout.setForeground(Color.BLACK);
            readout.setText(scene.formatReadout(snapshot, ic.offScreenX(cursorPosition.x),
                    ic.offScreenY(cursorPosition.y)));
        }
    }

    /** Commands such as Crop and Close dismantle a stack on their own thread, so any read of it may fail. */
    private void showFailure(RuntimeException failure) {
        showMessage(failure instanceof LampException ? failure.getMessage() : "Cannot draw the series: " + failure);
    }

    /** In the line of the readout, until the cursor moves over the field. */
    void showMessage(String message) {
        if (!message.isEmpty()) {
            cursorPosition = null;
        }
        readout.setForeground(WARNING_COLOR);
        readout.setText(message);
    }

    /** ImageJ's constructors show the window before it has its controls. */
    @Override
    @SuppressWarnings("deprecation")
    public void show() {
        if (scene == null) {
            imp.setActivated();
        } else {
            super.show();
        }
    }

    /** The Window menu and a macro's selectImage come here. */
    @Override
    public void toFront() {
        if (scene != null && !closed && !isVisible()) {
            setVisible(true);
        }
        super.toFront();
    }

    /** A hidden raw series appears again. Hidden error bars close too, unless a macro may still need them. */
    @Override
    public boolean close() {
        ImagePlus image = imp;
        boolean isReplaced = image == null || image.getWindow() != this;
        ImagePlus raw = isReplaced ? null : Companions.findImage(image, Companions.Role.RAW);
        ImagePlus errors = isReplaced ? null : Companions.findImage(image, Companions.Role.UNCERTAINTY);
        if (!super.close()) {
            return false;
        }
        if (errors != null && !errors.isVisible() && !IJ.isMacro()) {
            errors.close();
        }
        if (raw != null && !IJ.isMacro() && raw.getWindow() instanceof ViewerWindow hidden && !hidden.isVisible()) {
            hidden.toFront();
        }
        return true;
    }

    @Override
    public void mouseWheelMoved(MouseWheelEvent event) {
        if (event.isControlDown() || event.isShiftDown()) {
            Point position = Objects.requireNonNullElse(cursorPosition, new Point());
            if (event.getWheelRotation() < 0) {
                ic.zoomIn(position.x, position.y);
            } else {
                ic.zoomOut(position.x, position.y);
            }
        } else if (imp.getNFrames() > 1) {
            imp.setT(imp.getT() + event.getWheelRotation());
        } else {
            imp.setZ(imp.getZ() + event.getWheelRotation());
        }
    }

    @Override
    public Rectangle getMaximumBounds() {
        return GUI.getMaxWindowBounds(this);
    }

    @Override
    public void maximize() {
        validate();
    }

    @Override
    public void minimize() {
        validate();
    }
}
