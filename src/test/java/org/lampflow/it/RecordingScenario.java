package org.lampflow.it;

import static org.lampflow.it.UiDriver.checkThat;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.plugin.frame.Recorder;
import java.awt.Dialog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Fills in each dialog while the Recorder is on, replays what it recorded, and compares the two runs. */
public final class RecordingScenario {
    private static final String TITLE = "wake [1] \"b\" \\ 'c' ]";
    /** What is left of a 1366 x 768 screen beside a task bar. */
    private static final int MAX_HEIGHT = 700;
    private static final int MAX_WIDTH = 900;
    /** Lets late focus events of the window manager arrive, which must not change the outcome. */
    private static final int SETTLING_MILLIS = 400;

    private final Path directory;
    private final Recorder recorder;
    private final ImagePlus series;
    private final ImagePlus other;
    private final List<Path> given;

    private RecordingScenario(Path directory) {
        this.directory = directory;
        IJ.run("LAMP Open Sample", "frames=40");
        other = IJ.getImage();
        IJ.run("LAMP Train...", "patch=16 modes=4 model=[" + directory.resolve(Examples.MODEL) + "]");
        IJ.run("LAMP Export PIV...", "frames=1-3 output=[" + directory.resolve(Examples.VECTORS) + "]");
        IJ.run("LAMP Export PIV...", "frames=1-20 output=[" + directory.resolve(Examples.WINDOW) + "]");
        IJ.run("LAMP Open Sample", "frames=40 gaps=0.01");
        series = IJ.getImage();
        series.setTitle(TITLE);
        given = listFiles();
        recorder = new Recorder();
    }

    /** A directory, then for each command "menu item|label=value|label=value". */
    public static void main(String[] arguments) {
        UiDriver.runInImageJ(() -> {
            RecordingScenario user = new RecordingScenario(Path.of(arguments[0]));
            Arrays.stream(arguments).skip(1).forEach(steps -> user.recordAndReplay(steps.split("\\|")));
        });
    }

    private void recordAndReplay(String[] steps) {
        IJ.selectWindow(other.getID());
        IJ.wait(SETTLING_MILLIS);
        int start = recorder.getText().length();
        if (steps[0].endsWith("...")) {
            fillDialog(steps);
        } else {
            IJ.doCommand(steps[0]);
        }
        UiDriver.waitForCommand(steps[0]);
        IJ.wait(SETTLING_MILLIS);
        String recorded = recorder.getText().substring(start);
        checkThat(recorded.startsWith("run(\"" + steps[0]) && recorded.lines().skip(1)
                .allMatch(line -> line.startsWith("selectImage(")), recorded);
        List<String> first = takeResults();
        IJ.selectWindow(other.getID());
        checkThat(!"[aborted]".equals(IJ.runMacro(recorded)), recorded);
        List<String> second = takeResults();
        checkThat(!first.isEmpty() && first.equals(second), recorded + first + "\n" + second);
        System.out.println("Replayed " + recorded);
    }

    private static void fillDialog(String[] steps) {
        Dialog dialog = requireFitsScreen(UiDriver.openDialog(steps[0]));
        UiDriver.setValue(dialog, "Series", TITLE);
        for (String step : Arrays.asList(steps).subList(1, steps.length)) {
            String[] field = step.split("=", 2);
            if (!UiDriver.setValue(dialog, field[0], field[1])) {
                UiDriver.pressButton(dialog, "More options...");
                Dialog more = requireFitsScreen(UiDriver.waitForDialog(dialog));
                checkThat(UiDriver.setValue(more, field[0], field[1]), steps[0] + " has no " + field[0]);
                UiDriver.pressButton(more, "OK");
            }
        }
        UiDriver.pressButton(dialog, "Help");
        Dialog help = UiDriver.waitForDialog(dialog);
        checkThat(help.getTitle().endsWith("Help"), help);
        help.dispose();
        UiDriver.pressButton(dialog, "OK");
    }

    private static Dialog requireFitsScreen(Dialog dialog) {
        checkThat(dialog.getHeight() <= MAX_HEIGHT && dialog.getWidth() <= MAX_WIDTH, dialog);
        return dialog;
    }

    /** Describes the new images, files and values, and removes them. */
    private List<String> takeResults() {
        List<String> results = new ArrayList<>();
        int[] ids = WindowManager.getIDList();
        // The main result is the image that opens last.
        checkThat(ids.length == 2 || IJ.getImage().getID() == ids[ids.length - 1], IJ.getImage() + " is active.");
        for (int id : ids) {
            ImagePlus image = WindowManager.getImage(id);
            if (image != series && image != other) {
                results.add(image.getTitle() + " " + Arrays.deepHashCode(Stream.iterate(1, plane -> plane + 1)
                        .limit(image.getStackSize()).map(image.getStack()::getPixels).toArray()));
                image.changes = false;
                image.close();
            }
        }
        for (Path file : listFiles()) {
            if (!given.contains(file)) {
                results.add(file + " " + (Files.isDirectory(file) ? 0 : file.toFile().length()));
                checkThat(file.toFile().delete(), file);
            }
        }
        results.add(IJ.runMacro("names = split(call('org.lampflow.command.Results.names')); all = '';"
                + "for (i = 0; i < names.length; i++) all += ' ' + call('org.lampflow.command.Results.get', names[i]);"
                + "return all;"));
        results.removeIf(String::isEmpty);
        return results;
    }

    /** A directory comes after what it holds. */
    private List<Path> listFiles() {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.sorted(Comparator.reverseOrder()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
