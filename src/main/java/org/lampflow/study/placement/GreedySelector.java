package org.lampflow.study.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.linalg.Cholesky;
import org.lampflow.linalg.DoubleMatrix;
import org.lampflow.task.Task;

/**
 * Adds, one at a time, the window that leaves the least expected error when the field is conditioned on all windows
 * together. It is a block Cholesky factorisation of the readings' covariance, with that error as its pivoting rule.
 */
final class GreedySelector {
    private final PlacementProblem problem;
    private final Task task;
    private final DoubleMatrix readings;
    private final PlacementProblem.UnmeasuredShares unmeasured;
    private final double ridge;
    /** Given the chosen windows: the covariance of each window's readings, with its ridge. */
    private final List<DoubleMatrix> windowCovariances;
    /** Given the chosen windows: the covariance of all readings with the targets, and the variance of those. */
    private final DoubleMatrix cross;
    private final double[] variances;
    /** For each chosen window, its rows of the Cholesky factor. */
    private final List<DoubleMatrix> factors = new ArrayList<>();
    private final List<Integer> chosen = new ArrayList<>();

    private GreedySelector(PlacementProblem problem, double ridge, Task task) {
        this.problem = problem;
        this.ridge = ridge;
        this.task = task;
        readings = problem.readings.rowRange(0, problem.fittedCount);
        DoubleMatrix targets = problem.targets.rowRange(0, problem.fittedCount);
        unmeasured = problem.createUnmeasuredShares();
        cross = computeCovariance(readings, targets, task);
        variances = ExpectedError.sumColumnSquares(targets, 1.0 / problem.fittedCount);
        windowCovariances = task.map(problem.windows.size(), window -> {
            DoubleMatrix covariance = computeCovariance(getWindowColumns(readings, window),
                    getWindowColumns(readings, window), task);
            for (int i = 0; i < covariance.rows(); i++) {
                covariance.set(i, i, covariance.get(i, i) + getNoiseVariance(window));
            }
            return covariance;
        });
    }

    /**
     * The fixed windows, which are the problem's first, and then new ones up to the total, or until none has room.
     *
     * @param ridge a variance below which readings are not trusted
     */
    static int[] selectWindows(PlacementProblem problem, int fixed, int total, double ridge, Task task) {
        GreedySelector choice = new GreedySelector(problem, ridge, task);
        for (int step = 0; step < total; step++) {
            task.progress("Placing windows", step, total);
            int next = step < fixed ? step : choice.findBestWindow();
            if (next < 0) {
                break;
            }
            choice.addWindow(next);
        }
        return choice.chosen.stream().mapToInt(window -> window).toArray();
    }

    static DoubleMatrix computeCovariance(DoubleMatrix a, DoubleMatrix b, Task task) {
        DoubleMatrix covariance = new DoubleMatrix(a.columns(), b.columns());
        covariance.addProduct(1.0 / a.rows(), a.t(), b, task);
        return covariance;
    }

    private double getNoiseVariance(int window) {
        return ridge + problem.getNoiseVariance(window);
    }

    private DoubleMatrix getWindowColumns(DoubleMatrix matrix, int window) {
        return matrix.columnRange(problem.getStartColumn(window), problem.getStartColumn(window + 1));
    }

    private int findBestWindow() {
        int[] free = IntStream.range(0, windowCovariances.size()).filter(window -> chosen.stream()
                .noneMatch(other -> problem.windows.get(other).intersects(problem.windows.get(window)))).toArray();
        List<Double> errors = task.map(free.length, i -> computeErrorWith(free[i]));
        return free.length == 0 ? -1 : free[errors.indexOf(Collections.min(errors))];
    }

    private double computeErrorWith(int window) {
        Cholesky factor = Cholesky.of(windowCovariances.get(window).copy(), task);
        double[] left = ExpectedError.sumColumnSquares(computeExplainedCovariance(window, factor), -1);
        // Readings that tell nothing would still fit this share of the frames.
        double byChance = Arrays.stream(factor.computeInverseDiagonal(task))
                .map(precision -> 1 - getNoiseVariance(window) * precision).sum() / problem.fittedCount;
        for (int target = 0; target < left.length; target++) {
            left[target] = (variances[target] + left[target]) / (1 - byChance);
        }
        return unmeasured.sumErrorWith(window, problem.sumPatchErrors(left));
    }

    /** The covariance of the window's whitened innovations with the targets. */
    private DoubleMatrix computeExplainedCovariance(int window, Cholesky factor) {
        DoubleMatrix explained = cross.rowRange(problem.getStartColumn(window), problem.getStartColumn(window + 1))
                .copy();
        factor.solveLower(explained, task);
        return explained;
    }

    private void addWindow(int window) {
        Cholesky factor = Cholesky.of(windowCovariances.get(window).copy(), task);
        DoubleMatrix explained = computeExplainedCovariance(window, factor);
        DoubleMatrix rows = computeCovariance(getWindowColumns(readings, window), readings, task);
        factors.forEach(earlier -> rows.addProduct(-1, getWindowColumns(earlier, window).t(), earlier, task));
        factor.solveLower(rows, task);
        cross.addProduct(-1, rows.t(), explained, task);
        task.forEach(windowCovariances.size(), other ->
                windowCovariances.get(other).addProduct(-1, getWindowColumns(rows, other).t(),
                getWindowColumns(rows, other), task));
        double[] gains = ExpectedError.sumColumnSquares(explained, 1);
        IntStream.range(0, gains.length).forEach(target -> variances[target] -= gains[target]);
        factors.add(rows);
        chosen.add(window);
        unmeasured.addWindow(window);
    }
}
