package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.task.LampException;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** A model whose training never saw a part of the field. */
class TrainingTest {
    private static final Layout LAYOUT = Layout.uncalibrated(12, 8, 2);
    private static final Task TASK = Task.silent();
    private static final Series FLOW = Waves.of(LAYOUT, 30, 0.01, 1);
    private static final Source GAPPY = Waves.withGaps(FLOW, Waves.box(LAYOUT, 3, 2, 2, 2));
    private static final TrainSettings SETTINGS = TrainSettings.DEFAULT.withPatch(4).withModes(3);

    @Test
    void unseenPointsAreZeroInTheSampleAndNamedInTheLog() {
        List<String> log = new ArrayList<>();
        Model model = Training.train(GAPPY, SETTINGS, new Task(new Listener() {
            @Override
            public void log(String line) {
                log.add(line);
            }
        }, 1));
        assertEquals(0, model.trainingSet().sample().values()[5][2 * 12 + 3]);
        assertTrue(log.getFirst().startsWith("Trained on 30 frames: patch 4, 3 modes per patch, which"), log::toString);
        assertTrue(log.getLast().startsWith("4 points were never"), log::toString);
    }

    @Test
    void theirGapsAreRefusedUnlessTheyAreToBeInterpolated() {
        Model model = Training.train(GAPPY, SETTINGS, TASK);
        assertTrue(assertThrows(LampException.class, () -> Filled.by(model, GAPPY, FillSettings.DEFAULT, TASK))
                .getMessage().startsWith("There is nothing that this model can fill"));
        assertEquals(4 * 30L, Filled.by(model, GAPPY, FillSettings.DEFAULT.withInterpolateUnseen(true), TASK).report
                .values().get("interpolated"));
    }

    @Test
    void theirOutliersAreReplacedUnlessTheyAreToBeKept() {
        Model model = Training.train(GAPPY, SETTINGS, TASK);
        Series spiked = Waves.edited(FLOW, (index, frame, first, end) -> frame.values[27] += index == 7 ? 50 : 0);
        assertEquals(Status.REPLACED, Filled.by(model, spiked, FillSettings.DEFAULT.withOutliers(Outliers.MEDIAN), TASK)
                .values.frame(7).status[27]);
        assertThrows(LampException.class,
                () -> Filled.by(model, spiked, FillSettings.DEFAULT.withOutliers(Outliers.KEEP), TASK));
    }

    @Test
    void thePapersMethodWithGivenModesAndNoErrorBarsIsNotValidated() {
        FillReport report = Reconstruction.run(Training.train(FLOW, SETTINGS, TASK), Sources.hide(FLOW,
                Waves.box(LAYOUT, 4, 4, 4, 4)), FillSettings.DEFAULT.withMethod(Method.LAMP), new Series(), null, TASK);
        assertEquals(16 * 30L, report.values().get("filled"));
        assertEquals(Double.NaN, report.heldOutError());
    }
}
