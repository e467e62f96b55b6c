package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lampflow.io.piv.vectors.FileNames;

class MacrosIT {
    @TempDir
    private Path directory;

    static Stream<Path> listReleasedMacros() {
        return FileNames.listDirectory(Path.of("src/test/resources/org/lampflow/it/release-0.1")).stream();
    }

    /** DownloadsIT runs the same macros with a display. */
    @ParameterizedTest
    @MethodSource("org.lampflow.it.RealImageJ#macros")
    @EnabledIfSystemProperty(named = "downloads", matches = ".*", disabledReason = "It needs -Ddownloads.")
    void exampleRunsHeadless(Path macro) throws Exception {
        String output = RealImageJ.install(directory).runHeadless(Files.readString(macro));
        assertTrue(output.contains("LAMP") && !output.contains("NaN%"), output);
    }

    @ParameterizedTest
    @MethodSource("listReleasedMacros")
    @EnabledIfSystemProperty(named = "downloads", matches = ".*", disabledReason = "It needs -Ddownloads.")
    void macroOfFirstReleaseRunsUnchanged(Path macro) throws Exception {
        String output = RealImageJ.install(directory).run(macro);
        assertTrue(output.contains("LAMP") && !output.contains("NaN%"), output);
    }

    @Test
    void placeSensorsLogsItsTableHeadless() throws Exception {
        String output = RealImageJ.install(directory).runHeadless("""
                run("LAMP Open Sample", "frames=30");
                run("LAMP Train...", "model=wake.lamp patch=16 modes=2");
                run("LAMP Place Sensors...", "model=wake.lamp count=2");
                """);
        assertTrue(output.matches("(?s).*x,y,width,height,rank.*,16,16,1,0,.*,16,16,2,0,.*"), output);
    }
}
