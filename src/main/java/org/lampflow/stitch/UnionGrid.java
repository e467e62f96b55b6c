package org.lampflow.stitch;

import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Units;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.lampflow.workflow.Repair;

/**
 * The first run's grid, extended over all runs. Lattice coordinates count its columns and rows from that run's first
 * vector.
 *
 * @param bounds the extent of {@code layout} in lattice coordinates
 * @param series per run, its series in lattice coordinates and in the velocity unit of {@code layout}
 */
record UnionGrid(Layout layout, Bounds bounds, List<Run> runs, List<Source> series) {
    /** Files round their coordinates, so a vector within this fraction of a step lies on the lattice. */
    private static final double SNAP_TOLERANCE = 0.1;
    private static final double MAX_COORDINATE = 1e8;
    private static final String LATTICE_UNIT = "px";

    /** Reads no frame, so that runs that cannot be stitched are refused at once. */
    static UnionGrid alignRuns(List<Run> runs) {
        if (runs.size() < 2) {
            throw new LampException("Stitch needs at least 2 runs, one for each window; got " + runs.size()
                    + ". Give each as an `input`, or name the others in `runs`.");
        }
        IntStream.range(0, runs.size()).forEach(i -> runs.subList(0, i + 1)
                .forEach(earlier -> checkCompatible(earlier, runs.get(i))));
        Run reference = runs.getFirst();
        Layout first = reference.series().layout();
        boolean hasOffsets = runs.stream().anyMatch(run -> run.offsetX() != 0 || run.offsetY() != 0);
        if (!hasOffsets && runs.stream().noneMatch(run -> run.series().layout().grid().isCalibrated())) {
            runs.stream().filter(run -> !run.series().layout().grid().equals(first.grid())).findFirst()
                    .ifPresent(run -> refusePair(reference, run, "Runs without coordinates must have one size, with "
                            + "NaN outside their window, or be positioned by `offsets`."));
        }
        String unit = runs.stream().map(run -> run.series().layout().unit()).filter(name -> !name.isEmpty())
                .findFirst().orElse("");
        List<Source> series = runs.stream().map(run -> convertRun(run, reference, unit)).toList();
        List<Bounds> extents = series.stream().map(source -> findBounds(source.layout().grid())).toList();
        WindowGraph.requireConnected(runs, (a, b) -> extents.get(a).intersect(extents.get(b)).width() > 0
                && extents.get(a).intersect(extents.get(b)).height() > 0);
        Bounds bounds = extents.stream().reduce(Bounds::unite).orElseThrow();
        Grid grid = first.grid();
        boolean hasOneInterval = runs.stream().allMatch(run -> hasEqualInterval(run.series().layout(), first));
        return new UnionGrid(new Layout(new Grid(bounds.width(), bounds.height(),
                grid.x(bounds.left()) + reference.offsetX(), grid.y(bounds.top()) + reference.offsetY(), grid.dx(),
                grid.dy(), grid.unit()), first.componentNames(), unit, hasOneInterval ? first.interval() : 0), bounds,
                runs, series);
    }

    /** An interval that is not known equals any. */
    static boolean hasEqualInterval(Layout a, Layout b) {
        return a.interval() * b.interval() == 0 || Math.abs(a.interval() / b.interval() - 1) < 0.01;
    }

    /** The lattice points within a grid that is in lattice coordinates. */
    static Bounds findBounds(Grid grid) {
        int[] columns = findRange(grid.x(0), grid.x(grid.width() - 1));
        int[] rows = findRange(grid.y(0), grid.y(grid.height() - 1));
        return new Bounds(columns[0], rows[0], columns[1], rows[1]);
    }

    static Grid createGrid(Bounds bounds) {
        return new Grid(bounds.width(), bounds.height(), bounds.left(), bounds.top(), 1, 1, LATTICE_UNIT);
    }

    private static int[] findRange(double first, double last) {
        int start = (int) Math.ceil(Math.clamp(Math.min(first, last), -MAX_COORDINATE, MAX_COORDINATE) - 1e-6);
        int end = (int) Math.floor(Math.clamp(Math.max(first, last), -MAX_COORDINATE, MAX_COORDINATE) + 1e-6);
        return new int[] {start, end - start + 1};
    }

    private static void checkCompatible(Run a, Run b) {
        Layout first = a.series().layout();
        Layout second = b.series().layout();
        if (b.series().getMetadata().content() != SeriesMetadata.Content.SERIES) {
            throw new LampException(Text.format("Stitch needs velocity series; %s holds %s.", b.name(),
                    b.series().getMetadata().content().getDescription()));
        } else if (b.series().frames() < Repair.MIN_FRAME_COUNT) {
            throw new LampException(Text.format("Stitch needs at least %d frames in each run; %s has %d.",
                    Repair.MIN_FRAME_COUNT, b.name(), b.series().frames()));
        } else if (first.components() != second.components()) {
            refusePair(a, b, "Their component counts differ: give runs with the same components.");
        } else if (Double.isNaN(Units.factor(first.unit(), second.unit())
                * Units.factor(first.grid().unit(), second.grid().unit()))) {
            refusePair(a, b, "Their units cannot be converted: export both in the same units.");
        } else if (lacksCoordinates(first.grid(), second.grid()) || lacksCoordinates(second.grid(), first.grid())) {
            refusePair(a, b, "Only one of them has coordinates: import both from their vector files.");
        }
    }

    /** A grid that counts vectors from another origin is comparable with one that has no calibration. */
    private static boolean lacksCoordinates(Grid grid, Grid other) {
        return !grid.isCalibrated() && !(other.unit().isEmpty() && other.dx() == 1 && other.dy() == 1);
    }

    private static void refusePair(Run a, Run b, String remedy) {
        throw new LampException(Text.format("Cannot stitch %s, which has %s, with %s, which has %s. %s", a.name(),
                a.series().layout(), b.name(), b.series().layout(), remedy));
    }

    private static Source convertRun(Run run, Run reference, String unit) {
        Layout own = run.series().layout();
        Grid from = own.grid();
        Grid to = reference.series().layout().grid();
        double length = Units.factor(from.unit(), to.unit());
        double[] x = snapAxis(to.column(from.x(0) * length + run.offsetX() - reference.offsetX()),
                from.dx() * length / to.dx(), from.width());
        double[] y = snapAxis(to.row(from.y(0) * length + run.offsetY() - reference.offsetY()),
                from.dy() * length / to.dy(), from.height());
        float velocity = (float) Units.factor(own.unit(), unit);
        Layout layout = own.withUnit(unit)
                .withGrid(new Grid(from.width(), from.height(), x[0], y[0], x[1], y[1], LATTICE_UNIT));
        return Sources.edit(run.series(), layout, (index, frame, first, end) -> {
            for (int plane = 0; velocity != 1 && plane < layout.values(); plane += layout.points()) {
                for (int point = first; point < end; point++) {
                    frame.values[plane + point] *= velocity;
                }
            }
        });
    }

    /** The origin and the step, as whole numbers if that moves no vector by more than the tolerance. */
    private static double[] snapAxis(double origin, double step, int count) {
        double firstError = origin - Math.rint(origin);
        double lastError = firstError + (count - 1) * (step - Math.rint(step));
        return Math.max(Math.abs(firstError), Math.abs(lastError)) <= SNAP_TOLERANCE && Math.rint(step) != 0
                ? new double[] {Math.rint(origin), Math.rint(step)} : new double[] {origin, step};
    }
}
