package org.lampflow.study.evaluation;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lampflow.field.Destination;
import org.lampflow.field.Source;
import org.lampflow.task.Task;

/**
 * The signal of a signal-to-noise ratio, as the paper defines it: the mean square of the masked input, in the data's
 * units and with the mean flow. Evaluate and Tune both take the variance of their noise from here.
 *
 * @param squareSums by point, over the frames and components
 * @param valueCounts by point
 */
record SignalPower(double[] squareSums, long[] valueCounts) {
    static SignalPower measureSeries(Source series, Task task) {
        int pointCount = series.layout().points();
        SignalPower power = new SignalPower(new double[pointCount], new long[pointCount]);
        Destination.of(frame -> {
            for (int i = 0; i < frame.values.length; i++) {
                double value = frame.values[i];
                if (!Double.isNaN(value)) {
                    power.squareSums[i % pointCount] += value * value;
                    power.valueCounts[i % pointCount]++;
                }
            }
        }).copy(series, "Reading", task);
        return power;
    }

    /** The variance of white noise at {@code snr} dB, where the input consists of the points that are measured. */
    double computeNoiseVariance(IntPredicate isMeasured, double snr) {
        int[] points = IntStream.range(0, squareSums.length).filter(isMeasured).toArray();
        return Arrays.stream(points).mapToDouble(point -> squareSums[point]).sum()
                / Math.max(1, Arrays.stream(points).mapToLong(point -> valueCounts[point]).sum())
                * Math.pow(10, -snr / 10);
    }
}
