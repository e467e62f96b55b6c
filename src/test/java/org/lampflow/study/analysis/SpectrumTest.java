package org.lampflow.study.analysis;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.task.Refusals.assertRefused;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Series;
import org.lampflow.field.Sources;
import org.lampflow.field.Waves;
import org.lampflow.task.Task;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.Outliers;
import org.lampflow.workflow.Repair;
import org.lampflow.workflow.TrainSettings;

class SpectrumTest {
    private static final Task TASK = Task.silent();

    /** The expected values are those of scipy.signal.welch at 50 Hz. */
    @ParameterizedTest
    @CsvSource({"HANN, 8, 0.5, 0.3829365 1.562732 0.8664947 0.9626079 0.3357235",
        "HAMMING, 9, 0.25, 0.3559104 2.207733 0.7667832 1.165483 0.6473919",
        "RECTANGULAR, 8, 0, 0 3.081871 1.281 1.396129 0.1945"})
    void densityMatchesSciPy(Welch.Window window, int length, double overlap, String expected) {
        Welch welch = new Welch(length, overlap, window, 0.02);
        assertArrayEquals(Arrays.stream(expected.split(" ")).mapToDouble(Double::parseDouble).toArray(),
                welch.computeDensity(IntStream.range(0, 40).mapToDouble(i -> i * i * 7 % 23).toArray(),
                        welch.listSegmentStarts(List.of(new int[] {0, 40}))), 1e-6);
        assertEquals(50.0 / length, welch.listFrequencies()[1], 1e-12);
    }

    @Test
    void noSegmentSpansTwoRuns() {
        List<int[]> runs = ProbeSignal.listRuns(Sources.select(Waves.of(2, 2, 1, 40, 0),
                IntStream.range(0, 30).filter(index -> index != 13).toArray()));
        assertArrayEquals(new int[] {0, 4, 13, 17, 21}, new Welch(8, 0.5, Welch.Window.HANN, 1)
                .listSegmentStarts(runs));
        assertRefused("longest run", () -> new Welch(32, 0.5, Welch.Window.HANN, 1).listSegmentStarts(runs));
    }

    /** Filling by the mean keeps the measured fraction of the noise, which is all that the top octave holds. */
    @Test
    void validationFindsTheEnergyThatFillingRemoved() {
        Random random = new Random(1);
        Series gappy = Waves.edited(Waves.of(3, 3, 1, 8000, 0), (index, frame, first, end) -> {
            for (int point = first; point < end; point++) {
                frame.values[point] = random.nextDouble() < 0.4 ? Float.NaN : (float) random.nextGaussian();
            }
            frame.deriveStatus();
        });
        FillSettings settings = FillSettings.DEFAULT.withMethod(Method.MEAN).withOutliers(Outliers.KEEP);
        Series filled = new Series();
        Repair.run(gappy, TrainSettings.DEFAULT.withOutliers(Outliers.KEEP), settings, filled, null, TASK);
        ProbeSignal probe = ProbeSignal.readProbe(filled, 1.2, 0.9, TASK);
        assertEquals(0.4, probe.getFilledFraction(), 0.03);
        List<SpectralLoss.Band> bands = SpectralLoss.estimateLoss(filled, probe, new Welch(64, 0.5, Welch.Window.HANN,
                1),
                settings, TASK);
        assertEquals(List.of(1, 5, 9, 17), bands.stream().map(SpectralLoss.Band::firstBin).toList());
        assertTrue(bands.stream().allMatch(band -> Math.abs(band.keptFractions()[0] - 0.6) < 0.07));
        assertRefused("has a gap", () -> ProbeSignal.readProbe(gappy, 1, 1, TASK));
    }
}
