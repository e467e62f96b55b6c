package org.lampflow.workflow;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.patch.PatchPodLearner;
import org.lampflow.estimate.patch.RobustWeighter;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.selection.JointLearner;
import org.lampflow.task.Task;

/**
 * Reads blocks of an input, weighs their vectors if the job does, and predicts them.
 *
 * @param createPredictor makes a block's predictor from the result of weighing it, which may hold its prediction
 */
record BlockPredictor(FillJob job, Scaling scaling, Optional<RobustWeighter> weighter, int lagCount,
        Function<Optional<RobustWeighter.Result>, Predictor> createPredictor) {
    private static final long BLOCK_VALUE_COUNT = 6L << 20;
    private static final int MAX_BLOCK_LENGTH = 1024;
    /** The frames read and written, the predictor's input, and the means and variances of a blend's members. */
    private static final int BLOCK_COPY_COUNT = 10;

    static BlockPredictor fitPredictor(PreparedJob prepared, Learner learner, Task task) {
        FillJob job = prepared.job();
        TrainingSet training = prepared.training();
        List<Learner> members = learner instanceof JointLearner joint ? joint.members() : List.of(learner);
        // A patch POD that is a member weighs the vectors too, so that its estimate serves twice.
        Optional<RobustWeighter> weighter = !job.isWeighted() ? Optional.empty() : members.stream()
                .filter(PatchPodLearner.class::isInstance).findFirst()
                .map(pod -> job.fitWeighter((PatchPodLearner) pod, training, task)).or(prepared::weighter)
                .or(() -> Optional.of(job.fitWeighter(job.createPodLearner(), training, task)));
        List<Predictor> fitted = members.stream().map(member -> member instanceof PatchPodLearner
                && weighter.isPresent() ? weighter.get().predictor()
                : member.fitPredictor(training, job.profile(), task)).toList();
        return new BlockPredictor(job, training.scaling(), weighter,
                fitted.stream().mapToInt(Predictor::getLagCount).max().orElseThrow(), weighted -> {
                    List<Predictor> predictors = fitted.stream().map(member -> weighter
                            .filter(robust -> robust.predictor() == member)
                            .map(robust -> robust.reuseEstimate(weighted.orElseThrow())).orElse(member)).toList();
                    return learner instanceof JointLearner joint ? joint.joinPredictors(predictors, job.profile())
                            : predictors.getFirst();
                });
    }

    /** Cuts frames into blocks of about equal length, which follows from the layout alone. */
    static List<int[]> splitBlocks(int[] frames, Layout layout) {
        int blockCount = Math.ceilDiv(frames.length,
                FrameSampler.countFrames(BLOCK_VALUE_COUNT, layout, 4, MAX_BLOCK_LENGTH));
        return IntStream.range(0, blockCount).mapToObj(block -> Arrays.copyOfRange(frames, (int) ((long) block
                * frames.length / blockCount), (int) ((block + 1L) * frames.length / blockCount))).toList();
    }

    static long estimateBytes(SeriesProfile profile) {
        return (long) Float.BYTES * BLOCK_COPY_COUNT * profile.layout().values() * Math.min(profile.frameCount(),
                FrameSampler.countFrames(BLOCK_VALUE_COUNT, profile.layout(), 4, MAX_BLOCK_LENGTH)
                + 2 * profile.lagCount());
    }

    /** The listed frames of the input, each with its prediction. */
    List<PredictedFrame> predictFrames(int[] frames, Task task) {
        int[] used = FrameBlock.addNeighbours(FrameBlock.computeTimes(job.input().source()), frames, lagCount);
        Frame[] originals = new Frame[used.length];
        FrameBlock raw = job.input().readBlock(used, scaling, job.profile().noise().pointWeights(),
                (frame, index) -> originals[index] = frame, task);
        Optional<RobustWeighter.Result> weighted = weighter.map(robust -> robust.weighVectors(raw, task));
        FrameBlock block = weighted.map(RobustWeighter.Result::block)
                .orElseGet(() -> job.input().testsResiduals() ? raw.maskUnmeasured(task) : raw);
        int[] rows = Arrays.stream(frames).map(frame -> Arrays.binarySearch(used, frame)).toArray();
        Prediction prediction = createPredictor.apply(weighted).predictBlock(block, rows, task);
        List<byte[]> depths = block.listGapDepths(task);
        return task.map(rows.length, i -> new PredictedFrame(originals[rows[i]], block.values()[rows[i]],
                depths.get(rows[i]), prediction.means()[rows[i]], prediction.variances()[rows[i]],
                prediction.misfits()[rows[i]]));
    }

    /**
     * A frame as it was read, and its prediction.
     *
     * @param input the scaled values that the predictor saw, with NaN at gaps and outliers
     * @param depths see {@link FrameBlock#computeGapDepths}
     */
    record PredictedFrame(Frame frame, float[] input, byte[] depths, float[] means, float[] variances, double misfit) {
    }
}
