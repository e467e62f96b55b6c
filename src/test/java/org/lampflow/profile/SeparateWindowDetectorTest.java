package org.lampflow.profile;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.lampflow.task.Refusals.assertRefused;

import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Waves;
import org.lampflow.task.Task;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Repair;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

class SeparateWindowDetectorTest {
    private final Series flow = Waves.of(30, 12, 2, 120, 0.03);

    private Source showColumns(IntUnaryOperator getLeft, int width) {
        return Waves.withGaps(flow, frame -> Waves.box(flow.layout(), getLeft.applyAsInt(frame), 0, width, 12)
                .inverted().at(0));
    }

    private static void detectWindows(Source series) {
        SeparateWindowDetector.refuseSeparateWindows(series, Task.silent());
    }

    @Test
    void repairAndTrainNameStitch() {
        Source windows = showColumns(frame -> frame / 40 * 8, 14);
        assertRefused("LAMP Stitch", () -> Repair.run(windows, TrainSettings.DEFAULT, FillSettings.DEFAULT,
                new Series(), null, Task.silent()));
        assertRefused("LAMP Stitch", () -> Training.train(windows, TrainSettings.DEFAULT, Task.silent()));
        assertRefused("LAMP Stitch", () -> Sources.join(List.of(flow, Waves.of(14, 12, 2, 20, 0))));
    }

    @Test
    void findsWindowsThatAreGappyRepeatedOrShort() {
        Source windows = showColumns(frame -> frame / 60 * 12, 18);
        assertRefused("Stitch", () -> detectWindows(Waves.withGaps(windows, Waves.scattered(flow.layout(), 0.5))));
        assertRefused("Stitch", () -> detectWindows(showColumns(frame -> frame / 30 % 2 * 12, 18)));
        Source longRun = new Series(flow.layout(),
                Collections.nCopies(3000, Series.copyOf(windows, Task.silent()).frame(0)));
        assertRefused("Stitch", () -> detectWindows(Sources.join(List.of(longRun, Sources.range(windows, 100, 120)))));
    }

    @Test
    void acceptsGapsThatMoveAndWindowsThatARunConnects() {
        assertDoesNotThrow(() -> detectWindows(Waves.withGaps(flow, Waves.scattered(flow.layout(), 0.92))));
        assertDoesNotThrow(() -> detectWindows(showColumns(frame -> frame % 4 * 5, 15)));
        assertDoesNotThrow(() -> detectWindows(Sources.join(List.of(showColumns(frame -> frame / 60 * 12, 18),
                Sources.range(flow, 0, 20)))));
    }
}
