package org.lampflow.study.analysis;

import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.FloatPrecision;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.field.Status;

/**
 * A series in one frame of reference. Nothing is computed until a frame is read.
 *
 * @param uncertainty the error bars, or null
 * @param mean the result of {@link Snapshot#computeMean}; null for the instantaneous field
 * @param convection the velocity to subtract, with a value for each leading component
 */
public record FlowView(Source flow, Source uncertainty, Mode mode, Snapshot mean, double[] convection) {
    private static final int SAMPLE_FRAME_COUNT = 12;

    /** Which part of the flow is shown. */
    public enum Mode {
        INSTANTANEOUS, MEAN, FLUCTUATION
    }

    /** The frames as they are. */
    public FlowView(Source flow, Source uncertainty) {
        this(flow, uncertainty, Mode.INSTANTANEOUS, null, new double[0]);
    }

    public Layout getLayout() {
        return flow.layout();
    }

    public Snapshot readSnapshot(int index) {
        Snapshot snapshot;
        if (mode == Mode.MEAN) {
            snapshot = new Snapshot(new Frame(getLayout()), mean.deviations());
            snapshot.frame().copyFrom(mean.frame());
        } else {
            snapshot = Snapshot.readFrame(flow, uncertainty, index);
        }
        float[] values = snapshot.frame().values;
        for (int i = 0; mode == Mode.FLUCTUATION && i < values.length; i++) {
            values[i] -= mean.frame().values[i];
        }
        int pointCount = getLayout().points();
        for (int i = 0; i < Math.min(values.length, convection.length * pointCount); i++) {
            values[i] -= (float) convection[i / pointCount];
        }
        return snapshot;
    }

    /** Frames spread over the series, from which scales that all frames share are chosen. */
    public List<Snapshot> readSample() {
        return IntStream.of(FloatPrecision.sampleIndices(flow.frames(), mode == Mode.MEAN ? 1
                : Math.clamp((1L << 23) / getLayout().values(), 1, SAMPLE_FRAME_COUNT)))
                .mapToObj(this::readSnapshot).toList();
    }

    /** Whether any vector of {@code snapshots} has an estimated value. */
    public static boolean hasEstimates(List<Snapshot> snapshots) {
        return snapshots.stream().map(snapshot -> snapshot.frame().status).anyMatch(
                status -> IntStream.range(0, status.length).anyMatch(point -> Status.isEstimated(status[point])));
    }
}
