package org.lampflow.command.report;

import org.lampflow.command.host.Job;
import org.lampflow.command.host.Outputs;
import org.lampflow.study.evaluation.Evaluation;
import org.lampflow.study.evaluation.LayoutScore;
import org.lampflow.study.evaluation.MethodScore;
import org.lampflow.task.Text;

/** The scores of Evaluate. */
public record EvaluationReport(Evaluation evaluation) {
    public void reportValues(Job job) {
        MethodScore best = evaluation.findBestScore();
        double error = best.computeQuartiles(LayoutScore::getRelativeError).getMedian();
        job.getTask().log(Text.format("Best: %s, whose mean square error is %s of the time mean's.",
                best.getMethod().key(), Text.percent(error)));
        if (evaluation.getNoiseLoss() > 0) {
            job.getTask().log("In the units of the loss, the added noise has a variance of "
                    + Text.number(evaluation.getNoiseLoss()) + ".");
        }
        Outputs outputs = job.getOutputs();
        outputs.reportValue("best", best.getMethod().key());
        outputs.reportValue("patch", evaluation.getModel().patchSize());
        outputs.reportValue("scored_frames", evaluation.listScoredFrames().length);
        outputs.reportValue("noise_loss", evaluation.getNoiseLoss());
        for (MethodScore score : evaluation.getScores()) {
            String name = score.getMethod().key().replace('-', '_');
            outputs.reportValue(name + "_error", score.computeQuartiles(LayoutScore::getRelativeError).getMedian());
            outputs.reportValue(name + "_loss", score.computeQuartiles(LayoutScore::getLoss).getMedian());
        }
    }
}
