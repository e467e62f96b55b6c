package org.lampflow.estimate;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Latents;
import org.lampflow.latent.PatchCompressor;
import org.lampflow.latent.SampleSource;
import org.lampflow.latent.Scaling;
import org.lampflow.task.Task;

/**
 * What learners are fitted to.
 *
 * @param sample a bounded number of whole frames without NaN: imputed values have weight 0
 * @param denoised the sample without its noise, if a patch POD has estimated that
 * @param latents the patch latents of all training frames, for the learners that need them
 */
public record TrainingSet(Scaling scaling, FrameBlock sample, Optional<FrameBlock> denoised,
        Optional<Latents> latents) {
    /** The weight of a measured vector whose noise is not known, as in a saved model. */
    public static final float EXACT_WEIGHT = Float.MAX_VALUE;

    public TrainingSet(Scaling scaling, FrameBlock sample) {
        this(scaling, sample, Optional.empty(), Optional.empty());
    }

    public Layout layout() {
        return scaling.layout();
    }

    /** How many frames it was made from. */
    public int frameCount() {
        return latents.map(Latents::frameCount).orElse(sample.frameCount());
    }

    public TrainingSet withLatents(Latents newLatents) {
        return new TrainingSet(scaling, sample, denoised, Optional.of(newLatents));
    }

    /** Without the latents if the sample has all their frames, which spares work on them. */
    public TrainingSet dropRedundantLatents() {
        return new TrainingSet(scaling, sample, denoised,
                latents.filter(all -> all.frameCount() > sample.frameCount()));
    }

    public TrainingSet withDenoised(FrameBlock newDenoised) {
        return new TrainingSet(scaling, sample, Optional.of(newDenoised), latents);
    }

    /** The same set with {@link #EXACT_WEIGHT} at every measured vector. */
    public TrainingSet withExactWeights() {
        Map<float[], float[]> converted = new IdentityHashMap<>();
        return new TrainingSet(scaling, sample.withWeights(Arrays.stream(sample.weights())
                .map(row -> converted.computeIfAbsent(row, weights -> {
                    float[] exact = new float[weights.length];
                    IntStream.range(0, exact.length).forEach(i -> exact[i] = weights[i] > 0 ? EXACT_WEIGHT : 0);
                    return exact;
                })).toArray(float[][]::new), new float[0][]), Optional.empty(), latents);
    }

    /** The sample in the data's units, with its imputed vectors marked as filled. */
    public Source viewSample() {
        return new SampleSource(sample, scaling);
    }

    /** The same set about a mean that is moved by {@code offsets}, in scaled units. */
    public TrainingSet shiftMean(float[] offsets, Task task) {
        if (Arrays.equals(offsets, new float[offsets.length])) {
            return this;
        }
        return new TrainingSet(scaling.shiftMean(offsets), sample.subtractOffsets(offsets, task),
                denoised.map(block -> block.subtractOffsets(offsets, task)),
                latents.map(all -> all.subtractOffsets(offsets, task)));
    }

    /** The same set without the frames at the time indices that {@code isExcluded} accepts. */
    public TrainingSet excludeTimes(IntPredicate isExcluded) {
        return new TrainingSet(scaling, sample.selectFrames(findRemainingFrames(sample.times(), isExcluded)),
                denoised.map(all -> all.selectFrames(findRemainingFrames(all.times(), isExcluded))),
                latents.map(all -> all.selectFrames(findRemainingFrames(all.times(), isExcluded))));
    }

    /**
     * The same set with bases that its own frames alone have shaped. A series that is longer than its sample keeps its
     * bases, which a few frames hardly change.
     */
    public TrainingSet refitBases(Task task) {
        return latents.filter(old -> old.frameCount() == sample.frameCount()).map(old -> withLatents(PatchCompressor
                .compressSeries(viewSample(), sample.times(), scaling, old.patches().size(), old.maxModeCount(), task)
                .truncateModes(old::modeCount))).orElse(this);
    }

    /** The sample's frames in which most of a region was measured; all frames if fewer than two are. */
    public int[] findFramesCovering(boolean[] region) {
        int[] points = IntStream.range(0, region.length).filter(point -> region[point]).toArray();
        int[] covering = IntStream.range(0, sample.frameCount()).filter(frame -> 2 * Arrays.stream(points)
                .filter(point -> sample.weights()[frame][point] > 0).count() > points.length).toArray();
        return covering.length >= 2 ? covering : sample.listFrames();
    }

    private static int[] findRemainingFrames(int[] times, IntPredicate isExcluded) {
        return IntStream.range(0, times.length).filter(frame -> !isExcluded.test(times[frame])).toArray();
    }
}
