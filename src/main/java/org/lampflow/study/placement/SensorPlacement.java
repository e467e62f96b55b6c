package org.lampflow.study.placement;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.latent.Scaling;
import org.lampflow.task.Task;
import org.lampflow.workflow.Model;

/** The best windows to measure, in order, and the error to expect from the first few of them. */
public final class SensorPlacement {
    /** The greedy rule starts from this ridge, and chooses again if held-out frames prefer another. */
    private static final double FIRST_RIDGE = 0.1;

    private final List<Rectangle> windows;
    private final int fixedCount;
    private final double[] errors;

    private SensorPlacement(PlacementProblem problem, ExpectedError chosen, int fixed) {
        windows = Arrays.stream(chosen.getOrder()).mapToObj(problem.windows::get).toList();
        errors = chosen.getCurve();
        this.fixedCount = fixed;
    }

    public static SensorPlacement placeWindows(Model model, PlaceSettings settings, Task task) {
        CandidateWindows sites = new CandidateWindows(model.latents(), model.scaling().learned(), settings);
        List<Rectangle> packed = sites.listDisjointSites();
        // Windows that are placed freely can leave no room for the last ones, which packed sites cannot.
        if (settings.rule == PlacementRule.GREEDY) {
            SensorPlacement free = placeGreedily(model, settings, sites.listCandidates(), task);
            return free != null ? free : placeGreedily(model, settings, packed, task);
        }
        PowerRanking ranking = settings.rule == PlacementRule.POWER ? PowerRanking.rankByPower(model, task)
                : PowerRanking.rankByPersistence(model, task);
        List<Rectangle> free = ranking.selectBestSites(sites.listCandidates(), settings.count);
        PlacementProblem problem = createProblem(model, settings,
                free.size() == settings.count ? free : ranking.selectBestSites(packed, settings.count), task);
        return new SensorPlacement(problem, new ExpectedError(problem,
                IntStream.range(0, problem.windows.size()).toArray(), task), settings.fixed.size());
    }

    /** Null if the windows run out of room. */
    private static SensorPlacement placeGreedily(Model model, PlaceSettings settings, List<Rectangle> sites,
            Task task) {
        if (sites.size() < settings.count) {
            return null;
        }
        PlacementProblem problem = createProblem(model, settings, sites, task);
        int fixed = settings.fixed.size();
        int total = fixed + settings.count;
        int[] order = GreedySelector.selectWindows(problem, fixed, total, FIRST_RIDGE, task);
        if (order.length < total) {
            return null;
        }
        ExpectedError best = new ExpectedError(problem, order, task);
        int[] again = best.getBestRidge() == FIRST_RIDGE ? order
                : GreedySelector.selectWindows(problem, fixed, total, best.getBestRidge(), task);
        if (again.length == total && !Arrays.equals(again, order)) {
            ExpectedError second = new ExpectedError(problem, again, task);
            best = second.getFinalError() < best.getFinalError() ? second : best;
        }
        return new SensorPlacement(problem, best, fixed);
    }

    private static PlacementProblem createProblem(Model model, PlaceSettings settings, List<Rectangle> sites,
            Task task) {
        List<Rectangle> windows = new ArrayList<>(settings.fixed);
        windows.addAll(sites);
        Scaling scaling = model.scaling();
        double noise = Arrays.stream(scaling.scale()).map(scale -> Math.pow(settings.noise / scale, 2)).average()
                .getAsDouble();
        return new PlacementProblem(model.latents(), scaling, windows, settings.fixed.size() + settings.count, noise,
                task);
    }

    /** The points of a window, on a grid of the given width. */
    public static IntStream listPoints(Rectangle window, int width) {
        return IntStream.range(0, window.width * window.height)
                .map(i -> (window.y + i / window.width) * width + window.x + i % window.width);
    }

    /** In vectors: the fixed windows, and then the new ones from the best on. */
    public List<Rectangle> getWindows() {
        return Collections.unmodifiableList(windows);
    }

    /** How many of the windows were given. */
    public int getFixedCount() {
        return fixedCount;
    }

    /**
     * The mean squared error of the whole field, relative to the time mean's, when it is conditioned linearly on the
     * first so many windows. It is measured on training frames that the choice was not fitted to.
     */
    public double getExpectedError(int count) {
        return errors[count];
    }
}
