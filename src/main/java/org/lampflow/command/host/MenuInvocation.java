package org.lampflow.command.host;

import ij.IJ;
import ij.Macro;
import ij.macro.Interpreter;
import ij.plugin.frame.Recorder;
import java.awt.GraphicsEnvironment;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.lampflow.task.LampException;

/** One run from the menu or a macro: gets the options, records them, and stops the macro on a failure. */
final class MenuInvocation {
    private final LampCommand command;

    MenuInvocation(LampCommand command) {
        this.command = command;
    }

    void run() {
        String macroOptions = Macro.getOptions();
        // ImageJ's own recording neither escapes quotes nor tells the key "status" from "inputstatus".
        boolean recording = IJ.recording() && command.getLabel().equals(Recorder.getCommand());
        try {
            if (macroOptions != null) {
                MacroOptions.parseOptions(macroOptions, command);
            } else if (hasUser() && command.hasDialog()) {
                new OptionsDialog(command).askOptions();
                command.askFollowUp();
            }
            if (recording) {
                runAndRecord();
            } else {
                command.runInImageJ(HostKind.IMAGEJ, () -> { });
            }
        } catch (CancellationException e) {
            LastRun.setValues(Map.of("error", "Cancelled."));
            if (Thread.currentThread().getName().startsWith("Run$_")) {
                stopMacro("Cancelled.");
            }
        } catch (LampException e) {
            reportFailure(e.getMessage());
        } catch (NoClassDefFoundError e) {
            reportFailure("A library is missing (" + e.getMessage()
                    + "). Plugins > LAMP > About LAMP says which to install.");
        } catch (RuntimeException e) {
            // ImageJ would show the trace and let the macro go on with the wrong image.
            if (!Macro.MACRO_CANCELED.equals(e.getMessage())) {
                IJ.handleException(e);
            }
            stopMacro(e.toString());
        } finally {
            // Not sooner: only while a command is pending does the Recorder ignore the activation of its windows.
            if (recording && command.getLabel().equals(Recorder.getCommand())) {
                Recorder.disableCommandRecording();
            }
        }
    }

    /** Records the line once the job has succeeded, and before any line that selects one of its results. */
    private void runAndRecord() {
        String line = formatMacroLine();
        // The ROI Manager would record what the job does in it.
        Recorder.suspendRecording();
        try {
            command.runInImageJ(HostKind.IMAGEJ, () -> {
                Recorder.resumeRecording();
                Recorder.recordString(line);
            });
        } finally {
            Recorder.resumeRecording();
        }
    }

    private String formatMacroLine() {
        String options = MacroOptions.formatOptions(command.getOptions());
        // Without a second argument, or with an empty one, the replay would open the dialog.
        String second = options.isEmpty() && command.hasDialog() ? " " : Recorder.fixString(options);
        return (Recorder.scriptMode() ? "IJ.run(\"" : "run(\"") + command.getLabel()
                + (second.isEmpty() ? "" : "\", \"" + second) + "\");\n";
    }

    private void reportFailure(String message) {
        LastRun.setValues(Collections.singletonMap("error", message));
        String name = command.getLabel().replace("...", "");
        if (hasUser()) {
            IJ.error(name, HelpFormatter.wrapText(message));
        } else {
            // IJ.error would wait for ever on a dialog that nobody sees.
            System.err.println(name + ": " + message);
            stopMacro(message);
        }
    }

    private static boolean hasUser() {
        return IJ.getInstance() != null && !GraphicsEnvironment.isHeadless();
    }

    private static void stopMacro(String message) {
        Interpreter macro = Interpreter.getInstance();
        if (macro != null) {
            // Unlike Interpreter.abort(), this neither waits two seconds nor kills other macros' threads.
            macro.setIgnoreErrors(true);
            macro.abort(message);
        }
        Macro.abort();
        throw new RuntimeException(Macro.MACRO_CANCELED);
    }
}
