package org.lampflow.workflow;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lampflow.estimate.unseen.CalibratedInterpolator;
import org.lampflow.estimate.unseen.RingRegression;
import org.lampflow.estimate.unseen.RingRegressionLearner;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Status;
import org.lampflow.latent.Scaling;
import org.lampflow.plane.HarmonicInterpolator;
import org.lampflow.profile.MedianOutlierDetector;
import org.lampflow.selection.GapClass;
import org.lampflow.task.Task;

/**
 * Fills {@link UnseenPoints} in one frame: by harmonic interpolation, and then a region that nearly every frame lacks
 * by regression on its surroundings.
 *
 * @param flowVariances per value and in the data's units, interpolated from the points that were measured
 */
record UnseenPointFiller(UnseenPoints unseen, CalibratedInterpolator interpolator, List<RingRegression> regressions,
        float[] flowVariances) {
    private static final int TRIAL_COUNT = 16;

    /** Empty if there is nothing to fill. */
    static Optional<UnseenPointFiller> fitFiller(UnseenPoints unseen, Task task) {
        if (!unseen.hasTargets()) {
            return Optional.empty();
        }
        InputSeries input = unseen.input();
        Layout layout = input.layout();
        int frameCount = input.source().frames();
        int[] frames = input.drawMeasuredFrames(frame -> true);
        List<float[]> sample = task.map(frames.length, i -> {
            float[] values = input.readFrame(frames[i]).values;
            // The standard test would also remove the sharpest real structures, and the donors would be too smooth.
            input.detector().removeOutliers(values, MedianOutlierDetector.GROSS_THRESHOLD);
            return values;
        });
        int[] gappy = input.drawMeasuredFrames(frame -> input.statistics().frameGapCounts()[frame] > 0);
        List<int[]> gaps = task.map(TRIAL_COUNT, trial -> {
            int index = gappy[trial * gappy.length / TRIAL_COUNT];
            return unseen.prepareTargets(input.readFrame(index), index);
        });
        boolean[] isHole = new boolean[layout.points()];
        IntStream.range(0, isHole.length).forEach(point -> isHole[point] = 2 * unseen.countTargets(point) > frameCount);
        return Optional.of(new UnseenPointFiller(unseen, CalibratedInterpolator.fitInterpolator(layout, sample, gaps,
                task), RingRegressionLearner.fitRegressions(layout, sample, isHole, task),
                interpolateVariances(unseen.scaling())));
    }

    private static float[] interpolateVariances(Scaling scaling) {
        Layout layout = scaling.layout();
        float[] variances = new float[layout.values()];
        for (int i = 0; i < variances.length; i++) {
            variances[i] = !scaling.learned()[i % layout.points()] ? Float.NaN
                    : (float) (scaling.variance()[i] * Math.pow(scaling.scale()[i / layout.points()], 2));
        }
        new HarmonicInterpolator(layout).fillGaps(variances);
        return variances;
    }

    /** The variance that the targets inherit from the estimated values around them, as in a lost frame. */
    private float[] interpolateErrors(Frame frame, float[] deviations, int[] targets) {
        Layout layout = unseen.input().layout();
        boolean[] isOpen = new boolean[layout.points()];
        float[] variances = new float[deviations.length];
        for (int i = 0; i < variances.length; i++) {
            isOpen[i % isOpen.length] = !Float.isNaN(frame.values[i]);
            variances[i] = Float.isNaN(frame.values[i]) ? Float.NaN : deviations[i] > 0 ? deviations[i] * deviations[i]
                    : 0;
        }
        Arrays.stream(targets).forEach(point -> isOpen[point] = true);
        new HarmonicInterpolator(layout.width(), layout.height(), isOpen, 0).fillGaps(variances);
        IntStream.range(0, variances.length).forEach(i -> variances[i] = Math.max(0, variances[i]));
        return variances;
    }

    /** Fills the frame, writes the standard deviations of what it filled, and adds that to {@code totals}. */
    void fillFrame(Frame frame, int index, float[] deviations, FillTotals totals) {
        int[] targets = unseen.prepareTargets(frame, index);
        int pointCount = frame.status.length;
        if (targets.length == 0 || IntStream.range(0, pointCount).allMatch(point -> Float.isNaN(frame.values[point]))) {
            return;
        }
        float[] inherited = interpolateErrors(frame, deviations, targets);
        float[] harmonicVariances = interpolator.fillGaps(frame.values, targets);
        float[] values = frame.values.clone();
        float[] variances = harmonicVariances.clone();
        regressions.forEach(regression -> regression.predictTile(frame.values, values, variances));
        for (int point : targets) {
            boolean isOutlier = frame.status[point] == Status.REPLACED;
            frame.status[point] = isOutlier ? Status.REPLACED : Status.INTERPOLATED;
            for (int c = 0, i = point; i < values.length; c++, i += pointCount) {
                frame.values[i] = values[i];
                deviations[i] = (float) Math.sqrt(variances[i] + inherited[i]);
                totals.addValues(isOutlier ? GapClass.OUTLIER : GapClass.UNSEEN, c,
                        new FillTotals.ValueSums(1, variances[i] + inherited[i], harmonicVariances[i] + inherited[i],
                                flowVariances[i], 0, 0));
            }
        }
    }
}
