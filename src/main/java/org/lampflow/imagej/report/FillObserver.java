package org.lampflow.imagej.report;

import java.awt.Color;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.lampflow.field.Destination;
import org.lampflow.field.Frame;
import org.lampflow.field.Placement;
import org.lampflow.field.Sink;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.imagej.figure.Chart;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.study.analysis.Snapshot;

/** Compares each filled frame with its input on the way to its destination, and keeps what the report shows. */
public final class FillObserver {
    private static final int MAX_SCATTER_COUNT = 4000;

    private final Source input;
    private final Reservoir measuredSample = new Reservoir();
    private final Reservoir outlierSample = new Reservoir();
    private Source raw;
    private int[] measuredCounts;
    private int[] solidCounts;
    private int frameCount;
    private Example example;

    /** The frame with the most estimates, among those that are at least half measured if there are any. */
    record Example(int number, Snapshot before, Snapshot after, long score) {
    }

    public FillObserver(Source input) {
        this.input = input;
    }

    public Destination observeFrames(Destination destination) {
        return (layout, frames) -> {
            // A model's grid may be larger than the input's.
            raw = Placement.onto(layout, input);
            measuredCounts = new int[layout.points()];
            solidCounts = new int[layout.points()];
            Sink sink = destination.open(layout, frames);
            return new Sink() {
                @Override
                public void write(Frame frame) {
                    addFrame(frame);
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

    private void addFrame(Frame filled) {
        Snapshot before = Snapshot.readFrame(raw, null, frameCount);
        float[] values = before.frame().values;
        int pointCount = filled.status.length;
        int measuredCount = 0;
        int estimatedCount = 0;
        for (int point = 0; point < pointCount; point++) {
            byte status = filled.status[point];
            measuredCounts[point] += status == Status.MEASURED ? 1 : 0;
            solidCounts[point] += status == Status.SOLID ? 1 : 0;
            measuredCount += status == Status.MEASURED ? 1 : 0;
            estimatedCount += Status.isEstimated(status) ? 1 : 0;
            if (status == Status.MEASURED || status == Status.REPLACED) {
                (status == Status.MEASURED ? measuredSample : outlierSample).addPoint(values[point],
                        values.length > pointCount ? values[pointCount + point] : input.number(frameCount));
            }
            if (before.frame().status[point] == Status.HIDDEN) {
                before.frame().status[point] = Status.GAP;
            }
        }
        long score = estimatedCount + (measuredCount >= estimatedCount ? (long) pointCount : 0);
        if (example == null || estimatedCount > 0 && score > example.score) {
            Frame after = new Frame(raw.layout());
            after.copyFrom(filled);
            example = new Example(input.number(frameCount), before, new Snapshot(after, null),
                    estimatedCount > 0 ? score : 0);
        }
        frameCount++;
    }

    /** The input, on the grid of the result. */
    Source getRaw() {
        return raw;
    }

    Example getExample() {
        return example;
    }

    long countFluidVectors() {
        return (long) frameCount * solidCounts.length - Arrays.stream(solidCounts).asLongStream().sum();
    }

    /** Its first component is the fraction of the frames in which a point was measured and kept. */
    Snapshot createMeasuredFractions() {
        Frame frame = new Frame(raw.layout());
        for (int point = 0; point < measuredCounts.length; point++) {
            frame.values[point] = (float) measuredCounts[point] / (frameCount - solidCounts[point]);
            frame.status[point] = solidCounts[point] == frameCount ? Status.SOLID : Status.MEASURED;
        }
        return new Snapshot(frame, null);
    }

    /** u against v, or against the frame's number where there is no v. */
    List<Chart.Mark> createScatterMarks() {
        return List.of(measuredSample.createMark("kept", ColourScale.getCurveColor(0)),
                outlierSample.createMark("outliers", ColourScale.getCurveColor(1)));
    }

    /** A uniform sample of bounded size. */
    private static final class Reservoir {
        private final SplittableRandom random = new SplittableRandom(0);
        private final double[] x = new double[MAX_SCATTER_COUNT];
        private final double[] y = new double[MAX_SCATTER_COUNT];
        private long count;

        void addPoint(double first, double second) {
            long slot = count < MAX_SCATTER_COUNT ? count : random.nextLong(count + 1);
            count++;
            if (slot < MAX_SCATTER_COUNT) {
                x[(int) slot] = first;
                y[(int) slot] = second;
            }
        }

        Chart.Mark createMark(String name, Color color) {
            int size = (int) Math.min(count, MAX_SCATTER_COUNT);
            return new Chart.Mark(Chart.Kind.DOTS, name + " (" + (size < count ? size + " of " : "") + count + ")",
                    color,
                    Arrays.copyOf(x, size), Arrays.copyOf(y, size));
        }
    }
}
