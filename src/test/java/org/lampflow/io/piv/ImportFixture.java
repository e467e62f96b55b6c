package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.task.LampException;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** A scratch directory, and imports from it with their log. */
abstract class ImportFixture {
    @TempDir
    Path directory;

    final List<String> log = new CopyOnWriteArrayList<>();
    final Task task = new Task(new Listener() {
        @Override
        public void log(String line) {
            log.add(line);
        }
    }, 2);

    Path write(String name, String text) throws IOException {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    Path write(String name, byte[] bytes) throws IOException {
        return Files.write(directory.resolve(name), bytes);
    }

    Series read(Path input) {
        return read(input, ImportOptions.DEFAULT);
    }

    Series read(Path input, ImportOptions options) {
        log.clear();
        try (Source source = PivImport.open(input, options, task)) {
            return Series.copyOf(source, task);
        }
    }

    /** A file below this package's resources. */
    static Path findResource(String name) {
        return Path.of("src/test/resources/org/lampflow/io/piv", name);
    }

    void assertLogged(String part) {
        assertTrue(log.stream().anyMatch(line -> line.contains(part)), log::toString);
    }

    static void assertRefused(Executable action, String... parts) {
        String message = assertThrows(LampException.class, action).getMessage();
        for (String part : parts) {
            assertTrue(message.contains(part), message);
        }
    }
}
