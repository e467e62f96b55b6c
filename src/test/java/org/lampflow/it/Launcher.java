package org.lampflow.it;

import ij.ImageJ;
import ij.gui.MultiLineLabel;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Label;
import java.awt.Window;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** Starts ImageJ on a macro. A macro error opens a dialog that would wait for ever, so it is printed instead. */
public final class Launcher {
    static final int TIMEOUT_MINUTES = 15;

    private Launcher() {
    }

    public static void main(String[] macro) {
        startTimeout();
        new Timer(true).schedule(new TimerTask() {
            @Override
            public void run() {
                for (Window window : Window.getWindows()) {
                    if (window instanceof Dialog && window.isShowing()) {
                        System.out.println("A dialog is waiting: " + readText((Dialog) window));
                        Runtime.getRuntime().halt(1);
                    }
                }
            }
        }, 1000, 500);
        ImageJ.main(new String[] {"-port0", "-batch", macro[0]});
    }

    /** Ends this process from within, so that xvfb-run stops its server too. */
    static void startTimeout() {
        new Timer(true).schedule(new TimerTask() {
            @Override
            public void run() {
                System.out.println("Still running after " + TIMEOUT_MINUTES + " minutes.");
                Runtime.getRuntime().halt(1);
            }
        }, TimeUnit.MINUTES.toMillis(TIMEOUT_MINUTES));
    }

    /** The title and the messages of one of ImageJ's dialogs. */
    static String readText(Container container) {
        StringBuilder text = new StringBuilder(container instanceof Dialog ? ((Dialog) container).getTitle() : "");
        for (Component part : container.getComponents()) {
            if (part instanceof MultiLineLabel) {
                text.append(' ').append(String.join(" ", readLines((MultiLineLabel) part)));
            } else if (part instanceof Label) {
                text.append(' ').append(((Label) part).getText());
            } else if (part instanceof Container) {
                text.append(readText((Container) part));
            }
        }
        return text.toString();
    }

    private static Iterable<String> readLines(MultiLineLabel label) {
        try {
            Field lines = MultiLineLabel.class.getDeclaredField("lines");
            lines.setAccessible(true);
            return Arrays.asList((String[]) lines.get(label));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
