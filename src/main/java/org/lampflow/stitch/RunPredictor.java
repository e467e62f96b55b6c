package org.lampflow.stitch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Frame;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * Predicts the union grid in the frames of one run, as a weighted mean of its estimates of the other windows. The error
 * variance of such a mean is at most the weighted mean of the estimates' variances, which is what is reported.
 *
 * @param baseValues per value of the union grid, the sum of the estimates that are out of reach
 * @param baseVariances their error variances
 * @param meanErrors per value, the error variance that the time mean would get
 */
record RunPredictor(Window source, List<Contribution> contributions, float[] baseValues, float[] baseVariances,
        float[] meanErrors) {
    /** The fraction of a step's error variance that grows with the frame's residual on the overlap. */
    private static final double RESIDUAL_SHARE = 0.5;

    /** @param latents the step's prediction for all frames of the source */
    record Contribution(ChainStep step, Matrix latents, WindowEstimate.Terms terms) {
    }

    /** Per frame, the factor on the variances of the steps through one overlap, and how much of it is unknown. */
    private record OverlapState(double[] varianceFactors, double[] unknownFractions) {
    }

    static RunPredictor createPredictor(Window source, OverlapChain chain, UnionGrid union, Task task) {
        List<Footprint> footprints = chain.windows().stream().map(Window::getFootprint).toList();
        List<ChainStep> steps = chain.listSteps(source);
        List<WindowEstimate> estimates = Stream.concat(
                steps.stream().map(step -> WindowEstimate.createEstimate(source, step)), chain.windows().stream()
                        .filter(window -> steps.stream().noneMatch(step -> step.getTarget() == window))
                        .map(window -> WindowEstimate.createMeanEstimate(source, window))).toList();
        List<double[]> weights = estimates.stream().map(estimate -> estimate.computeWeights(footprints)).toList();
        List<int[]> points = estimates.stream().map(estimate -> estimate.mapPoints(union.bounds())).toList();
        double[] weightSums = new double[union.layout().points()];
        for (int k = 0; k < estimates.size(); k++) {
            for (int i = 0; i < points.get(k).length; i++) {
                weightSums[points.get(k)[i]] += weights.get(k)[i];
            }
        }
        int valueCount = union.layout().values();
        RunPredictor predictor = new RunPredictor(source, new ArrayList<>(), new float[valueCount],
                new float[valueCount], new float[valueCount]);
        IntStream.range(0, estimates.size()).forEach(k -> predictor.addEstimate(estimates.get(k),
                estimates.get(k).createTerms(RunMoments.createArray(points.get(k).length,
                        i -> weights.get(k)[i] / weightSums[points.get(k)[i]]), union.bounds()), task));
        return predictor;
    }

    private void addEstimate(WindowEstimate estimate, WindowEstimate.Terms terms, Task task) {
        IntStream.range(0, terms.meanErrors().length)
                .forEach(i -> meanErrors[terms.unionValues()[i]] += terms.meanErrors()[i]);
        estimate.step().ifPresentOrElse(step -> contributions.add(new Contribution(step,
                step.predictLatents(step.getOverlap().sourceFeatures(), task), terms)), () -> {
                    terms.addValues(new Matrix(1, estimate.own().length), 0, baseValues);
                    terms.addVariances(1, 0, baseVariances);
                });
    }

    /**
     * Writes the predictions and their error variances, in physical units, into the values of the frames. Both are 0
     * where nothing is predicted.
     *
     * @param own per frame, the source's values in its window
     * @param ownDeviations their error bars
     */
    void predictBlock(int[] frames, Frame[] own, Frame[] ownDeviations, Frame[] means, Frame[] variances, Task task) {
        for (int row = 0; row < frames.length; row++) {
            System.arraycopy(baseValues, 0, means[row].values, 0, baseValues.length);
            System.arraycopy(baseVariances, 0, variances[row].values, 0, baseValues.length);
        }
        Map<Overlap, OverlapState> states = new IdentityHashMap<>();
        for (Contribution contribution : contributions) {
            ChainStep step = contribution.step;
            Matrix fields = step.decodeLatents(contribution.latents.selectRows(frames), task);
            if (step.isDirect()) {
                states.put(step.getOverlap(), new OverlapState(correctSeam(step, frames, fields, task),
                        IntStream.range(0, frames.length).mapToDouble(row ->
                                step.getOverlap().measureUnknownFraction(own[row], ownDeviations[row])).toArray()));
            }
            OverlapState state = states.get(step.getOverlap());
            for (int row = 0; row < frames.length; row++) {
                contribution.terms.addValues(fields, row, means[row].values);
                contribution.terms.addVariances((float) state.varianceFactors[row],
                        (float) state.unknownFractions[row], variances[row].values);
            }
        }
    }

    /**
     * The overlap tests a direct step in every frame of the source. Returns per frame the factor on its error variance,
     * which is above 1 where the frame is unlike the donor's.
     */
    private static double[] correctSeam(ChainStep step, int[] frames, Matrix fields, Task task) {
        int[] values = step.getOverlap().donorValues();
        Matrix residuals = step.getOverlap().readSource(frames);
        double expected = step.getOverlap().energyRatio()
                * Arrays.stream(values).mapToDouble(value -> step.calibration().variances()[value]).sum();
        double[] factors = new double[frames.length];
        for (int row = 0; row < frames.length; row++) {
            double squareSum = 0;
            for (int i = 0, offset = residuals.at(row), fieldOffset = fields.at(row); i < values.length; i++) {
                residuals.data[offset + i] -= fields.data[fieldOffset + values[i]];
                squareSum += residuals.data[offset + i] * residuals.data[offset + i];
            }
            factors[row] = expected > 0 ? 1 + RESIDUAL_SHARE * Math.max(0, squareSum / expected - 1) : 1;
        }
        step.links().getFirst().seam().correctFields(fields, residuals, task);
        return factors;
    }
}
