package org.lampflow;

import java.util.function.BiFunction;
import org.lampflow.field.Destination;
import org.lampflow.workflow.FillReport;

/** A filled series, with its error bars, the status of each vector, and what the job chose and found. */
public final class Result extends SeriesResult<FillReport> {
    Result(int axes, boolean errorBars, BiFunction<Destination, Destination, FillReport> job) {
        super(axes, errorBars, job);
    }
}
