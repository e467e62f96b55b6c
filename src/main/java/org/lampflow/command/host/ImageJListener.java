package org.lampflow.command.host;

import ij.IJ;
import ij.Prefs;
import ij.WindowManager;
import ij.gui.GUI;
import java.awt.Rectangle;
import java.awt.Window;
import java.util.concurrent.TimeUnit;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** Reports to ImageJ's Log and status bar, and stops on Esc. */
final class ImageJListener implements Listener, AutoCloseable {
    private static final long REPAINT_AFTER = TimeUnit.MILLISECONDS.toNanos(100);
    private static final String LOG = "Log";
    private static final int READABLE_WIDTH = 1000;

    private final String name;
    private volatile long painted = System.nanoTime() - REPAINT_AFTER;
    private volatile String shown = "";
    private volatile boolean cancelled;
    private boolean logged;

    ImageJListener(String label) {
        name = label.replace("...", "");
        IJ.resetEscape();
    }

    Task createTask() {
        return new Task(this, Prefs.getThreads());
    }

    @Override
    public synchronized void log(String line) {
        if (!logged) {
            boolean wasOpen = WindowManager.getWindow(LOG) != null;
            IJ.log(name + ":");
            logged = true;
            if (!wasOpen && WindowManager.getWindow(LOG) != null) {
                widenWindow(WindowManager.getWindow(LOG));
            }
        }
        // The indent also keeps a title such as "\Clear" from being taken as an order to the Log.
        IJ.log("  " + line);
    }

    /** ImageJ's Log opens too narrow for a sentence, and where results then cover it. */
    private static void widenWindow(Window log) {
        Rectangle screen = GUI.getMaxWindowBounds(log);
        int width = Math.min(screen.width, Math.max(log.getWidth(), READABLE_WIDTH));
        log.setBounds(screen.x, screen.y + screen.height - log.getHeight(), width, log.getHeight());
    }

    @Override
    public void progress(String stage, double share) {
        if (System.nanoTime() - painted >= REPAINT_AFTER || !stage.equals(shown)) {
            shown = stage;
            painted = System.nanoTime();
            IJ.showStatus(name + ": " + stage + " (Esc stops)");
            IJ.showProgress(Math.min(share, 0.999));
        }
    }

    @Override
    public boolean cancelled() {
        if (IJ.escapePressed()) {
            // Kept, because ImageJ forgets the key when the next command starts.
            cancelled = true;
        }
        return cancelled;
    }

    @Override
    public void close() {
        IJ.showProgress(1.0);
        IJ.showStatus(cancelled ? name + " was stopped" : "");
    }
}
