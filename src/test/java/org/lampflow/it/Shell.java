package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A line of shell script at work in a directory, in the C locale that batch systems give their jobs. */
final class Shell {
    private final Process process;
    private final Path out;
    private final Path err;

    /** Starts the script. The arguments are its $1, $2 and so on. */
    Shell(Path directory, String script, Object... arguments) throws IOException {
        out = Files.createTempFile(directory, "out", ".txt");
        err = Files.createTempFile(directory, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script, "sh");
        for (Object argument : arguments) {
            builder.command().add(argument.toString());
        }
        builder.environment().put("LC_ALL", "C");
        process = builder.directory(directory.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile())
                .start();
    }

    /** Lays out the packaged jar and its libraries, so that app/lamp in {@code directory} runs them. */
    static void installLauncher(Path directory) throws IOException, InterruptedException {
        new Shell(directory, "mkdir -p app/plugins; cp \"$1\" app; cp \"$2\" app/plugins; cp -R \"$3\" app/lib",
                Path.of("lamp").toAbsolutePath(), System.getProperty("lamp.jar"), System.getProperty("lamp.lib"))
                .output();
    }

    /** Waits for success, and returns the standard output. */
    String output() throws IOException, InterruptedException {
        assertEquals(0, status(), errors());
        return read(out);
    }

    /** Waits, and returns the standard error. */
    String errors() throws IOException, InterruptedException {
        status();
        return read(err);
    }

    int status() throws InterruptedException {
        boolean ended = process.waitFor(Launcher.TIMEOUT_MINUTES, TimeUnit.MINUTES);
        process.destroy();
        assertTrue(ended, "The script did not end.");
        return process.exitValue();
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file);
    }
}
