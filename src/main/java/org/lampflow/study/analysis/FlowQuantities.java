package org.lampflow.study.analysis;

import java.util.List;
import java.util.function.UnaryOperator;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.RateUnit;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;

/** Speed and vorticity, as series of one component that are computed as they are read. */
public final class FlowQuantities {
    private FlowQuantities() {
    }

    /** The leading components that are velocities. A third one is, if its name is w. */
    public static int countVelocities(Layout layout) {
        return layout.components() > 2 && layout.componentNames().get(2).matches("(?i)(mean )?(w|[uv]_?z)") ? 3
                : Math.min(2, layout.components());
    }

    /** The length of the first {@code componentCount} components of each vector. */
    public static float[] computeMagnitudes(float[] values, int pointCount, int componentCount) {
        float[] magnitudes = new float[pointCount];
        for (int point = 0; point < pointCount; point++) {
            double sum = 0;
            for (int component = 0; component < componentCount; component++) {
                double value = values[component * pointCount + point];
                sum += value * value;
            }
            magnitudes[point] = (float) Math.sqrt(sum);
        }
        return magnitudes;
    }

    public static Source deriveSpeed(Source flow) {
        Layout layout = flow.layout();
        int velocityCount = countVelocities(layout);
        return deriveSeries(flow, "speed", layout.unit(),
                velocity -> computeMagnitudes(velocity, layout.points(), velocityCount));
    }

    public static Source deriveVorticity(Source flow) {
        RateUnit unit = new RateUnit(flow.layout());
        return deriveSeries(flow, "vorticity", unit.getName(),
                velocity -> Derivative.VORTICITY.computePlane(flow.layout().grid(), unit.getFactor(), velocity));
    }

    private static Source deriveSeries(Source flow, String name, String unit, UnaryOperator<float[]> formula) {
        Layout own = flow.layout();
        if (own.components() < 2) {
            throw new LampException("Arrows, speed and vorticity need the components u and v, and this series has "
                    + "one component. Make u and v the first two channels of a hyperstack.");
        }
        Layout layout = new Layout(own.grid(), List.of(name), unit, own.interval());
        return new Source() {
            @Override
            public Layout layout() {
                return layout;
            }

            @Override
            public int frames() {
                return flow.frames();
            }

            @Override
            public void read(int frame, Frame into) {
                Frame velocity = new Frame(own);
                flow.read(frame, velocity);
                System.arraycopy(formula.apply(velocity.values), 0, into.values, 0, into.values.length);
                for (int point = 0; point < into.status.length; point++) {
                    into.status[point] = velocity.status[point] == Status.GAP && !Float.isNaN(into.values[point])
                            ? Status.MEASURED : velocity.status[point];
                }
                into.reconcile();
            }
        };
    }
}
