package org.lampflow.study.analysis;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lampflow.task.Refusals.assertRefused;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.linalg.Matrix;
import org.lampflow.linalg.SymmetricEigen;
import org.lampflow.task.Task;

class SeriesPodTest {
    private static final Task TASK = Task.silent();

    /** The first two sizes are solved in one step, in time and in space, and the third by iteration. */
    @ParameterizedTest
    @CsvSource({"12, 10, 40", "5, 4, 300", "64, 56, 800"})
    void matchesTheMethodOfSnapshots(int width, int height, int frameCount) {
        Series series = Waves.of(width, height, 2, frameCount, 0.3);
        int valueCount = series.layout().values();
        float[] mean = Snapshot.computeMean(series, null, TASK).frame().values;
        Matrix fluctuations = new Matrix(frameCount, valueCount);
        for (int i = 0; i < fluctuations.data.length; i++) {
            fluctuations.data[i] = series.frame(i / valueCount).values[i % valueCount] - mean[i % valueCount];
        }
        SymmetricEigen reference = SymmetricEigen.of(fluctuations.t().gramInDouble(TASK), 5, Task.silent());
        Matrix expectedModes = reference.vectors().toFloat().t().times(fluctuations, TASK);
        SeriesPod pod = SeriesPod.decomposeSeries(series, markAll(series), 5, TASK);
        for (int mode = 0; mode < 5; mode++) {
            double eigenvalue = reference.values()[mode];
            assertEquals(1, pod.getEnergy(mode) * frameCount / eigenvalue, 1e-4);
            assertEquals(eigenvalue / Arrays.stream(reference.spectrum()).sum(), pod.getEnergyFraction(mode), 1e-5);
            double sign = Math.signum(pod.getCoefficient(0, mode) * reference.vectors().get(0, mode));
            float[] values = Snapshot.readFrame(pod.createModeSeries(), null, mode).frame().values;
            for (int i = 0; i < valueCount; i++) {
                assertEquals(sign * expectedModes.get(mode, i) / Math.sqrt(eigenvalue), values[i], 1e-4);
            }
            for (int frame = 0; frame < frameCount; frame++) {
                assertEquals(sign * reference.vectors().get(frame, mode),
                        pod.getCoefficient(frame, mode) / Math.sqrt(eigenvalue), 1e-4);
            }
        }
    }

    /** The series is large enough to start from a coarse copy, in which the checkerboard sums to 0. */
    @Test
    void modeThatIsTooFineForTheCoarseCopyIsFound() {
        Series smooth = Waves.of(96, 96, 2, 480, 0.1);
        SeriesPod before = SeriesPod.decomposeSeries(smooth, markAll(smooth), 3, TASK);
        double amplitude = Math.sqrt(1.5 * before.getEnergy(0) / smooth.layout().values());
        Series series = Waves.edited(smooth, (index, frame, first, end) -> IntStream.range(0, frame.values.length)
                .forEach(i -> frame.values[i] += (float) ((i + i / 96 + index) % 2 == 0 ? amplitude : -amplitude)));
        SeriesPod pod = SeriesPod.decomposeSeries(series, markAll(series), 3, TASK);
        assertEquals(1.5, pod.getEnergy(0) / before.getEnergy(0), 0.01);
        assertEquals(1, pod.getEnergy(1) / before.getEnergy(0), 0.01);
    }

    @Test
    void allModesOfALowRankFlowReconstructItInTheRegion() {
        Series series = Waves.of(10, 8, 2, 30, 0);
        boolean[] region = Waves.box(series.layout(), 2, 1, 6, 5).at(0);
        SeriesPod pod = SeriesPod.decomposeSeries(series, region, 25, TASK);
        Frame frame = Snapshot.readFrame(pod.createReconstruction(), null, 7).frame();
        for (int i = 0; i < frame.values.length; i++) {
            assertEquals(region[i % 80] ? series.frame(7).values[i] : Float.NaN, frame.values[i], 1e-4);
        }
        assertEquals(1, IntStream.range(0, pod.getModeCount()).mapToDouble(pod::getEnergyFraction).sum(), 1e-5);
    }

    /** One mode is uniform over four points, of which one is filled in every second frame; one frame is lost. */
    @Test
    void filledFractionIsThatOfTheModesEnergy() {
        Series series = Waves.edited(Waves.of(2, 2, 1, 9, 0), (index, frame, first, end) -> {
            Arrays.fill(frame.values, index == 8 ? Float.NaN : index % 2 == 0 ? 6 : 4);
            frame.deriveStatus();
            frame.status[0] = index % 2 == 1 ? Status.FILLED : frame.status[0];
        });
        SeriesPod pod = SeriesPod.decomposeSeries(series, markAll(series), 3, TASK);
        assertArrayEquals(new double[] {1, 0.125, 2, 0}, new double[] {pod.getModeCount(), pod.getFilledFraction(0),
            pod.getCoefficient(0, 0), pod.getCoefficient(8, 0)}, 1e-6);
    }

    @Test
    void constantFieldIsRefused() {
        Series series = Waves.edited(Waves.of(4, 4, 2, 6, 0),
                (index, frame, first, end) -> Arrays.fill(frame.values, 0.1f));
        assertRefused("no fluctuations", () -> SeriesPod.decomposeSeries(series, markAll(series), 2, TASK));
    }

    private static boolean[] markAll(Source series) {
        return Waves.box(series.layout(), 0, 0, series.layout().width(), series.layout().height()).at(0);
    }
}
