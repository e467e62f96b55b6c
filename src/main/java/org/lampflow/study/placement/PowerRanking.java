package org.lampflow.study.placement;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Patches;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.Model;

/** The paper's two rules, which score each patch by itself. A window scores the mean over its vectors. */
final class PowerRanking {
    private final Patches patches;
    /** NaN where nothing fluctuates. */
    private final double[] scores;

    private PowerRanking(Patches patches, double[] scores) {
        this.patches = patches;
        this.scores = scores;
    }

    static PowerRanking rankByPower(Model model, Task task) {
        PredictivePower power = PredictivePower.computePower(model, task);
        task.log("The predictive power is that of " + Text.count(power.getModeCount(), "mode") + " per patch.");
        return new PowerRanking(power.getPatches(), listPowers(power));
    }

    /** By the number of maps in which a patch is a peak, with 1, 2, 4 and more modes, and then by its mean rank. */
    static PowerRanking rankByPersistence(Model model, Task task) {
        int maxCount = Math.min(model.modes(), PredictivePower.chooseModeCount(model, model.latents()));
        int[] modes = IntStream.concat(IntStream.iterate(1, count -> 2 * count).limit(Integer.SIZE - 1)
                .filter(count -> count < maxCount), IntStream.of(maxCount)).toArray();
        task.log("Peaks are sought with " + Arrays.toString(modes).replaceAll("[\\[\\]]", "") + " modes per patch.");
        List<double[]> maps = new ArrayList<>();
        for (int count : modes) {
            maps.add(listPowers(PredictivePower.computePower(model, model.latents().truncateModes(count),
                    PredictivePower.NO_TARGET,
                    task)));
        }
        return new PowerRanking(model.latents().patches(), computePersistence(model.latents().patches(), maps));
    }

    static double[] computePersistence(Patches patches, List<double[]> maps) {
        double[] scores = new double[patches.count()];
        for (double[] map : maps) {
            double[] sorted = Arrays.stream(map).filter(Double::isFinite).sorted().toArray();
            for (int patch = 0; patch < scores.length; patch++) {
                double rank = (double) Arrays.binarySearch(sorted, map[patch]) / sorted.length;
                scores[patch] += Double.isNaN(map[patch]) ? Double.NaN
                        : (isPeak(patches, map, patch) ? 1 : 0) + rank / maps.size();
            }
        }
        return scores;
    }

    private static boolean isPeak(Patches patches, double[] map, int patch) {
        Rectangle around = patches.bounds(patch);
        around.grow(1, 1);
        return WindowEncoder.listOverlappedPatches(patches, around.intersection(new Rectangle(patches.layout().width(),
                patches.layout().height()))).noneMatch(other -> map[other] > map[patch]);
    }

    private static double[] listPowers(PredictivePower power) {
        return IntStream.range(0, power.getPatches().count()).mapToDouble(power::getPower).toArray();
    }

    /** The best sites that do not overlap: the count, or as many as have room. */
    List<Rectangle> selectBestSites(List<Rectangle> sites, int count) {
        double[] ofSites = sites.stream().mapToDouble(this::scoreWindow).toArray();
        List<Rectangle> chosen = new ArrayList<>();
        IntStream.range(0, ofSites.length).boxed().sorted(Comparator.comparingDouble(site -> -ofSites[site]))
                .map(sites::get).forEachOrdered(site -> {
                    if (chosen.size() < count && chosen.stream().noneMatch(site::intersects)) {
                        chosen.add(site);
                    }
                });
        return chosen;
    }

    /** A part of the window that sees no flow counts as the worst patch. */
    private double scoreWindow(Rectangle window) {
        double worst = Arrays.stream(scores).filter(Double::isFinite).min().getAsDouble();
        return WindowEncoder.listOverlappedPatches(patches, window).mapToDouble(patch -> {
            Rectangle part = patches.bounds(patch).intersection(window);
            return (Double.isNaN(scores[patch]) ? worst : scores[patch]) * part.width * part.height;
        }).sum() / window.width / window.height;
    }
}
