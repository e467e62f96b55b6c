package org.lampflow.field;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.lampflow.task.Text;

/** Counts the vectors of each status while a series is copied. */
public final class StatusCounter {
    private final long[] counts = new long[Status.HIDDEN + 1];

    /** The same series, counted as it is read. */
    public Source observeSeries(Source series) {
        return Sources.edit(series, (index, frame, first, end) -> {
            int[] found = new int[counts.length];
            for (int point = first; point < end; point++) {
                found[frame.status[point]]++;
            }
            addCounts(found);
        });
    }

    private synchronized void addCounts(int[] found) {
        for (int status = 0; status < found.length; status++) {
            counts[status] += found[status];
        }
    }

    public synchronized double getShare(byte status) {
        return (double) counts[status] / LongStream.of(counts).sum();
    }

    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        for (byte status = 0; status < counts.length; status++) {
            if (status <= Status.GAP || getShare(status) > 0) {
                parts.add(Text.percent(getShare(status)) + " " + (status == Status.GAP ? "gaps" : Status.name(status)));
            }
        }
        return String.join(", ", parts);
    }
}
