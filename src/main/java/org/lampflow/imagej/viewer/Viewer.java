package org.lampflow.imagej.viewer;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.macro.Interpreter;
import java.awt.EventQueue;
import java.awt.GraphicsEnvironment;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.calibration.FlipDetector;
import org.lampflow.imagej.view.Displays;
import org.lampflow.task.Task;

/** Opens images in the viewer, where ImageJ has a user and a display. */
public final class Viewer {
    private static final int FOCUS_TIMEOUT_MILLIS = 1000;
    private static final int POLL_MILLIS = 5;

    private Viewer() {
    }

    /**
     * Shows a command's result: a series in the viewer, and any other image in a plain window. Error bars that come
     * with a fill stay hidden, as does the raw series of a result, since the viewer shows both.
     */
    public static void showResult(ImagePlus image, boolean isMainResult) {
        FlipDetector.recordFingerprint(image);
        // The viewer would hide the arrows that Show Flow lays over its scalar stacks.
        if (!isAvailable() || !Calibrations.hasStatus(image) || FlowOverlay.hasArrows(image)) {
            Displays.showImage(image);
            return;
        }
        SeriesMetadata.Content content = Calibrations.readMetadata(image).content();
        ViewerScene scene = ViewerScene.createScene(image, ViewerSettings.DEFAULT, null, Task.silent());
        image.show();
        ViewerWindow window = new ViewerWindow(image, scene);
        if (isMainResult || content != SeriesMetadata.Content.UNCERTAINTY) {
            activateWindow(window);
            ImagePlus raw = Companions.findImage(image, Companions.Role.RAW);
            if (raw != null && raw.getWindow() instanceof ViewerWindow rawWindow) {
                rawWindow.setVisible(false);
            }
        }
    }

    /** Gives an open series the viewer as its window, or changes the settings of the one that it has. */
    public static void showSeries(ImagePlus image, ViewerSettings settings, Task task) {
        if (!isAvailable() || image.getWindow() == null) {
            return;
        }
        if (image.getWindow() instanceof ViewerWindow window) {
            ViewerScene scene = ViewerScene.createScene(image, settings, window.getScene(), task);
            runOnEventThread(() -> window.showScene(scene));
            activateWindow(window);
        } else {
            activateWindow(new ViewerWindow(image, ViewerScene.createScene(image, settings, null, task)));
        }
    }

    /** Empty if {@code image}, which may be null, is not shown in the viewer. */
    public static Optional<ViewerSettings> findSettings(ImagePlus image) {
        return image != null && image.getWindow() instanceof ViewerWindow window
                ? Optional.of(window.getScene().settings()) : Optional.empty();
    }

    private static boolean isAvailable() {
        return IJ.getInstance() != null && !Interpreter.isBatchMode() && !GraphicsEnvironment.isHeadless();
    }

    /** Waits for the focus, since the event of an earlier window would make that image the active one again. */
    private static void activateWindow(ViewerWindow window) {
        window.toFront();
        window.getCanvas().requestFocusInWindow();
        for (int elapsed = 0; elapsed < FOCUS_TIMEOUT_MILLIS && !window.isActive() && !EventQueue.isDispatchThread();
                elapsed += POLL_MILLIS) {
            IJ.wait(POLL_MILLIS);
        }
        runOnEventThread(window::validate);
        WindowManager.setCurrentWindow(window);
    }

    private static void runOnEventThread(Runnable update) {
        CompletableFuture.runAsync(update, EventQueue.isDispatchThread() ? Runnable::run : EventQueue::invokeLater)
                .join();
    }
}
