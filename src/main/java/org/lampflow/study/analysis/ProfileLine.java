package org.lampflow.study.analysis;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import org.lampflow.field.Grid;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** A polyline in the coordinates of a grid, along which planes are sampled. */
public record ProfileLine(List<Point2D> vertices) {
    private static final double TOLERANCE = 1e-6;

    /** A position on the line. {@code distance} is measured along it from the first vertex. */
    public record Sample(double x, double y, double distance) {
        public double readValue(Grid grid, float[] plane) {
            return new PlaneSampler(grid.width(), grid.height()).sampleValue(plane, 0, grid.column(x), grid.row(y));
        }
    }

    /** Whether it extends further in y than in x. */
    public boolean isSteep() {
        return Math.abs(vertices.getLast().getY() - vertices.getFirst().getY())
                > Math.abs(vertices.getLast().getX() - vertices.getFirst().getX());
    }

    /** Where a steep segment crosses the rows, and another the columns, so that nothing is smoothed along it. */
    public List<Sample> listSamples(Grid grid) {
        PlaneSampler sampler = new PlaneSampler(grid.width(), grid.height());
        List<Sample> samples = new ArrayList<>();
        double distance = 0;
        for (int segment = 1; segment < vertices.size(); segment++) {
            Point2D start = vertices.get(segment - 1);
            Point2D end = vertices.get(segment);
            boolean crossesRows = Math.abs((end.getY() - start.getY()) / grid.dy())
                    > Math.abs((end.getX() - start.getX()) / grid.dx());
            double from = crossesRows ? grid.row(start.getY()) : grid.column(start.getX());
            double to = crossesRows ? grid.row(end.getY()) : grid.column(end.getX());
            int lineCount = crossesRows ? grid.height() : grid.width();
            for (int i = 0; i < lineCount; i++) {
                double fraction = ((to > from ? i : lineCount - 1 - i) - from) / (to - from);
                Sample sample = new Sample(start.getX() + fraction * (end.getX() - start.getX()),
                        start.getY() + fraction * (end.getY() - start.getY()),
                        distance + fraction * start.distance(end));
                if (fraction > (segment == 1 ? -TOLERANCE : TOLERANCE) && fraction < 1 + TOLERANCE
                        && sampler.contains(grid.column(sample.x), grid.row(sample.y))) {
                    samples.add(sample);
                }
            }
            distance += start.distance(end);
        }
        if (samples.isEmpty()) {
            throw new LampException(Text.format("The line from (%s, %s) to (%s, %s) crosses no vector of the grid, %s.",
                    Text.number(vertices.getFirst().getX()), Text.number(vertices.getFirst().getY()),
                    Text.number(vertices.getLast().getX()), Text.number(vertices.getLast().getY()),
                    ProbeSignal.describeExtent(grid)));
        }
        return samples;
    }
}
