package org.lampflow.command.host;

import java.util.HexFormat;
import org.lampflow.field.Destination;
import org.lampflow.field.FloatPrecision;
import org.lampflow.field.Frame;
import org.lampflow.field.Placement;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Sink;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/** Ties error bars to the series that was filled with them. */
public final class FillPairing {
    private static final int SAMPLE_FRAME_COUNT = 16;
    private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

    private long hash;

    /** Hashes the filled values on their way to {@code destination}. */
    Destination observeValues(Destination destination) {
        return (layout, frames) -> {
            Sink sink = destination.open(layout, frames);
            return new Sink() {
                @Override
                public void write(Frame frame) {
                    hash = Long.rotateLeft(hash + frame.computeChecksum(), 23) * MULTIPLIER;
                    sink.write(frame);
                }

                @Override
                public void commit() {
                    sink.commit();
                }

                @Override
                public void close() {
                    sink.close();
                }
            };
        };
    }

    /** It is final once every frame is written, and always has the same length. */
    String getFillId() {
        return HexFormat.of().toHexDigits(hash);
    }

    /** Refuses error bars of another fill. Results of release 0.1 have no fill id, and are judged by their values. */
    public static void requireSameFill(Source series, Source uncertainty, Task task) {
        SeriesMetadata own = series.getMetadata();
        SeriesMetadata other = uncertainty.getMetadata();
        if (other.content() != SeriesMetadata.Content.UNCERTAINTY && (!other.fillId().isEmpty()
                || other.content() != SeriesMetadata.Content.SERIES)) {
            throw new LampException("uncertainty must be error bars, and it holds " + other.content().getDescription()
                    + ". Give the error bars that Repair or Reconstruct made with the series.");
        }
        // The callers refuse other sizes with a message of their own.
        if (series.frames() != uncertainty.frames() || !Placement.sameGrid(series.layout(), uncertainty.layout())) {
            return;
        }
        boolean hasIds = !own.fillId().isEmpty() && !other.fillId().isEmpty();
        if (hasIds && !own.fillId().equals(other.fillId()) || hasOtherGaps(series, uncertainty, task)) {
            throw new LampException("The error bars (uncertainty) come from another run than the series. Give those "
                    + "that Repair or Reconstruct made with it.");
        }
    }

    /** Whether the error bars are positive where the series was measured, and 0 at a tenth of its fills. */
    private static boolean hasOtherGaps(Source series, Source uncertainty, Task task) {
        Frame values = new Frame(series.layout());
        Frame deviations = new Frame(series.layout());
        long balance = 0;
        boolean coversMeasured = false;
        for (int frame : FloatPrecision.sampleIndices(series.frames(), SAMPLE_FRAME_COUNT)) {
            task.checkCancelled();
            series.read(frame, values);
            uncertainty.read(frame, deviations);
            for (int point = 0; point < values.status.length; point++) {
                boolean positive = deviations.values[point] > 0;
                balance += !Status.isEstimated(values.status[point]) ? 0 : positive ? -1 : 9;
                coversMeasured |= positive && values.status[point] == Status.MEASURED;
            }
        }
        return coversMeasured && balance > 0;
    }
}
