package org.lampflow.stitch;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;

/**
 * The statistics of all runs' measured vectors on the union grid. Each run has the weight of its count times its taper.
 * Stresses are taken about each run's own mean, so a bias between two runs adds nothing to them.
 *
 * @param isSolid per point, whether some run has a solid there and no run knows the flow
 */
record MergedMaps(Layout layout, float[] counts, boolean[] isSolid, float[] means, float[] variances, float[] shears) {
    /** The maps of more components would exceed the channels of one series. */
    private static final int MAX_COMPONENT_COUNT = 6;

    static MergedMaps mergeMoments(List<Footprint> footprints, UnionGrid union) {
        int pointCount = union.layout().points();
        List<float[]> tapers = footprints.stream().map(footprint -> footprint.computeTaper(footprints)).toList();
        float[] counts = new float[pointCount];
        boolean[] isSolid = new boolean[pointCount];
        for (Footprint footprint : footprints) {
            for (int point = 0; point < footprint.bounds().countPoints(); point++) {
                int index = footprint.bounds().mapPoint(point, union.bounds());
                counts[index] += footprint.moments().isKnown(point) ? Math.round(footprint.moments().counts()[point])
                        : 0;
                isSolid[index] |= footprint.moments().isSolid(point);
            }
        }
        IntStream.range(0, pointCount).forEach(point -> isSolid[point] &= counts[point] == 0);
        return new MergedMaps(union.layout(), counts, isSolid,
                averagePlanes(RunMoments::means, footprints, tapers, union.bounds()),
                averagePlanes(RunMoments::variances, footprints, tapers, union.bounds()),
                averagePlanes(RunMoments::shears, footprints, tapers, union.bounds()));
    }

    private static float[] averagePlanes(Function<RunMoments, float[]> getPlanes, List<Footprint> footprints,
            List<float[]> tapers, Bounds union) {
        Footprint first = footprints.getFirst();
        int planeCount = getPlanes.apply(first.moments()).length / first.bounds().countPoints();
        return RunMoments.createArray(planeCount * union.countPoints(), i -> {
            double sum = 0;
            double weightSum = 0;
            for (int run = 0; run < footprints.size(); run++) {
                Footprint footprint = footprints.get(run);
                int point = union.mapPoint(i % union.countPoints(), footprint.bounds());
                if (point >= 0 && footprint.moments().isKnown(point)) {
                    double weight = tapers.get(run)[point] * footprint.moments().counts()[point];
                    sum += weight * getPlanes.apply(footprint.moments())[i / union.countPoints()
                            * footprint.bounds().countPoints() + point];
                    weightSum += weight;
                }
            }
            return sum / weightSum;
        });
    }

    /** Per component, the RMS fluctuation over the whole field; 1 for a component that is constant. */
    float[] computeScales() {
        int pointCount = layout.points();
        return RunMoments.createArray(layout.components(), c -> {
            double variance = IntStream.range(0, pointCount).filter(point -> counts[point] > 0)
                    .mapToDouble(point -> variances[c * pointCount + point]).average().orElseThrow();
            return variance > Float.MIN_NORMAL ? Math.sqrt(variance) : 1;
        });
    }

    /** One frame with the channels of LAMP Statistics: the means, the RMS values, the shear stresses and the count. */
    Source createSeries() {
        List<String> components = layout.componentNames().stream().limit(MAX_COMPONENT_COUNT).toList();
        List<String> names = Stream.of(components.stream().map(name -> "mean " + name),
                components.stream().map(name -> "RMS " + name),
                Arrays.stream(RunMoments.SHEAR_PAIRS).limit(shears.length / counts.length)
                        .map(pair -> components.get(pair[0]) + "'" + components.get(pair[1]) + "'"),
                Stream.of("valid count")).flatMap(Function.identity()).toList();
        Layout mapLayout = new Layout(layout.grid(), names, layout.unit(), 0);
        Frame frame = new Frame(mapLayout);
        int valueCount = components.size() * counts.length;
        int offset = 0;
        for (float[] planes : List.of(Arrays.copyOf(means, valueCount),
                RunMoments.createArray(valueCount, i -> Math.sqrt(variances[i])), shears, counts)) {
            System.arraycopy(planes, 0, frame.values, offset, planes.length);
            offset += planes.length;
        }
        frame.deriveStatus();
        IntStream.range(0, counts.length).filter(point -> isSolid[point])
                .forEach(point -> frame.clear(point, Status.SOLID));
        return new Series(mapLayout, List.of(frame));
    }
}
