package org.lampflow.it;

import static org.lampflow.it.UiDriver.checkThat;

import ij.IJ;
import ij.Prefs;
import ij.WindowManager;
import ij.macro.MacroRunner;
import java.awt.Dialog;
import java.awt.event.KeyEvent;
import java.io.File;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** Enters invalid values in dialogs, and presses Esc in the middle of jobs. */
public final class CancellationScenario {
    private static final String TRAIN = "LAMP Train...";
    private static final File DIRECTORY = new File("results").getAbsoluteFile();

    private CancellationScenario() {
    }

    public static void main(String[] arguments) {
        UiDriver.runInImageJ(() -> {
            checkThat(DIRECTORY.mkdir(), DIRECTORY);
            Prefs.setThreads(2);
            Dialog message = UiDriver.openDialog(TRAIN);
            checkThat(Launcher.readText(message).contains("No image is open"), Launcher.readText(message));
            UiDriver.pressButton(message, "OK");
            cancelCommand("LAMP Open Sample", "frames=3000 output=[" + DIRECTORY + "/a.tif]",
                    () -> DIRECTORY.list().length > 0);
            IJ.run("LAMP Open Sample", "frames=400 gaps=0.2");
            cancelCommand(TRAIN, "model=[" + DIRECTORY + "/a.lamp]", () -> UiDriver.isRunning("LAMP worker"));
            cancelCommand("LAMP Repair...", "output=[" + DIRECTORY + "/a.tif]",
                    () -> UiDriver.isRunning("LAMP worker"));
            chooseVariables(arguments[0]);
            IJ.run("LAMP Open Sample", "frames=30");
            correctInvalidValue();
        });
    }

    private static void cancelCommand(String command, String options, BooleanSupplier hasStarted) {
        int images = WindowManager.getImageCount();
        MacroRunner macro = new MacroRunner("run('" + command + "', '" + options + "'); print('went on');");
        UiDriver.waitUntil(command + " to start", hasStarted);
        IJ.setKeyDown(KeyEvent.VK_ESCAPE);
        UiDriver.waitUntil(command + " to stop", () -> !macro.getThread().isAlive());
        checkThat(!UiDriver.isRunning("LAMP worker"), "A thread is left.");
        checkThat(DIRECTORY.list().length == 0, Arrays.toString(DIRECTORY.list()));
        checkThat(WindowManager.getImageCount() == images && UiDriver.listDialogs().isEmpty(), "A window is left.");
        checkThat(!String.valueOf(IJ.getLog()).contains("went on"), "The macro went on.");
        System.out.println("Stopped " + command);
    }

    private static void chooseVariables(String file) {
        Dialog dialog = UiDriver.openDialog("LAMP Import PIV...");
        UiDriver.setValue(dialog, "File or folder", file);
        UiDriver.pressButton(dialog, "OK");
        Dialog variables = UiDriver.waitForDialog(dialog);
        UiDriver.setValue(variables, "u", "DispX (4 x 6 x 2)");
        UiDriver.setValue(variables, "v", "DispY (4 x 6 x 2)");
        UiDriver.pressButton(variables, "OK");
        UiDriver.waitForCommand("LAMP Import PIV...");
        String info = WindowManager.getImage("own-names").getInfoProperty();
        checkThat(info.contains("variables=u:DispX,v:DispY"), info);
    }

    private static void correctInvalidValue() {
        String model = DIRECTORY + "/flow.lamp";
        Dialog dialog = UiDriver.openDialog(TRAIN);
        checkThat(UiDriver.setValue(dialog, "Save the model as", model), "There is no field for the model.");
        UiDriver.setValue(dialog, "Patch size", "l6");
        UiDriver.setValue(dialog, "Modes", "3");
        UiDriver.pressButton(dialog, "OK");
        Dialog again = UiDriver.waitForDialog(dialog);
        checkThat(Launcher.readText(again).contains("whole number"), Launcher.readText(again));
        UiDriver.setValue(again, "Patch size", "16");
        UiDriver.pressButton(again, "OK");
        UiDriver.waitForCommand(TRAIN);
        long written = new File(model).lastModified();

        Dialog later = UiDriver.openDialog(TRAIN);
        checkThat(UiDriver.getText(later, "Modes").equals("3"), "The modes were forgotten.");
        UiDriver.setValue(later, "Save the model as", model);
        UiDriver.pressButton(later, "OK");
        Dialog question = UiDriver.waitForDialog(later);
        checkThat(Launcher.readText(question).contains("Replace it?"), Launcher.readText(question));
        UiDriver.pressButton(question, "Cancel");
        UiDriver.pressButton(UiDriver.waitForDialog(question), "Cancel");
        UiDriver.waitForCommand(TRAIN);
        checkThat(written > 0 && written == new File(model).lastModified(), "The model was replaced.");

        IJ.runMacro("run('" + TRAIN + "', 'model=[" + model + "]');");
        checkThat(!IJ.runMacro("return call('org.lampflow.command.Results.get', 'modes');").matches("3|"),
                "A macro used the dialog's modes.");
        Dialog reconstruct = UiDriver.openDialog("LAMP Reconstruct...");
        checkThat(UiDriver.getText(reconstruct, "Model").equals(model), "The new model is not offered.");
    }
}
