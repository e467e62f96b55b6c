package org.lampflow.stitch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.lampflow.task.Task;

/** The steps by which each run predicts the other windows. */
record OverlapChain(List<Window> windows, List<ChainStep> steps) {
    /** A prediction with a larger fraction of the mean's error is not carried on to further runs. */
    private static final double MAX_CARRIED_ERROR = 0.98;

    static OverlapChain fitChain(List<Window> windows, WindowGraph graph, List<OverlapCheck> checks, Task task) {
        AtomicInteger doneCount = new AtomicInteger();
        List<Link> links = task.map(2 * checks.size(), i -> {
            task.progress("Fitting the overlaps", doneCount.getAndIncrement(), 2L * checks.size());
            OverlapCheck check = checks.get(i / 2);
            List<Window> pair = List.of(windows.get(check.first()), windows.get(check.second()));
            return Link.fitLink(Overlap.encodeOverlap(pair.get(i % 2), pair.get(1 - i % 2), check.meanScore(), task),
                    task);
        });
        List<ChainStep> steps = new ArrayList<>(links.stream().map(ChainStep::createDirect).toList());
        task.map(windows.size(), target -> {
            task.progress("Validating the chains", target, windows.size());
            return chainLinks(links, windows, graph, target, task);
        }).forEach(steps::addAll);
        return new OverlapChain(windows, List.copyOf(steps));
    }

    /** The steps of one run, with the direct ones first. */
    List<ChainStep> listSteps(Window source) {
        return steps.stream().filter(step -> step.getOverlap().source() == source).toList();
    }

    /** The indirect steps to one window, from the nearest run to the farthest. */
    private static List<ChainStep> chainLinks(List<Link> links, List<Window> windows, WindowGraph graph, int target,
            Task task) {
        List<ChainStep> steps = new ArrayList<>(links.stream()
                .filter(link -> link.overlap().donor() == windows.get(target)).map(ChainStep::createDirect).toList());
        for (WindowGraph.Route route : graph.listIndirectRoutes(target)) {
            Window donor = windows.get(route.donor());
            Link link = links.stream().filter(candidate -> candidate.overlap().donor() == donor
                    && candidate.overlap().source() == windows.get(route.source())).findFirst().orElseThrow();
            steps.stream().filter(step -> step.getOverlap().source() == donor
                    && step.computeRelativeError() < MAX_CARRIED_ERROR
                    && step.links().stream().allMatch(link::suitsLagsOf))
                    .min(Comparator.comparingDouble(ChainStep::computeRelativeError))
                    .map(step -> step.prependLink(link, task)).ifPresent(steps::add);
        }
        return steps.stream().filter(step -> !step.isDirect()).toList();
    }
}
