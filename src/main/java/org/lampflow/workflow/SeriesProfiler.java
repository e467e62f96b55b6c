package org.lampflow.workflow;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.field.Layout;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.CommonGapDetector;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.GapPattern;
import org.lampflow.profile.NoiseEstimator;
import org.lampflow.profile.NoiseModel;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.profile.SeriesStatistics;
import org.lampflow.profile.TransitionStatistics;
import org.lampflow.task.Task;

/** The stage {@code profileSeries}: measures an input's gaps, noise and dynamics on a sample of its frames. */
final class SeriesProfiler {
    /** Two estimates of one noise differ by up to this factor. */
    private static final double SAME_NOISE_RATIO = 1.2;

    private SeriesProfiler() {
    }

    /** @param model what the estimators learn from; empty if that is the input itself */
    static FillJob profileSeries(InputSeries input, Scaling scaling, Optional<TrainingSet> model, FillSettings settings,
            TrainSettings localSettings, Task task) {
        float[] unitWeights = new float[scaling.layout().points()];
        Arrays.fill(unitWeights, 1);
        int[] gappy = input.drawGappyFrames(scaling.learned());
        int[] contiguous = input.drawMeasuredFrames(frame -> true);
        FrameBlock donors = input.readBlock(gappy, scaling, unitWeights, task).maskUnmeasured(task);
        FrameBlock sequence = Arrays.equals(gappy, contiguous) ? donors
                : input.readBlock(contiguous, scaling, unitWeights, task).maskUnmeasured(task);
        GapPattern gaps = findGapPattern(input, donors, scaling, settings);
        NoiseModel noise = estimateInputNoise(donors, scaling, settings, task);
        NoiseModel shared = model.isEmpty() || noise.meanVariance() == 0 ? noise
                : estimateSharedNoise(noise, model.get(), gaps, task);
        NoiseModel extra = new NoiseProfile(noise, shared, unitWeights, false).getExtraNoise();
        boolean isBlended = settings.method().isBlended();
        boolean hasLags = isBlended && model.map(training -> hasEqualDynamics(training, input, sequence, extra, task))
                .orElseGet(() -> TransitionStatistics.isTimeResolved(sequence, task));
        float[] pointWeights = isBlended || input.testsResiduals() || settings.denoise()
                ? NoiseProfile.estimatePointWeights(donors, scaling, task) : unitWeights;
        return new FillJob(input, new SeriesProfile(scaling, gaps, new NoiseProfile(noise, shared, pointWeights,
                !Double.isNaN(settings.noise())), input.source().frames(), hasLags ? SeriesProfile.MAX_LAG_COUNT : 0,
                settings.denoise()), donors, settings, localSettings, model.isEmpty(), false);
    }

    private static GapPattern findGapPattern(InputSeries input, FrameBlock donors, Scaling scaling,
            FillSettings settings) {
        SeriesStatistics statistics = input.statistics();
        boolean[] observed = new boolean[scaling.layout().points()];
        boolean[] targets = new boolean[observed.length];
        int measuredFrameCount = statistics.frameCount() - statistics.countLostFrames();
        boolean isAnyVector = settings.denoise() || input.hasOutliers() || input.testsResiduals();
        for (int point = 0; point < observed.length; point++) {
            observed[point] = scaling.learned()[point] && statistics.countMeasured(point) > 0;
            targets[point] = scaling.learned()[point]
                    && (isAnyVector || statistics.countMeasured(point) < measuredFrameCount);
        }
        return new GapPattern(observed, targets, CommonGapDetector.findCommonGaps(donors, scaling));
    }

    private static NoiseModel estimateInputNoise(FrameBlock donors, Scaling scaling, FillSettings settings, Task task) {
        NoiseModel given = NoiseModel.createWhite(Arrays.stream(scaling.scale())
                .map(scale -> Double.isNaN(settings.noise()) ? 0 : Math.pow(settings.noise() / scale, 2)).toArray());
        if (settings.noise() == 0) {
            return given;
        }
        NoiseModel estimated = NoiseEstimator.estimateNoise(donors.values(), scaling, task);
        if (Double.isNaN(settings.noise())) {
            // So little noise changes no estimate.
            return estimated.meanVariance() < 1e-7 ? given : estimated;
        }
        // The correlation that was found belongs to the user's noise only if its size is about right.
        return 4 * estimated.meanVariance() > given.meanVariance() ? estimated.withVariances(given.variances()) : given;
    }

    /** Measured where the input is, since real noise differs with position. */
    private static NoiseModel estimateSharedNoise(NoiseModel noise, TrainingSet model, GapPattern gaps, Task task) {
        int[] frames = FrameSampler.spreadFrames(model.sample().frameCount(), FrameSampler.countFrames(
                FrameSampler.SMALL_VALUE_COUNT / 2, model.layout(), FrameSampler.BLOCK_LENGTH / 2, Integer.MAX_VALUE));
        NoiseModel trained = NoiseEstimator.estimateLevels(task.map(frames.length, i -> hidePoints(
                model.sample().copyMeasuredValues(frames[i]), point -> gaps.commonPoints()[point], model.layout()))
                .toArray(float[][]::new), model.scaling(), noise, task);
        return noise.withVariances(IntStream.range(0, noise.componentCount()).mapToDouble(c ->
                noise.variance(c) > SAME_NOISE_RATIO * trained.variance(c) ? trained.variance(c) : noise.variance(c))
                .toArray());
    }

    private static boolean hasEqualDynamics(TrainingSet model, InputSeries input, FrameBlock donors,
            NoiseModel extraNoise, Task task) {
        double ratio = input.layout().interval() / model.layout().interval();
        if (ratio > 0 && Double.isFinite(ratio) && Math.abs(ratio - 1) > 0.01) {
            return false;
        }
        FrameBlock frames = model.sample().selectFrames(FrameSampler.drawBlocks(model.sample().listFrames(),
                Math.max(donors.frameCount(), 2 * FrameSampler.BLOCK_LENGTH), FrameSampler.BLOCK_LENGTH, frame -> 0));
        return TransitionStatistics.haveEqualDynamics(frames.withValues(task.map(frames.frameCount(), i -> hidePoints(
                extraNoise.addNoise(frames.copyMeasuredValues(i), model.layout(), new Random(i * 0x9E3779B97F4A7C15L)),
                point -> donors.weights()[i % donors.frameCount()][point] == 0, model.layout()))
                .toArray(float[][]::new)), donors, task);
    }

    private static float[] hidePoints(float[] values, IntPredicate isHidden, Layout layout) {
        for (int point = 0; point < layout.points(); point++) {
            for (int i = point; i < values.length && isHidden.test(point); i += layout.points()) {
                values[i] = Float.NaN;
            }
        }
        return values;
    }
}
