package org.lampflow.workflow;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesStore;
import org.lampflow.field.Sink;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.PatchCompressor;
import org.lampflow.latent.PatchSizeSelector;
import org.lampflow.latent.Scaling;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeparateWindowDetector;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Learns a flow from a series, which may have gaps and outliers: scales it, imputes it, patches and compresses it. */
public final class Training {
    static final int MIN_SAMPLE_FRAME_COUNT = 24;

    /** Beyond these, training draws blocks of frames from all over the series. */
    private static final int MAX_FRAME_COUNT = 8000;
    private static final long MAX_VALUE_COUNT = 512L << 20;
    private static final int BLOCK_LENGTH = 250;
    /** The values of the whole frames that a model keeps. */
    private static final long SAMPLE_VALUE_COUNT = 20L << 20;

    private Training() {
    }

    public static Model train(Source source, TrainSettings settings, Task task) {
        return Memory.runStages(MemoryEstimator.estimatePeakBytes(source.layout(), source.frames(), SAMPLE_VALUE_COUNT,
                task), () -> trainModel(source, settings, task));
    }

    private static Model trainModel(Source source, TrainSettings settings, Task task) {
        if (source.frames() == 1) {
            throw new LampException("The series has one frame, and training needs at least two; a hundred or more "
                    + "work well. Check that time runs along the frames or slices.");
        }
        checkSettings(settings, source.layout(), source.frames());
        SeparateWindowDetector.refuseSeparateWindows(source, task);
        InputSeries input = InputSeries.surveySeries(source, settings.outliers(), task);
        Scaling scaling = input.computeScaling(task);
        int[] frames = drawTrainingFrames(input);
        int[] sampleFrames = drawSample(input, frames, SAMPLE_VALUE_COUNT, scaling);
        TrainingSet training;
        if (isComplete(input, scaling)) {
            training = readCompleteSample(input, scaling, sampleFrames, task);
            training = fitPatchBases(training, Sources.select(input.source(), frames), input, frames, settings, task);
        } else {
            FillJob job = SeriesProfiler.profileSeries(input, scaling, Optional.empty(),
                    FillSettings.DEFAULT.withOutliers(settings.outliers()), TrainSettings.DEFAULT, task);
            training = addLatents(IterativeImputer.imputeSample(job, sampleFrames, task), frames, settings, task);
        }
        Model model = new Model(training.withExactWeights(), settings.modes(), input.statistics().findSolidPoints());
        logModel(model, input, settings, task);
        return model;
    }

    /** Refuses settings that cannot work, before anything is read. */
    public static void checkSettings(TrainSettings settings, Layout layout, int frameCount) {
        if (settings.patch() > Math.max(layout.width(), layout.height())) {
            throw new LampException(Text.format("A patch of %d is larger than the field of %d x %d vectors. Use a "
                    + "smaller patch, or leave it out to have it chosen.", settings.patch(), layout.width(),
                    layout.height()));
        }
        if (settings.patch() > 0) {
            PatchCompressor.requireMemory(layout, Math.min(frameCount, countMaxFrames(layout)), settings.patch(),
                    settings.modes());
        }
    }

    private static int countMaxFrames(Layout layout) {
        return FrameSampler.countFrames(MAX_VALUE_COUNT, layout, 200, MAX_FRAME_COUNT);
    }

    /** The frames whose latents a model keeps, preferring those with few gaps. */
    static int[] drawTrainingFrames(InputSeries input) {
        return FrameSampler.drawBlocks(input.listUsableFrames(), countMaxFrames(input.layout()), BLOCK_LENGTH,
                frame -> input.statistics().frameGapCounts()[frame]);
    }

    static int[] drawSample(InputSeries input, int[] frames, long valueCount, Scaling scaling) {
        if (scaling.countLearnedPoints() == 0) {
            throw new LampException("No point was measured in enough frames to learn from. Use more frames, or a "
                    + "smaller mask.");
        }
        return FrameSampler.drawBlocks(frames, FrameSampler.countFrames(valueCount, input.layout(),
                MIN_SAMPLE_FRAME_COUNT, MAX_FRAME_COUNT), 2 * MIN_SAMPLE_FRAME_COUNT,
                frame -> input.statistics().frameGapCounts()[frame]);
    }

    private static boolean isComplete(InputSeries input, Scaling scaling) {
        return !input.testsResiduals() && !input.statistics().hasPoint(point -> scaling.learned()[point]
                && input.statistics().countMeasured(point) < input.source().frames());
    }

    /** With 0 at the points that were not learned, which are all that it lacks. */
    private static TrainingSet readCompleteSample(InputSeries input, Scaling scaling, int[] frames, Task task) {
        Memory.require((long) Float.BYTES * frames.length * input.layout().values(),
                "Learning from " + Text.count(frames.length, "frame"), "Crop the series, use fewer frames");
        float[] pointWeights = new float[input.layout().points()];
        Arrays.fill(pointWeights, TrainingSet.EXACT_WEIGHT);
        FrameBlock sample = input.readBlock(frames, scaling, pointWeights, task);
        task.forEach(scaling.countLearnedPoints() < pointWeights.length ? frames.length : 0, frame -> {
            float[] values = sample.values()[frame];
            for (int i = 0; i < values.length; i++) {
                values[i] = Float.isNaN(values[i]) ? 0 : values[i];
            }
        });
        return new TrainingSet(scaling, sample);
    }

    /** The stage {@code addLatents} for a gappy series: imputes those of its {@code frames} that the sample lacks. */
    static TrainingSet addLatents(PreparedJob imputed, int[] frames, TrainSettings settings, Task task) {
        FillJob job = imputed.job();
        TrainingSet training = imputed.training();
        if (training.sample().frameCount() == frames.length) {
            return fitPatchBases(training, training.viewSample(), job.input(), frames, settings, task);
        }
        BlockPredictor predictor = BlockPredictor.fitPredictor(imputed, job.createLocalLearner(), task);
        try (SeriesStore store = new SeriesStore(Float.BYTES * SAMPLE_VALUE_COUNT)) {
            try (Sink sink = store.open(training.layout(), frames.length)) {
                for (int[] block : BlockPredictor.splitBlocks(frames, training.layout())) {
                    task.progress("Filling", block[0], job.input().source().frames());
                    predictor.predictFrames(block, task)
                            .forEach(predicted -> sink.write(imputeFrame(predicted, training.scaling())));
                }
                sink.commit();
            }
            return fitPatchBases(training, store, job.input(), frames, settings, task);
        }
    }

    /** Fills every learned point that the predictor did not see, inside a moving body too. */
    private static Frame imputeFrame(BlockPredictor.PredictedFrame predicted, Scaling scaling) {
        Frame frame = predicted.frame();
        for (int point = 0; point < frame.status.length; point++) {
            if (scaling.learned()[point] && Float.isNaN(predicted.input()[point])) {
                frame.status[point] = Status.FILLED;
                for (int c = 0, i = point; i < frame.values.length; c++, i += frame.status.length) {
                    frame.values[i] = scaling.restoreValue(c, i, predicted.means()[i]);
                }
            }
        }
        return frame;
    }

    /** {@code complete} holds the input's {@code frames} without gaps. */
    private static TrainingSet fitPatchBases(TrainingSet training, Source complete, InputSeries input, int[] frames,
            TrainSettings settings, Task task) {
        int patchSize = settings.patch() > 0 ? settings.patch()
                : PatchSizeSelector.selectSize(training.sample(), frames.length, settings.modes(), task);
        int[] times = FrameBlock.computeTimes(input.source());
        return training.withLatents(PatchCompressor.compressSeries(complete,
                Arrays.stream(frames).map(frame -> times[frame]).toArray(), training.scaling(), patchSize,
                settings.modes(), task));
    }

    private static void logModel(Model model, InputSeries input, TrainSettings settings, Task task) {
        int frameCount = input.source().frames();
        task.log(Text.format("Trained on %s%s: patch %d%s, %s per patch%s, which keep %s of the fluctuation energy.",
                model.frames() < frameCount ? model.frames() + " of " : "", Text.count(frameCount, "frame"),
                model.patchSize(), settings.patch() == 0 ? " (chosen)" : "",
                (settings.modes() == 0 ? "up to " : "") + Text.count(model.modes(), "mode"),
                settings.modes() == 0 ? " (chosen)" : "", Text.percent(1 - model.latents().computeLoss())));
        input.listNotes().forEach(task::log);
        if (input.hasOutliers()) {
            task.log("The series has spurious vectors. They were left out of the learning.");
        }
        long unseenCount = IntStream.range(0, input.layout().points())
                .filter(point -> !model.scaling().learned()[point] && input.statistics().countGaps(point) > 0).count();
        if (unseenCount > 0) {
            task.log(Text.count(unseenCount, "point") + " were never or hardly ever measured, and cannot be learned. "
                    + "If they lie inside a body, mark them with `solid`. Otherwise train on a run that sees them, or "
                    + "reconstruct with unseen=interpolate.");
        }
    }
}
