package org.lampflow.profile;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * How the leading modes of a series move from one frame to the next, per unit of their energy.
 *
 * @param products of each mode with each mode one frame later
 * @param change the mean square step
 */
public record TransitionStatistics(double[] products, double change, int pairCount) {
    private static final int MODE_COUNT = 6;
    /** In unrelated frames, the products have a sum of squares of 1 over the pairs. This many times that is none. */
    private static final double MIN_SIGNIFICANCE = 2.5;

    /** Whether a frame says anything of the next. */
    public static boolean isTimeResolved(FrameBlock sample, Task task) {
        return measureTransitions(Pod.decompose(sample.toMatrix(), MODE_COUNT, task).latents(), sample.times())
                .isSignificant();
    }

    /**
     * Whether the input is time-resolved, and moves as the training did. Held-out frames cannot show that the input was
     * taken at another rate or out of order, and lags would then mislead. Both must have the same kind of gaps.
     */
    public static boolean haveEqualDynamics(FrameBlock training, FrameBlock input, Task task) {
        // Modes of both together fit the noise of each alike.
        float[][] both = Stream.of(training.values(), input.values()).flatMap(Arrays::stream).toArray(float[][]::new);
        Matrix latents = Pod.decompose(input.withValues(both).toMatrix(), MODE_COUNT, task).latents();
        TransitionStatistics learned = measureTransitions(latents.rowRange(0, training.frameCount()), training.times());
        TransitionStatistics given = measureTransitions(latents.rowRange(training.frameCount(), both.length),
                input.times());
        return learned.isSignificant() && given.pairCount >= MODE_COUNT && given.change < 2 * learned.change
                && 2 * given.change > learned.change
                && learned.computeDot(given) > 0.4 * Math.max(learned.computeDot(learned), given.computeDot(given));
    }

    private static TransitionStatistics measureTransitions(Matrix latents, int[] times) {
        int modeCount = latents.columns();
        int[] frames = IntStream.range(0, times.length).filter(frame -> FrameBlock.findNeighbour(times, frame, 1) >= 0)
                .toArray();
        double[] products = new double[modeCount * modeCount];
        double energy = Double.MIN_NORMAL;
        double change = 0;
        for (int frame : frames) {
            for (int i = 0; i < modeCount; i++) {
                energy += Math.pow(latents.get(frame, i), 2);
                change += Math.pow(latents.get(frame + 1, i) - latents.get(frame, i), 2);
                for (int j = 0; j < modeCount; j++) {
                    products[i * modeCount + j] += latents.get(frame, i) * latents.get(frame + 1, j);
                }
            }
        }
        double total = energy;
        return new TransitionStatistics(Arrays.stream(products).map(product -> product / total).toArray(),
                change / total, frames.length);
    }

    private boolean isSignificant() {
        return pairCount * computeDot(this) > MIN_SIGNIFICANCE;
    }

    private double computeDot(TransitionStatistics other) {
        return IntStream.range(0, products.length).mapToDouble(i -> products[i] * other.products[i]).sum();
    }
}
