package org.lampflow.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Resampling;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.task.Task;

class StitchCommandTest extends ShellFixture {
    private void writeWindow(String name, int left, long seed) {
        Layout layout = new Layout(new Grid(24, 10, 0, 18, 2, -2, "mm"), List.of("u", "v"), "m/s", 0.01);
        Source window = Resampling.onto(layout.withGrid(new Grid(15, 10, 2 * left, 18, 2, -2, "mm")),
                Waves.of(layout, 40, 0.01, seed));
        SeriesFiles.destination(folder.resolve(name + ".tif"), null, "").copy(Sources.edit(window,
                layout.withGrid(new Grid(15, 10, 0, 18, 2, -2, "mm")), (index, frame, first, end) -> { }), "",
                Task.silent());
    }

    @Test
    void stitchesDirectoriesAndWritesEveryOutput() {
        writeWindow("a", 0, 1);
        writeWindow("b", 9, 2);
        lamp(0, "export --input @b.tif --output @b");
        lamp(0, "stitch --input @a.tif @b --offsets 0,0;18,0 --output @full.npy --uncertainty @sd.npy "
                + "--maps @maps.tif");
        assertTrue(out.toString().contains("predicted=7200") && err.toString().contains("run 2 (b)"), err::toString);
        Series full = read("full.npy", null);
        assertEquals(new Grid(24, 10, 0, 18, 2, -2, "mm"), full.layout().grid());
        assertEquals(Status.FILLED, full.frame(79).status[0]);
        try (Source stored = SeriesFiles.open(folder.resolve("full.npy"), null, Task.silent())) {
            assertTrue(stored.getMetadata().getTimeline(80).startsRun(40));
        }
        assertEquals("u'v'", read("maps.tif", null).layout().componentNames().get(4));
        lamp(0, "statistics --input @full.npy --uncertainty @sd.npy");
    }

    @Test
    void refusesBadOptionsAndWritesNothing() {
        writeWindow("a", 0, 1);
        writeWindow("b", 9, 2);
        for (String[] refusal : new String[][] {{"--offsets 0,0", "one x,y pair"}, {"--offsets 0,0;x,0", "numbers"},
            {"--offsets 0,0;90,0", "run 2 (b.tif) overlaps run 1 (a.tif)"}, {"--outliers keep", "give `offsets`"},
            {"--maps @b.tif", "is an input"}}) {
            lamp(1, "stitch --input @a.tif @b.tif --output @full.tif " + refusal[0]);
            assertTrue(err.toString().contains(refusal[1]), err::toString);
            assertFalse(Files.exists(folder.resolve("full.tif")));
        }
    }
}
