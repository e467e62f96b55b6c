package org.lampflow.study.placement;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.task.Task;

/** The held-out error of conditioning on the first 0, 1, 2 and more of some windows, relative to the time mean's. */
final class ExpectedError {
    /** In scaled units. The least is noise of 3% of the fluctuations: no camera resolves modes far below that. */
    private static final double[] RIDGES = {1e-3, 1e-2, 0.1, 1, 10, 100, 1000};

    private final PlacementProblem problem;
    private final int[] order;
    private final Task task;
    private final int[] starts;
    private final DoubleMatrix covariance;
    private final DoubleMatrix cross;
    private final DoubleMatrix heldOut;
    private final double[] curve;
    private double bestRidge;

    /** Each number of windows gets the ridge that suits it, as it would in a reconstruction. */
    ExpectedError(PlacementProblem problem, int[] order, Task task) {
        this.problem = problem;
        this.order = order;
        this.task = task;
        starts = new int[order.length + 1];
        IntStream.range(0, order.length).forEach(i ->
                starts[i + 1] = starts[i] + problem.getStartColumn(order[i] + 1) - problem.getStartColumn(order[i]));
        DoubleMatrix readings = problem.readings.selectColumns(Arrays.stream(order)
                .flatMap(window -> IntStream.range(problem.getStartColumn(window), problem.getStartColumn(window + 1)))
                .toArray());
        DoubleMatrix fitted = readings.rowRange(0, problem.fittedCount);
        covariance = GreedySelector.computeCovariance(fitted, fitted, task);
        cross = GreedySelector.computeCovariance(fitted, problem.targets.rowRange(0, problem.fittedCount), task);
        heldOut = readings.rowRange(problem.fittedCount, readings.rows()).t().copy();
        addNoise();
        curve = new double[order.length + 1];
        Arrays.fill(curve, Double.POSITIVE_INFINITY);
        for (int i = 0; i < RIDGES.length; i++) {
            task.progress("Scoring windows", i, RIDGES.length);
            double[] errors = computeErrors(RIDGES[i]);
            bestRidge = errors[order.length] < curve[order.length] ? RIDGES[i] : bestRidge;
            Arrays.setAll(curve, count -> Math.min(curve[count], errors[count]));
        }
    }

    private void addNoise() {
        Random random = new Random(0);
        for (int i = 0; i < order.length; i++) {
            double deviation = Math.sqrt(problem.getNoiseVariance(order[i]));
            for (int k = starts[i] * heldOut.columns(); k < starts[i + 1] * heldOut.columns(); k++) {
                heldOut.data[k] += deviation * random.nextGaussian();
            }
        }
    }

    /** The leading rows of a Cholesky factor are those of the first windows alone, so one serves every number. */
    private double[] computeErrors(double ridge) {
        DoubleMatrix regularised = covariance.copy();
        for (int i = 0; i < order.length; i++) {
            for (int k = starts[i]; k < starts[i + 1]; k++) {
                regularised.set(k, k, regularised.get(k, k) + ridge + problem.getNoiseVariance(order[i]));
            }
        }
        Cholesky factor = Cholesky.of(regularised, task);
        DoubleMatrix weights = cross.copy();
        DoubleMatrix innovations = heldOut.copy();
        factor.solveLower(weights, task);
        factor.solveLower(innovations, task);
        DoubleMatrix residual = problem.targets.rowRange(problem.fittedCount, problem.targets.rows()).copy();
        PlacementProblem.UnmeasuredShares unmeasured = problem.createUnmeasuredShares();
        double[] errors = new double[order.length + 1];
        for (int count = 0; count <= order.length; count++) {
            task.checkCancelled();
            if (count > 0) {
                residual.addProduct(-1, innovations.rowRange(starts[count - 1], starts[count]).t(),
                        weights.rowRange(starts[count - 1], starts[count]), task);
                unmeasured.addWindow(order[count - 1]);
            }
            errors[count] =
                    unmeasured.sumError(problem.sumPatchErrors(sumColumnSquares(residual, 1.0 / residual.rows())));
        }
        return Arrays.stream(errors).map(error -> errors[0] > 0 ? error / errors[0] : 0).toArray();
    }

    /** Of each column, times a factor. */
    static double[] sumColumnSquares(DoubleMatrix matrix, double factor) {
        double[] sums = new double[matrix.columns()];
        for (int row = 0; row < matrix.rows(); row++) {
            for (int j = 0, at = matrix.at(row); j < sums.length; j++) {
                sums[j] += factor * matrix.data[at + j] * matrix.data[at + j];
            }
        }
        return sums;
    }

    int[] getOrder() {
        return order;
    }

    /** By the number of windows, from 0. */
    double[] getCurve() {
        return curve;
    }

    double getFinalError() {
        return curve[order.length];
    }

    /** The best ridge for all windows together. */
    double getBestRidge() {
        return bestRidge;
    }
}
