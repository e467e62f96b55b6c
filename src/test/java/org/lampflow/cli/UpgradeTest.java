package org.lampflow.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Status;

/** The files in release-0.1 were saved by that release: 4 frames of 4 x 4, with point 5 + frame interpolated. */
class UpgradeTest extends ShellFixture {
    private static final String DIRECTORY = "src/test/resources/org/lampflow/cli/release-0.1/";

    @ParameterizedTest
    @ValueSource(strings = {"filled.tif", "filled.npy", "filled.mat", "openpiv"})
    void resultsOpenWholeAndWithTheirErrorBars(String name) {
        lamp(0, "export --input " + DIRECTORY + name + " --uncertainty " + DIRECTORY
                + (name.endsWith("npy") ? "sd.npy" : "sd.tif") + " --output @out.npy");
        Series series = read("out.npy", null);
        assertEquals(new Layout(new Grid(4, 4, 2, 9, 0.5, -0.5, "mm"), List.of("u", "v"), "m/s", 0.25),
                series.layout());
        for (int frame = 0; frame < 4; frame++) {
            assertEquals(Status.INTERPOLATED, series.frame(frame).status[5 + frame]);
            assertEquals(15 + frame, series.frame(frame).values[15]);
            assertTrue(read("out.sd.npy", null).frame(frame).values[5 + frame] > 0);
        }
    }
}
