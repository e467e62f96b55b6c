package org.lampflow.stitch;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;
import org.lampflow.workflow.Outliers;

/** Cuts windows from separate stretches of a synthetic flow, stitches them, and scores the result. */
final class WindowFixture {
    static final double NOISE = 0.03;

    private WindowFixture() {
    }

    /** @param log all lines of the job */
    record Outcome(Series values, Series deviations, StitchReport report, String log) {
    }

    /**
     * @param error the mean square error, as a fraction of the variance
     * @param coverage the fraction of the values within two standard deviations
     */
    record Score(double error, double coverage) {
    }

    static Series createFlow(int width, int height, int frameCount, long seed) {
        return Waves.of(Layout.uncalibrated(width, height, 2), frameCount, NOISE, seed);
    }

    /** The window has the coordinates that it has in the flow. */
    static Source cutWindow(Source flow, int left, int top, int width, int height) {
        return new Bounds(left, top, width, height).cropSource(flow);
    }

    static Source setLayout(Source source, Layout layout) {
        return Sources.edit(source, layout, (index, frame, first, end) -> { });
    }

    static Source removeCoordinates(Source source) {
        Layout layout = source.layout();
        return setLayout(source, layout.withGrid(Grid.uncalibrated(layout.width(), layout.height())));
    }

    static List<Run> nameRuns(Source... windows) {
        return Run.createRuns(List.of(windows));
    }

    static Outcome stitchWindows(Source... windows) {
        return stitchRuns(nameRuns(windows), Outliers.AUTO, 2);
    }

    static Outcome stitchRuns(List<Run> runs, Outliers outliers, int threadCount) {
        StringBuilder log = new StringBuilder();
        Series values = new Series();
        Series deviations = new Series();
        StitchReport report = Stitch.run(runs, outliers, values, deviations, new Task(new Listener() {
            @Override
            public void log(String line) {
                log.append(line).append('\n');
            }
        }, threadCount));
        return new Outcome(values, deviations, report, log.toString());
    }

    /** Scores the estimated values of a region, in the frames from {@code firstFrame} that {@code truth} has. */
    static Score scoreRegion(Outcome outcome, int firstFrame, Series truth, Bounds region) {
        Layout layout = truth.layout();
        Bounds whole = new Bounds(0, 0, layout.width(), layout.height());
        double errorSum = 0;
        double varianceSum = 0;
        int coveredCount = 0;
        int count = 0;
        for (int value : whole.listValues(IntStream.range(0, region.countPoints())
                .map(point -> region.mapPoint(point, whole)).toArray(), layout.components())) {
            double mean = IntStream.range(0, truth.frames()).mapToDouble(frame -> truth.frame(frame).values[value])
                    .average().orElseThrow();
            for (int frame = 0; frame < truth.frames(); frame++) {
                Frame stitched = outcome.values.frame(firstFrame + frame);
                if (Status.isEstimated(stitched.status[value % layout.points()])) {
                    double error = stitched.values[value] - truth.frame(frame).values[value];
                    errorSum += error * error;
                    varianceSum += Math.pow(truth.frame(frame).values[value] - mean, 2);
                    coveredCount += Math.abs(error) <= 2 * outcome.deviations.frame(firstFrame + frame).values[value]
                            ? 1 : 0;
                    count++;
                }
            }
        }
        return new Score(errorSum / varianceSum, (double) coveredCount / count);
    }

    static void assertScore(Score score, double maxError) {
        assertTrue(score.error < maxError && score.coverage > 0.9 && score.coverage < 0.999, score::toString);
    }

    /**
     * Independent random columns, smoothed, that advect to the right by one vector per frame. One frame says nothing
     * about points that are more than two vectors from its window.
     */
    static Series createAdvectedNoise(int width, int height, int frameCount, long seed) {
        Layout layout = Layout.uncalibrated(width, height, 1);
        Random random = new Random(seed);
        double[][] columns = Stream.generate(() -> new double[] {random.nextGaussian(), random.nextGaussian()})
                .limit(width + frameCount + 2).toArray(double[][]::new);
        return new Series(layout, IntStream.range(0, frameCount).mapToObj(time -> {
            Frame frame = new Frame(layout);
            for (int point = 0; point < layout.points(); point++) {
                double value = NOISE * random.nextGaussian();
                for (int column = 0; column < 3; column++) {
                    double[] amplitudes = columns[point % width + frameCount - time + column - 1];
                    value += amplitudes[0] * Math.cos(0.3 * (point / width))
                            + amplitudes[1] * Math.sin(0.3 * (point / width));
                }
                frame.values[point] = (float) value;
            }
            return frame;
        }).toList());
    }
}
