package org.lampflow.study.placement;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.study.PatchFlow;
import org.lampflow.study.SweepEntry;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

class PredictivePowerTest {
    private final Task task = Task.silent();

    @Test
    void isTheMeanLogErrorOfLeastSquares() {
        Model model = PatchFlow.model(80, 3, "aab", "b?a");
        PredictivePower power = PredictivePower.computePower(model, task);
        for (int source = 0; source < 6; source++) {
            double sum = 0;
            DoubleMatrix own = model.latents().series(source).toDouble();
            for (int target = 0; target < 6; target++) {
                DoubleMatrix residual = model.latents().series(target).toDouble();
                DoubleMatrix weights = own.t().times(residual, task);
                Cholesky.of(own.gram(task), task).solve(weights, task);
                residual.addProduct(-1, own, weights, task);
                for (int frame = 0; target != source && frame < 80; frame++) {
                    sum -= Math.log(residual.rowRange(frame, frame + 1).t().gram(task).get(0, 0));
                }
            }
            assertEquals(sum / 80 / 5, power.getPower(source), 1e-4);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"#", "0"})
    void deadPatchesHaveNoValueAndLeaveTheOthersAlone(String dead) {
        PredictivePower without = PredictivePower.computePower(PatchFlow.model(80, 2, "aab?"), task);
        PredictivePower with = PredictivePower.computePower(PatchFlow.model(80, 2, "aab?" + dead), task);
        // Constant points lower the RMS that everything is scaled by.
        double shift = dead.equals("0") ? Math.log(4.0 / 5) : 0;
        IntStream.range(0, 4).forEach(patch -> assertEquals(without.getPower(patch) + shift, with.getPower(patch),
                1e-3));
        assertTrue(Double.isNaN(with.getPower(4)));
        assertTrue(Float.isNaN(with.createPowerMap()[19]));
        assertEquals(with.getPower(3), with.createPowerMap()[15], 1e-6);
    }

    @Test
    void attentionGoesToThePatchThatKnowsTheTarget() {
        Model model = PatchFlow.model(200, 2, "abc", "?a#");
        PredictivePower power = PredictivePower.computePower(model, model.latents(), 1, task);
        assertTrue(Double.isNaN(power.getAttention(0)) && Double.isNaN(power.getAttention(5)));
        assertTrue(power.getAttention(4) > 0.99);
        assertEquals(1, IntStream.range(1, 5).mapToDouble(power::getAttention).sum(), 1e-9);
        assertThrows(LampException.class, () -> PredictivePower.computePower(model, model.latents(), 12 * 8 - 1, task));
    }

    @Test
    void aModelThatChoseItsModesIsNotFittedExactly() {
        PredictivePower power = PredictivePower.computePower(PatchFlow.model(30, 0, "aaa", "?b?"), task);
        assertEquals(3, power.getModeCount());
        assertTrue(power.getPower(0) > power.getPower(3) + 1);
    }

    @Test
    void aSweepEqualsTrainingEachSettingAndMarksTheImpossible() {
        String[] rows = {"aabb", "ab?a"};
        List<SweepEntry<PredictivePower>> sweep = PowerSweep.runSweep(PatchFlow.model(60, 2, rows), new int[] {2, 16},
                new int[] {3, 9}, PredictivePower.NO_TARGET, task);
        Model direct = Training.train(PatchFlow.series(60, rows), TrainSettings.DEFAULT.withPatch(2).withModes(3),
                task);
        assertArrayEquals(PredictivePower.computePower(direct, task).createPowerMap(),
                sweep.get(0).getResult().createPowerMap(), 1e-3f);
        assertTrue(sweep.get(1).getFailureMessage().contains("8 values"));
        assertFalse(sweep.get(2).hasResult() || sweep.get(3).hasResult());
    }

    @Test
    void refusesWhatHasNoMap() {
        assertTrue(assertThrows(LampException.class, () -> PredictivePower.computePower(PatchFlow.model(40, 2, "a0#"),
                task))
                .getMessage().contains("only one patch"));
        assertTrue(assertThrows(LampException.class, () -> PredictivePower.computePower(PatchFlow.model(9, 8, "ab"),
                task))
                .getMessage().contains("exactly"));
    }
}
