package org.lampflow.stitch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * How two runs agree where they overlap.
 *
 * @param first the index of the earlier run
 * @param vectorCount the points that both runs measured
 * @param meanScore the RMS difference of their means, in standard errors
 * @param rmsScore the same for their RMS values
 * @param shiftX the columns by which the second run must move for the best fit
 * @param shiftY the rows by which it must move
 */
public record OverlapCheck(int first, int second, int vectorCount, double meanScore, double rmsScore, int shiftX,
        int shiftY, Verdict verdict) {
    private static final int MAX_SHIFT = 8;
    private static final int MAX_SEARCH_POINT_COUNT = 1500;
    /** A shifted overlap must keep this fraction of its size, since a few points can agree by chance. */
    private static final double MIN_KEPT_OVERLAP = 0.3;
    /** The factor by which a shift must lower a cost that is above chance. */
    private static final double MIN_COST_RATIO = 1.6;
    /** Along a uniform direction every shift fits, so a shift must lower the cost by this fraction for each vector. */
    private static final double SHIFT_PENALTY = 0.03;
    private static final double MAX_SCORE = 3;

    /** The likely cause of a disagreement. */
    public enum Verdict {
        CONSISTENT, WRONG_OFFSET, CHANGED_FLOW
    }

    /** Checks and logs every overlapping pair. */
    static List<OverlapCheck> checkOverlaps(List<Footprint> footprints, WindowGraph graph, Layout layout, Task task) {
        List<OverlapStatistics> statistics = task.map(footprints.size(),
                i -> OverlapStatistics.computeStatistics(footprints.get(i)));
        List<OverlapCheck> checks = new ArrayList<>();
        for (int first = 0; first < footprints.size(); first++) {
            for (int second = first + 1; second < footprints.size(); second++) {
                if (graph.isOverlapping(first, second)) {
                    checks.add(checkPair(statistics, first, second, layout, task));
                }
            }
        }
        return checks;
    }

    private static OverlapCheck checkPair(List<OverlapStatistics> statistics, int first, int second, Layout layout,
            Task task) {
        OverlapStatistics a = statistics.get(first);
        OverlapStatistics b = statistics.get(second);
        OverlapStatistics.Comparison given = a.compareShifted(b, 0, 0, Integer.MAX_VALUE);
        OverlapStatistics.Comparison best = findBestShift(a, b, task).orElse(given);
        boolean isShifted = best.shiftX() != 0 || best.shiftY() != 0;
        Verdict verdict = isShifted && given.cost() > MIN_COST_RATIO * Math.max(1, best.cost()) * computePenalty(best)
                && isConsistent(best) ? Verdict.WRONG_OFFSET
                : isConsistent(given) ? Verdict.CONSISTENT : Verdict.CHANGED_FLOW;
        OverlapCheck check = new OverlapCheck(first, second, a.footprint().listOverlap(b.footprint()).length,
                given.scores()[OverlapStatistics.MEAN], given.scores()[OverlapStatistics.RMS], best.shiftX(),
                best.shiftY(), verdict);
        Run runA = a.footprint().run();
        Run runB = b.footprint().run();
        String unit = (" " + layout.unit()).stripTrailing();
        task.log(Text.format("Overlap of %s and %s: %s, %s of the smaller window. The means differ by %s%s (%.1f "
                + "standard errors), and the RMS values by %s%s (%.1f).", runA.name(), runB.name(),
                Text.count(check.vectorCount, "vector"), Text.percent((double) check.vectorCount
                        / Math.min(a.footprint().countKnown(), b.footprint().countKnown())),
                Text.number(given.differences()[OverlapStatistics.MEAN]), unit, check.meanScore,
                Text.number(given.differences()[OverlapStatistics.RMS]), unit, check.rmsScore));
        String suggestion = Text.format("The best fit (%.1f and %.1f standard errors) moves %s by %d, %d vectors: its "
                + "offset would be %s, or that of %s %s.", best.scores()[OverlapStatistics.MEAN],
                best.scores()[OverlapStatistics.RMS], runB.name(), best.shiftX(), best.shiftY(),
                check.formatOffset(runB, 1, layout.grid()), runA.name(), check.formatOffset(runA, -1, layout.grid()));
        task.log(switch (verdict) {
            case CONSISTENT -> isShifted ? "  They agree within the sampling error, so the offset may be right. "
                    + suggestion : "  They agree, and the given offset fits best.";
            case WRONG_OFFSET -> "  Warning: an offset is likely wrong. " + suggestion;
            case CHANGED_FLOW -> Text.format("  Warning: the flow or the calibration likely changed between %s and %s, "
                    + "since no shift of up to %d vectors makes them agree.", runA.name(), runB.name(), MAX_SHIFT)
                    + (isShifted ? " " + suggestion : "");
        });
        return check;
    }

    private static boolean isConsistent(OverlapStatistics.Comparison comparison) {
        return !(Math.max(comparison.scores()[OverlapStatistics.MEAN], comparison.scores()[OverlapStatistics.RMS])
                > MAX_SCORE);
    }

    private static Optional<OverlapStatistics.Comparison> findBestShift(OverlapStatistics a, OverlapStatistics b,
            Task task) {
        Bounds fixed = a.footprint().bounds();
        Bounds moving = b.footprint().bounds();
        int side = 2 * MAX_SHIFT + 1;
        Bounds range = new Bounds(-MAX_SHIFT, -MAX_SHIFT, side, side);
        int[] shifts = IntStream.range(0, range.countPoints()).filter(i -> fixed.intersect(moving.translate(
                range.getX(i), range.getY(i))).countPoints()
                >= MIN_KEPT_OVERLAP * fixed.intersect(moving).countPoints()).toArray();
        return task.map(shifts.length, i -> a.compareShifted(b, range.getX(shifts[i]), range.getY(shifts[i]),
                MAX_SEARCH_POINT_COUNT)).stream().filter(comparison -> Double.isFinite(comparison.cost()))
                .min(Comparator.comparingDouble(comparison -> (comparison.cost() + 1) * computePenalty(comparison)));
    }

    private static double computePenalty(OverlapStatistics.Comparison comparison) {
        return 1 + SHIFT_PENALTY * Math.hypot(comparison.shiftX(), comparison.shiftY());
    }

    /** In the syntax of {@code offsets}. */
    private String formatOffset(Run run, int sign, Grid grid) {
        return Text.formatCoordinate(run.offsetX() + sign * shiftX * grid.dx(), grid.dx(), 3) + ","
                + Text.formatCoordinate(run.offsetY() + sign * shiftY * grid.dy(), grid.dy(), 3)
                + (" " + grid.unit()).stripTrailing();
    }
}
