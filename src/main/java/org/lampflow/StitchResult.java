package org.lampflow;

import java.util.function.BiFunction;
import org.lampflow.field.Destination;
import org.lampflow.stitch.StitchReport;

/** Every run in turn on the union grid, with the error bars, the status, and the overlap check. */
public final class StitchResult extends SeriesResult<StitchReport> {
    StitchResult(int axes, boolean errorBars, BiFunction<Destination, Destination, StitchReport> job) {
        super(axes, errorBars, job);
    }
}
