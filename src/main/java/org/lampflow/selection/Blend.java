package org.lampflow.selection;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Target;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.latent.FrameBlock;
import org.lampflow.task.Task;

/**
 * A convex combination of predictions, with weights for each class of the first prediction's confidence. So the mix
 * passes from one to another with the depth of a gap, and leaves no step. A mean of NaN stands for the first's.
 *
 * @param weights classes x predictions
 */
public record Blend(float[][] weights) {
    /** Each class of gaps is shrunk towards all gaps, as if by this many of their targets. */
    private static final double PRIOR_TARGET_COUNT = 50;
    private static final int SWEEP_COUNT = 30;

    /**
     * The weights of least squared error. The first prediction does better at a measured value than at a probe, which
     * it cannot see, so there another takes part only if it denoises and is the better of the two.
     */
    static Blend fitBlend(List<Prediction> predictions, List<Learner> learners, ValidationSet tuning,
            float[] priorVariances) {
        int count = predictions.size();
        double[][][] products = new double[ValueClasses.COUNT][count][count];
        double[] targetCounts = new double[ValueClasses.COUNT];
        double[] residuals = new double[count];
        for (Target target : tuning.targets()) {
            int valueClass = ValueClasses.classifyTarget(target, predictions.getFirst(), priorVariances);
            targetCounts[valueClass]++;
            for (int a = 0; a < count; a++) {
                double residual = predictions.get(a).means()[target.frame()][target.index()] - target.value();
                residuals[a] = Double.isNaN(residual) ? residuals[0] : residual;
                for (int b = 0; b <= a; b++) {
                    products[valueClass][a][b] += residuals[a] * residuals[b];
                }
            }
        }
        // Errors differ between classes by orders of magnitude, so each class is normalised before they are pooled.
        double[][] pooled = new double[count][count];
        for (int valueClass = 0; valueClass < ValueClasses.COUNT; valueClass++) {
            double scale = targetCounts[valueClass] / (IntStream.range(0, count)
                    .mapToDouble(getDiagonal(products[valueClass])).min().orElseThrow() + Float.MIN_NORMAL);
            for (int a = 0; a < count; a++) {
                for (int b = 0; b <= a; b++) {
                    products[valueClass][a][b] *= scale;
                    pooled[a][b] += valueClass == ValueClasses.MEASURED ? 0 : products[valueClass][a][b];
                }
            }
        }
        float[][] weights = new float[ValueClasses.COUNT][];
        for (int valueClass = 0; valueClass < ValueClasses.COUNT; valueClass++) {
            boolean isMeasured = valueClass == ValueClasses.MEASURED;
            double[][] own = products[valueClass];
            double priorWeight = isMeasured ? 0 : Math.min(PRIOR_TARGET_COUNT / (tuning.targets().size() + 1.0),
                    1 / (1 + targetCounts[valueClass] * targetCounts[valueClass] / 1e2));
            weights[valueClass] = minimiseOnSimplex((a, b) -> own[Math.max(a, b)][Math.min(a, b)]
                    + priorWeight * pooled[Math.max(a, b)][Math.min(a, b)], count,
                    a -> !isMeasured || a == 0 || learners.get(a).isDenoising() && own[a][a] < own[0][0]);
        }
        return new Blend(weights);
    }

    private static IntToDoubleFunction getDiagonal(double[][] matrix) {
        return i -> matrix[i][i];
    }

    /** Minimises w' G w by moving weight between pairs. */
    private static float[] minimiseOnSimplex(ToDoubleBiFunction<Integer, Integer> gram, int count,
            IntPredicate isAllowed) {
        double[] weights = new double[count];
        weights[0] = 1;
        for (int step = 0; step < SWEEP_COUNT * count * count; step++) {
            int a = step % count;
            int b = step / count % count;
            double curvature = gram.applyAsDouble(a, a) + gram.applyAsDouble(b, b) - 2 * gram.applyAsDouble(a, b);
            if (curvature > 0 && isAllowed.test(a) && isAllowed.test(b)) {
                double slope = IntStream.range(0, count)
                        .mapToDouble(k -> weights[k] * (gram.applyAsDouble(b, k) - gram.applyAsDouble(a, k))).sum();
                double transfer = Math.clamp(slope / curvature, -weights[a], weights[b]);
                weights[a] += transfer;
                weights[b] -= transfer;
            }
        }
        float[] rounded = new float[count];
        IntStream.range(0, count).forEach(k -> rounded[k] = (float) weights[k]);
        return rounded;
    }

    /** The squared error of the blend at each target. */
    double[] computeErrors(List<Prediction> predictions, ValidationSet tuning, float[] priorVariances) {
        return tuning.targets().stream().mapToDouble(target -> Math.pow(blendValue(predictions, target.frame(),
                target.index(), ValueClasses.classifyTarget(target, predictions.getFirst(), priorVariances))
                - target.value(), 2)).toArray();
    }

    /** Keeps the first prediction's variances and misfits. */
    Prediction blendPredictions(List<Prediction> predictions, FrameBlock block, int[] frames, float[] priorVariances,
            Task task) {
        Prediction first = predictions.getFirst();
        if (predictions.size() == 1) {
            return first;
        }
        float[][] means = new float[block.frameCount()][];
        task.forEach(frames.length, k -> {
            int frame = frames[k];
            means[frame] = new float[priorVariances.length];
            for (int i = 0; i < priorVariances.length; i++) {
                means[frame][i] = blendValue(predictions, frame, i, ValueClasses.classifyValue(
                        !Float.isNaN(block.values()[frame][i]), first.variances()[frame][i], priorVariances[i]));
            }
        });
        return new Prediction(means, first.variances(), first.misfits());
    }

    private float blendValue(List<Prediction> predictions, int frame, int index, int valueClass) {
        float first = predictions.getFirst().means()[frame][index];
        float sum = 0;
        for (int k = 0; k < predictions.size(); k++) {
            float mean = predictions.get(k).means()[frame][index];
            sum += weights[valueClass][k] * (Float.isNaN(mean) ? first : mean);
        }
        return sum;
    }
}
