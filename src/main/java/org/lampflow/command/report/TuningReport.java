package org.lampflow.command.report;

import org.lampflow.command.host.Job;
import org.lampflow.imagej.view.Table;
import org.lampflow.study.SweepEntry;
import org.lampflow.study.evaluation.Losses;
import org.lampflow.study.evaluation.Tuning;
import org.lampflow.task.Text;

/** The sweep of Tune. */
public record TuningReport(Tuning tuning) {
    public Table createTable() {
        Table table = new Table("patch", "modes", "snr_db", "prediction_loss", "lower_quartile", "upper_quartile",
                "noise_variance", "compression_loss", "compression_factor", "measured_share", "note");
        for (SweepEntry<Losses> entry : tuning.getEntries()) {
            Losses losses = entry.getResult();
            if (losses == null) {
                table.add(entry.getPatchSize(), entry.getModeCount(), null, null, null, null, null, null, null, null,
                        "Cannot run: " + entry.getFailureMessage());
            }
            for (int level = 0; losses != null && level < tuning.getLevelCount(); level++) {
                table.add(entry.getPatchSize(), entry.getModeCount(), tuning.getSnr(level),
                        losses.getPredictionLoss(level),
                        losses.getPredictionLoss(level, 0.25), losses.getPredictionLoss(level, 0.75),
                        losses.getNoiseVariance(level), losses.getCompressionLoss(), losses.getCompressionFactor(),
                        losses.getMeasuredShare(), entry == tuning.findBestEntry(level) ? "best" : null);
            }
        }
        return table;
    }

    public void reportValues(Job job) {
        for (int level = 0; level < tuning.getLevelCount(); level++) {
            SweepEntry<Losses> best = tuning.findBestEntry(level);
            boolean hasMaxModes = tuning.getEntries().stream()
                    .noneMatch(entry -> entry.getModeCount() > best.getModeCount());
            job.getTask().log(Text.format("Best with %s: %s, with a loss of %s.%s", tuning.formatLevel(level), best,
                    Text.number(best.getResult().getPredictionLoss(level)), hasMaxModes
                    ? " More modes may do better still." : ""));
        }
        job.getOutputs().reportValue("patch", tuning.findBestEntry(0).getPatchSize());
        job.getOutputs().reportValue("modes", tuning.findBestEntry(0).getModeCount());
        job.getOutputs().reportValue("loss", tuning.findBestEntry(0).getResult().getPredictionLoss(0));
    }
}
