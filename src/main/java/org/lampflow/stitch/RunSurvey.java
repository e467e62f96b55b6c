package org.lampflow.stitch;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Resampling;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.profile.MedianOutlierDetector;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/**
 * A run after one pass over its frames, which leaves gross outliers out of its statistics.
 *
 * @param series on the run's own grid in lattice coordinates, without the margins that it never measured
 * @param moments on the grid of {@code series}
 * @param rareOutliers per frame, its gross outliers as points of {@code series}. Empty if the run needs Repair,
 *        because it has gaps or more than a few outliers
 */
record RunSurvey(Run run, Source series, RunMoments moments, Optional<int[][]> rareOutliers) {
    /** Sharp structures of a clean flow fail the test less often than this, and raw PIV vectors far more often. */
    private static final double MAX_RARE_FRACTION = 1e-5;

    static RunSurvey surveyRun(Run run, Source converted, WorkingCopies copies, Task task) {
        Source source = converted.readsRowsCheaply() ? converted : copies.copySource(converted, task);
        Source measured = Sources.measuredOnly(source);
        MedianOutlierDetector detector = MedianOutlierDetector.fitDetector(measured, task);
        int[][] outliers = new int[source.frames()][];
        RunMoments moments = RunMoments.computeMoments(measured, (values, frame) -> outliers[frame] =
                detector.removeOutliers(values, MedianOutlierDetector.GROSS_THRESHOLD), "Reading " + run.name(), task);
        Grid grid = source.layout().grid();
        Bounds whole = new Bounds(0, 0, grid.width(), grid.height());
        int[] known = IntStream.range(0, grid.points()).filter(moments::isKnown).toArray();
        if (known.length == 0) {
            throw new LampException("No point is measured in enough frames to learn from. Check the "
                    + "mask, or leave the run out.");
        }
        Bounds crop = whole.enclosePoints(point -> moments.counts()[point] > 0 || moments.solids()[point] > 0);
        Arrays.setAll(outliers, frame -> Arrays.stream(outliers[frame]).filter(moments::isKnown)
                .map(point -> whole.mapPoint(point, crop)).toArray());
        long outlierCount = Arrays.stream(outliers).mapToLong(points -> points.length).sum();
        long missingCount = Arrays.stream(known).mapToLong(point -> source.frames() - (long) moments.counts()[point])
                .sum();
        return new RunSurvey(run, crop.cropSource(source),
                transformMoments(moments, grid, plane -> crop.cropSource(plane)),
                missingCount == outlierCount && outlierCount <= MAX_RARE_FRACTION * known.length * source.frames()
                        ? Optional.of(outliers) : Optional.empty());
    }

    /** The statistics are resampled, and not computed from resampled frames, whose variance would be too low. */
    Footprint createFootprint(RunMoments ownMoments) {
        Grid grid = series.layout().grid();
        Bounds bounds = UnionGrid.findBounds(grid);
        if (bounds.width() < 1 || bounds.height() < 1) {
            throw new LampException("The window of " + run.name() + " lies between two vectors of the first run, whose "
                    + "spacing the result has. Give the finest run first.");
        }
        return new Footprint(run, bounds, transformMoments(ownMoments, grid, this::resampleSource));
    }

    boolean isResampled() {
        Grid grid = series.layout().grid();
        return !grid.equals(UnionGrid.createGrid(UnionGrid.findBounds(grid)));
    }

    /** Puts a source that has the grid of {@code series} on the lattice. */
    Source resampleSource(Source source) {
        return !isResampled() ? source : Resampling.onto(source.layout()
                .withGrid(UnionGrid.createGrid(UnionGrid.findBounds(series.layout().grid()))), source);
    }

    private static RunMoments transformMoments(RunMoments moments, Grid grid, UnaryOperator<Source> transform) {
        Layout layout = new Layout(grid, Layout.usualNames(1), "", 0);
        Frame input = new Frame(layout);
        Source transformed = transform.apply(new Series(layout, List.of(input)));
        Frame output = new Frame(transformed.layout());
        return moments.transformPlanes(planes -> {
            int planeCount = planes.length / grid.points();
            float[] result = new float[planeCount * output.values.length];
            for (int plane = 0; plane < planeCount; plane++) {
                System.arraycopy(planes, plane * grid.points(), input.values, 0, grid.points());
                input.deriveStatus();
                transformed.read(0, output);
                System.arraycopy(output.values, 0, result, plane * output.values.length, output.values.length);
            }
            return result;
        });
    }
}
