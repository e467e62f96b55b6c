package org.lampflow.it;

import ij.IJ;
import ij.ImageJ;
import ij.gui.GenericDialog;
import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Label;
import java.awt.TextField;
import java.awt.Window;
import java.awt.event.ActionEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Works ImageJ's menu and dialogs as a user does, from inside its process. */
final class UiDriver {
    private UiDriver() {
    }

    /** Starts ImageJ with its main window, runs the steps, and exits with 1 if they throw. */
    static void runInImageJ(Runnable steps) {
        Launcher.startTimeout();
        try {
            new ImageJ();
            steps.run();
            Runtime.getRuntime().halt(0);
        } catch (RuntimeException | AssertionError e) {
            e.printStackTrace();
            listDialogs().forEach(dialog -> System.out.println(Launcher.readText(dialog)));
            System.out.println(IJ.getLog());
            Runtime.getRuntime().halt(1);
        }
    }

    static void checkThat(boolean condition, Object message) {
        if (!condition) {
            throw new AssertionError(message);
        }
    }

    static void waitUntil(String what, BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            checkThat(tries < 30_000, "Timed out waiting for " + what);
            IJ.wait(10);
        }
    }

    static List<Dialog> listDialogs() {
        return Arrays.stream(Window.getWindows()).filter(window -> window instanceof Dialog && window.isShowing())
                .map(Dialog.class::cast).toList();
    }

    /** Chooses the menu item, and returns its dialog. */
    static Dialog openDialog(String command) {
        IJ.doCommand(command);
        return waitForDialog(null);
    }

    /** The dialog that opens after or above this one. */
    static Dialog waitForDialog(Dialog earlier) {
        waitUntil("a dialog", () -> listDialogs().stream().anyMatch(dialog -> dialog != earlier));
        // A dialog counts as showing a moment before the event thread has set up its widgets.
        IJ.wait(300);
        return listDialogs().stream().filter(dialog -> dialog != earlier).findFirst().get();
    }

    /** Waits for the menu item's thread to end. A dialog meanwhile is a failure's message. */
    static void waitForCommand(String command) {
        waitUntil(command, () -> {
            checkThat(listDialogs().isEmpty(), command + " opened a dialog.");
            return !isRunning(command);
        });
    }

    static boolean isRunning(String threadName) {
        return Thread.getAllStackTraces().keySet().stream().anyMatch(thread -> thread.getName().startsWith(threadName));
    }

    static void pressButton(Dialog dialog, String label) {
        Button button = (Button) listComponents(dialog).stream().filter(part -> part instanceof Button
                && ((Button) part).getLabel().trim().equals(label)).findFirst().get();
        EventQueue.invokeLater(() -> button.dispatchEvent(new ActionEvent(button, ActionEvent.ACTION_PERFORMED, "")));
        if (!label.equals("Help") && !label.endsWith("...")) {
            waitUntil(label + " to close the dialog", () -> !dialog.isDisplayable());
        }
    }

    /** Sets the widget of this label. Returns false if the dialog has none. */
    static boolean setValue(Dialog dialog, String label, String value) {
        Component widget = findWidget(dialog, label);
        if (widget instanceof TextField) {
            ((TextField) widget).setText(value);
        } else if (widget instanceof Checkbox) {
            ((Checkbox) widget).setState(Boolean.parseBoolean(value));
        } else if (widget != null) {
            ((Choice) widget).select(value);
            checkThat(value.equals(((Choice) widget).getSelectedItem()), label + " does not offer " + value);
        }
        return widget != null;
    }

    static String getText(Dialog dialog, String label) {
        return ((TextField) findWidget(dialog, label)).getText();
    }

    private static Component findWidget(Dialog dialog, String label) {
        checkThat(dialog instanceof GenericDialog, Launcher.readText(dialog));
        List<Component> parts = listComponents(dialog);
        for (int i = 0; i < parts.size(); i++) {
            Component part = parts.get(i);
            if (part instanceof Checkbox && ((Checkbox) part).getLabel().equals(label)) {
                return part;
            }
            if (part instanceof Label && ((Label) part).getText().equals(label + ":")) {
                return parts.get(i + 1);
            }
        }
        return null;
    }

    static List<Component> listComponents(Container container) {
        List<Component> parts = new ArrayList<>();
        for (Component part : container.getComponents()) {
            parts.addAll(part instanceof Container ? listComponents((Container) part) : Arrays.asList(part));
        }
        return parts;
    }
}
