package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.io.piv.export.ExportRequest;
import org.lampflow.io.piv.export.PivExport;
import org.lampflow.task.Task;

/** Exports over an earlier export in other processes, which are killed or run side by side. */
class ReExportTest extends ImportFixture {
    private static final int FRAME_COUNT = 1500;

    /** Exports frames whose values are all {@code arguments[1]} to {@code arguments[0]}. */
    public static void main(String[] arguments) {
        Layout layout = Layout.uncalibrated(2, 2, 2);
        Frame frame = new Frame(layout);
        Arrays.fill(frame.values, Float.parseFloat(arguments[1]));
        new PivExport(new ExportRequest(Path.of(arguments[0]), SeriesMetadata.EMPTY, Task.silent()), null, null)
                .copy(new Series(layout, Collections.nCopies(FRAME_COUNT, frame)), "", Task.silent());
    }

    private static Process startExport(Path target, int value) throws IOException {
        return new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
                System.getProperty("java.class.path"), ReExportTest.class.getName(), target.toString(), "" + value)
                .redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    /** The one value that all frames hold. */
    private double readSingleValue(Path target) {
        Series series = read(target);
        assertEquals(FRAME_COUNT, series.frames());
        double[] values = IntStream.range(0, FRAME_COUNT).mapToDouble(frame -> series.frame(frame).values[0])
                .distinct().toArray();
        assertEquals(1, values.length);
        return values[0];
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKillDuringTheCommitLeavesOneWholeExport(boolean holdsOtherFiles) throws Exception {
        Path target = directory.resolve("out");
        main(new String[] {target.toString(), "1"});
        if (holdsOtherFiles) {
            write("out/notes.md", "mine");
        }
        File first = target.resolve("frame_0001.csv").toFile();
        long oldLength = first.length();
        Process export = startExport(target, 22);
        while (first.length() == oldLength && export.isAlive()) {
            Thread.onSpinWait();
        }
        export.destroyForcibly().waitFor();
        assertEquals(22, readSingleValue(target));
        main(new String[] {target.toString(), "3"});
        assertArrayEquals(new String[] {"out"}, directory.toFile().list());
        assertEquals(FRAME_COUNT + (holdsOtherFiles ? 1 : 0), target.toFile().list().length);
    }

    @Test
    void aKillBeforeTheCommitLeavesTheEarlierExport() throws Exception {
        Path target = directory.resolve("out");
        main(new String[] {target.toString(), "1"});
        Process export = startExport(target, 2);
        while (directory.toFile().list((parent, name) -> name.endsWith(".parts")).length == 0 && export.isAlive()) {
            Thread.onSpinWait();
        }
        export.destroyForcibly().waitFor();
        assertEquals(1, readSingleValue(target));
    }

    @ParameterizedTest
    @ValueSource(strings = {"out", "run.csv", "run.npy"})
    void concurrentExportsLeaveOne(String name) throws Exception {
        Path target = directory.resolve(name);
        List<Process> exports = List.of(startExport(target, 1), startExport(target, 2));
        for (Process export : exports) {
            assertEquals(0, export.waitFor());
        }
        assertTrue(Set.of(1.0, 2.0).contains(readSingleValue(name.endsWith(".csv") ? directory : target)));
    }
}
