package org.lampflow.workflow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Layout;
import org.lampflow.field.Status;
import org.lampflow.selection.GapClass;

/** Running sums over the frames of a result, for its report. */
final class FillTotals {
    private final long[] vectorCounts = new long[Status.HIDDEN + 1];
    /** By gap class and component. */
    private final ValueSums[][] valueSums;
    private final List<Integer> unusualFrames = new ArrayList<>();
    private boolean isUnusual;

    FillTotals(Layout layout) {
        valueSums = new ValueSums[GapClass.values().length][layout.components()];
        Arrays.stream(valueSums).forEach(row -> Arrays.fill(row, ValueSums.ZERO));
    }

    /**
     * Sums over estimated values, in the data's units.
     *
     * @param error of their expected squared errors, and likewise those of spatial interpolation and of the time mean
     * @param flowVariance of the variances that training saw at their points
     * @param energy of their squared fluctuations
     */
    record ValueSums(long count, double error, double interpolationError, double meanError, double flowVariance,
            double energy) {
        static final ValueSums ZERO = new ValueSums(0, 0, 0, 0, 0, 0);

        ValueSums addSums(ValueSums other) {
            return new ValueSums(count + other.count, error + other.error,
                    interpolationError + other.interpolationError, meanError + other.meanError,
                    flowVariance + other.flowVariance, energy + other.energy);
        }

        double computeRmsError() {
            return Math.sqrt(error / count);
        }
    }

    void addValues(GapClass gapClass, int component, ValueSums sums) {
        valueSums[gapClass.ordinal()][component] = valueSums[gapClass.ordinal()][component].addSums(sums);
    }

    void setUnusual(boolean unusual) {
        isUnusual = unusual;
    }

    /** Counts a finished frame's vectors. Those that a mask hid and nothing filled become gaps. */
    void countVectors(byte[] status) {
        for (int first = 0, end; first < status.length; first = end) {
            end = Status.findRunEnd(status, first, status.length);
            if (status[first] == Status.HIDDEN) {
                Arrays.fill(status, first, end, Status.GAP);
            }
            vectorCounts[status[first]] += end - first;
        }
    }

    void addFrame(FillTotals frame, int frameNumber) {
        Arrays.setAll(vectorCounts, status -> vectorCounts[status] + frame.vectorCounts[status]);
        for (GapClass gapClass : GapClass.values()) {
            for (int c = 0; c < valueSums[0].length; c++) {
                addValues(gapClass, c, frame.valueSums[gapClass.ordinal()][c]);
            }
        }
        if (frame.isUnusual) {
            unusualFrames.add(frameNumber);
        }
    }

    long getVectorCount(byte status) {
        return vectorCounts[status];
    }

    /** Per component, the sums over some classes. */
    List<ValueSums> sumClasses(List<GapClass> classes) {
        return IntStream.range(0, valueSums[0].length).mapToObj(c -> classes.stream()
                .map(gapClass -> valueSums[gapClass.ordinal()][c]).reduce(ValueSums.ZERO, ValueSums::addSums)).toList();
    }

    /** Per component, over the filled values; without any, over the replaced or else the denoised ones. */
    List<ValueSums> sumReportedClasses() {
        return Stream.of(List.of(GapClass.SHALLOW, GapClass.DEEP, GapClass.LOST_FRAME, GapClass.UNSEEN),
                List.of(GapClass.OUTLIER)).map(this::sumClasses).filter(sums -> sums.getFirst().count > 0).findFirst()
                .orElse(sumClasses(List.of(GapClass.DENOISED)));
    }

    List<Integer> getUnusualFrames() {
        return List.copyOf(unusualFrames);
    }
}
