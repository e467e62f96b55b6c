package org.lampflow.study.statistics;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;

/** Gaussian u and v of mean 0 and variance 1, independent from point to point, and autoregressive in time. */
final class RandomFlow {
    static final double SHEAR = -0.6;

    private RandomFlow() {
    }

    static Series createSeries(Layout layout, int frameCount, double lagCorrelation, long seed) {
        Random random = new Random(seed);
        List<Frame> frames = new ArrayList<>();
        for (int index = 0; index < frameCount; index++) {
            Frame frame = new Frame(layout);
            double memory = index == 0 ? 0 : lagCorrelation;
            for (int point = 0; point < layout.points(); point++) {
                double u = random.nextGaussian();
                double[] innovation = {u, SHEAR * u + Math.sqrt(1 - SHEAR * SHEAR) * random.nextGaussian()};
                for (int component = 0; component < 2; component++) {
                    int i = component * layout.points() + point;
                    frame.values[i] = (float) (Math.sqrt(1 - memory * memory) * innovation[component]
                            + (index == 0 ? 0 : memory * frames.getLast().values[i]));
                }
            }
            frames.add(frame);
        }
        return new Series(layout, frames);
    }
}
