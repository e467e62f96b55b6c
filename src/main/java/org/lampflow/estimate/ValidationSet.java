package org.lampflow.estimate;

import static org.lampflow.profile.GapPattern.SITE_SIDE;

import java.awt.Point;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * Frames with synthetic gaps, and the values that those hide. Errors are mean squares in scaled units.
 *
 * @param sites the centres of the cells that the targets lie in, if those were sampled
 */
public record ValidationSet(FrameBlock input, List<Target> targets, List<Point> sites) {
    /** The number of the cells on which local learners are compared. */
    public static final int CELL_COUNT = 8;

    public ValidationSet(FrameBlock input, List<Target> targets) {
        this(input, targets, List.of());
    }

    /** The frames that have targets, ascending. */
    public int[] listFrames() {
        return targets.stream().mapToInt(Target::frame).distinct().sorted().toArray();
    }

    public ValidationSet withInput(FrameBlock newInput) {
        return new ValidationSet(newInput, targets, sites);
    }

    /** The targets that pass the filter, or all if none does. */
    public ValidationSet preferTargets(Predicate<Target> filter) {
        List<Target> selected = targets.stream().filter(filter).toList();
        return selected.isEmpty() ? this : new ValidationSet(input, selected, sites);
    }

    /** The targets of the first {@code maxFrameCount} frames. */
    public ValidationSet limitFrames(int maxFrameCount) {
        int[] frames = listFrames();
        return frames.length <= maxFrameCount ? this : preferTargets(target -> target.frame() < frames[maxFrameCount]);
    }

    /** The targets in a few square cells, sampled systematically in proportion to the root of their energy. */
    public ValidationSet sampleCells() {
        return sampleCells(CELL_COUNT);
    }

    public ValidationSet sampleCells(int cellCount) {
        double[] energies = new double[input.layout().points()];
        targets.forEach(target -> energies[findCell(target)] += target.value() * target.value());
        double step = Arrays.stream(energies).map(Math::sqrt).sum() / cellCount;
        boolean[] selected = new boolean[energies.length];
        double sum = step / 2;
        for (int cell = 0; cell < energies.length; cell++) {
            double previous = sum;
            sum += Math.sqrt(energies[cell]);
            selected[cell] = (int) (sum / step) > (int) (previous / step);
        }
        int columnCount = Math.ceilDiv(input.layout().width(), SITE_SIDE);
        return new ValidationSet(input, preferTargets(target -> selected[findCell(target)]).targets,
                IntStream.range(0, selected.length).filter(cell -> selected[cell]).mapToObj(cell -> new Point(
                        cell % columnCount * SITE_SIDE + SITE_SIDE / 2, cell / columnCount * SITE_SIDE + SITE_SIDE / 2))
                        .toList());
    }

    /** Per frame and point, whether it has a target. */
    public boolean[][] markTargets() {
        boolean[][] flags = new boolean[input.frameCount()][input.layout().points()];
        targets.forEach(target -> flags[target.frame()][target.index() % flags[0].length] = true);
        return flags;
    }

    /** The profile under which a learner is fitted only for the points that have targets. */
    public SeriesProfile restrictProfile(SeriesProfile profile) {
        boolean[] points = new boolean[input.layout().points()];
        targets.forEach(target -> points[target.index() % points.length] = true);
        return profile.withTargets(points, sites);
    }

    public Prediction predictTargets(Predictor predictor, Task task) {
        return predictor.predictBlock(input, listFrames(), task);
    }

    /** Fits a learner for the points that have targets, and returns its error. */
    public double evaluateLearner(Learner learner, TrainingSet training, SeriesProfile profile, Task task) {
        return computeError(learner.fitPredictor(training, restrictProfile(profile), task).predictMeans(this, task));
    }

    /**
     * The square of the mean absolute error. Measured targets have heavy tails, so in a few cells a handful of them
     * would decide a mean square.
     */
    public double computeRobustError(Prediction prediction) {
        return Math.pow(targets.stream().mapToDouble(target -> Math.abs(target.computeResidual(prediction))).average()
                .orElse(0), 2);
    }

    /** A mean of NaN, which is no estimate, counts as the time mean. */
    public double computeError(Prediction prediction) {
        double sum = 0;
        for (Target target : targets) {
            double residual = target.computeResidual(prediction);
            sum += Double.isNaN(residual) ? target.value() * target.value() : residual * residual;
        }
        return sum / Math.max(1, targets.size());
    }

    /** The error of the time mean. */
    public double computeMeanSquare() {
        return targets.stream().mapToDouble(target -> target.value() * target.value()).average().orElse(0);
    }

    private int findCell(Target target) {
        int width = input.layout().width();
        int point = target.index() % input.layout().points();
        return point / width / SITE_SIDE * Math.ceilDiv(width, SITE_SIDE) + point % width / SITE_SIDE;
    }
}
