package org.lampflow.workflow;

import org.lampflow.field.Frame;
import org.lampflow.field.Layout;

/** A frame on its way to the outputs, with its standard deviations and its own sums for the report. */
record FinishedFrame(Frame frame, Frame deviations, FillTotals totals) {
    /** The deviations are 0 for each value that the frame has, and NaN for the others. */
    static FinishedFrame beginFrame(Frame frame, Layout layout) {
        Frame deviations = new Frame(layout);
        for (int i = 0; i < frame.values.length; i++) {
            deviations.values[i] = frame.values[i] - frame.values[i];
        }
        return new FinishedFrame(frame, deviations, new FillTotals(layout));
    }
}
