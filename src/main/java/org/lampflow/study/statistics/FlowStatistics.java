package org.lampflow.study.statistics;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.Destination;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Placement;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Repair;
import org.lampflow.workflow.TrainSettings;

/** The mean and the Reynolds stresses at every point, from one pass over a series. */
public final class FlowStatistics {
    /** A variance of fewer vectors has a standard error of over a third of itself. */
    private static final int MIN_MEASURED_COUNT = 20;

    private final SeriesSums sums;
    private final int minMeasuredCount;
    private final FillCorrection correction;

    /** Which vectors a statistic comes from. */
    public enum Basis {
        /** The measured vectors alone. */
        MEASURED,
        /** Measured and filled vectors, as they are. */
        FILLED,
        /** Measured and filled vectors, with the variance that filling removes put back. */
        CORRECTED
    }

    private FlowStatistics(SeriesSums sums, int minMeasuredCount, FillCorrection correction) {
        this.sums = sums;
        this.minMeasuredCount = minMeasuredCount;
        this.correction = correction;
    }

    private static FlowStatistics createFromSums(SeriesSums sums) {
        int minMeasuredCount = Math.clamp(sums.frameCount / 2, 2, MIN_MEASURED_COUNT);
        return new FlowStatistics(sums, minMeasuredCount, FillCorrection.fitCorrection(sums, minMeasuredCount));
    }

    /** Of a series that holds no earlier fills, or whose fills are to be made anew. Nothing is stored. */
    public static FlowStatistics computeWithRepair(Source gappy, TrainSettings training, FillSettings filling,
            Task task) {
        SeriesSums sums = new SeriesSums(gappy.layout(), gappy.frames());
        Frame filled = new Frame(gappy.layout());
        Repair.run(gappy, training, filling, Destination.of(filled::copyFrom),
                Destination.of(deviations -> sums.addFrame(filled, deviations.values)), task);
        return createFromSums(sums);
    }

    /** Of a filled series and its error bars. If the series has lost its status, the error bars tell the fills. */
    public static FlowStatistics computeFromFilled(Source filled, Source uncertainty, Task task) {
        SeriesSums sums = new SeriesSums(filled.layout(), filled.frames());
        if (uncertainty.frames() != filled.frames() || !Placement.sameGrid(filled.layout(), uncertainty.layout())) {
            throw new LampException(Text.format("The series has %s of %s, but the error bars have %s of %s. Give the "
                    + "error bars that were made with it.", Text.count(filled.frames(), "frame"), filled.layout(),
                    Text.count(uncertainty.frames(), "frame"), uncertainty.layout()));
        }
        boolean hasStatus = hasFills(filled, task);
        Frame frame = new Frame(filled.layout());
        Frame deviations = new Frame(filled.layout());
        for (int index = 0; index < filled.frames(); index++) {
            task.progress("Statistics", index, filled.frames());
            filled.read(index, frame);
            uncertainty.read(index, deviations);
            reconcileStatus(index, frame, deviations, hasStatus, filled.layout());
            sums.addFrame(frame, deviations.values);
        }
        return createFromSums(sums);
    }

    /** Whether any vector has the status filled, interpolated or replaced. */
    public static boolean hasFills(Source series, Task task) {
        Frame frame = new Frame(series.layout());
        for (int index = 0; index < series.frames(); index++) {
            task.progress("Reading", index, series.frames());
            series.read(index, frame);
            for (byte status : frame.status) {
                if (Status.isEstimated(status)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Refuses error bars that belong to another series, since they would give wrong stresses without a sign. */
    private static void reconcileStatus(int index, Frame frame, Frame deviations, boolean hasStatus,
            Layout layout) {
        for (int point = 0; point < frame.status.length; point++) {
            byte own = frame.status[point];
            byte other = deviations.status[point];
            boolean fits = !hasStatus || !Status.isEstimated(other) || Status.isEstimated(own);
            boolean uncertain = Status.isEstimated(other);
            for (int i = point; i < frame.values.length && Status.hasValue(own); i += frame.status.length) {
                fits &= deviations.values[i] >= 0 && Float.isFinite(deviations.values[i]);
                uncertain |= deviations.values[i] > 0;
            }
            if (Status.hasValue(own) && (!fits || Status.isEstimated(own) && !uncertain)) {
                throw new LampException(Text.format("The error bars do not belong to this series: in frame %d at x = "
                        + "%d, y = %d, a %s vector has the error bar %s. Give those that were made with it.", index + 1,
                        point % layout.width(), point / layout.width(), Status.name(own),
                        Text.number(deviations.values[point])));
            }
            frame.status[point] = !hasStatus && own == Status.MEASURED && uncertain ? Status.FILLED : own;
        }
    }

    public Layout getLayout() {
        return sums.layout;
    }

    public int getFrameCount() {
        return sums.frameCount;
    }

    /** A point that was measured in fewer frames has no stress. */
    public int getMinMeasuredCount() {
        return minMeasuredCount;
    }

    /** In how many frames a point has a value. */
    public int getCount(Basis basis, int point) {
        return getSums(basis).getCount(point);
    }

    /** Interpolated for a point that was never measured, and filled for one that was filled in some frames. */
    public byte getStatus(Basis basis, int point) {
        int measuredCount = getCount(Basis.MEASURED, point);
        if (getCount(basis, point) == 0) {
            return sums.isSolid(point) ? Status.SOLID : Status.GAP;
        }
        return measuredCount == 0 ? Status.INTERPOLATED
                : getCount(basis, point) > measuredCount ? Status.FILLED : Status.MEASURED;
    }

    /** NaN where the point has no value, and for a stress where it has too few measured ones. */
    public double computeMoment(Basis basis, Moment moment, int point) {
        if (!moment.isMean() && getCount(Basis.MEASURED, point) < minMeasuredCount) {
            return Double.NaN;
        }
        return getSums(basis).computeMoment(moment, point)
                + computeCorrection(basis, moment, point) / getCount(basis, point);
    }

    /** The points that were filled in some frame. */
    public int[] listFilledPoints() {
        return IntStream.range(0, sums.layout.points()).filter(point -> sums.countEstimated(point) > 0).toArray();
    }

    /** For each block of frames, what it contributes to the error of a moment, times the count. They sum to 0. */
    double[] computeBlockResiduals(Basis basis, Moment moment, int point) {
        MomentSums from = getSums(basis);
        double[] residuals = from.sumBlocks(moment, point, from);
        if (!moment.isMean()) {
            double value = computeMoment(basis, moment, point);
            double added = computeCorrection(basis, moment, point);
            int estimatedCount = sums.countEstimated(point);
            Arrays.setAll(residuals, block -> {
                int count = from.getCount(point, block);
                double fraction = estimatedCount == 0 ? (double) count / from.getCount(point)
                        : (double) (count - sums.measured.getCount(point, block)) / estimatedCount;
                return residuals[block] + fraction * added - count * value;
            });
        }
        return residuals;
    }

    /** What the correction adds to the sum of a moment's terms. */
    double computeCorrection(Basis basis, Moment moment, int point) {
        return basis == Basis.CORRECTED && !moment.isMean() ? correction.computeCorrection(moment, point) : 0;
    }

    SeriesSums getSums() {
        return sums;
    }

    private MomentSums getSums(Basis basis) {
        return basis == Basis.MEASURED ? sums.measured : sums.all;
    }
}
