package org.lampflow.stitch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * Blocked cross-validation of rows that are ordered in time.
 *
 * @param correlatedCount how many of the next rows a row correlates with
 * @param guardCount the rows on each side of a fold that are left out with it
 */
record Folds(int rowCount, int correlatedCount, int guardCount) {
    static final int COUNT = 10;
    /** Rows that correlate less than this count as independent. */
    private static final double MAX_CORRELATION = 0.3;
    /** A longer correlation cannot be measured. */
    private static final int MIN_INDEPENDENT_COUNT = 5;

    static Folds createFolds(Matrix targets) {
        int count = (int) IntStream.rangeClosed(1, targets.rows() / MIN_INDEPENDENT_COUNT)
                .takeWhile(lag -> FeatureSeries.computeAutocorrelation(targets, lag) > MAX_CORRELATION).count();
        return new Folds(targets.rows(), count, 0).widenGuard(count);
    }

    /** The guard is never longer than a fold. */
    Folds widenGuard(int count) {
        return new Folds(rowCount, correlatedCount, Math.min(guardCount + count, rowCount / COUNT));
    }

    /** The variance of Student's t for the independent rows: what an estimated variance is multiplied by. */
    double computeVarianceInflation() {
        double degreesOfFreedom = rowCount / (correlatedCount + 1.0) - 1;
        return degreesOfFreedom / (degreesOfFreedom - 2);
    }

    int getStart(int fold) {
        return fold * rowCount / COUNT;
    }

    int getGuardStart(int fold) {
        return Math.max(0, getStart(fold) - guardCount);
    }

    int getGuardEnd(int fold) {
        return Math.min(rowCount, getStart(fold + 1) + guardCount);
    }

    /** Folds x columns: the mean of the rows outside each fold and its guard. */
    Matrix computeTrainingMeans(Matrix rows, Task task) {
        Matrix weights = new Matrix(COUNT, rowCount);
        for (int fold = 0; fold < COUNT; fold++) {
            int offset = weights.at(fold);
            Arrays.fill(weights.data, offset, offset + rowCount,
                    1f / (rowCount - getGuardEnd(fold) + getGuardStart(fold)));
            Arrays.fill(weights.data, offset + getGuardStart(fold), offset + getGuardEnd(fold), 0);
        }
        return weights.times(rows, task);
    }
}
