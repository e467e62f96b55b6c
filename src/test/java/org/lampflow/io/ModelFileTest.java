package org.lampflow.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.task.Refusals.assertRefused;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Waves;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Filled;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.Model;

/**
 * The fixture format-1.lamp must open in every later version, so it is never made again. It learned frames 1-40 of
 * FLOW with patch 4 and 6 modes, and format-1.npy is what method lamp with noise 0 made of the masked frames.
 */
class ModelFileTest {
    private static final Task TASK = Task.silent();
    private static final Layout LAYOUT = new Layout(new Grid(8, 6, -3, 5, 0.5, -0.5, "mm"), Layout.usualNames(2), "m/s",
            0.01);
    private static final Series FLOW = Waves.of(LAYOUT, 50, 0.01, 1);
    private static final Source TRUTH = Sources.range(FLOW, 44, 50);
    private static final Source MASKED = Sources.hide(TRUTH, Waves.box(LAYOUT, 4, 0, 4, 4));

    @TempDir
    private Path folder;

    private static Path fixture(String name) throws URISyntaxException {
        return Path.of(ModelFileTest.class.getResource(name).toURI());
    }

    private byte[] rewritten(Path path) throws IOException {
        ModelFile.write(ModelFile.read(path, TASK), folder.resolve("again.lamp"), TASK);
        return Files.readAllBytes(folder.resolve("again.lamp"));
    }

    @Test
    void aModelOfFormat1StillGivesItsResults() throws URISyntaxException {
        Model model = ModelFile.read(fixture("format-1.lamp"), TASK);
        assertEquals(LAYOUT, model.layout());
        assertEquals(LAYOUT, ModelFile.layout(fixture("format-1.lamp")));
        assertArrayEquals(new int[] {4, 6, 40}, new int[] {model.patchSize(), model.modes(), model.frames()});

        Filled paper = Filled.by(model, MASKED, FillSettings.DEFAULT.withMethod(Method.LAMP).withNoise(0), TASK);
        try (Source stored = new NpySource(fixture("format-1.npy"))) {
            Series expected = Series.copyOf(stored, TASK);
            for (int frame = 0; frame < TRUTH.frames(); frame++) {
                assertArrayEquals(expected.frame(frame).values, paper.values.frame(frame).values, 1e-4f);
            }
        }
        double error = Waves.relativeError(TRUTH, Filled.by(model, MASKED, FillSettings.DEFAULT, TASK).values);
        assertTrue(error < 0.02, "error " + error);
    }

    @Test
    void truncatedForeignAndMissingFilesAreRefused() throws IOException, URISyntaxException {
        byte[] whole = Files.readAllBytes(fixture("format-1.lamp"));
        for (int length : new int[] {0, 3, 200, whole.length / 2, whole.length - 30}) {
            Path cut = Files.write(folder.resolve("cut.lamp"), Arrays.copyOf(whole, length));
            assertRefused("truncated", () -> ModelFile.read(cut, TASK));
        }
        assertRefused("not a LAMP model", () -> ModelFile.read(fixture("format-1.npy"), TASK));
        assertRefused("no model file", () -> ModelFile.read(folder, TASK));
    }

    @Test
    void damageIsRefusedOrChangesNothing() throws IOException, URISyntaxException {
        byte[] whole = Files.readAllBytes(fixture("format-1.lamp"));
        byte[] expected = rewritten(fixture("format-1.lamp"));
        Random random = new Random(11);
        int refused = 0;
        for (int trial = 0; trial < 200; trial++) {
            byte[] damaged = whole.clone();
            // Every other time in the zip's directory, which no checksum covers.
            damaged[whole.length - 1 - random.nextInt(trial % 2 == 0 ? whole.length : 800)] ^=
                    (byte) (1 << random.nextInt(8));
            try {
                assertArrayEquals(expected, rewritten(Files.write(folder.resolve(trial + ".lamp"), damaged)));
            } catch (LampException e) {
                refused++;
            }
        }
        assertTrue(refused > 100, refused + " refused");
    }

    @Test
    void aManifestThatDoesNotFitIsRefused() throws IOException, URISyntaxException {
        assertManifestRefused("\"format\": 1", "\"format\": 99", "Update LAMP");
        assertManifestRefused("lamp-model", "other", "another kind");
        assertManifestRefused("\"width\": 8", "\"width\": 9", "shape");
        assertManifestRefused("\"patch\": 4", "\"patch\": \"four\"", "manifest");
        assertManifestRefused("\"frames\": 40", "\"frames\": 2000000000", "shape");
        assertManifestRefused("\"grid\"", "\"net\"", "grid");
    }

    private void assertManifestRefused(String from, String to, String words) throws IOException, URISyntaxException {
        Path path = Files.copy(fixture("format-1.lamp"), folder.resolve(from.hashCode() + ".lamp"));
        try (FileSystem zip = FileSystems.newFileSystem(path, (ClassLoader) null)) {
            Path manifest = zip.getPath("manifest.json");
            Files.write(manifest, Files.readString(manifest).replace(from, to)
                    .getBytes(StandardCharsets.UTF_8));
        }
        assertRefused(words, () -> ModelFile.read(path, TASK));
    }
}
