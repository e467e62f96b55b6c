package org.lampflow.stitch;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * The statistics of a run's measured vectors. Each array holds whole planes. Means and stresses are NaN at a point
 * that was measured too rarely to be learned.
 *
 * @param solids 1 where every frame is solid, and 0 elsewhere
 * @param shears the covariances u'v', u'w' and v'w', as far as the components exist
 * @param batchMeans per batch of consecutive frames, its means. Their scatter gives standard errors that allow for
 *        correlation in time
 * @param batchVariances per batch, its mean squares about {@code means}
 */
record RunMoments(float[] counts, float[] solids, float[] means, float[] variances, float[] shears,
        List<float[]> batchMeans, List<float[]> batchVariances) {
    static final int[][] SHEAR_PAIRS = {{0, 1}, {0, 2}, {1, 2}};
    private static final int BATCH_COUNT = 8;
    private static final int MAX_REQUIRED_COUNT = 10;

    /** {@code removeOutliers} is given each frame's values and index, and sets those that must not count to NaN. */
    static RunMoments computeMoments(Source source, ObjIntConsumer<float[]> removeOutliers, String stage, Task task) {
        Layout layout = source.layout();
        Memory.require((BATCH_COUNT + 1) * (32L * layout.values() + 16L * layout.points()),
                "The statistics of a run", "Crop the runs");
        AtomicInteger doneCount = new AtomicInteger();
        List<Sums> batches = task.map(BATCH_COUNT, batch -> {
            Sums sums = new Sums(layout);
            Frame frame = new Frame(layout);
            for (int index = batch * source.frames() / BATCH_COUNT; index < (batch + 1) * source.frames() / BATCH_COUNT;
                    index++) {
                source.read(index, frame);
                removeOutliers.accept(frame.values, index);
                sums.addFrame(frame);
                task.progress(stage, doneCount.incrementAndGet(), source.frames());
            }
            return sums;
        });
        Sums total = new Sums(layout);
        batches.forEach(total::addSums);
        int pointCount = layout.points();
        int minCount = Math.min(source.frames() / MAX_REQUIRED_COUNT, MAX_REQUIRED_COUNT);
        double[] means = IntStream.range(0, layout.values()).mapToDouble(i -> total.counts[i % pointCount] < minCount
                ? Double.NaN : total.sums[i] / total.counts[i % pointCount]).toArray();
        return new RunMoments(createArray(pointCount, point -> total.counts[point]),
                createArray(pointCount, point -> total.solidCounts[point] == source.frames() ? 1 : 0),
                createArray(means.length, i -> means[i]), total.computeVariances(means),
                createArray(total.products.length, i -> total.products[i] / total.counts[i % pointCount]
                        - means[SHEAR_PAIRS[i / pointCount][0] * pointCount + i % pointCount]
                        * means[SHEAR_PAIRS[i / pointCount][1] * pointCount + i % pointCount]),
                batches.stream().map(batch -> createArray(means.length,
                        i -> batch.sums[i] / batch.counts[i % pointCount] + 0 * means[i])).toList(),
                batches.stream().map(batch -> batch.computeVariances(means)).toList());
    }

    static float[] createArray(int length, IntToDoubleFunction getElement) {
        float[] array = new float[length];
        for (int i = 0; i < length; i++) {
            array[i] = (float) getElement.applyAsDouble(i);
        }
        return array;
    }

    /** The squared standard error of the mean of the batches, at each index; NaN with fewer than two values. */
    static float[] computeSquaredErrors(List<float[]> batches) {
        return createArray(batches.getFirst().length, i -> {
            double sum = 0;
            double squareSum = 0;
            int count = 0;
            for (float[] batch : batches) {
                if (!Float.isNaN(batch[i])) {
                    sum += batch[i];
                    squareSum += (double) batch[i] * batch[i];
                    count++;
                }
            }
            return Math.max(0, squareSum - sum * sum / count) / (count * (count - 1.0));
        });
    }

    /** Whether the point was measured often enough to be learned. */
    boolean isKnown(int point) {
        return !Float.isNaN(means[point]);
    }

    boolean isSolid(int point) {
        return solids[point] > 0.5;
    }

    /** These moments, with those of {@code earlier} at the points that only one of the two knows. */
    RunMoments retainKnownPoints(RunMoments earlier) {
        BinaryOperator<float[]> select = (own, other) -> createArray(own.length,
                i -> isKnown(i % counts.length) == earlier.isKnown(i % counts.length) ? own[i] : other[i]);
        return new RunMoments(select.apply(counts, earlier.counts), solids, select.apply(means, earlier.means),
                select.apply(variances, earlier.variances), select.apply(shears, earlier.shears),
                IntStream.range(0, BATCH_COUNT)
                        .mapToObj(i -> select.apply(batchMeans.get(i), earlier.batchMeans.get(i))).toList(),
                IntStream.range(0, BATCH_COUNT)
                        .mapToObj(i -> select.apply(batchVariances.get(i), earlier.batchVariances.get(i))).toList());
    }

    RunMoments transformPlanes(UnaryOperator<float[]> transform) {
        return new RunMoments(transform.apply(counts), transform.apply(solids), transform.apply(means),
                transform.apply(variances), transform.apply(shears), batchMeans.stream().map(transform).toList(),
                batchVariances.stream().map(transform).toList());
    }

    /** Running sums over measured vectors. */
    private static final class Sums {
        private final double[] counts;
        private final double[] solidCounts;
        private final double[] sums;
        private final double[] squareSums;
        private final double[] products;

        Sums(Layout layout) {
            counts = new double[layout.points()];
            solidCounts = new double[layout.points()];
            sums = new double[layout.values()];
            squareSums = new double[layout.values()];
            products = new double[layout.points() * (int) Arrays.stream(SHEAR_PAIRS)
                    .filter(pair -> pair[1] < layout.components()).count()];
        }

        void addFrame(Frame frame) {
            int pointCount = counts.length;
            float[] values = frame.values;
            for (int point = 0; point < pointCount; point++) {
                if (frame.status[point] == Status.SOLID) {
                    solidCounts[point]++;
                } else if (frame.status[point] == Status.MEASURED && !Float.isNaN(values[point])) {
                    counts[point]++;
                    for (int i = point; i < sums.length; i += pointCount) {
                        sums[i] += values[i];
                        squareSums[i] += (double) values[i] * values[i];
                    }
                    for (int i = point, pair = 0; i < products.length; i += pointCount, pair++) {
                        products[i] += (double) values[SHEAR_PAIRS[pair][0] * pointCount + point]
                                * values[SHEAR_PAIRS[pair][1] * pointCount + point];
                    }
                }
            }
        }

        void addSums(Sums other) {
            Arrays.setAll(counts, i -> counts[i] + other.counts[i]);
            Arrays.setAll(solidCounts, i -> solidCounts[i] + other.solidCounts[i]);
            Arrays.setAll(sums, i -> sums[i] + other.sums[i]);
            Arrays.setAll(squareSums, i -> squareSums[i] + other.squareSums[i]);
            Arrays.setAll(products, i -> products[i] + other.products[i]);
        }

        float[] computeVariances(double[] means) {
            return createArray(means.length, i -> Math.max(0,
                    (squareSums[i] - 2 * means[i] * sums[i]) / counts[i % counts.length] + means[i] * means[i]));
        }
    }
}
