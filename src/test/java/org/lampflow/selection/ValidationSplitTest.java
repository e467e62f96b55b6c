package org.lampflow.selection;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.estimate.LearnerFixture;
import org.lampflow.estimate.Target;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Waves;
import org.lampflow.latent.FrameBlock;
import org.lampflow.task.Task;

class ValidationSplitTest {
    private static final Layout LAYOUT = Layout.uncalibrated(12, 10, 1);

    @ParameterizedTest
    @ValueSource(ints = {8, 30, 500})
    void setsShareNoFrameAndTargetsAreHidden(int frameCount) {
        LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, frameCount + 10, 0.1, 1), 10,
                Waves.scattered(LAYOUT, 0.2), 2);
        ValidationSplit split = ValidationSplit.splitFrames(fixture.training(), fixture.profile(),
                fixture.test().input(), Task.silent());

        Set<Float> trainingValues = new HashSet<>();
        Arrays.stream(split.training().sample().values()).forEach(frame -> trainingValues.add(frame[0]));
        List<Set<Float>> heldOutValues = Stream.of(split.tuning(), split.test()).map(set -> set.targets().stream()
                .map(Target::value).collect(Collectors.toSet())).toList();
        assertTrue(Collections.disjoint(heldOutValues.get(0), heldOutValues.get(1)));
        assertTrue(2 * trainingValues.size() > frameCount);
        for (ValidationSet set : List.of(split.tuning(), split.test())) {
            assertFalse(set.targets().isEmpty());
            Arrays.stream(set.listFrames()).forEach(frame ->
                    assertFalse(trainingValues.contains(set.input().values()[frame][0])));
            set.targets().forEach(target ->
                    assertEquals(Float.NaN, set.input().values()[target.frame()][target.index()]));
        }
    }

    /** The gap is a hook, whose short end is reached only upwards from its first point. */
    @Test
    void aConnectedGapIsCopiedWholeOrNotAtAll() {
        boolean[] hook = new boolean[LAYOUT.points()];
        IntStream.of(13, 25, 37, 49, 50, 51, 52, 53, 54, 55, 43, 31).forEach(point -> hook[point] = true);
        LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, 210, 0.1, 1), 10, Mask.fixed(hook), 0);
        // Frames with gaps of their own take only some of the donors'.
        float[][] weights = new float[200][LAYOUT.points()];
        Arrays.stream(weights).forEach(row -> Arrays.fill(row, 0, 9 * 12, 1));
        TrainingSet gappy = new TrainingSet(fixture.training().scaling(),
                fixture.training().sample().withWeights(weights, new float[0][]));
        ValidationSet set = ValidationSplit.splitFrames(gappy, fixture.profile(), fixture.test().input(), Task.silent())
                .test();
        assertEquals(Set.of(0L, 12L), Arrays.stream(set.input().weights()).map(row -> IntStream.range(0, hook.length)
                .filter(point -> hook[point] && row[point] == 0).count()).collect(Collectors.toSet()));
    }

    @Test
    void lostFramesAreHeldOutInTheInputsStretchesAndTheirNeighboursStayInTraining() {
        LearnerFixture fixture = LearnerFixture.createFixture(Waves.of(LAYOUT, 330, 0.1, 1), 10,
                Waves.scattered(LAYOUT, 0.2), 2);
        ValidationSplit split = ValidationSplit.splitLostFrames(fixture.training(), fixture.profile(),
                new int[] {1, 4, 1, 1}, Task.silent());
        FrameBlock sample = split.training().sample();
        Set<Integer> heldOutTimes = new HashSet<>();
        for (ValidationSet set : List.of(split.tuning(), split.test())) {
            int[] times = Arrays.stream(set.listFrames()).map(frame -> set.input().times()[frame]).toArray();
            assertEquals(20, times.length);
            assertEquals(3, IntStream.range(3, times.length).filter(i -> times[i] - times[i - 3] == 3).count());
            assertTrue(Arrays.stream(set.listFrames()).allMatch(set.input()::isLost));
            assertTrue(Arrays.stream(times).allMatch(heldOutTimes::add));
        }
        assertEquals(320, sample.frameCount());
        assertEquals(heldOutTimes, Arrays.stream(sample.listFrames()).filter(sample::isLost)
                .filter(frame -> sample.values()[frame][0] == 0).mapToObj(frame -> sample.times()[frame])
                .collect(Collectors.toSet()));
    }
}
