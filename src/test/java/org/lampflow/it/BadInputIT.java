package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import ij.IJ;
import ij.ImagePlus;
import ij.gui.Roi;
import ij.io.FileSaver;
import ij.io.RoiEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.lampflow.cli.Main;
import org.lampflow.command.host.CommandRegistry;

/** Bad input names its cause, stops a macro, fails the shell, and changes no file. */
class BadInputIT {
    @TempDir
    private static Path data;
    @TempDir
    private static Path installation;
    private static RealImageJ imageJ;
    private static List<String> files;

    /** The command, its input, its other options, and a pattern for the message. @ stands for the data's directory. */
    static Stream<Arguments> cases() {
        String filled = " output=@out.tif";
        return Stream.of(
                arguments("repair", "", filled, "No image is open|--input is missing"),
                arguments("repair", "rgb.tif", filled, "RGB"),
                arguments("train", "one.tif", "model=@out.lamp", "(1|one) frame"),
                arguments("train", "full.tif", "model=@out.lamp mask=@all.roi", "hides every vector"),
                arguments("reconstruct", "full.tif", "model=@flow.lamp" + filled, "(?i)nothing to fill"),
                arguments("reconstruct", "small.tif", "model=@flow.lamp" + filled, "128 x 64.*20 x 10"),
                arguments("reconstruct", "gappy.tif", "model=@cut.lamp" + filled, "cut.lamp"),
                arguments("reconstruct", "gappy.tif", "model=@full.tif" + filled, "full.tif"),
                arguments("reconstruct", "gappy.tif", "model=@absent.lamp" + filled, "absent.lamp"),
                arguments("reconstruct", "gappy.tif", filled, "model is missing"),
                arguments("repair", "gappy.tif", "patch_size=8" + filled, "patch_size"),
                arguments("repair", "gappy.tif", "patch=abc" + filled, "whole number.*abc"),
                arguments("repair", "gappy.tif", "method=best" + filled, "one of auto"),
                arguments("repair", "gappy.tif", "frames=20-99" + filled, "frames 1-30"),
                arguments("repair", "gappy.tif", "output=@absent/out.tif", "Cannot write"),
                arguments("repair", "gappy.tif", "output=@gappy.tif", "is an input"),
                arguments("train", "gappy.tif", "model=@gappy.tif", "is an input"),
                arguments("repair", "gappy.tif", "uncertainty=@out.tif" + filled, "both"));
    }

    @BeforeAll
    static void makeData() throws IOException {
        imageJ = RealImageJ.install(installation);
        assertEquals("", failureOf("sample", "frames=30 output=@full.tif"));
        assertEquals("", failureOf("sample", "frames=30 gaps=0.1 output=@gappy.tif"));
        assertEquals("", failureOf("sample", "frames=1 output=@one.tif"));
        assertEquals("", failureOf("train", "input=@full.tif model=@flow.lamp patch=16 modes=4"));
        byte[] model = Files.readAllBytes(data.resolve("flow.lamp"));
        Files.write(data.resolve("cut.lamp"), Arrays.copyOf(model, model.length / 2));
        save(IJ.createImage("", "RGB ramp", 20, 10, 30), "rgb.tif");
        save(IJ.createImage("", "32-bit ramp", 20, 10, 2, 1, 30), "small.tif");
        RoiEncoder.save(new Roi(0, 0, 128, 64), data.resolve("all.roi").toString());
        files = listing();
    }

    private static void save(ImagePlus image, String name) {
        new FileSaver(image).saveAsTiff(data.resolve(name).toString());
    }

    private static List<String> listing() throws IOException {
        try (Stream<Path> all = Files.list(data)) {
            return all.sorted().map(file -> file + " " + file.toFile().lastModified()).toList();
        }
    }

    /** What the shell printed on stderr if it failed, and otherwise "". */
    private static String failureOf(String command, String options) {
        List<String> words = new ArrayList<>(Arrays.asList(command));
        for (String option : options.trim().split(" +")) {
            words.add("--" + option.replace("@", data + "/"));
        }
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(words.toArray(new String[0]), new PrintStream(new ByteArrayOutputStream()),
                new PrintStream(err));
        return status == 0 ? "" : err.toString();
    }

    private static void assertNames(String cause, String output) throws IOException {
        assertNotEquals(output, output.replaceAll(cause, ""), "It should say: " + cause);
        assertFalse(output.contains("Exception"), output);
        assertEquals(files, listing());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void shellFails(String command, String input, String options, String cause) throws IOException {
        assertNames(cause, failureOf(command, (input.isEmpty() ? "" : "input=@" + input + " ") + options));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void macroStops(String command, String input, String options, String cause) throws Exception {
        String output = imageJ.attempt((input.isEmpty() ? "" : "open('" + data.resolve(input) + "');\n")
                + "print('started');\nrun('" + CommandRegistry.createCommand(command).getLabel() + "', '"
                + options.replaceAll("@(\\S+)", "[" + data + "/$1]") + "');");
        assertTrue(output.contains("started") && !RealImageJ.finished(output), output);
        assertNames(cause, output);
    }
}
