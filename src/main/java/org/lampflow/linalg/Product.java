package org.lampflow.linalg;

import java.util.ArrayList;
import java.util.List;
import org.lampflow.task.Task;

/** The product alpha a b, and how it is cut into tiles for the threads. The cuts depend on the shape alone. */
final class Product {
    /** How much of the inner dimension a back end takes at once. */
    static final int DEPTH = 384;

    private static final int MAX_TILE_SIDE = 896;
    /** Below this inner size a product is all copying, and its tiles should stay in the cache. */
    private static final int THIN_DEPTH = 48;
    private static final int THIN_TILE_SIDE = 256;
    /** The operations that repay starting a thread. */
    private static final double MIN_JOB_COST = 4e7;
    private static final int MAX_JOB_COUNT = 16;
    /** Smaller tiles spend too much of their time on copying. */
    private static final int MIN_SPLIT_SIDE = 384;
    private static final int MAX_PARTIAL_SUMS = 1 << 21;

    final double alpha;
    final Dense<?> a;
    final Dense<?> b;
    /** Whether b is the transpose of a, and only the lower triangle is required. The upper is left undefined. */
    final boolean lower;

    private Product(double alpha, Dense<?> a, Dense<?> b, boolean lower) {
        if (a.columns() != b.rows()) {
            throw new IllegalArgumentException("Cannot multiply " + a + " by " + b);
        }
        this.alpha = alpha;
        this.a = a;
        this.b = b;
        this.lower = lower;
    }

    static Product of(double alpha, Dense<?> a, Dense<?> b) {
        return new Product(alpha, a, b, false);
    }

    /** The lower triangle of alpha a a<sup>T</sup>. */
    static Product lowerOuter(double alpha, Dense<?> a) {
        return new Product(alpha, a, a.t(), true);
    }

    int getDepth() {
        return a.columns();
    }

    /** The terms of the inner sum from first on, at most count of them. */
    Product sliceTerms(int first, int count) {
        int end = first + Math.min(count, getDepth() - first);
        return end - first == getDepth() ? this
                : new Product(alpha, a.columnRange(first, end), b.rowRange(first, end), lower);
    }

    /** Adds the product to c, or overwrites c with it, in the precision of c. */
    void writeTo(Dense<?> c, boolean add, Task task) {
        if (c.rows() != a.rows() || c.columns() != b.columns()) {
            throw new IllegalArgumentException(a + " times " + b + " is not " + c);
        }
        if (c.isEmpty() || getDepth() == 0) {
            if (!add) {
                c.copyFrom(c.create(c.rows(), c.columns()));
            }
        } else if (c.transposed) {
            of(alpha, b.t(), a.t()).writeTo(c.t(), add, task);
        } else {
            multiplyTiles(c, add, task);
        }
    }

    private void multiplyTiles(Dense<?> c, boolean add, Task task) {
        int side = getDepth() < THIN_DEPTH ? THIN_TILE_SIDE : MAX_TILE_SIDE;
        int down = countParts(c.rows(), side);
        int across = countParts(c.columns(), side);
        long area = (long) c.rows() * c.columns();
        double jobs = Math.min(MAX_JOB_COUNT, 2.0 * area * (getDepth() + THIN_DEPTH) / MIN_JOB_COST);
        int deep = 1;
        while (2.0 * down * across * deep <= jobs) {
            int height = c.rows() / down;
            int width = c.columns() / across;
            if (getDepth() / deep > 8 * Math.max(DEPTH, Math.max(height, width)) && deep * area <= MAX_PARTIAL_SUMS) {
                deep *= 2;
            } else if (Math.max(height, width) < MIN_SPLIT_SIDE) {
                break;
            } else {
                down *= lower || height >= width ? 2 : 1;
                across *= lower || height < width ? 2 : 1;
            }
        }
        if (down * across * deep == 1) {
            Linalg.getBackend().multiply(this, c, add, task);
            return;
        }
        List<Dense<?>> sums = new ArrayList<>();
        List<Runnable> tiles = new ArrayList<>();
        for (int part = 0; part < deep; part++) {
            int first = getStart(part, deep, getDepth());
            sums.add(part == 0 ? c : c.create(c.rows(), c.columns()));
            sliceTerms(first, getStart(part + 1, deep, getDepth()) - first)
                    .addTiles(tiles, down, across, sums.get(part), add && part == 0, task);
        }
        if (jobs < 2) {
            tiles.forEach(Runnable::run);
        } else {
            task.forEach(tiles.size(), tile -> tiles.get(tile).run());
        }
        sums.subList(1, deep).forEach(partial -> addTo(c, partial));
    }

    private void addTiles(List<Runnable> tiles, int down, int across, Dense<?> c, boolean add, Task task) {
        for (int i = down - 1; i >= 0; i--) {
            int top = getStart(i, down, c.rows());
            int bottom = getStart(i + 1, down, c.rows());
            for (int j = 0; j < (lower ? i + 1 : across); j++) {
                int left = getStart(j, across, c.columns());
                int right = getStart(j + 1, across, c.columns());
                Product tile = new Product(alpha, a.rowRange(top, bottom), b.columnRange(left, right), lower && i == j);
                Dense<?> target = c.block(top, left, bottom - top, right - left);
                tiles.add(() -> Linalg.getBackend().multiply(tile, target, add, task));
            }
        }
    }

    private static void addTo(Dense<?> c, Dense<?> partial) {
        for (int row = 0; row < c.rows(); row++) {
            int to = c.at(row);
            int from = partial.at(row);
            for (int i = 0; i < c.columns(); i++) {
                c.write(to + i, c.read(to + i) + partial.read(from + i));
            }
        }
    }

    /** How many parts of at most the given size cover a length. More than one come in pairs, to share out evenly. */
    static int countParts(int length, int size) {
        return length <= size ? 1 : 2 * ((length - 1) / (2 * size) + 1);
    }

    /** Where a part starts. Parts begin at multiples of 16, the width of the kernels. */
    static int getStart(int part, int partCount, int length) {
        return part == partCount ? length : (int) ((long) length * part / partCount) & -16;
    }
}
