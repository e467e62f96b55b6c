package org.lampflow.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.task.Task;

/** Runs the shell in this JVM, on a scratch folder. */
abstract class ShellFixture {
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    @TempDir
    Path folder;

    /** In the line, @ stands for the test's folder. */
    void lamp(int status, String line) {
        out.reset();
        err.reset();
        String[] words = Arrays.stream(line.split(" ")).map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new);
        assertEquals(status, Main.run(words, new PrintStream(out), new PrintStream(err)), err::toString);
    }

    Series read(String name, String status) {
        try (Source source = SeriesFiles.open(folder.resolve(name), status == null ? null : folder.resolve(status),
                Task.silent())) {
            return Series.copyOf(source, Task.silent());
        }
    }
}
