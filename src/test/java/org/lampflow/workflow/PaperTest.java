package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Patches;
import org.lampflow.field.Series;
import org.lampflow.field.Sources;
import org.lampflow.field.Waves;
import org.lampflow.linalg.Backends;
import org.lampflow.study.evaluation.RandomLayouts;
import org.lampflow.task.Task;

class PaperTest {
    @ParameterizedTest
    @CsvSource({"OPENBLAS,0,3", "EJML,0,3", "OPENBLAS,0.003,10", "EJML,0.003,10", "OPENBLAS,0.7,6", "EJML,0.7,6"})
    void theMethodLampIsThePapersEquations(Backends backend, double noise, int modes) {
        Task task = Task.silent();
        Series flow = Waves.of(16, 12, 2, 90, noise);
        Series training = Series.copyOf(Sources.range(flow, 0, 80), task);
        Series masked = Series.copyOf(Sources.hide(Sources.range(flow, 80, 90), new RandomLayouts(
                new Patches(flow.layout(), 4), Waves.box(flow.layout(), 0, 0, 16, 12).at(0), 0.3, modes)
                .createHiddenMask(0)),
                task);

        Filled filled = backend.run(() -> Filled.by(
                Training.train(training, TrainSettings.DEFAULT.withPatch(4).withModes(modes), task), masked,
                FillSettings.DEFAULT.withMethod(Method.LAMP).withNoise(0), task));

        SlowLamp paper = new SlowLamp(training, 4, modes);
        for (int frame = 0; frame < masked.frames(); frame++) {
            float[] given = masked.frame(frame).values;
            float[] ours = filled.values.frame(frame).values;
            double[] theirs = paper.reconstruct(given);
            assertEquals(0, Math.sqrt(IntStream.range(0, given.length).filter(i -> Float.isNaN(given[i]))
                    .mapToDouble(i -> Math.pow((ours[i] - theirs[i]) / paper.scale(i), 2)).average().getAsDouble()),
                    1e-3);
        }
    }
}
