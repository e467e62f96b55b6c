package org.lampflow.workflow;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.lampflow.estimate.Learner;
import org.lampflow.field.Status;
import org.lampflow.profile.NoiseModel;
import org.lampflow.selection.GapClass;
import org.lampflow.selection.Selection;

/** What a job chose and found. A figure that was not measured is NaN. */
public final class FillReport {
    private final Method method;
    private final String settings;
    private final double noise;
    private final Map<GapClass, Double> coverages;
    private final FillTotals totals;

    private FillReport(Method method, String settings, double noise, Map<GapClass, Double> coverages,
            FillTotals totals) {
        this.method = method;
        this.settings = settings;
        this.noise = noise;
        this.coverages = coverages;
        this.totals = totals;
    }

    /** The report of a job that learned nothing, and so at most interpolated. */
    static FillReport createReport(FillTotals totals) {
        return new FillReport(Method.INTERPOLATE, "", Double.NaN, Map.of(), totals);
    }

    /** The first of the {@code selections} is that for the frames that are not lost. */
    static FillReport createReport(FillJob job, List<Selection> selections, FillTotals totals) {
        NoiseModel noise = job.profile().noise().total();
        double[] scales = job.profile().scaling().scale();
        Map<GapClass, Double> coverages = new EnumMap<>(GapClass.class);
        selections.forEach(selection -> coverages.putAll(selection.coverages()));
        Learner learner = selections.getFirst().learner();
        return new FillReport(Method.named(learner.getName()), learner.describeParameters(),
                Math.sqrt(IntStream.range(0, scales.length).mapToDouble(c -> noise.variance(c) * scales[c] * scales[c])
                        .average().orElseThrow()), coverages, totals);
    }

    /**
     * The estimated vectors of one class.
     *
     * @param rmsError expected, over all components and in the data's units
     * @param coverage the fraction of the class's validation values that lay within two standard deviations
     */
    public record ClassSummary(GapClass gapClass, long vectorCount, double rmsError, double coverage) {
    }

    /** The method that was used, which is never auto. */
    public Method method() {
        return method;
    }

    public String settings() {
        return settings;
    }

    /**
     * The expected mean square error of the filled values, summed over the components in their physical units, as a
     * fraction of the time mean's.
     */
    public double heldOutError() {
        return computeRatio(FillTotals.ValueSums::error, FillTotals.ValueSums::meanError);
    }

    /** The fluctuation energy of the filled vectors, as a fraction of what training saw at the same points. */
    public double energyKept() {
        return computeRatio(FillTotals.ValueSums::energy, FillTotals.ValueSums::flowVariance);
    }

    /** Frames unlike the training data, counted from 1. */
    public List<Integer> unusualFrames() {
        return totals.getUnusualFrames();
    }

    /** Per component, the expected RMS error of the filled values, in the data's units. */
    public List<Double> listRmsErrors() {
        return totals.sumReportedClasses().stream().map(FillTotals.ValueSums::computeRmsError).toList();
    }

    /** The classes that occur. */
    public List<ClassSummary> listGapClasses() {
        return Arrays.stream(GapClass.values()).map(gapClass -> {
            List<FillTotals.ValueSums> sums = totals.sumClasses(List.of(gapClass));
            return new ClassSummary(gapClass, sums.getFirst().count(), sumComponents(sums).computeRmsError(),
                    coverages.getOrDefault(gapClass, Double.NaN));
        }).filter(summary -> summary.vectorCount > 0).toList();
    }

    /** Everything by name, for macros and tables. Counts are of vectors. */
    public Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("method", method.key());
        values.put("settings", settings);
        values.put("heldout_error", heldOutError());
        values.put("interpolation_error",
                computeRatio(FillTotals.ValueSums::interpolationError, FillTotals.ValueSums::meanError));
        values.put("heldout_rms", sumComponents(totals.sumReportedClasses()).computeRmsError());
        values.put("noise", noise);
        values.put("energy_kept", energyKept());
        values.put("filled", countVectors(Status.FILLED));
        values.put("interpolated", countVectors(Status.INTERPOLATED));
        values.put("unfilled", countVectors(Status.GAP));
        values.put("outliers", countVectors(Status.REPLACED));
        values.put("unusual_frames", unusualFrames().size());
        return values;
    }

    long countVectors(byte status) {
        return totals.getVectorCount(status);
    }

    double getNoise() {
        return noise;
    }

    /** Of two sums over the reported values; NaN if the second is not positive. */
    double computeRatio(ToDoubleFunction<FillTotals.ValueSums> numerator,
            ToDoubleFunction<FillTotals.ValueSums> denominator) {
        FillTotals.ValueSums sums = sumComponents(totals.sumReportedClasses());
        return denominator.applyAsDouble(sums) > 0 ? numerator.applyAsDouble(sums) / denominator.applyAsDouble(sums)
                : Double.NaN;
    }

    private static FillTotals.ValueSums sumComponents(List<FillTotals.ValueSums> sums) {
        return sums.stream().reduce(FillTotals.ValueSums::addSums).orElseThrow();
    }
}
