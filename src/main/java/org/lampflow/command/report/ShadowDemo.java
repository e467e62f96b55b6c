package org.lampflow.command.report;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import org.lampflow.command.host.Job;
import org.lampflow.field.Frame;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.field.VortexStreet;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.imagej.view.Figure;
import org.lampflow.study.placement.PredictivePower;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.FillReport;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.Reconstruction;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

/** Trains on the sample, fills a shadow in later frames, and compares the result with the truth. */
public final class ShadowDemo {
    public static final int TRAINING_FRAME_COUNT = 200;
    /** Frames left out between the two parts, so that no vortex that training saw is in a test frame. */
    private static final int GUARD_FRAME_COUNT = 60;
    public static final int TEST_FRAME_COUNT = 40;
    private static final double NOISE = 0.01 * VortexStreet.SPEED;
    private static final int POINT_COUNT = VortexStreet.WIDTH * VortexStreet.HEIGHT;

    private ShadowDemo() {
    }

    /** Reports the errors to {@code job}, and returns the figure. */
    public static BufferedImage runDemo(Job job) {
        Task task = job.getTask();
        int frames = TRAINING_FRAME_COUNT + GUARD_FRAME_COUNT + TEST_FRAME_COUNT;
        Source wake = new VortexStreet(frames, 0, NOISE, 0);
        Series training = Series.copyOf(Sources.range(wake, 0, TRAINING_FRAME_COUNT), task);
        Series truth = Series.copyOf(Sources.range(new VortexStreet(frames), frames - TEST_FRAME_COUNT, frames), task);
        Series masked = Series.copyOf(Sources.hide(Sources.range(wake, frames - TEST_FRAME_COUNT, frames),
                createShadow()), task);
        Series filled = new Series();
        Series deviation = new Series();
        Model model = Training.train(training, TrainSettings.DEFAULT, task);
        FillReport report = Reconstruction.run(model, masked, FillSettings.DEFAULT, filled, deviation, task);

        double[] mean = computeTimeMean(training);
        double error = computeMeanSquareError(truth, masked, (frame, i) -> filled.frame(frame).values[i]);
        double relative = error / computeMeanSquareError(truth, masked, (frame, i) -> mean[i]);
        task.log(Text.format("Against the truth, the hidden vectors have an RMS error of %s m/s. The mean square is %s "
                + "of that of the time mean.", Text.number(Math.sqrt(error)), Text.percent(relative)));
        job.getOutputs().reportValue("method", report.method().key());
        job.getOutputs().reportValue("rms_error", Math.sqrt(error));
        job.getOutputs().reportValue("relative_error", relative);
        Figure figure = createFigure(extractV(truth), extractV(masked), extractV(filled), extractV(deviation), wake);
        float[] power = PredictivePower.computePower(model, task).createPowerMap();
        figure.addPanel("Predictive power of each patch", power, ColourScale.fitViridis(power));
        return figure.renderImage();
    }

    /** A slanted band right across the wake, as a strut casts in a light sheet. */
    private static Mask createShadow() {
        boolean[] hidden = new boolean[POINT_COUNT];
        for (int point = 0; point < POINT_COUNT; point++) {
            int row = point / VortexStreet.WIDTH;
            hidden[point] = Math.abs(point % VortexStreet.WIDTH - 66 - row / 4.0) < 12 + row / 8.0;
        }
        return Mask.fixed(hidden);
    }

    private static double[] computeTimeMean(Series series) {
        double[] mean = new double[series.layout().values()];
        for (int index = 0; index < series.frames(); index++) {
            Frame frame = series.frame(index);
            Arrays.setAll(mean, i -> mean[i] + frame.values[i] / series.frames());
        }
        return mean;
    }

    private static double computeMeanSquareError(Series truth, Series masked, Estimate estimate) {
        double sum = 0;
        int count = 0;
        for (int frame = 0; frame < truth.frames(); frame++) {
            for (int i = 0; i < truth.layout().values(); i++) {
                if (masked.frame(frame).status[i % POINT_COUNT] == Status.HIDDEN) {
                    sum += Math.pow(estimate.getValue(frame, i) - truth.frame(frame).values[i], 2);
                    count++;
                }
            }
        }
        return sum / count;
    }

    /** The cross-stream velocity of the middle frame. */
    private static float[] extractV(Series series) {
        return Arrays.copyOfRange(series.frame(TEST_FRAME_COUNT / 2).values, POINT_COUNT, 2 * POINT_COUNT);
    }

    private static Figure createFigure(float[] truth, float[] masked, float[] filled, float[] deviation, Source wake) {
        float[] error = new float[POINT_COUNT];
        for (int point = 0; point < POINT_COUNT; point++) {
            error[point] = filled[point] - truth[point];
        }
        ColourScale velocity = ColourScale.fitDiverging(truth);
        return new Figure("A shadow across a synthetic cylinder wake, filled by LAMP", wake.layout().grid(), 2)
                .addPanel("Truth: v (m/s)", truth, velocity)
                .addPanel("Masked input, with noise: v (m/s)", masked, velocity)
                .addPanel("Reconstruction: v (m/s)", filled, velocity)
                .addPanel("Error of v (m/s). Measured vectors keep their noise", error, ColourScale.fitDiverging(error))
                .addPanel("Error bar of v: one standard deviation (m/s)", deviation, ColourScale.fitViridis(deviation));
    }

    private interface Estimate {
        double getValue(int frame, int index);
    }
}
