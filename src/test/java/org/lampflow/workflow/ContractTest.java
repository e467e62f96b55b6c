package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Waves;
import org.lampflow.io.ModelFile;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** What every method promises, through Reconstruct and through Repair. */
class ContractTest {
    private static final Task ONE = new Task(new Listener() { }, 1);
    private static final Task THREE = new Task(new Listener() { }, 3);
    /** A power of two changes no rounding, so the results must scale exactly. */
    private static final float OTHER_UNIT = 1f / 1024;
    private static final Layout LAYOUT = Layout.uncalibrated(14, 11, 2);
    private static final Source FLOW = Sources.solid(Waves.of(LAYOUT, 90, 0.03, 1), Waves.box(LAYOUT, 1, 4, 2, 3));
    private static final Source TRAINING = Sources.range(FLOW, 0, 70);
    private static final Source TEST = Sources.range(FLOW, 74, 90);
    private static final Mask REGION = Waves.box(LAYOUT, 6, 2, 6, 7);
    private static final Mask SCATTERED = Waves.scattered(LAYOUT, 0.12);

    private static Source scaled(Source source) {
        return Waves.edited(source, (index, frame, first, end) ->
                IntStream.range(0, frame.values.length).forEach(i -> frame.values[i] *= OTHER_UNIT));
    }

    /** Hidden, with wild values behind the mask. */
    private static Source spoiled(Source source, Mask hidden) {
        return Sources.hide(Waves.edited(source, (index, frame, first, end) -> {
            boolean[] marked = hidden.at(index);
            IntStream.range(0, frame.values.length).filter(i -> marked[i % marked.length])
                    .forEach(i -> frame.values[i] += i % 2 == 0 ? 1e9f : Float.POSITIVE_INFINITY);
        }), hidden);
    }

    private static void assertSkill(Method method, Source truth, Series filled) {
        double error = Waves.relativeError(truth, filled);
        switch (method) {
            case MEAN -> assertEquals(1, error, 0.15);
            case INTERPOLATE -> assertEquals(0.4, error, 0.39);
            default -> assertEquals(0, error, 0.1);
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void reconstructKeepsIt(Method method, @TempDir Path folder) {
        FillSettings settings = FillSettings.DEFAULT.withMethod(method);
        Model model = Training.train(TRAINING, TrainSettings.DEFAULT, THREE);
        Source input = Sources.hide(TEST, REGION);
        Filled filled = Filled.by(model, input, settings, THREE);
        filled.assertCompletes(input);
        assertSkill(method, TEST, filled.values);

        Filled.by(model, spoiled(TEST, REGION), settings, ONE).assertSameAs(filled, 1);
        ModelFile.write(model, folder.resolve("flow.lamp"), ONE);
        Filled.by(ModelFile.read(folder.resolve("flow.lamp"), ONE), input, settings, THREE).assertSameAs(filled, 1);
        Filled.by(Training.train(scaled(TRAINING), TrainSettings.DEFAULT, THREE), scaled(input), settings, THREE)
                .assertSameAs(filled, OTHER_UNIT);
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void repairKeepsIt(Method method) {
        FillSettings settings = FillSettings.DEFAULT.withMethod(method);
        Source input = Sources.hide(TRAINING, SCATTERED);
        Filled filled = Filled.byRepair(input, settings, THREE);
        filled.assertCompletes(input);
        assertSkill(method, TRAINING, filled.values);

        Filled.byRepair(spoiled(TRAINING, SCATTERED), settings, ONE).assertSameAs(filled, 1);
        Filled.byRepair(scaled(input), settings, THREE).assertSameAs(filled, OTHER_UNIT);
    }

    @Test
    void neitherHiddenValuesNorThreadsChangeTheModel(@TempDir Path folder) throws IOException {
        ModelFile.write(Training.train(Sources.hide(TRAINING, SCATTERED), TrainSettings.DEFAULT, THREE),
                folder.resolve("a.lamp"), THREE);
        ModelFile.write(Training.train(spoiled(TRAINING, SCATTERED), TrainSettings.DEFAULT, ONE),
                folder.resolve("b.lamp"), ONE);
        assertArrayEquals(Files.readAllBytes(folder.resolve("a.lamp")), Files.readAllBytes(folder.resolve("b.lamp")));
    }
}
