package org.lampflow.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Series;
import org.lampflow.imagej.tiff.TiffSource;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

class ShowTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({"up, 1", "down, -1"})
    void vortexInVectorFileTurnsAnticlockwise(String axis, int sign) throws IOException {
        writeVortex(sign);
        show("yaxis=" + axis + " vorticity=@w.tif speed=@s.tif output=@flow.png");
        try (TiffSource vorticity = new TiffSource(folder.resolve("w.tif"));
                TiffSource speed = new TiffSource(folder.resolve("s.tif"))) {
            assertEquals("1/s", vorticity.layout().unit());
            for (float value : Series.copyOf(vorticity, Task.silent()).frame(0).values) {
                assertEquals(200, value, 1e-3);
            }
            assertEquals(0.5, Series.copyOf(speed, Task.silent()).frame(0).values[0], 1e-6);
        }
        assertTrue(ImageIO.read(folder.resolve("flow.png").toFile()).getWidth() > 800);
    }

    @ParameterizedTest
    @CsvSource({"scale=2, nothing to write", "frame=2 output=@flow.png speed=@s.tif, no frame 2"})
    void badRequestWritesNothing(String options, String cause) throws IOException {
        writeVortex(1);
        String message = assertThrows(LampException.class, () -> show(options)).getMessage();
        assertTrue(message.contains(cause), message);
        assertEquals(1, folder.toFile().list().length);
    }

    /** It turns at 100 radians a second. The sign is that of y towards the top of the picture. */
    private void writeVortex(int sign) throws IOException {
        List<String> lines = new ArrayList<>();
        lines.add("x [mm],y [mm],u [m/s],v [m/s]");
        for (int above = -3; above <= 3; above++) {
            for (int right = -4; right <= 4; right++) {
                lines.add(Text.format("%d,%d,%.1f,%.1f", right, sign * above, -0.1 * above, sign * 0.1 * right));
            }
        }
        Files.write(folder.resolve("vortex.csv"), lines);
    }

    private void show(String options) {
        ShellRunner.runCommand("show", "input=@vortex.csv " + options, folder, Task.silent());
    }
}
