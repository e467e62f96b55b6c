package org.lampflow.study.placement;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Layout;
import org.lampflow.field.Patches;
import org.lampflow.study.PatchFlow;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.workflow.Model;

class SensorPlacementTest {
    private static final String[] FLOW = {"aaabb#", "aaabcc", "?0bb?c"};

    private static SensorPlacement place(Model model, PlaceSettings settings) {
        return SensorPlacement.placeWindows(model, settings, Task.silent());
    }

    private static PlaceSettings greedy(int count) {
        return new PlaceSettings(count, PlacementRule.GREEDY);
    }

    private static String letters(SensorPlacement placed) {
        return placed.getWindows().stream().map(window -> "" + FLOW[window.y / 4].charAt(window.x / 4))
                .collect(Collectors.joining());
    }

    @Test
    void greedyCountsWhatIsKnownAndPowerDoesNot() {
        Model model = PatchFlow.model(1000, 0, FLOW);
        SensorPlacement placed = place(model, greedy(5));
        assertEquals("abc??", letters(placed));
        // Of 16 patches of equal energy, a window explains all of its letter.
        double[] left = {16, 10, 5, 2, 1, 0};
        for (int count = 0; count <= 5; count++) {
            assertEquals(left[count] / 16, placed.getExpectedError(count), 0.04);
        }
        assertEquals("aaa", letters(place(model, new PlaceSettings(3, PlacementRule.POWER))));
    }

    /** There are 20 times more latents than frames, and a patch of noise has enough modes to fit any other exactly. */
    @ParameterizedTest
    @ValueSource(ints = {0, 24})
    void fewFramesDoNotMakeNoiseLookInformative(int modes) {
        SensorPlacement placed = place(PatchFlow.model(26, modes, FLOW), greedy(3));
        char[] found = letters(placed).toCharArray();
        Arrays.sort(found);
        assertEquals("abc", new String(found));
        assertTrue(placed.getExpectedError(3) > 0.08, "The two patches of noise cannot be predicted.");
    }

    @Test
    void fixedWindowsComeFirstAndCount() {
        SensorPlacement placed = place(PatchFlow.model(300, 4, FLOW),
                greedy(2).withFixed(List.of(new Rectangle(1, 2, 5, 3))));
        assertEquals(new Rectangle(1, 2, 5, 3), placed.getWindows().get(0));
        assertEquals("abc", letters(placed));
    }

    @Test
    void aFixedWindowInABodyTellsNothing() {
        SensorPlacement placed = place(PatchFlow.model(300, 4, FLOW),
                greedy(1).withFixed(List.of(new Rectangle(20, 0, 4, 4))));
        assertEquals(1, placed.getExpectedError(1), 1e-9);
        assertEquals("#a", letters(placed));
    }

    @Test
    void aFieldOfViewStraddlesSeveralSignals() {
        SensorPlacement placed = place(PatchFlow.model(500, 0, FLOW), greedy(1).withSize(7, 2));
        Rectangle window = placed.getWindows().get(0);
        assertTrue(window.x < 12 && window.x + 7 > 16 && window.y > 2 && window.y < 8, window.toString());
        assertEquals(2.0 / 16, placed.getExpectedError(1), 0.05);
    }

    @Test
    void noiseRaisesTheExpectedError() {
        Model model = PatchFlow.model(500, 2, "aaaa", "aaaa");
        double noisy = place(model, greedy(1).withNoise(5)).getExpectedError(1);
        assertTrue(place(model, greedy(1)).getExpectedError(1) < 0.02);
        assertTrue(noisy > 0.3 && noisy < 0.55, "" + noisy);
    }

    @ParameterizedTest
    @EnumSource(PlacementRule.class)
    void windowsKeepClearOfEachOtherAndOfWhatIsForbidden(PlacementRule rule) {
        Model model = PatchFlow.model(200, 4, FLOW);
        Rectangle barred = new Rectangle(0, 0, 9, 12);
        boolean[] forbidden = new boolean[24 * 12];
        SensorPlacement.listPoints(barred, 24).forEach(point -> forbidden[point] = true);
        PlaceSettings tight = new PlaceSettings(6, rule).withForbidden(forbidden);
        // Six of 5 x 6 fill all that is left.
        for (PlaceSettings settings : Arrays.asList(tight, tight.withSize(5, 6))) {
            List<Rectangle> windows = place(model, settings).getWindows();
            assertEquals(6, windows.size());
            for (Rectangle window : windows) {
                assertFalse(window.intersects(barred));
                assertTrue(new Rectangle(24, 12).contains(window));
                assertEquals(1, windows.stream().filter(window::intersects).count());
            }
        }
    }

    @Test
    void aPeakThatPersistsBeatsTheHighestOfOneMap() {
        double[] scores = PowerRanking.computePersistence(new Patches(Layout.uncalibrated(5, 1, 1), 1), Arrays.asList(
                new double[] {9, 8, 1, 2, Double.NaN}, new double[] {7, 8, 1, 2, Double.NaN}));
        assertTrue(scores[3] > scores[0] && scores[3] > scores[1] && scores[1] > scores[2]);
        assertTrue(Double.isNaN(scores[4]));
    }

    @Test
    void refusesTheImpossible() {
        Model model = PatchFlow.model(100, 2, FLOW);
        assertRefused("room for 16 windows", model, greedy(17));
        assertRefused("room for 2 windows", model, greedy(3).withSize(10, 0));
        assertRefused("larger than the field", model, greedy(1).withSize(4, 13));
        assertRefused("outside", model, greedy(1).withFixed(List.of(new Rectangle(22, 0, 4, 4))));
        assertRefused("too few", PatchFlow.model(10, 2, FLOW), greedy(1));
        assertThrows(LampException.class, () -> greedy(PlaceSettings.MOST_WINDOWS + 1));
    }

    private static void assertRefused(String reason, Model model, PlaceSettings settings) {
        String message = assertThrows(LampException.class, () -> place(model, settings)).getMessage();
        assertTrue(message.contains(reason), message);
    }
}
