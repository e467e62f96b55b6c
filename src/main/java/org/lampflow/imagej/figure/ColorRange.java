package org.lampflow.imagej.figure;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.imagej.view.Ticks;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** The limits of a colour bar. One that includes both signs is blue and red about a white 0, and any other viridis. */
public record ColorRange(double min, double max) {
    private static final int MAX_SAMPLE_COUNT = 100_000;
    private static final double TAIL_FRACTION = 0.005;
    private static final int ROUNDING_STEP_COUNT = 12;
    private static final int TABLE_SIZE = 256;

    public ColorRange {
        if (!(min < max)) {
            throw new LampException(Text.format("min must be less than max; got %s and %s.", Text.number(min),
                    Text.number(max)));
        }
    }

    /** Round limits around all but the extremes of {@code planes}. A typed limit is kept, and NaN is automatic. */
    public static ColorRange chooseRange(List<float[]> planes, Quantity.Range range, double typedMin, double typedMax) {
        int stride = (int) (planes.stream().mapToLong(plane -> plane.length).sum() / MAX_SAMPLE_COUNT) | 1;
        double[] sorted = planes.stream().flatMapToDouble(plane -> IntStream.range(0, Math.ceilDiv(plane.length,
                stride)).mapToDouble(i -> plane[i * stride])).filter(value -> Double.isFinite(value)
                && (value != 0 || range != Quantity.Range.NONNEGATIVE)).sorted().toArray();
        int tail = (int) (TAIL_FRACTION * sorted.length);
        double low = sorted.length == 0 || range == Quantity.Range.NONNEGATIVE ? 0 : sorted[tail];
        double high = sorted.length == 0 ? 0 : sorted[sorted.length - 1 - tail];
        boolean isSigned = range == Quantity.Range.SIGNED || low < 0 && high > 0;
        if (isSigned) {
            high = Math.max(-low, high);
            low = -high;
        }
        if (high - low <= 1e-6 * Math.abs(high)) {
            double margin = high == 0 ? 1 : Math.abs(high) / 10;
            low = range == Quantity.Range.NONNEGATIVE ? 0 : low - margin;
            high += margin;
        }
        double step = Ticks.chooseStep(high - low, ROUNDING_STEP_COUNT);
        low = step * Math.floor(low / step + 1e-6);
        high = step * Math.ceil(high / step - 1e-6);
        if (!Double.isNaN(typedMax)) {
            return new ColorRange(!Double.isNaN(typedMin) ? typedMin : isSigned && typedMax > 0 ? -typedMax
                    : low < typedMax ? low : typedMax - (high - low), typedMax);
        }
        return Double.isNaN(typedMin) ? new ColorRange(low, high)
                : new ColorRange(typedMin, high > typedMin ? high : typedMin + (high - low));
    }

    boolean isDiverging() {
        return min < 0 && max > 0;
    }

    /** As 0xRRGGBB. */
    int getColor(double value) {
        return (isDiverging() ? ColourScale.createDiverging(Math.max(-min, max)) : ColourScale.createViridis(min, max))
                .getRgb(Math.clamp(value, min, max));
    }

    /** Evenly spaced colours from the minimum to the maximum. */
    int[] createTable() {
        return IntStream.range(0, TABLE_SIZE).map(i -> getColor(min + (max - min) * (i + 0.5) / TABLE_SIZE)).toArray();
    }

    /** The limits, and between them the round values that give at most {@code bandCount} bands. */
    double[] listLevels(int bandCount) {
        double coarse = Ticks.chooseStep(max - min, bandCount);
        // Half of 5 is still round.
        double step = 2 * (max - min) / coarse <= bandCount ? coarse / 2 : coarse;
        return DoubleStream.concat(DoubleStream.of(min, max), Arrays.stream(Ticks.listMultiples(min, max, step))
                .filter(level -> level > min + step / 100 && level < max - step / 100)).sorted().toArray();
    }

    /** The two bands beside 0 are white, so that noise about 0 makes no pattern. */
    int getBandColor(double[] levels, int band) {
        double low = levels[band];
        double high = levels[band + 1];
        if (isDiverging()) {
            return getColor(low * high == 0 && levels.length > 5 ? 0 : (low + high) / 2);
        }
        return getColor(min + (max - min) * band / Math.max(1, levels.length - 2));
    }
}
