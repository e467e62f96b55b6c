package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.task.Version;

/** When ./lamp builds. A script stands in for Maven, and hands over the packaged jar without its libraries. */
@DisabledOnOs(OS.WINDOWS)
class CheckoutIT {
    private static final String VERSION = "lamp " + Version.get() + "\n";

    @TempDir
    private Path directory;
    private Path sources;

    @BeforeEach
    void checkOut() throws Exception {
        sources = Files.createDirectories(directory.resolve("dépôt [1]/src/main"));
        Files.write(Files.createDirectory(directory.resolve("bin")).resolve("mvn"), List.of("#!/bin/sh -e",
                "echo built >> builds.txt",
                "if [ -e src/main/Broken.java ]; then echo 'Broken.java does not compile'; exit 1; fi",
                "for option; do case $option in -Dlamp.target=*) target=${option#*=} ;; esac; done",
                "cp \"$JAR\" \"$target\"; mkdir \"$target/lib\""));
        new Shell(directory, "cp \"$1/lamp\" \"$1/pom.xml\" \"$2\"; ln -s \"../$2/lamp\" bin/lamp; chmod +x bin/mvn",
                Path.of("").toAbsolutePath(), "dépôt [1]").output();
    }

    @Test
    void buildsOnceForEachStateOfTheSources() throws Exception {
        List<Shell> together = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            together.add(lamp(""));
        }
        for (Shell shell : together) {
            assertEquals(VERSION, shell.output());
        }
        int builds = builds();
        assertTrue(builds == 1 || new Shell(directory, "command -v flock").status() != 0, builds + " builds");
        assertEquals("", lamp("").errors());
        assertEquals(builds, builds());

        Files.createFile(sources.resolve("New.java"));
        assertEquals(VERSION, lamp("").output());
        assertEquals(builds + 1, builds());
    }

    @Test
    void failedBuildRunsNoOldJar() throws Exception {
        assertEquals(VERSION, lamp("").output());
        Files.createFile(sources.resolve("Broken.java"));
        Shell broken = lamp("");
        assertEquals(1, broken.status());
        assertTrue(broken.errors().contains("Broken.java does not compile"), broken.errors());
    }

    @Test
    void memoryIsSetOrRefused() throws Exception {
        String flags = lamp("LAMP_MEMORY=300MB LAMP_JAVA_OPTIONS=-XX:+PrintCommandLineFlags").errors();
        assertTrue(flags.contains("MaxHeapSize=" + (300 << 20)), flags);
        for (String bad : new String[] {"8", "g", "1.5g", "0g", "'8 g'", "lots"}) {
            Shell refused = lamp("LAMP_MEMORY=" + bad);
            assertEquals(1, refused.status());
            assertTrue(refused.errors().contains("such as 8g"), refused.errors());
        }
    }

    private Shell lamp(String settings) throws Exception {
        return new Shell(directory, "export PATH=\"$PWD/bin:$PATH\" JAR=\"$1\"; " + settings + " lamp --version",
                System.getProperty("lamp.jar"));
    }

    private int builds() throws Exception {
        return Files.readAllLines(sources.resolve("../../builds.txt")).size();
    }
}
