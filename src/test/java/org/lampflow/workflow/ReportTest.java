package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Waves;
import org.lampflow.task.Task;

class ReportTest {
    private static final Task TASK = Task.silent();
    private static final Layout LAYOUT = Layout.uncalibrated(20, 16, 2);
    private static final Mask GAPS = Waves.scattered(LAYOUT, 0.15);

    /** u is a smooth flow, and v is white noise with twice its variance, which nothing can predict. */
    @Test
    void heldOutErrorSumsTheComponentsInPhysicalUnits() {
        Random random = new Random(1);
        Series flow = Waves.edited(Waves.of(LAYOUT, 160, 0, 1), (index, frame, first, end) -> IntStream
                .range(LAYOUT.points(), LAYOUT.values()).forEach(i -> frame.values[i] = (float) random.nextGaussian()
                        * (float) Math.sqrt(1 + 1 / 4.0 + 1 / 9.0 + 1 / 16.0)));
        Filled filled = Filled.byRepair(Waves.withGaps(flow, GAPS), FillSettings.DEFAULT, TASK);
        double actual = Waves.relativeError(flow, filled.values);
        // In units of each component's own variance it would be 1 / 2.
        assertEquals(0.72, actual, 0.06);
        assertEquals(actual, filled.report.heldOutError(), 0.06);
    }

    @Test
    void timeMeanHasAnErrorOfOne() {
        assertEquals(1, Filled.byRepair(Waves.withGaps(Waves.of(LAYOUT, 80, 0.1, 1), GAPS),
                FillSettings.DEFAULT.withMethod(Method.MEAN), TASK).report.heldOutError(), 0.05);
    }

    @Test
    void repairObeysPatchAndModes() {
        Series gappy = Waves.withGaps(Waves.of(LAYOUT, 60, 0.05, 1), GAPS);
        Function<TrainSettings, String> describeSettings = training -> Repair.run(gappy, training,
                FillSettings.DEFAULT.withMethod(Method.JOINT), new Series(), null, TASK).settings();
        assertTrue(describeSettings.apply(TrainSettings.DEFAULT.withPatch(7)).startsWith("patch covariance (7 x 7"));
        assertTrue(describeSettings.apply(TrainSettings.DEFAULT.withPatch(7).withModes(5))
                .matches("patch POD \\(7 x 7[^)]*, 5 modes\\).*"));
    }
}
