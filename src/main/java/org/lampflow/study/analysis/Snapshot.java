package org.lampflow.study.analysis;

import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.Task;

/** One velocity field. {@code deviations} are its error bars, in the order of the values, or null. */
public record Snapshot(Frame frame, float[] deviations) {
    /** {@code uncertainty} may be null. */
    public static Snapshot readFrame(Source flow, Source uncertainty, int index) {
        Frame frame = new Frame(flow.layout());
        flow.read(index, frame);
        if (uncertainty == null) {
            return new Snapshot(frame, null);
        }
        Frame deviations = new Frame(uncertainty.layout());
        uncertainty.read(index, deviations);
        return new Snapshot(frame, deviations.values);
    }

    /**
     * The time mean of the values that exist, with the RMS of their error bars. A point is filled if most of its
     * values are, and interpolated if it was never measured.
     */
    public static Snapshot computeMean(Source flow, Source uncertainty, Task task) {
        Layout layout = flow.layout();
        double[] sums = new double[layout.values()];
        double[] squaredErrors = new double[layout.values()];
        int[] counts = new int[layout.values()];
        int[][] statusCounts = new int[Status.HIDDEN + 1][layout.points()];
        for (int index = 0; index < flow.frames(); index++) {
            task.progress("Averaging", index, flow.frames());
            Snapshot snapshot = readFrame(flow, uncertainty, index);
            for (int i = 0; i < sums.length; i++) {
                if (!Float.isNaN(snapshot.frame.values[i])) {
                    sums[i] += snapshot.frame.values[i];
                    squaredErrors[i] += uncertainty == null ? 0 : snapshot.deviations[i] * snapshot.deviations[i];
                    counts[i]++;
                }
            }
            for (int point = 0; point < layout.points(); point++) {
                statusCounts[snapshot.frame.status[point]][point]++;
            }
        }
        Snapshot mean = new Snapshot(new Frame(layout), uncertainty == null ? null : new float[sums.length]);
        for (int i = 0; i < sums.length; i++) {
            mean.frame.values[i] = (float) (sums[i] / counts[i]);
            if (uncertainty != null) {
                mean.deviations[i] = (float) Math.sqrt(squaredErrors[i] / counts[i]);
            }
        }
        for (int point = 0; point < layout.points(); point++) {
            int measuredCount = statusCounts[Status.MEASURED][point];
            int estimatedCount = statusCounts[Status.FILLED][point] + statusCounts[Status.INTERPOLATED][point]
                    + statusCounts[Status.REPLACED][point];
            if (measuredCount == 0) {
                mean.frame.status[point] = estimatedCount > 0 ? Status.INTERPOLATED
                        : statusCounts[Status.SOLID][point] > 0 ? Status.SOLID : Status.GAP;
            } else {
                mean.frame.status[point] = estimatedCount > measuredCount ? Status.FILLED : Status.MEASURED;
            }
        }
        return mean;
    }
}
