package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lampflow.field.Series;
import org.lampflow.linalg.Backends;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Compares each {@link BaselineJob} with its recorded log and figures, so that no result changes unnoticed. Other tests
 * show that results are right. After an intended change, run this with -Dlamp.updateBaselines and review the diff.
 */
class BaselineTest {
    private static final Path DIRECTORY = Path.of("src/test/resources/org/lampflow/workflow/baselines");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    /** Math.exp and Math.log may round differently on another processor, and the log has only three digits. */
    private static final double FIGURE_TOLERANCE = 0.002;
    private static final double LOG_TOLERANCE = 0.011;

    private static List<List<String>> results;

    /** OpenBLAS rounds differently on each processor, which flips the decision about a marginal outlier. */
    @BeforeAll
    static void runJobsInPureJava() {
        BaselineJob[] jobs = BaselineJob.values();
        results = Backends.EJML.run(() -> Task.silent().map(jobs.length, index -> describeResult(jobs[index])));
    }

    private static List<String> describeResult(BaselineJob job) {
        Series truth = job.createTruth();
        Filled filled = job.fillSeries(truth);
        List<String> lines = new ArrayList<>(filled.log);
        filled.report.values().forEach((name, value) -> lines.add(name + "=" + formatValue(value)));
        filled.report.listGapClasses().forEach(summary -> lines.add(summary.gapClass() + " coverage: "
                + Text.number(summary.coverage())));
        lines.addAll(listChecksums(truth, filled));
        return lines;
    }

    @ParameterizedTest
    @EnumSource
    void resultEqualsItsBaseline(BaselineJob job) throws IOException {
        List<String> lines = results.get(job.ordinal());
        Path path = DIRECTORY.resolve(EnumKeys.formatKey(job) + ".txt");
        if (System.getProperty("lamp.updateBaselines") != null) {
            Files.write(path, lines);
        }
        List<String> expected = Files.readAllLines(path);
        assertEquals(maskNumbers(expected), maskNumbers(lines));
        for (int line = 0; line < lines.size(); line++) {
            double[] expectedNumbers = parseNumbers(expected.get(line));
            double[] numbers = parseNumbers(lines.get(line));
            double tolerance = lines.get(line).matches("\\w+=.*") ? FIGURE_TOLERANCE : LOG_TOLERANCE;
            for (int i = 0; i < numbers.length; i++) {
                assertEquals(expectedNumbers[i], numbers[i], tolerance * Math.abs(expectedNumbers[i]), lines.get(line));
            }
        }
    }

    /** The errors, and each beside its bar, summed under random weights so that their positions count. */
    private static List<String> listChecksums(Series truth, Filled filled) {
        Random random = new Random(0);
        double[] sums = new double[4];
        for (int frame = 0; frame < truth.frames(); frame++) {
            for (int i = 0; i < truth.layout().values(); i++) {
                double weight = Math.pow(random.nextDouble(), 8);
                double error = Math.abs(filled.values.frame(frame).values[i] - truth.frame(frame).values[i]);
                double deviation = filled.deviations.frame(frame).values[i];
                if (deviation > 0) {
                    sums[0] += weight * error;
                    sums[1] += weight * deviation;
                    sums[2] += error / (error + deviation);
                    sums[3]++;
                }
            }
        }
        return List.of("weighted_errors=" + formatValue(sums[0]), "weighted_bars=" + formatValue(sums[1]),
                "error_fractions=" + formatValue(sums[2]), "estimated_values=" + formatValue(sums[3]));
    }

    private static String formatValue(Object value) {
        return value instanceof Double number && Double.isFinite(number) ? Text.formatDigits(number, 6)
                : value.toString();
    }

    private static String maskNumbers(List<String> lines) {
        return NUMBER.matcher(String.join("\n", lines)).replaceAll("#");
    }

    private static double[] parseNumbers(String line) {
        return NUMBER.matcher(line).results().map(MatchResult::group).mapToDouble(Double::parseDouble).toArray();
    }
}
