package org.lampflow.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.task.LampException;

class AtomicFileTest {
    @TempDir
    Path folder;

    @Test
    void aFullDiskKeepsTheOldFileAndLeavesNoOther() throws IOException {
        Path target = folder.resolve("a.txt");
        AtomicFile.writeText(target, "old");
        LampException refusal = assertThrows(LampException.class, () -> AtomicFile.write(target, out -> {
            out.write(new byte[1 << 20]);
            throw new IOException("No space left on device");
        }));
        assertTrue(refusal.getMessage().contains("a.txt: No space left"));
        try (AtomicFile file = new AtomicFile(target)) {
            assertThrows(LampException.class, () -> file.requireSpace(Long.MAX_VALUE));
        }
        assertEquals(List.of("old"), Files.readAllLines(target));
        assertArrayEquals(new String[] {"a.txt"}, folder.toFile().list());
    }

    @Test
    void refusesFoldersAndMissingFolders() {
        assertThrows(LampException.class, () -> new AtomicFile(folder));
        assertThrows(LampException.class, () -> new AtomicFile(folder.resolve("absent/a.txt")));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void writesThroughALinkAndKeepsPermissions() throws IOException {
        Path real = Files.createFile(folder.resolve("real"));
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        AtomicFile.writeText(Files.createSymbolicLink(folder.resolve("link"), real), "new");
        assertEquals(List.of("new"), Files.readAllLines(real));
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(real)));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java cannot ask a process to end there")
    void aProcessThatIsAskedToEndCleansUp() throws Exception {
        Process writer = startWriter();
        writer.destroy();
        writer.waitFor();
        assertEquals(0, folder.toFile().list().length);
    }

    @Test
    void removesWhatAKilledProcessLeftButNotWhatALiveOneWrites() throws Exception {
        Process writer = startWriter();
        try {
            AtomicFile.writeText(folder.resolve("a.csv"), "whole");
            assertEquals(3, folder.toFile().list().length);
        } finally {
            writer.destroyForcibly().waitFor();
        }
        AtomicFile.writeText(folder.resolve("a.csv"), "whole");
        assertArrayEquals(new String[] {"a.csv"}, folder.toFile().list());
    }

    private Process startWriter() throws IOException {
        Process writer = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
                System.getProperty("java.class.path"), SlowWriter.class.getName(), folder.toString()).start();
        assertEquals('!', writer.getInputStream().read());
        return writer;
    }

    @Test
    void csvKeepsTextAsText() {
        assertEquals("-1.5,,\"a,\"\"b\"\"\",'=A1,'007,'2024-01-02,run 1\n",
                Csv.row(-1.5, null, "a,\"b\"", "=A1", "007", "2024-01-02", "run 1"));
    }

    /** Begins an output, says so, and waits to be ended. */
    static final class SlowWriter {
        private SlowWriter() {
        }

        public static void main(String[] arguments) throws InterruptedException {
            new AtomicFileSet(Path.of(arguments[0]), "a.csv").writeFile("a_1.csv", out -> out.write(1));
            System.out.println('!');
            Thread.sleep(600_000);
        }
    }
}
