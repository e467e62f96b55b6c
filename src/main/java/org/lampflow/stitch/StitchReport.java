package org.lampflow.stitch;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * What Stitch found. Counts are of vectors.
 *
 * @param heldOutError the expected mean square error of the predicted values, summed over the components in their
 *        physical units, as a fraction of the time mean's
 * @param heldOutRms their expected RMS error, in the velocity unit
 * @param reach the least distance from a window, in vectors, up to which the prediction has at most half the mean's
 *        error. Runs whose prediction is that good everywhere do not limit it
 * @param filledCount the gaps that were filled within the windows
 * @param maps one frame with the means, the RMS values, the shear stresses and the count of the measured vectors
 */
public record StitchReport(double heldOutError, double heldOutRms, int reach, long predictedCount, long filledCount,
        long unfilledCount, long outlierCount, List<OverlapCheck> overlaps, Source maps) {
    private static final double GOOD_ERROR = 0.5;
    private static final double USEFUL_ERROR = 0.9;

    /** Makes and logs the report. */
    static StitchReport createReport(List<Footprint> footprints, List<RunTotals> totals, List<OverlapCheck> checks,
            UnionGrid union, MergedMaps maps, Task task) {
        RunTotals all = new RunTotals(union.layout());
        int limitedReach = Integer.MAX_VALUE;
        int maxDistance = 0;
        for (int run = 0; run < footprints.size(); run++) {
            RunTotals own = totals.get(run);
            all.addTotals(own);
            double[] profile = own.computeErrorProfile(footprints.get(run).bounds(), union.bounds());
            int reach = measureReach(profile, GOOD_ERROR);
            limitedReach = reach < profile.length ? Math.min(limitedReach, reach) : limitedReach;
            maxDistance = Math.max(maxDistance, profile.length);
            if (own.countPredicted() > 0) {
                task.log(Text.format("Prediction for %s: %s of the time mean's error.%s",
                        footprints.get(run).run().name(), Text.number(own.computeRelativeError()),
                        describeReach(profile)));
            }
        }
        StitchReport report = new StitchReport(all.computeRelativeError(),
                Math.sqrt(all.sumErrors() / all.countPredicted() / union.layout().components()),
                Math.min(limitedReach, maxDistance), all.countPredicted(),
                all.countVectors(Status.FILLED) + all.countVectors(Status.INTERPOLATED) - all.countPredicted(),
                all.countVectors(Status.GAP), all.countVectors(Status.REPLACED), checks, maps.createSeries());
        task.log(Text.format("Predicted %s. Expected error: %s RMS. Its mean square is %s of the time mean's.",
                Text.count(report.predictedCount, "vector"),
                (Text.number(report.heldOutRms) + " " + union.layout().unit()).strip(),
                Text.number(report.heldOutError)));
        if (report.unfilledCount > 0) {
            task.log(Text.count(report.unfilledCount, "vector") + " stay NaN, because no run measured those points.");
        }
        if (report.countWarnings() > 0) {
            task.log("Warning: the runs disagree in " + Text.count(report.countWarnings(), "overlap")
                    + ", so the result may be wrong. The overlap check above names them.");
        }
        return report;
    }

    /** Everything by name, for macros and tables. */
    public Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("heldout_error", heldOutError);
        values.put("heldout_rms", heldOutRms);
        values.put("reach", reach);
        values.put("predicted", predictedCount);
        values.put("filled", filledCount);
        values.put("unfilled", unfilledCount);
        values.put("outliers", outlierCount);
        values.put("overlap_warnings", countWarnings());
        return values;
    }

    private long countWarnings() {
        return overlaps.stream().filter(check -> check.verdict() != OverlapCheck.Verdict.CONSISTENT).count();
    }

    private static int measureReach(double[] profile, double maxError) {
        return (int) Arrays.stream(profile).takeWhile(error -> !(error > maxError)).count();
    }

    private static String describeReach(double[] profile) {
        int good = measureReach(profile, GOOD_ERROR);
        int useful = measureReach(profile, USEFUL_ERROR);
        if (good == profile.length) {
            return good == 0 ? "" : " It explains over half of the variance as far as the field reaches, "
                    + Text.count(good, "vector") + " from the window.";
        }
        return Text.format(" It explains over half of the variance up to %s from the window, and over a tenth %s.",
                Text.count(good, "vector"), useful == profile.length ? "everywhere"
                        : "up to " + useful + ". Beyond that it is close to the mean");
    }
}
