package org.lampflow.imagej.figure;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.study.analysis.Snapshot;

/**
 * How the frames of one series are drawn.
 *
 * @param range in the unit that {@code scales} gives the quantity
 * @param bandCount the most bands of filled contours; 0 draws a cell for each vector
 * @param arrows null for none
 * @param statuses the status codes that the legend explains
 */
public record FieldStyle(Quantity quantity, ReferenceScales scales, ColorRange range, int bandCount, Arrows arrows,
        boolean hasStreamlines, boolean hasHatching, Set<Byte> statuses) {
    public static final int DEFAULT_BAND_COUNT = 24;

    /** Filled contours alone, with limits that suit {@code sample}. A limit that is NaN is automatic. */
    public static FieldStyle createStyle(Quantity quantity, ReferenceScales scales, List<Snapshot> sample, double min,
            double max) {
        return new FieldStyle(quantity, scales, ColorRange.chooseRange(sample.stream()
                .map(snapshot -> computePlane(quantity, scales, snapshot)).toList(), quantity.range(), min, max),
                DEFAULT_BAND_COUNT, null, false, false, listStatuses(sample));
    }

    public static Set<Byte> listStatuses(List<Snapshot> sample) {
        Set<Byte> statuses = new HashSet<>();
        for (Snapshot snapshot : sample) {
            byte[] status = snapshot.frame().status;
            for (int point = 0; point < status.length; point++) {
                if (point == 0 || status[point] != status[point - 1]) {
                    statuses.add(status[point]);
                }
            }
        }
        return statuses;
    }

    private static float[] computePlane(Quantity quantity, ReferenceScales scales, Snapshot snapshot) {
        float[] plane = quantity.computePlane(snapshot);
        float factor = (float) scales.getFactor(quantity.dimension());
        for (int point = 0; point < plane.length; point++) {
            plane[point] *= factor;
        }
        return plane;
    }

    /** The quantity in the unit of the colour bar. */
    public float[] computePlane(Snapshot snapshot) {
        return computePlane(quantity, scales, snapshot);
    }

    public FieldStyle withLayers(int newBandCount, Arrows newArrows, boolean streamlines, boolean hatching) {
        return new FieldStyle(quantity, scales, range, newBandCount, newArrows, streamlines, hatching, statuses);
    }

    public FieldStyle withStatuses(Set<Byte> newStatuses) {
        return new FieldStyle(quantity, scales, range, bandCount, arrows, hasStreamlines, hasHatching, newStatuses);
    }

    public boolean showsStatus() {
        return quantity.range() == Quantity.Range.STATUS_CODES;
    }

    public String formatLabel() {
        return scales.formatLabel(quantity.symbol(), quantity.dimension());
    }
}
