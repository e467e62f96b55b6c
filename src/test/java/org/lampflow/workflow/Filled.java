package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** All that a job puts out, and what must hold of it whatever the method. */
public final class Filled {
    public final Series values = new Series();
    public final Series deviations = new Series();
    public final List<String> log = new ArrayList<>();
    public final FillReport report;

    private Filled(Function<Filled, FillReport> job) {
        report = job.apply(this);
    }

    public static Filled by(Model model, Source input, FillSettings settings, Task task) {
        return new Filled(to -> Reconstruction.run(model, input, settings, to.values, to.deviations,
                to.recordLog(task)));
    }

    public static Filled byRepair(Source input, FillSettings settings, Task task) {
        return byRepair(input, TrainSettings.DEFAULT, settings, task);
    }

    public static Filled byRepair(Source input, TrainSettings training, FillSettings settings, Task task) {
        return new Filled(to -> Repair.run(input, training, settings, to.values, to.deviations, to.recordLog(task)));
    }

    private Task recordLog(Task task) {
        return new Task(new Listener() {
            @Override
            public void log(String line) {
                log.add(line);
            }
        }, task.threads());
    }

    /** The errors and the error bars of the estimated values at the frames and points that the filters accept. */
    public Score scoreValues(Series truth, IntPredicate frameFilter, IntPredicate pointFilter) {
        int pointCount = truth.layout().points();
        double[] sums = new double[4];
        for (int frame : IntStream.range(0, truth.frames()).filter(frameFilter).toArray()) {
            for (int i = 0; i < truth.layout().values(); i++) {
                if (pointFilter.test(i % pointCount) && Status.isEstimated(values.frame(frame)
                        .status[i % pointCount])) {
                    double error = values.frame(frame).values[i] - truth.frame(frame).values[i];
                    double deviation = deviations.frame(frame).values[i];
                    sums[0]++;
                    sums[1] += error * error;
                    sums[2] += deviation * deviation;
                    sums[3] += Math.abs(error) <= 2 * deviation ? 1 : 0;
                }
            }
        }
        return new Score(Math.sqrt(sums[1] / sums[0]), Math.sqrt(sums[2] / sums[1]), sums[3] / sums[0]);
    }

    /** {@code width} is the RMS of the bars over that of the errors, and {@code coverage} is at two bars. */
    public record Score(double rmsError, double width, double coverage) {
        public void assertHonest() {
            assertTrue(coverage >= 0.9 && width >= 0.6 && width <= 1.7, this::toString);
        }
    }

    /** Measured values are kept bit for bit, solids stay empty, and every gap has a value and an error bar. */
    public void assertCompletes(Source input) {
        Frame given = new Frame(input.layout());
        for (int index = 0; index < input.frames(); index++) {
            input.read(index, given);
            Frame frame = values.frame(index);
            assertArrayEquals(frame.status, deviations.frame(index).status);
            for (int i = 0; i < given.values.length; i++) {
                byte before = given.status[i % given.status.length];
                byte after = frame.status[i % given.status.length];
                float deviation = deviations.frame(index).values[i];
                if (before == Status.MEASURED || before == Status.SOLID) {
                    assertEquals(before, after);
                    assertEquals(given.values[i], frame.values[i]);
                    assertEquals(before == Status.SOLID ? Float.NaN : 0, deviation);
                } else {
                    assertTrue((after == Status.FILLED || after == Status.INTERPOLATED)
                            && Float.isFinite(frame.values[i]) && Float.isFinite(deviation) && deviation >= 0,
                            () -> Status.name(after) + " with the error bar " + deviation);
                }
            }
        }
    }

    /** Bit for bit, once the other's values are multiplied by the factor. */
    public void assertSameAs(Filled other, float factor) {
        assertEquals(other.report.settings(), report.settings());
        for (int index = 0; index < values.frames(); index++) {
            assertArrayEquals(other.values.frame(index).status, values.frame(index).status);
            for (int i = 0; i < values.layout().values(); i++) {
                assertEquals(factor * other.values.frame(index).values[i], values.frame(index).values[i]);
                assertEquals(factor * other.deviations.frame(index).values[i], deviations.frame(index).values[i]);
            }
        }
    }
}
