package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lampflow.field.Grid;
import org.lampflow.study.analysis.PlaneSampler;

/** Evenly spaced streamlines after Jobard and Lefer: a line ends where it comes too close to another, or to itself. */
final class Streamlines {
    /** These sizes are multiples of the font size. */
    private static final double SEED_DISTANCE = 1.1;
    private static final double STOP_DISTANCE = 0.45;
    private static final double STEP = 0.15;
    private static final double MIN_LENGTH = 2.5;
    private static final double HEAD_LENGTH = 0.45;
    private static final int MAX_STEP_COUNT = 5000;
    /** The points of its own line that are this many steps away are no obstacle. */
    private static final int OWN_STEP_COUNT = 8;

    private final Grid grid;
    private final float[] velocity;
    private final Viewport viewport;
    private final PlaneSampler sampler;
    private final Map<Long, List<Vertex>> buckets = new HashMap<>();

    private Streamlines(Grid grid, float[] velocity, Viewport viewport) {
        this.grid = grid;
        this.velocity = velocity;
        this.viewport = viewport;
        sampler = new PlaneSampler(grid.width(), grid.height());
    }

    /** Each line runs downstream, in the coordinates of the surface. */
    static List<List<Point2D>> traceLines(Grid grid, float[] velocity, Viewport viewport) {
        Streamlines tracer = new Streamlines(grid, velocity, viewport);
        List<List<Point2D>> lines = new ArrayList<>();
        double pitch = SEED_DISTANCE * viewport.fontSize();
        for (double x = viewport.box().getX() + pitch / 2; x < viewport.box().getMaxX(); x += pitch) {
            for (double y = viewport.box().getY() + pitch / 2; y < viewport.box().getMaxY(); y += pitch / 4) {
                Vertex seed = new Vertex(x, y, lines.size(), 0);
                if (!tracer.isCrowded(seed, pitch)) {
                    tracer.traceLine(seed, lines);
                }
            }
        }
        return lines;
    }

    static void drawStreamlines(Surface surface, Grid grid, float[] velocity, Viewport viewport, Color ink) {
        Path2D heads = new Path2D.Float();
        Path2D curves = new Path2D.Float();
        for (List<Point2D> line : traceLines(grid, velocity, viewport)) {
            curves.moveTo(line.getFirst().getX(), line.getFirst().getY());
            line.stream().skip(1).forEach(point -> curves.lineTo(point.getX(), point.getY()));
            Point2D from = line.get(line.size() / 2 - 1);
            Point2D tip = line.get(line.size() / 2 + 1);
            double scale = HEAD_LENGTH * viewport.fontSize() / from.distance(tip);
            double right = scale * (tip.getX() - from.getX());
            double down = scale * (tip.getY() - from.getY());
            heads.moveTo(tip.getX(), tip.getY());
            heads.lineTo(tip.getX() - right - 0.38 * down, tip.getY() - down + 0.38 * right);
            heads.lineTo(tip.getX() - right + 0.38 * down, tip.getY() - down - 0.38 * right);
            heads.closePath();
        }
        surface.strokeShape(curves, ink, 0.055 * viewport.fontSize());
        surface.fillShape(heads, ink);
    }

    private void traceLine(Vertex seed, List<List<Point2D>> lines) {
        List<Vertex> vertices = new ArrayList<>();
        addVertex(seed, vertices);
        for (int direction : new int[] {-1, 1}) {
            Collections.reverse(vertices);
            for (Vertex next = advanceVertex(seed, direction); next != null && Math.abs(next.index) < MAX_STEP_COUNT
                    && !isCrowded(next, STOP_DISTANCE * viewport.fontSize()); next = advanceVertex(next, direction)) {
                addVertex(next, vertices);
            }
        }
        if (vertices.size() * STEP < MIN_LENGTH) {
            vertices.forEach(vertex -> buckets.get(computeKey(vertex, 0, 0)).remove(vertex));
        } else {
            lines.add(vertices.stream().<Point2D>map(vertex -> new Point2D.Double(vertex.x, vertex.y)).toList());
        }
    }

    private void addVertex(Vertex vertex, List<Vertex> vertices) {
        vertices.add(vertex);
        buckets.computeIfAbsent(computeKey(vertex, 0, 0), key -> new ArrayList<>()).add(vertex);
    }

    /** A midpoint step. Null at an edge, a gap or a stagnation point. */
    private Vertex advanceVertex(Vertex from, int direction) {
        double step = direction * STEP * viewport.fontSize();
        double[] first = sampleDirection(from.x, from.y);
        double[] second = sampleDirection(from.x + step / 2 * first[0], from.y + step / 2 * first[1]);
        Vertex next = new Vertex(from.x + step * second[0], from.y + step * second[1], from.line,
                from.index + direction);
        return first[0] * second[0] + first[1] * second[1] > 0.5 && viewport.box().contains(next.x, next.y) ? next
                : null;
    }

    private double[] sampleDirection(double x, double y) {
        double column = (x - viewport.mapX(0.5)) / viewport.getXZoom();
        double row = (y - viewport.mapY(0.5)) / viewport.getYZoom();
        double right = sampler.sampleValue(velocity, 0, column, row) / grid.dx() * viewport.getXZoom();
        double down = sampler.sampleValue(velocity, grid.points(), column, row) / grid.dy() * viewport.getYZoom();
        double speed = Math.sqrt(right * right + down * down);
        return new double[] {right / speed, down / speed};
    }

    private boolean isCrowded(Vertex vertex, double distance) {
        for (int neighbour = 0; neighbour < 9; neighbour++) {
            for (Vertex other : buckets.getOrDefault(computeKey(vertex, neighbour % 3 - 1, neighbour / 3 - 1),
                    List.of())) {
                if (Point2D.distanceSq(vertex.x, vertex.y, other.x, other.y) < distance * distance
                        && (other.line != vertex.line || Math.abs(other.index - vertex.index) > OWN_STEP_COUNT)) {
                    return true;
                }
            }
        }
        return false;
    }

    private long computeKey(Vertex vertex, int columnOffset, int rowOffset) {
        double size = SEED_DISTANCE * viewport.fontSize();
        return ((long) (vertex.x / size) + columnOffset) * 100_003 + (long) (vertex.y / size) + rowOffset;
    }

    private record Vertex(double x, double y, int line, int index) {
    }
}
