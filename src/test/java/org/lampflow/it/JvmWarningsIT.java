package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Style;

/** No command of the packaged jar prints a JVM warning, such as those for native access and sun.misc.Unsafe. */
@DisabledOnOs(OS.WINDOWS)
class JvmWarningsIT {
    private static final String OPENBLAS = "Linear algebra: OpenBLAS";
    private static final Path HDF5_FILE =
            Path.of("src/test/resources/org/lampflow/io/piv/session.mat").toAbsolutePath();

    @TempDir
    private Path directory;

    @ParameterizedTest
    @EnumSource
    @EnabledIfSystemProperty(named = "downloads", matches = ".*", disabledReason = "It needs -Ddownloads.")
    void shellCommandsPrintNoWarning(Jvm jvm) throws Exception {
        Shell.installLauncher(directory);
        runLamp(jvm, "sample --frames 40 --output full.tif");
        runLamp(jvm, "sample --frames 40 --gaps 0.01 --output gappy.tif");
        runLamp(jvm, "export --input full.tif --frames 1-3 --output " + Examples.VECTORS);
        runLamp(jvm, "sample --frames 20 --output " + Examples.WINDOW);
        String log = runLamp(jvm, "train --input full.tif --patch 16 --modes 4 --model " + Examples.MODEL);
        assertTrue(log.contains(OPENBLAS), log);
        for (LampCommand command : CommandRegistry.createAllCommands()) {
            // The viewer needs a window.
            if (!command.getShellName().equals("viewer")) {
                runLamp(jvm, buildShellArguments(command));
            }
        }
    }

    /** MAT files of version 5 use the MAT File Library, and those of version 7.3 use jHDF. */
    @ParameterizedTest
    @EnumSource
    void matFilesRoundTripWithoutWarning(Jvm jvm) throws Exception {
        Shell.installLauncher(directory);
        Files.copy(HDF5_FILE, directory.resolve("version73.mat"));
        runLamp(jvm, "import --input version73.mat --output expected.npy");
        runLamp(jvm, "export --input version73.mat --output version5.mat");
        runLamp(jvm, "import --input version5.mat --output actual.npy");
        assertArrayEquals(Files.readAllBytes(directory.resolve("expected.npy")),
                Files.readAllBytes(directory.resolve("actual.npy")));
    }

    @ParameterizedTest
    @EnumSource
    @EnabledIfSystemProperty(named = "downloads", matches = ".*", disabledReason = "It needs -Ddownloads.")
    void imageJCommandsPrintNoWarning(Jvm jvm) throws Exception {
        Files.copy(HDF5_FILE, directory.resolve("version73.mat"));
        StringBuilder macro = new StringBuilder("""
                setBatchMode(true);
                run("LAMP Import PIV...", "input=[@version73.mat]");
                run("LAMP Export PIV...", "output=[@version5.mat]");
                run("LAMP Import PIV...", "input=[@version5.mat]");
                run("LAMP Open Sample", "frames=40");
                run("LAMP Train...", "patch=16 modes=4 model=[@%s]");
                run("LAMP Export PIV...", "frames=1-3 output=[@%s]");
                run("LAMP Export PIV...", "frames=1-20 output=[@%s]");
                run("LAMP Open Sample", "frames=40 gaps=0.01");
                series = getImageID();
                run("About LAMP");
                """.formatted(Examples.MODEL, Examples.VECTORS, Examples.WINDOW).replace("@", directory + "/"));
        for (LampCommand command : CommandRegistry.createAllCommands()) {
            // The demo has no menu item.
            if (!command.getShellName().equals("demo")) {
                macro.append("selectImage(series); run(\"").append(command.getLabel()).append("\", \"");
                Examples.of(command, directory).forEach((option, value) ->
                        macro.append(option.getKey()).append("=[").append(value).append("] "));
                macro.append("\");\n");
            }
        }
        RealImageJ.install(directory);
        String output = new RealImageJ(directory, jvm.getImageJCommand()).run(macro.toString());
        assertTrue(output.contains(OPENBLAS), output);
        Jvm.assertNoWarning(output);
    }

    /** JLargeArrays calls sun.misc.Unsafe for its off-heap arrays, which transforms of Java arrays must not reach. */
    @ParameterizedTest
    @EnumSource
    void relocatedFftPrintsNoWarning(Jvm jvm) throws Exception {
        Files.writeString(directory.resolve("Transforms.java"), """
                import java.util.Arrays;
                import java.util.function.Consumer;
                import org.lampflow.shaded.org.jtransforms.fft.*;

                public class Transforms {
                    public static void main(String[] arguments) {
                        // A power of two, a mixed radix, and a prime that needs Bluestein's algorithm.
                        for (int size : new int[] {64, 12, 211}) {
                            printZeroFrequency(size, new FloatFFT_1D(size)::realForwardFull);
                            printZeroFrequency(8 * size, new FloatFFT_2D(8, size)::realForwardFull);
                            printZeroFrequency(1024 * size, new FloatFFT_3D(32, 32, size)::realForwardFull);
                        }
                    }

                    static void printZeroFrequency(int length, Consumer<float[]> transform) {
                        float[] values = new float[2 * length];
                        Arrays.fill(values, 0, length, 7f / length);
                        transform.accept(values);
                        System.out.print(Math.round(values[0]));
                    }
                }
                """);
        Shell shell = new Shell(directory, "\"$1\" -cp \"$2\" Transforms.java", jvm.getExecutable(),
                System.getProperty("lamp.jar"));
        assertEquals("7".repeat(9), shell.output());
        Jvm.assertNoWarning(shell.errors());
    }

    /** The example options, plus the input and output files that replace ImageJ's windows in the shell. */
    private String buildShellArguments(LampCommand command) {
        List<String> arguments = new ArrayList<>(List.of(command.getShellName()));
        Map<Option, String> examples = Examples.of(command, Path.of("."));
        for (Option option : command.getOptions()) {
            if (option.hasStyle(Style.NO_SHELL)) {
                continue;
            }
            if (examples.containsKey(option)) {
                arguments.add("--" + option.getKey() + "='" + examples.get(option) + "'");
            } else if (option.isImage() && option.isRequired()) {
                arguments.add("--" + option.getKey() + "=gappy.tif");
            } else if (option.hasStyle(Style.SHELL_REQUIRED)) {
                arguments.add("--" + option.getKey() + "=" + command.getShellName() + ".tif");
            }
        }
        return String.join(" ", arguments);
    }

    /** Asserts success and no warning, and returns the standard output and error. */
    private String runLamp(Jvm jvm, String arguments) throws Exception {
        Shell shell = new Shell(directory, "JAVA_HOME=$1 app/lamp " + arguments, jvm.getHome());
        String output = shell.output() + shell.errors();
        Jvm.assertNoWarning(output);
        return output;
    }
}
