package org.lampflow.stitch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.stitch.WindowFixture.cutWindow;
import static org.lampflow.stitch.WindowFixture.stitchRuns;
import static org.lampflow.stitch.WindowFixture.stitchWindows;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.VortexStreet;
import org.lampflow.field.Waves;
import org.lampflow.stitch.WindowFixture.Outcome;
import org.lampflow.workflow.Outliers;

class OverlapCheckTest {
    private final Source left = cutWindow(new VortexStreet(100, 0, 0.002, 1), 0, 8, 48, 48);
    private final Source right = cutWindow(Sources.range(new VortexStreet(250, 0, 0.002, 2), 150, 250), 28, 8, 48, 48);

    @Test
    void acceptsRunsOfOneFlow() {
        Outcome outcome = stitchWindows(left, right);
        OverlapCheck check = outcome.report().overlaps().getFirst();
        assertEquals(OverlapCheck.Verdict.CONSISTENT, check.verdict());
        assertTrue(check.vectorCount() > 900 && check.meanScore() < 2 && check.rmsScore() < 2, check::toString);
        assertFalse(outcome.log().contains("Warning"), outcome::log);
    }

    @ParameterizedTest
    @CsvSource({"2,0", "-2,0", "0,2", "3,-1"})
    void suggestsTheOffsetThatFits(int errorX, int errorY) {
        Outcome outcome = stitchRuns(List.of(new Run("a", left), new Run("b", right, errorX, errorY)), Outliers.AUTO,
                2);
        assertEquals(OverlapCheck.Verdict.WRONG_OFFSET, outcome.report().overlaps().getFirst().verdict(), outcome::log);
        assertTrue(outcome.log().contains("its offset would be 0,0 mm, or that of a " + errorX + "," + errorY + " mm"),
                outcome::log);
        assertEquals(1L, outcome.report().values().get("overlap_warnings"));
    }

    @Test
    void namesAChangedFlow() {
        Source faster = Waves.edited(right, (index, frame, start, end) ->
                IntStream.range(0, frame.values.length).forEach(i -> frame.values[i] *= 1.2f));
        Outcome outcome = stitchWindows(left, faster);
        assertEquals(OverlapCheck.Verdict.CHANGED_FLOW, outcome.report().overlaps().getFirst().verdict(), outcome::log);
    }
}
