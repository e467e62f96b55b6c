package org.lampflow.workflow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.attention.AttentionLearner;
import org.lampflow.estimate.baseline.BaselineLearner;
import org.lampflow.estimate.baseline.GappyPodLearner;
import org.lampflow.estimate.kernel.KernelLearner;
import org.lampflow.estimate.patch.RobustWeighter;
import org.lampflow.estimate.spectral.SpectralLearner;
import org.lampflow.estimate.temporal.LostFrameLearner;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.selection.LearnerSelector;
import org.lampflow.selection.Selection;
import org.lampflow.selection.ValidationSplit;
import org.lampflow.task.Task;

/** The stage {@code fillSeries}, which Repair and Reconstruct share. */
final class SeriesFiller {
    private SeriesFiller() {
    }

    /** @param fixedModes the modes that the user gave for the paper's method, or 0 */
    static Selection selectLearner(PreparedJob prepared, int fixedModes, Task task) {
        FillJob job = prepared.job();
        TrainingSet training = prepared.training();
        SeriesProfile profile = job.profile();
        ValidationSplit split = ValidationSplit.splitFrames(job.usesLatents() ? training
                : training.dropRedundantLatents(), profile, job.donors(), task);
        if (!job.isOwnSeries()) {
            split = split.mapInputs(job::resetWeights);
        }
        if (!job.isOwnSeries() && job.isWeighted()) {
            RobustWeighter weighter = job.fitWeighter(job.createPodLearner().createDraft(), split.training(), task);
            split = split.mapInputs(block -> weighter.weighVectors(block, task).block());
        }
        Method method = job.settings().method();
        List<Learner> learners = listLearners(job, training, fixedModes);
        boolean isBlended = method.isBlended();
        return LearnerSelector.selectLearner(isBlended ? learners
                : learners.stream().filter(learner -> learner.getName().equals(method.key())).toList(),
                method != Method.AUTO ? List.of() : Stream.of(Method.MEAN, Method.INTERPOLATE, Method.GAPPY_POD,
                        Method.LAMP).map(Method::key).toList(), isBlended, split, profile, task);
    }

    /** The members of {@code joint}. The first gives its variances. */
    private static List<Learner> listLearners(FillJob job, TrainingSet training, int fixedModes) {
        if (job.profile().removesCorrelatedNoise() && job.settings().method().isBlended()) {
            // The other local learners and gappy POD would predict that noise too, and validation would reward it.
            return List.of(job.createPodLearner(), KernelLearner.UNTUNED);
        }
        List<Learner> learners = new ArrayList<>(List.of(job.settings().denoise() ? job.createPodLearner()
                : job.createLocalLearner()));
        if (job.isWeighted() && job.hasCovarianceLearner() && job.isGapDominated()) {
            learners.add(job.settings().denoise() ? job.createLocalLearner() : job.createPodLearner());
        }
        if (job.isGapDominated()) {
            learners.add(SpectralLearner.UNTUNED);
        }
        learners.add(KernelLearner.UNTUNED);
        learners.add(GappyPodLearner.UNTUNED);
        if (job.usesLatents()) {
            training.latents().ifPresent(latents -> learners.add(AttentionLearner.createDefault(latents, fixedModes)));
        }
        if (job.isGapDominated() || !job.settings().method().isBlended()) {
            learners.addAll(List.of(BaselineLearner.INTERPOLATE, BaselineLearner.MEAN));
        }
        return learners;
    }

    /** Lost frames have a selection of their own. Without neighbours in time, it is the time mean as it is. */
    private static Selection selectForLostFrames(PreparedJob prepared, Task task) {
        FillJob job = prepared.job();
        if (job.profile().lagCount() == 0) {
            return Selection.createPrior(job.profile());
        }
        ValidationSplit split = ValidationSplit.splitLostFrames(prepared.training(), job.profile(),
                job.input().statistics().measureLostStretches(), task);
        return split.tuning().targets().isEmpty() || split.test().targets().isEmpty()
                ? Selection.createPrior(job.profile()) : LearnerSelector.selectLearner(List.of(LostFrameLearner.UNTUNED,
                SpectralLearner.UNTUNED, BaselineLearner.MEAN), List.of(), true, split, job.profile(), task);
    }

    /** Fits the selected learner to all training frames, and writes the filled series. */
    static FillReport fillSeries(PreparedJob prepared, Selection selection, OutputSinks outputs,
            Task task) {
        FillJob job = prepared.job();
        InputSeries input = job.input();
        List<FrameMerger> mergers = new ArrayList<>(List.of(FrameMerger.fitMerger(prepared, selection, task)));
        List<String> notes = new ArrayList<>(job.isOwnSeries() ? input.listNotes() : List.of());
        if (input.statistics().countLostFrames() > 0) {
            PreparedJob lost = new PreparedJob(job.describeLostFrames(), prepared.training(), Optional.empty());
            mergers.add(FrameMerger.fitMerger(lost, selectForLostFrames(lost, task), task));
            notes.add(FillLog.describeLostFrames(input, mergers.getLast().selection()));
        }
        FillTotals totals = new BlockWriter(input, mergers, UnseenPoints.createDefault(input,
                prepared.training().scaling(), job.settings())).writeBlocks(outputs, task);
        FillReport report = FillReport.createReport(job, mergers.stream().map(FrameMerger::selection).toList(), totals);
        new FillLog(report, input, job.isOwnSeries(), task).logReport(notes,
                FillLog.describeSettings(job, selection, report));
        return report;
    }

    /** Writes a series from which nothing is learned, and in which at most the unseen points are filled. */
    static FillReport copySeries(InputSeries input, UnseenPoints unseen, List<String> notes, OutputSinks outputs,
            Task task) {
        FillReport report = FillReport.createReport(new BlockWriter(input, List.of(), unseen)
                .writeBlocks(outputs, task));
        new FillLog(report, input, true, task).logReport(notes, List.of());
        return report;
    }
}
