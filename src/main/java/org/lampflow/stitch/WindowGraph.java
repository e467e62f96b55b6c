package org.lampflow.stitch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * Which windows overlap, and through which of them one window is best reached from another.
 *
 * @param costs per pair of windows, the inverse of their overlap fraction; infinite without an overlap
 * @param distances per pair, the least sum of costs over a path
 */
record WindowGraph(double[][] costs, double[][] distances) {
    /** With a larger overlap in every pair, the runs show one window. */
    private static final double MAX_OVERLAP = 0.98;
    /** A path that costs more than this multiple of the best one is not tried. */
    private static final double MAX_DETOUR = 1.25;
    private static final int MAX_INDIRECT_ROUTE_COUNT = 2;

    /** Run {@code source} predicts a window through its overlap with run {@code donor}. */
    record Route(int source, int donor) {
    }

    static WindowGraph connectWindows(List<Footprint> footprints) {
        int count = footprints.size();
        int[] sizes = footprints.stream().mapToInt(Footprint::countKnown).toArray();
        double[][] costs = IntStream.range(0, count).mapToObj(a -> IntStream.range(0, count).mapToDouble(b -> a == b
                ? 0 : Math.sqrt((double) sizes[a] * sizes[b]) / footprints.get(a).listOverlap(footprints.get(b)).length)
                .toArray()).toArray(double[][]::new);
        requireConnected(footprints.stream().map(Footprint::run).toList(), (a, b) -> Double.isFinite(costs[a][b]));
        if (Arrays.stream(costs).flatMapToDouble(Arrays::stream).allMatch(cost -> cost * MAX_OVERLAP < 1)) {
            throw new LampException("All runs (" + joinNames(footprints.stream().map(Footprint::run)) + ") cover the "
                    + "same region, so there is nothing to stitch. If each has its own origin, give `offsets`. For "
                    + "runs of one window, use Repair.");
        }
        double[][] distances = Arrays.stream(costs).map(double[]::clone).toArray(double[][]::new);
        for (int middle = 0; middle < count; middle++) {
            for (double[] row : distances) {
                for (int end = 0; end < count; end++) {
                    row[end] = Math.min(row[end], row[middle] + distances[middle][end]);
                }
            }
        }
        return new WindowGraph(costs, distances);
    }

    static void requireConnected(List<Run> runs, BiPredicate<Integer, Integer> isOverlapping) {
        List<Integer> reached = new ArrayList<>(List.of(0));
        for (int i = 0; i < reached.size(); i++) {
            for (int other = 0; other < runs.size(); other++) {
                if (!reached.contains(other) && isOverlapping.test(reached.get(i), other)) {
                    reached.add(other);
                }
            }
        }
        if (reached.size() < runs.size()) {
            throw new LampException(Text.format("The windows do not connect: no measured vector of %s overlaps %s. "
                    + "Check their coordinates and `offsets`, or add a run that overlaps both.",
                    joinNames(IntStream.range(0, runs.size()).filter(i -> !reached.contains(i)).mapToObj(runs::get)),
                    joinNames(reached.stream().sorted().map(runs::get))));
        }
    }

    private static String joinNames(Stream<Run> runs) {
        return runs.map(Run::name).collect(Collectors.joining(", "));
    }

    boolean isOverlapping(int a, int b) {
        return a != b && Double.isFinite(costs[a][b]);
    }

    /** The routes to a window through another. Each donor is nearer to it than its source, and comes before that. */
    List<Route> listIndirectRoutes(int target) {
        return IntStream.range(0, costs.length).boxed()
                .sorted(Comparator.comparingDouble(run -> distances[run][target]))
                .flatMap(source -> listIndirectRoutes(source, target).stream()).toList();
    }

    private List<Route> listIndirectRoutes(int source, int target) {
        ToDoubleFunction<Integer> getCost = donor -> costs[source][donor] + distances[donor][target];
        return IntStream.range(0, costs.length).boxed().filter(donor -> donor != target
                && distances[donor][target] < distances[source][target]
                && getCost.applyAsDouble(donor) <= MAX_DETOUR * distances[source][target])
                .sorted(Comparator.comparingDouble(getCost)).limit(MAX_INDIRECT_ROUTE_COUNT)
                .map(donor -> new Route(source, donor)).toList();
    }
}
