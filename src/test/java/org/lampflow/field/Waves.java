package org.lampflow.field;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** Small synthetic flows and masks, for tests of whatever learns and fills. */
public final class Waves {
    private static final int WAVES = 4;

    private Waves() {
    }

    /** A sheared mean and travelling waves whose phases wander, in every component, with white noise of this size. */
    public static Series of(Layout layout, int frames, double noise, long seed) {
        Random random = new Random(seed);
        double[] phases = random.doubles(WAVES, 0, 2 * Math.PI).toArray();
        List<Frame> series = new ArrayList<>();
        for (int index = 0; index < frames; index++) {
            Frame frame = new Frame(layout);
            for (int i = 0; i < frame.values.length; i++) {
                int c = i / layout.points();
                int x = i % layout.width();
                int y = i / layout.width() % layout.height();
                double value = 3 - c + 0.1 * y + noise * random.nextGaussian();
                for (int wave = 0; wave < WAVES; wave++) {
                    value += Math.sin((0.3 + 0.22 * wave) * x + (wave % 2 - 0.4) * 0.7 * y + c * (1 + wave)
                            - phases[wave]) / (1 + wave) / (1 + c);
                }
                frame.values[i] = (float) value;
            }
            for (int wave = 0; wave < WAVES; wave++) {
                phases[wave] += 0.5 + 0.37 * wave + 0.15 * random.nextGaussian();
            }
            series.add(frame);
        }
        return new Series(layout, series);
    }

    public static Series of(int width, int height, int components, int frames, double noise) {
        return of(Layout.uncalibrated(width, height, components), frames, noise, 1);
    }

    /** Unrelated frames of vortices at random positions, of random size and strength, which no few modes hold. */
    public static Series createVortices(Layout layout, int frameCount) {
        Random random = new Random(2);
        return new Series(layout, IntStream.range(0, frameCount).mapToObj(index -> {
            Frame frame = new Frame(layout);
            IntStream.range(0, layout.values()).forEach(i -> frame.values[i] = 0.02f * (float) random.nextGaussian());
            for (int vortex = 0; vortex < layout.points() / 30; vortex++) {
                double centreX = random.nextDouble(-3, layout.width() + 2);
                double centreY = random.nextDouble(-3, layout.height() + 2);
                double radius = random.nextDouble(1.5, 4);
                double strength = random.nextGaussian();
                for (int i = 0; i < layout.values(); i++) {
                    double x = (i % layout.width() - centreX) / radius;
                    double y = (i / layout.width() % layout.height() - centreY) / radius;
                    frame.values[i] += (float) (strength * (i < layout.points() ? -y : x) * Math.exp(-x * x - y * y));
                }
            }
            return frame;
        }).toList());
    }

    public static Mask box(Layout layout, int left, int top, int width, int height) {
        boolean[] marked = new boolean[layout.points()];
        for (int point = 0; point < marked.length; point++) {
            int x = point % layout.width() - left;
            int y = point / layout.width() - top;
            marked[point] = x >= 0 && x < width && y >= 0 && y < height;
        }
        return Mask.fixed(marked);
    }

    /** Single vectors that differ from frame to frame. */
    public static Mask scattered(Layout layout, double share) {
        return frame -> {
            SplittableRandom random = new SplittableRandom(frame + 77);
            boolean[] marked = new boolean[layout.points()];
            for (int point = 0; point < marked.length; point++) {
                marked[point] = random.nextDouble() < share;
            }
            return marked;
        };
    }

    /** A copy in which the marked vectors are the series' own gaps. */
    public static Series withGaps(Source source, Mask gaps) {
        return edited(source, (index, frame, first, end) -> {
            boolean[] marked = gaps.at(index);
            for (int point = first; point < end; point++) {
                if (marked[point] && frame.status[point] != Status.SOLID) {
                    frame.clear(point, Status.GAP);
                }
            }
        });
    }

    /** On one thread: another would wait for ever on a lambda of a test class that is still being initialised. */
    public static Series edited(Source source, Sources.Edit edit) {
        return Series.copyOf(Sources.edit(source, edit), new Task(new Listener() { }, 1));
    }

    /** The mean square error of the estimated values, as a share of the truth's variance in time at the same places. */
    public static double relativeError(Source truth, Series filled) {
        Series right = Series.copyOf(truth, Task.silent());
        int points = truth.layout().points();
        double error = 0;
        double variance = 0;
        for (int i = 0; i < truth.layout().values(); i++) {
            double mean = 0;
            for (int frame = 0; frame < right.frames(); frame++) {
                mean += right.frame(frame).values[i] / (double) right.frames();
            }
            for (int frame = 0; frame < right.frames(); frame++) {
                if (filled.frame(frame).status[i % points] >= Status.FILLED) {
                    error += Math.pow(filled.frame(frame).values[i] - right.frame(frame).values[i], 2);
                    variance += Math.pow(right.frame(frame).values[i] - mean, 2);
                }
            }
        }
        return error / variance;
    }
}
