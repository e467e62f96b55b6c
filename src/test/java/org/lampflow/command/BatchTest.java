package org.lampflow.command;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.command.host.Option;
import org.lampflow.field.Layout;
import org.lampflow.field.RandomSeries;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.task.LampException;
import org.lampflow.task.Listener;
import org.lampflow.task.Refusals;
import org.lampflow.task.Task;

class BatchTest {
    private static final String BATCH = "input=@runs method=mean output=@";

    @TempDir
    private Path folder;

    @BeforeEach
    void writeRuns() throws IOException {
        Files.createDirectory(folder.resolve("runs"));
        write("runs/run2.tif", 1);
        write("runs/run10.npy", 2);
        write("spare.tif", 3);
        lamp("export", "input=@spare.tif output=@runs/=piv");
    }

    @Test
    void runsComeOutAsFromTheSingleCommands() throws IOException {
        lamp("batch", BATCH + "out frames=2-");
        lamp("repair", "input=@runs/run2.tif method=mean frames=2- output=@one.tif uncertainty=@sd.tif");
        assertArrayEquals(bytes("one.tif"), bytes("out/run2-filled.tif"));
        assertArrayEquals(bytes("sd.tif"), bytes("out/run2-uncertainty.tif"));
        assertEquals(List.of("run,state,result", "'=piv,done,'=piv-filled.tif", "run2.tif,done,run2-filled.tif",
                "run10.npy,done,run10-filled.tif"), summary("out/summary.csv", 3));

        lamp("train", "input=@spare.tif model=@flow.lamp patch=4 modes=2");
        lamp("batch", "input=@runs output=@out model=@flow.lamp method=lamp format=npy");
        lamp("reconstruct", "input=@runs/run10.npy model=@flow.lamp method=lamp output=@one.npy");
        assertArrayEquals(bytes("one.npy"), bytes("out/run10-filled.npy"));
        Files.delete(folder.resolve("out/run10-filled.status.npy"));
        lamp("batch", "input=@runs output=@out model=@flow.lamp method=lamp format=npy");
        assertArrayEquals(bytes("one.status.npy"), bytes("out/run10-filled.status.npy"));
    }

    @Test
    void badRunStopsNoOther() throws IOException {
        Files.write(folder.resolve("runs/run3.tif"), Arrays.copyOf(bytes("spare.tif"), 5000));
        String message = assertThrows(LampException.class, () -> lamp("batch", BATCH + "out")).getMessage();
        assertTrue(message.startsWith("Of 4 runs, 3 computed, 0 finished already and 1 failed."), message);
        assertEquals("run3.tif,failed,", summary("out/summary.csv", 3).get(3));
        assertTrue(Files.readAllLines(folder.resolve("out/summary.csv")).get(3).contains("cut short"));
        write("runs/run3.tif", 4);
        assertEquals(1L, computed(BATCH + "out"));
    }

    @Test
    void skipsExactlyWhatIsFinished() throws IOException {
        assertEquals(3L, computed(BATCH + "out"));
        Path run = folder.resolve("runs/run2.tif");
        FileTime date = FileTime.fromMillis(1_000_000);
        Files.setLastModifiedTime(run, date);
        assertEquals(0L, computed(BATCH + "out"));
        write("runs/run2.tif", 9);
        Files.setLastModifiedTime(run, date);
        assertEquals(1L, computed(BATCH + "out"));
        Files.delete(folder.resolve("out/run10-uncertainty.tif"));
        assertEquals(1L, computed(BATCH + "out"));
        Files.writeString(folder.resolve("out/.lamp-batch/run2-filled.tif.json"), "{\"req");
        assertEquals(1L, computed(BATCH + "out"));
        lamp("export", "input=@runs/run2.tif output=@runs/=piv");
        assertEquals(1L, computed(BATCH + "out"));
        assertEquals(3L, computed(BATCH + "out unseen=interpolate errorbars=false"));
        assertFalse(Files.exists(folder.resolve("out/run2-uncertainty.tif")));
    }

    @Test
    void keepsEditedResultsAndThoseOfOtherInputs() throws IOException {
        lamp("batch", BATCH + "out");
        Files.createDirectory(folder.resolve("day2"));
        write("day2/run2.tif", 7);
        Map<String, Integer> before = contents("out");
        Refusals.assertRefused("is the result of", () -> lamp("batch", "input=@day2 method=mean output=@out"));
        assertEquals(before, contents("out"));

        write("out/run2-filled.tif", 8);
        byte[] edited = bytes("out/run2-filled.tif");
        Refusals.assertRefused("1 failed", () -> lamp("batch", BATCH + "out"));
        Files.delete(folder.resolve("out/.lamp-batch/run2-filled.tif.json"));
        Refusals.assertRefused("1 failed", () -> lamp("batch", BATCH + "out"));
        assertArrayEquals(edited, bytes("out/run2-filled.tif"));
        assertEquals(1L, computed(BATCH + "out overwrite=true"));
        assertEquals(before, contents("out"));
    }

    @Test
    void keepsTheRowsOfOtherRunsAndAForeignSummary() throws IOException {
        lamp("batch", BATCH + "out");
        byte[] whole = bytes("out/summary.csv");
        lamp("batch", BATCH + "out runs=run2*");
        assertArrayEquals(whole, bytes("out/summary.csv"));
        Files.writeString(folder.resolve("out/summary.csv"), "day,Re\n1,200\n");
        Refusals.assertRefused("not the summary", () -> lamp("batch", BATCH + "out"));
        assertEquals("day,Re\n1,200\n", Files.readString(folder.resolve("out/summary.csv")));
    }

    @Test
    void sideFilesAreNoRuns() {
        lamp("repair", "input=@spare.tif method=mean output=@runs/a.npy status=@runs/s.npy uncertainty=@runs/e.tif");
        lamp("export", "input=@runs/a.npy uncertainty=@runs/e.tif output=@runs/b.npy");
        assertEquals(5L, computed(BATCH + "out"));
    }

    @Test
    void anotherModelUnderTheSameNameCountsAsAnotherSetting() {
        for (int modes = 1; modes <= 2; modes++) {
            lamp("train", "input=@spare.tif model=@runs/flow.lamp patch=4 modes=" + modes);
            assertEquals(1L, computed(BATCH + "out model=@runs/flow.lamp runs=*2*"));
        }
    }

    @Test
    void rerunAfterCancellingGivesTheFilesOfAnUndisturbedBatch() throws IOException {
        AtomicInteger polls = new AtomicInteger();
        ShellRunner.runCommand("batch", BATCH + "whole", folder, cancellingAt(Integer.MAX_VALUE, polls));
        Map<String, Integer> whole = contents("whole");
        for (int tenth = 1; tenth < 10; tenth += 2) {
            String out = "out" + tenth;
            Task hasty = cancellingAt(polls.get() * tenth / 10, new AtomicInteger());
            assertThrows(CancellationException.class, () -> ShellRunner.runCommand("batch", BATCH + out, folder,
                    hasty));
            Map<String, Integer> left = contents(out);
            left.remove("summary.csv");
            assertTrue(whole.entrySet().containsAll(left.entrySet()), left::toString);
            lamp("batch", BATCH + out);
            assertEquals(whole, contents(out));
        }
    }

    @Test
    void shardsShareTheRunsAndKeepTheirOwnSummaries() throws IOException {
        assertEquals(2L, computed(BATCH + "runs/out shard=1/2"));
        assertEquals(1L, computed(BATCH + "runs/out shard=2/2"));
        assertEquals(List.of("run", "'=piv", "run10.npy"), summary("runs/out/summary-1-of-2.csv", 1));
        assertEquals(List.of("run", "run2.tif"), summary("runs/out/summary-2-of-2.csv", 1));
        assertEquals(0L, computed(BATCH + "runs/out"));
        assertEquals(3L, computed(BATCH + "whole"));
        assertArrayEquals(bytes("whole/summary.csv"), bytes("runs/out/summary.csv"));
    }

    @Test
    void runsOfOneNameGetResultsOfTheirOwn() throws IOException {
        write("runs/run2.npy", 5);
        lamp("batch", BATCH + "out runs=run2.*");
        assertEquals(List.of("run2.npy,done,run2.npy-filled.tif", "run2.tif,done,run2.tif-filled.tif"),
                summary("out/summary.csv", 3).subList(1, 3));
    }

    @ParameterizedTest
    @CsvSource({"input=@runs output=@runs, of their own", "input=@runs output=@spare.tif, a file",
        "input=@runs output=@runs/=piv/out, counts as a run", "input=@absent output=@out, no folder",
        "input=@runs/=piv output=@out, itself one run", "input=@runs output=@out shard=0/4, from 1 to N",
        "input=@runs output=@out shard=5/4, from 1 to N", "input=@runs output=@out mask=@absent.roi, no file",
        "input=@runs output=@out model=@spare.tif, model", "input=@runs output=@out model=@spare.tif patch=4, its own"})
    void badRequestIsRefusedBeforeAnythingIsWritten(String options, String cause) throws IOException {
        Map<String, Integer> before = contents("");
        String message = assertThrows(LampException.class, () -> lamp("batch", options)).getMessage();
        assertTrue(message.contains(cause), message);
        assertEquals(before, contents(""));
    }

    @Test
    void sharedOptionsAreDeclaredAlike() {
        for (Option own : new BatchCommand().getOptions()) {
            if (!BatchCommand.OWN_KEYS.contains(own.getKey())) {
                Option theirs = (own.getKey().equals("model") ? new ReconstructCommand() : new RepairCommand())
                        .getOption(own.getKey());
                assertEquals(theirs.getChoices(), own.getChoices(), own.getKey());
                assertEquals(theirs.getDefaultText(), own.getDefaultText(), own.getKey());
            }
        }
    }

    private static Task cancellingAt(int poll, AtomicInteger polls) {
        return new Task(new Listener() {
            @Override
            public boolean cancelled() {
                return polls.incrementAndGet() >= poll;
            }
        }, 1);
    }

    private Object computed(String options) {
        return lamp("batch", options).get("computed");
    }

    private Map<String, Object> lamp(String name, String options) {
        return ShellRunner.runCommand(name, options, folder, new Task(new Listener() { }, 1));
    }

    private void write(String name, long seed) {
        SeriesFiles.destination(folder.resolve(name), null, "")
                .copy(RandomSeries.of(Layout.uncalibrated(8, 8, 2), 60, seed), "Writing", Task.silent());
    }

    private byte[] bytes(String name) throws IOException {
        return Files.readAllBytes(folder.resolve(name));
    }

    private List<String> summary(String name, int columns) throws IOException {
        return Files.readAllLines(folder.resolve(name)).stream()
                .map(line -> String.join(",", Arrays.copyOf(line.split(",", -1), columns))).toList();
    }

    /** A hash of each file in a tree, hidden ones too. */
    private Map<String, Integer> contents(String name) throws IOException {
        Path root = folder.resolve(name);
        Map<String, Integer> contents = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                contents.put(root.relativize(file).toString(), Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return contents;
    }
}
