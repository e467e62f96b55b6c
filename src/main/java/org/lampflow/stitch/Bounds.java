package org.lampflow.stitch;

import java.awt.Rectangle;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lampflow.field.CroppedSource;
import org.lampflow.field.Source;

/** A rectangle of the union grid. Its points are indexed (y, x), and its values (component, y, x). */
record Bounds(int left, int top, int width, int height) {
    /** The smallest rectangle around the selected points of this one, of which there must be at least one. */
    Bounds enclosePoints(IntPredicate isSelected) {
        return IntStream.range(0, countPoints()).filter(isSelected)
                .mapToObj(point -> new Bounds(getX(point), getY(point), 1, 1)).reduce(Bounds::unite).orElseThrow();
    }

    int countPoints() {
        return width * height;
    }

    int getX(int point) {
        return left + point % width;
    }

    int getY(int point) {
        return top + point / width;
    }

    /** The index of the point at (x, y), or -1 if that is outside. */
    int findPoint(int x, int y) {
        return x < left || y < top || x >= left + width || y >= top + height ? -1 : (y - top) * width + x - left;
    }

    /** The index in {@code other} of a point of this rectangle, or -1. */
    int mapPoint(int point, Bounds other) {
        return other.findPoint(getX(point), getY(point));
    }

    /** The value indices of the listed points, ordered (component, point). */
    int[] listValues(int[] points, int componentCount) {
        return IntStream.range(0, componentCount * points.length)
                .map(i -> i / points.length * countPoints() + points[i % points.length]).toArray();
    }

    /** The larger of the horizontal and the vertical distance to (x, y); 0 inside. */
    int measureDistance(int x, int y) {
        return Math.max(Math.abs(x - Math.clamp(x, left, left + width - 1)),
                Math.abs(y - Math.clamp(y, top, top + height - 1)));
    }

    Bounds translate(int columns, int rows) {
        return new Bounds(left + columns, top + rows, width, height);
    }

    Bounds unite(Bounds other) {
        int x = Math.min(left, other.left);
        int y = Math.min(top, other.top);
        return new Bounds(x, y, Math.max(left + width, other.left + other.width) - x,
                Math.max(top + height, other.top + other.height) - y);
    }

    Bounds intersect(Bounds other) {
        int x = Math.max(left, other.left);
        int y = Math.max(top, other.top);
        return new Bounds(x, y, Math.max(0, Math.min(left + width, other.left + other.width) - x),
                Math.max(0, Math.min(top + height, other.top + other.height) - y));
    }

    /** This rectangle of a source, given in that source's columns and rows. */
    Source cropSource(Source whole) {
        return countPoints() == whole.layout().points() ? whole
                : new CroppedSource(whole, new Rectangle(left(), top(), width(), height()));
    }
}
