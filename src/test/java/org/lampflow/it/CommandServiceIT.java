package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.macro.Interpreter;
import ij.plugin.ChannelSplitter;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lampflow.command.ReconstructCommand;
import org.lampflow.command.RepairCommand;
import org.lampflow.command.SampleCommand;
import org.lampflow.command.TrainCommand;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Style;
import org.lampflow.field.RandomSeries;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.imagej.tiff.TiffSource;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.scijava.Context;
import org.scijava.Priority;
import org.scijava.command.CommandInfo;
import org.scijava.command.CommandModule;
import org.scijava.command.CommandService;
import org.scijava.module.Module;
import org.scijava.module.ModuleItem;
import org.scijava.module.process.AbstractPreprocessorPlugin;
import org.scijava.module.process.AbstractSingleInputPreprocessor;
import org.scijava.module.process.PreprocessorPlugin;
import org.scijava.plugin.PluginInfo;
import org.scijava.plugin.PluginService;
import org.scijava.widget.InputHarvester;

/**
 * Each command through the CommandService of a whole SciJava Context, with its pre- and postprocessors and converters.
 * Two preprocessors of Fiji that Maven Central lacks have stand-ins here.
 */
class CommandServiceIT {
    @TempDir
    private static Path directory;
    private static Context context;
    private static CommandService service;
    private static ImagePlus gappy;
    /** Preprocessors run on SciJava's threads, which see the last image of batch mode as the active one. */
    private static ImagePlus active;

    /** Like ImageJ Legacy's: puts the active image into the only unresolved image input. */
    public static final class ActiveImageFiller extends AbstractSingleInputPreprocessor {
        @Override
        public void process(Module module) {
            String name = getSingleInput(module, ImagePlus.class);
            if (name != null) {
                module.setInput(name, active);
                module.resolveInput(name);
            }
        }
    }

    /** Fails where the Swing UI would build a widget. */
    public static final class DialogDetector extends AbstractPreprocessorPlugin {
        @Override
        public void process(Module module) {
            module.getInfo().inputs().forEach(input -> assertTrue(module.isInputResolved(input.getName()),
                    "SciJava would open a dialog for " + input.getName()));
        }
    }

    static Stream<String> listCommandNames() {
        return CommandRegistry.createAllCommands().stream().map(LampCommand::getShellName);
    }

    @BeforeAll
    static void createContext() throws Exception {
        context = new Context();
        service = context.service(CommandService.class);
        addPreprocessor(ActiveImageFiller.class, Priority.VERY_HIGH + 1);
        addPreprocessor(DialogDetector.class, InputHarvester.PRIORITY);
        active = runForImage(SampleCommand.class, "frames", 40);
        Interpreter.batchMode = true;
        Interpreter.addBatchModeImage(active);
        runForImage(TrainCommand.class, "model", directory.resolve(Examples.MODEL).toFile(), "patch", 16, "modes", 4);
        runForImage(SampleCommand.class, "frames", 3, "output", directory.resolve(Examples.VECTORS).toFile());
        runForImage(SampleCommand.class, "frames", 20, "output", directory.resolve(Examples.WINDOW).toFile());
        gappy = runForImage(SampleCommand.class, "frames", 40, "gaps", 0.01);
        IJ.saveAsTiff(gappy.duplicate(), directory.resolve("gappy.tif").toString());
    }

    private static void addPreprocessor(Class<? extends PreprocessorPlugin> type, double priority) {
        PluginInfo<PreprocessorPlugin> info = new PluginInfo<>(type, PreprocessorPlugin.class);
        info.setPriority(priority);
        context.service(PluginService.class).addPlugin(info);
    }

    @AfterAll
    static void disposeContext() {
        Interpreter.removeBatchModeImage(active);
        Interpreter.batchMode = false;
        context.dispose();
    }

    @ParameterizedTest
    @MethodSource("listCommandNames")
    void returnsWhatTheShellFinds(String name) throws Exception {
        LampCommand shell = CommandRegistry.createCommand(name);
        CommandInfo info = service.getCommand(shell.getClass());
        assertNotNull(info, "It is missing from the jar's plugin index.");
        Map<Option, String> examples = Examples.of(shell, directory);
        Map<String, Object> inputs = new HashMap<>();
        for (ModuleItem<?> item : info.inputs()) {
            Option option = shell.getOption(item.getName().toLowerCase(Locale.ROOT));
            if (examples.containsKey(option)) {
                inputs.put(item.getName(), option.isFile() ? new File(examples.get(option)) : examples.get(option));
                option.setText(examples.get(option));
            } else if (option.isImage() && option.isRequired()) {
                inputs.put(item.getName(), gappy);
                option.setText(directory.resolve("gappy.tif").toString());
            } else if (option.hasStyle(Style.SHELL_REQUIRED)) {
                option.setText(directory.resolve(name + ".tif").toString());
            }
        }
        int imageCount = WindowManager.getImageCount();
        CommandModule module = service.run(info, true, inputs).get();
        LampCommand command = (LampCommand) module.getCommand();
        assertFalse(module.isCanceled(), module.getCancelReason());
        assertEquals(imageCount, WindowManager.getImageCount());
        if (name.equals("viewer")) {
            // It takes only open images, so the shell has nothing to compare.
            assertEquals(Map.of("frames", gappy.getNFrames()), command.values());
            return;
        }
        boolean returnsSeries = name.matches("sample|import|repair|stitch|reconstruct");
        Path written = directory.resolve("shell-" + name + (returnsSeries ? ".tif" : ""));
        if (returnsSeries || name.equals("batch")) {
            shell.getOption("output").setText(written.toString());
        }
        shell.runInShell(Task.silent());
        assertFalse(command.values().isEmpty());
        assertEquals(shell.values(), command.values());
        if (returnsSeries) {
            try (Source expected = new TiffSource(written)) {
                assertSameSeries(expected, (ImagePlus) module.getOutput("result"));
            }
        }
    }

    @Test
    void separateStacksDoNotTakeTheActiveImageAsW() throws Exception {
        ImagePlus[] channels = ChannelSplitter.split(gappy);
        ImagePlus filled = runForImage(RepairCommand.class, "input", channels[0], "v", channels[1], "method", "mean");
        assertEquals(List.of("u", "v"), new ImageSource(filled).layout().componentNames());
    }

    @Test
    void omittedInputIsTheActiveImage() throws Exception {
        assertSameSeries(new ImageSource(active),
                runForImage(RepairCommand.class, "method", "mean", "outliers", "keep"));
    }

    @Test
    void pathsAreReadAsSeries() throws Exception {
        Path vectors = directory.resolve(Examples.VECTORS);
        try (Source expected = SeriesFiles.open(vectors, null, Task.silent())) {
            for (Object path : List.of(vectors.toString(), vectors.toFile(), vectors)) {
                assertSameSeries(expected,
                        runForImage(RepairCommand.class, "input", path, "method", "mean", "outliers", "keep"));
            }
        }
        ImagePlus filled = runForImage(RepairCommand.class, "input", directory.resolve("gappy.tif").toFile(),
                "method", "mean");
        assertEquals("gappy filled", filled.getTitle());
    }

    @Test
    void invalidInputsThrow() {
        assertFails("patch", RepairCommand.class, "input", gappy, "patch", -4);
        assertFails("model is missing", ReconstructCommand.class, "input", gappy);
        assertFails("absent", RepairCommand.class, "input", directory.resolve("absent").toFile());
        assertFails("empty image", RepairCommand.class, "input", new ImagePlus());
    }

    private static void assertFails(String expected, Class<? extends LampCommand> type, Object... inputs) {
        Throwable failure = assertThrows(Exception.class, () -> runForImage(type, inputs));
        while (failure.getCause() != null) {
            failure = failure.getCause();
        }
        assertTrue(failure instanceof LampException && failure.getMessage().contains(expected), failure.toString());
    }

    private static void assertSameSeries(Source expected, ImagePlus actual) {
        RandomSeries.assertSame(Series.copyOf(expected, Task.silent()), new ImageSource(actual));
    }

    private static ImagePlus runForImage(Class<? extends LampCommand> type, Object... inputs) throws Exception {
        return (ImagePlus) service.run(type, true, inputs).get().getOutput("result");
    }
}
