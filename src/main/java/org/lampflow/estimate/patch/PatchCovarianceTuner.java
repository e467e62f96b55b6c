package org.lampflow.estimate.patch;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.lampflow.estimate.CoordinateSearch;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.linalg.Matrix;
import org.lampflow.profile.GapPattern;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/** Searches the side, depth, pooling radius and ridge of a {@link PatchCovarianceLearner} on a few cells. */
final class PatchCovarianceTuner {
    private static final int POOLING_AXIS = 2;
    private static final int RIDGE_AXIS = 3;
    private static final double[] RIDGES = {1e-5, 1e-4, PatchCovarianceLearner.DEFAULT_RIDGE, 0.02, 0.1, 0.5, 3, 100};
    /** About the frames that a tuning set has, with their copies and neighbours, however short the series. */
    private static final int MIN_TUNING_FRAME_COUNT = 128;
    /** The multiplications that filling a series may take: a fixed number, and a number per value. */
    private static final double BASE_COST = 7e10;
    private static final double COST_PER_VALUE = 2e4;
    /** As a fraction of the time mean's. */
    private static final double NEGLIGIBLE_ERROR = 0.001;

    private final PatchCovarianceLearner initial;
    private final TrainingSet training;
    private final SeriesProfile profile;
    private final ValidationSet cells;
    private final int[] sides;
    /** The fraction of vectors in gaps that change from frame to frame, each of which needs its own factorisation. */
    private final double scatteredFraction;
    /** By position without the ridge, and by region: those of the best position and of the last. */
    private final Map<List<Integer>, Map<List<Rectangle>, Matrix>> covariances = new HashMap<>();
    private CoordinateSearch search;

    PatchCovarianceTuner(PatchCovarianceLearner initial, TrainingSet training, SeriesProfile profile,
            ValidationSet cells) {
        this.initial = initial;
        this.training = training;
        this.profile = profile;
        this.cells = cells;
        sides = PatchShape.listSides(initial.side(), initial.isSideFixed());
        boolean[] common = profile.gaps().commonPoints();
        boolean[] observed = profile.gaps().observedPoints();
        float[] weights = cells.input().weights()[cells.input().frameCount() / 2];
        scatteredFraction = IntStream.range(0, common.length).filter(point -> observed[point] && !common[point])
                .mapToDouble(point -> weights[point] > 0 ? 0 : 1).average().orElse(0);
    }

    PatchCovarianceLearner searchParameters(Task task) {
        search = new CoordinateSearch(new int[] {Arrays.binarySearch(sides, initial.side()),
            Integer.numberOfTrailingZeros(initial.depth()), Integer.numberOfTrailingZeros(initial.poolingRadius()),
            Arrays.binarySearch(RIDGES, initial.ridge())}, position -> computeError(position, task));
        search.searchAxis(RIDGE_AXIS, RIDGES.length);
        search.searchAxis(POOLING_AXIS, PatchGrid.POOLING_OPTION_COUNT);
        int[] planar = search.getBestPosition();
        searchShapes(planar);
        if (!Arrays.equals(planar, search.getBestPosition())) {
            search.searchAxis(POOLING_AXIS, PatchGrid.POOLING_OPTION_COUNT);
            search.searchAxis(RIDGE_AXIS, RIDGES.length);
        }
        // More overlap gains a few percent, so it takes what is left of the budget unless the error is negligible.
        boolean isNegligible = search.getBestError() < NEGLIGIBLE_ERROR * cells.computeMeanSquare();
        return IntStream.of(4, 3).mapToObj(overlapCount -> createLearner(search.getBestPosition(), overlapCount))
                .filter(dense -> !isNegligible && isAffordable(dense)).findFirst()
                .orElse(createLearner(search.getBestPosition(), 2));
    }

    private void searchShapes(int[] planar) {
        // A narrower patch of one frame wins on a few cells only by chance.
        int[] wider = planar.clone();
        do {
            wider[0]++;
        } while (wider[0] < sides.length && search.tryPosition(wider, CoordinateSearch.MIN_COSTLY_GAIN));
        // Deeper patches must be narrower, so the two cannot be searched in turn.
        for (int option = 1; 1 << option <= 2 * profile.lagCount(); option++) {
            int[] deeper = {planar[0], option, planar[POOLING_AXIS], planar[RIDGE_AXIS]};
            while (deeper[0] > 0 && !isAffordable(createLearner(deeper, 2))) {
                deeper[0]--;
            }
            if (!search.tryPosition(deeper, CoordinateSearch.MIN_COSTLY_GAIN) && option > 1) {
                return;
            }
        }
    }

    private PatchCovarianceLearner createLearner(int[] position, int overlapCount) {
        return new PatchCovarianceLearner(sides[position[0]], 1 << position[1], 1 << position[POOLING_AXIS],
                RIDGES[position[RIDGE_AXIS]], overlapCount, initial.isSideFixed(), 1);
    }

    private double computeError(int[] position, Task task) {
        PatchCovarianceLearner candidate = createLearner(position, 2);
        if (position[0] > 0 && !isAffordable(candidate)) {
            return Double.POSITIVE_INFINITY;
        }
        covariances.keySet().retainAll(List.of(removeRidge(position), removeRidge(search.getBestPosition())));
        Map<List<Rectangle>, Matrix> cache = covariances.computeIfAbsent(removeRidge(position),
                key -> new ConcurrentHashMap<>());
        PatchPredictor predictor = candidate.fitPatches(training, cells.restrictProfile(profile), estimate ->
                region -> {
                    // computeIfAbsent would block the other regions of the same bin.
                    cache.put(region, cache.containsKey(region) ? cache.get(region) : estimate.apply(region));
                    return cache.get(region);
                }, task);
        // Regions grow with a wider pooling, which costs accuracy that a few sites do not show.
        int growth = position[POOLING_AXIS] - Integer.numberOfTrailingZeros(initial.poolingRadius());
        return (1 + CoordinateSearch.MIN_COSTLY_GAIN * Math.max(0, growth))
                * cells.computeRobustError(predictor.predictMeans(cells, task));
    }

    private static List<Integer> removeRidge(int[] position) {
        return Arrays.stream(position, 0, RIDGE_AXIS).boxed().toList();
    }

    /** Costs are counted and never timed, so the choice is the same on every machine. */
    private boolean isAffordable(PatchCovarianceLearner learner) {
        PatchGrid grid = learner.createGrid(profile.layout()).restrictTo(profile.gaps());
        double size = grid.shape().valueCount();
        // One scattered gap makes a patch solve for its common gaps anew.
        double ownFraction = Math.min(1, scatteredFraction * grid.shape().vectorCount());
        double patchCost = size * size + ownFraction * grid.regions().stream().flatMap(List::stream)
                .mapToDouble(patch -> GapPattern.countPoints(profile.gaps().commonPoints(), profile.layout().width(),
                        patch))
                .map(count -> scatteredFraction + (1 - scatteredFraction) * count / grid.shape().area())
                .map(fraction -> Math.pow(fraction * size, 3)).average().orElse(0);
        double gramCost = PatchCovarianceLearner.ROWS_PER_VALUE * Math.pow(size, 3);
        double fillCost = patchCost * grid.countPatches() * profile.frameCount()
                / Math.ceilDiv(learner.depth(), learner.overlapCount()) + gramCost * learner.overlapCount() / 2
                * grid.regions().stream().filter(region -> !region.isEmpty()).count();
        // A small series must not pay more for two trials, with four patches at each site, than for its fill.
        double tuningCost = 2 * ValidationSet.CELL_COUNT
                * (gramCost + 4 * patchCost * MIN_TUNING_FRAME_COUNT / Math.ceilDiv(learner.depth(), 2));
        return learner.fitsLayout(profile.layout()) && Math.max(fillCost, tuningCost)
                <= BASE_COST + COST_PER_VALUE * profile.frameCount() * profile.layout().values();
    }
}
