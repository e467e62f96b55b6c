package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Waves;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.Task;

/**
 * Runs the code blocks of each page of the manual in order, in a directory with small inputs of the names they use.
 * The property lamp.manual.pages is a regular expression that selects pages.
 */
@DisabledOnOs(OS.WINDOWS)
@EnabledIfSystemProperty(named = "downloads", matches = ".*", disabledReason = "It is slow, so it needs -Ddownloads.")
class ManualIT {
    private static final Path RESOURCES = Path.of("src/test/resources/org/lampflow/it").toAbsolutePath();
    /** A fenced block with its language, or an indented one. */
    private static final Pattern BLOCK =
            Pattern.compile("(?m)^```(\\w*)\n((?s:.*?))^```$|(?<=\n\n)((?: {4,}\\S.*\n)+)");
    private static final Pattern INPUTS = Pattern.compile("--input((?: [^-\\s#\\\\]\\S*)+)");
    private static final Layout LAYOUT =
            new Layout(new Grid(32, 24, 0, 23, 1, -1, "mm"), List.of("u", "v"), "m/s", 0.01);
    private static final String JAVA_PROGRAM = """
            import ij.ImagePlus;
            import java.nio.file.*;
            import java.util.*;
            import net.imglib2.img.Img;
            import net.imglib2.img.array.ArrayImgs;
            import net.imglib2.type.numeric.real.FloatType;
            import org.lampflow.*;
            import org.lampflow.command.*;
            import org.lampflow.field.*;
            import org.lampflow.imagej.*;
            import org.lampflow.task.*;
            import org.lampflow.workflow.*;
            import org.scijava.command.*;

            public class Example {
                public static void main(String[] arguments) throws Exception {
                    CommandService commands = new org.scijava.Context().service(CommandService.class);
                    ImagePlus image = new ImagePlus("filled.tif");
                    Img<FloatType> complete = ArrayImgs.floats(32, 32, 2, 40);
                    int index = 0;
                    for (FloatType value : complete) {
                        value.setReal(Math.sin(0.3 * index++));
                    }
                    Img<FloatType> other = complete;
                    Img<FloatType> mask = ArrayImgs.floats(32, 32);
                    mask.getAt(5, 5).set(1);
                    %s
                    System.exit(0);
                }
            }
            """;

    @TempDir
    private static Path fixtures;
    @TempDir
    private Path directory;

    private record Block(String language, String code) {
    }

    static Stream<Path> listPages() {
        return Stream.concat(Stream.of(Path.of("README.md"), RESOURCES.resolve("tutorial-0.1.md")),
                FileNames.listDirectory(Path.of("docs")).stream().filter(page -> page.toString().endsWith(".md")))
                .filter(page -> FileNames.getStem(page).matches(System.getProperty("lamp.manual.pages", ".*")))
                .filter(page -> !readBlocks(page).isEmpty());
    }

    /** Builds, benchmarks, installation steps and samples of output are left out. */
    private static List<Block> readBlocks(Path page) {
        List<Block> blocks = new ArrayList<>();
        for (MatchResult match : BLOCK.matcher(assertDoesNotThrow(() -> Files.readString(page))).results().toList()) {
            String code = (match.group(2) != null ? match.group(2) : match.group(3))
                    .replaceAll("(?m)^ *(mvn|python3 benchmarks/|git clone|cd )\\b.*\n", "");
            if (code.contains("run(\"") && code.contains("./lamp ")) {
                // The same command in both forms.
                code.lines().forEach(line -> blocks.add(new Block(line.contains("./lamp ") ? "shell" : "macro", line)));
                continue;
            }
            String language = "java".equals(match.group(1)) || "python".equals(match.group(1)) ? match.group(1)
                    : code.contains("run(\"") ? "macro" : code.startsWith("#!") ? "script"
                    : code.matches("(?s)(.*\\s)?(\\./lamp|sbatch) .*|(.*\n)? *lamp [a-z].*") ? "shell" : null;
            if (language != null) {
                blocks.add(new Block(language, code));
            }
        }
        return blocks;
    }

    @BeforeAll
    static void createFixtures() throws Exception {
        Series full = Waves.of(LAYOUT, 40, 0.01, 1);
        Series gappy = Waves.withGaps(full, Waves.scattered(LAYOUT, 0.05));
        SeriesFiles.destination(fixtures.resolve("full.npy"), null, "").copy(full, "", Task.silent());
        SeriesFiles.destination(fixtures.resolve("fixture.tif"), null, "").copy(gappy, "", Task.silent());
        List<String> windows = List.of("left", "middle", "right");
        for (int i = 0; i < windows.size(); i++) {
            Series run = Waves.withGaps(full, Waves.box(LAYOUT, 8 * i, 0, 16, LAYOUT.height()).inverted());
            SeriesFiles.destination(fixtures.resolve(windows.get(i) + ".npy"), null, "").copy(run, "", Task.silent());
        }
        Files.copy(RESOURCES.resolveSibling("io/piv/reported/own-names.mat"), fixtures.resolve("data.mat"));
        Shell.installLauncher(fixtures);
        new Shell(fixtures, """
                ln -s app/lamp lamp
                ./lamp train --input full.npy --model flow.lamp --patch 8 --modes 4
                ./lamp place --model flow.lamp --count 4 --output windows.csv
                ./lamp sample --frames 40 --gaps 0.02 --output sample.tif
                ./lamp repair --input sample.tif --method mean --output filled.tif --uncertainty sd.tif
                for run in left middle right; do ./lamp export --input $run.npy --output $run; done
                ./lamp export --input fixture.tif --output run1
                mkdir runs; cp fixture.tif runs/jet.tif
                """).output();
    }

    @ParameterizedTest
    @MethodSource("listPages")
    void codeOfThePageRuns(Path page) throws Exception {
        new Shell(directory, "cp -RP \"$1\"/* \"$2\" .", fixtures, RESOURCES.resolve("sbatch")).output();
        RealImageJ imageJ = RealImageJ.install(directory);
        for (Block block : readBlocks(page)) {
            // Examples give positions on the sample's grid, and an earlier block may have replaced these.
            new Shell(directory, "cp \"$1/filled.tif\" \"$1/sd.tif\" .", fixtures).output();
            switch (block.language) {
                case "macro" -> imageJ.run("run('LAMP Import PIV...', 'input=full.npy');\n" + block.code);
                case "script" -> Files.writeString(directory.resolve("fill.sh"), block.code);
                case "python" -> new Shell(directory, "/usr/bin/python3 -c \"$1\"",
                        "import json, numpy\n" + block.code).output();
                case "java" -> runJava(block.code);
                default -> runShell(block.code);
            }
        }
    }

    private void runJava(String code) throws Exception {
        String gappy = code.contains("Source gappy") ? ""
                : "Img<FloatType> gappy = complete.copy(); gappy.getAt(3, 3, 0, 7).set(Float.NaN);";
        Files.writeString(directory.resolve("Example.java"), JAVA_PROGRAM.formatted(gappy + code));
        new Shell(directory, "\"$1\" -Djava.awt.headless=true -cp 'ij.jar:plugins/*:jars/*' Example.java",
                Jvm.JAVA_25.getExecutable()).output();
    }

    private void runShell(String code) throws Exception {
        if (code.contains("parallel ")) {
            RealImageJ.requireProgram("parallel");
        }
        for (MatchResult inputs : INPUTS.matcher(code).results().toList()) {
            for (String name : inputs.group(1).trim().split(" ")) {
                if (!Files.exists(directory.resolve(name)) && !code.substring(0, inputs.start()).contains(name)) {
                    new Shell(directory, "./lamp $1 --input run1 --output \"$2\"",
                            name.matches(".*\\.(tif|npy)") ? "import" : "export", name).output();
                }
            }
        }
        new Shell(directory, "export PATH=\"$PWD:$PATH\" HOME=\"$PWD\" LAMP_MEMORY=1g\n" + code).output();
    }
}
