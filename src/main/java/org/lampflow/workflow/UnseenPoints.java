package org.lampflow.workflow;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Status;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.SeriesStatistics;

/**
 * The points that no estimator has learned, and which of their vectors are filled from the same frame: their outliers,
 * what the user's mask hid, and their other gaps at the points that {@code fillsGaps} accepts.
 *
 * @param scaling has the variance of the flow around them
 */
record UnseenPoints(InputSeries input, Scaling scaling, boolean[] learned, IntPredicate fillsGaps) {
    static UnseenPoints createDefault(InputSeries input, Scaling scaling, FillSettings settings) {
        return new UnseenPoints(input, scaling, scaling.learned(),
                input.statistics().findSpuriousPoints().or(point -> settings.interpolateUnseen()));
    }

    /** No point is learned, and each that any frame measured is interpolated in the others. */
    static UnseenPoints createForShortSeries(InputSeries input, Scaling scaling, FillSettings settings) {
        return new UnseenPoints(input, scaling, new boolean[input.layout().points()], point ->
                settings.interpolateUnseen() || input.statistics().countGaps(point) < input.source().frames());
    }

    /** In how many frames a point is to be filled. */
    int countTargets(int point) {
        SeriesStatistics statistics = input.statistics();
        return learned[point] ? 0 : (fillsGaps.test(point) ? statistics.countGaps(point)
                : statistics.countHidden(point))
                + (input.mode() == Outliers.KEEP ? 0 : statistics.countOutliers(point));
    }

    boolean hasTargets() {
        return input.statistics().hasPoint(point -> countTargets(point) > 0);
    }

    /** Removes a frame's outliers at the unseen points, and returns the points that are to be filled. */
    int[] prepareTargets(Frame frame, int index) {
        if (input.hasOutliers() && input.mode() != Outliers.KEEP) {
            float[] tested = input.removeSuspects(input.readFrame(index).values);
            IntStream.range(0, learned.length).filter(point -> !learned[point] && Float.isNaN(tested[point])
                    && frame.status[point] == Status.MEASURED).forEach(point -> frame.clear(point, Status.REPLACED));
        }
        return IntStream.range(0, learned.length).filter(point -> !learned[point] && (frame.status[point]
                == Status.GAP ? fillsGaps.test(point) : frame.status[point] == Status.HIDDEN
                || frame.status[point] == Status.REPLACED)).toArray();
    }
}
