package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches in processes of their own, which are killed, run out of disk, or run side by side. */
@EnabledOnOs(OS.LINUX)
class BatchIT {
    private static final String LAMP = "\"$1\" -cp \"$2\" org.lampflow.cli.Main ";
    private static final String BATCH = LAMP + "batch --input runs --model flow.lamp --method lamp --output ";

    @TempDir
    private static Path directory;

    @BeforeAll
    static void runUndisturbed() throws Exception {
        shell("mkdir runs; for n in 1 2 3; do " + LAMP + "sample --frames $((4 * n * n)) --gaps 0.1 --seed $n "
                + "--output runs/run$n.tif; done; " + LAMP + "train --input runs/run3.tif --model flow.lamp --patch 16 "
                + "--modes 3; " + BATCH + "whole").output();
    }

    /** The process is killed as soon as a file of this pattern is there. */
    @ParameterizedTest
    @ValueSource(strings = {"summary.csv", "run1-filled.tif", ".lamp-batch/run2*"})
    void killedBatchLeavesWholeFilesAndResumes(String sign) throws Exception {
        shell("rm -rf killed; " + BATCH + "killed & until ls killed/" + sign + " || ! kill -0 $!; do sleep 0.01; done; "
                + "kill -KILL $!; ! wait $!").output();
        assertWholeAndResumable("killed");
    }

    @Test
    void fullDiskFailsOnlyTheRunsThatDoNotFit() throws Exception {
        // Blocks of 512 or 1024 bytes, by the shell: either way, more than run 1 needs and less than run 3 does.
        Shell limited = shell("ulimit -f 2000; " + BATCH + "limited");
        assertEquals(1, limited.status());
        assertTrue(limited.errors().contains("File too large"), limited.errors());
        shell("grep '^run1.tif,done' limited/summary.csv; grep '^run3.tif,failed' limited/summary.csv; "
                + "test -z \"$(find limited -name '*.part')\"").output();
        assertWholeAndResumable("limited");
    }

    @Test
    void gnuParallelRunsShardsSideBySide() throws Exception {
        assumeTrue(shell("parallel --version | grep GNU").status() == 0, "GNU parallel is not installed.");
        shell("parallel -q -j 2 " + BATCH + "shards --shard {}/2 ::: 1 2").output();
        assertEquals("2\n", shell("grep -c ,done, shards/summary-1-of-2.csv").output());
        assertEquals("1\n", shell("grep -c ,done, shards/summary-2-of-2.csv").output());
        assertTrue(shell(BATCH + "shards").output().contains("skipped=3"));
        shell("diff -r -x 'summary-*' whole shards >&2").output();
    }

    private static void assertWholeAndResumable(String out) throws Exception {
        shell("for file in $(ls " + out + " | grep tif); do cmp whole/$file " + out + "/$file >&2; done").output();
        shell(BATCH + out + "; diff -r whole " + out + " >&2").output();
    }

    private static Shell shell(String script) throws IOException {
        return new Shell(directory, script, Path.of(System.getProperty("java.home"), "bin", "java"),
                System.getProperty("lamp.jar") + ":" + System.getProperty("lamp.lib") + "/*");
    }
}
