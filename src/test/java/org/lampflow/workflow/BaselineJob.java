package org.lampflow.workflow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Waves;
import org.lampflow.profile.NoiseModel;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** Small jobs that together take most routes through the core. None is longer than its sample. */
enum BaselineJob {
    MOVING_HOLES(34, 5, 1, 100),
    UNRELATED_FRAMES(18, 14, 2, 30),
    MANY_GAPS_AND_OUTLIERS(14, 11, 2, 40),
    WHITE_NOISE(22, 17, 2, 40),
    CORRELATED_NOISE(26, 20, 2, 30),
    SHEARED_NOISE(18, 14, 3, 30),
    GIVEN_SETTINGS(14, 11, 2, 30),
    LOST_FRAMES(24, 3, 2, 100),
    LOST_REGION_IN_A_DRIFT(14, 11, 1, 90),
    FIXED_MASK(34, 26, 2, 24),
    SHORT_SERIES(22, 17, 2, 10),
    NOISE_FRAME_AND_DUPLICATES(14, 11, 2, 44),
    MODEL_UNDER_A_MASK(14, 5, 1, 24),
    MODEL_OF_ANOTHER_FLOW(14, 11, 2, 24),
    MODEL_DENOISING(13, 4, 1, 24),
    MODEL_WITH_ATTENTION(18, 14, 2, 12),
    MODEL_WITH_GAPPY_POD(14, 11, 2, 12);

    private static final Task TASK = new Task(new Listener() { }, 1);
    private static final FillSettings AUTO = FillSettings.DEFAULT;
    private static final int TRAINING_FRAME_COUNT = 80;

    private final Layout layout;
    private final int frameCount;

    BaselineJob(int width, int height, int componentCount, int frameCount) {
        layout = Layout.uncalibrated(width, height, componentCount);
        this.frameCount = frameCount;
    }

    Series createTruth() {
        Series flow = createFlow(frameCount, 1);
        return switch (this) {
            case UNRELATED_FRAMES, MANY_GAPS_AND_OUTLIERS -> shuffleFrames(flow);
            case LOST_REGION_IN_A_DRIFT -> Waves.edited(addNoise(flow, 0.2, 1), (index, frame, first, end) -> IntStream
                    .range(0, layout.values()).forEach(i -> frame.values[i] *= 1 + index / 150f));
            case MODEL_OF_ANOTHER_FLOW -> Waves.edited(flow, (index, frame, first, end) -> IntStream
                    .range(0, layout.values()).forEach(i -> frame.values[i] *= index < 8 ? 1 : 1 + 0.06f * index));
            case NOISE_FRAME_AND_DUPLICATES -> new Series(layout, IntStream.range(0, frameCount)
                    .mapToObj(frame -> flow.frame(frame % 40)).toList());
            default -> flow;
        };
    }

    Filled fillSeries(Series truth) {
        Mask holes = frame -> Waves.box(layout, frame * 5 % (layout.width() - 3), frame * 3 % (layout.height() - 2),
                5, 5).at(0);
        Mask region = Waves.box(layout, 5, layout.height() / 6, 6, 7);
        return switch (this) {
            case MOVING_HOLES, UNRELATED_FRAMES -> repair(Sources.hide(truth, holes), AUTO);
            case MANY_GAPS_AND_OUTLIERS -> repair(Sources.hide(addOutliers(truth, 0.08), holes), AUTO);
            case WHITE_NOISE -> repair(addOutliers(addNoise(truth, 0.3, 1), 0.02), AUTO.withDenoise(true));
            case CORRELATED_NOISE -> repair(Sources.hide(addNoise(truth, 0.3, 1, 1), holes), AUTO.withDenoise(true));
            case SHEARED_NOISE -> repair(addOutliers(addShearedNoise(truth), 0.01), AUTO.withDenoise(true));
            case GIVEN_SETTINGS -> Filled.byRepair(Sources.hide(addOutliers(addNoise(truth, 0.2, 1), 0.02), holes),
                    new TrainSettings(6, 9, Outliers.MEDIAN), AUTO.withDenoise(true).withNoise(0.2), TASK);
            case LOST_FRAMES -> repair(Sources.hide(truth, frame -> Waves.box(layout, 0, 0,
                    frame % 17 == 9 || frame / 4 == 12 ? layout.width() : 0, layout.height()).at(0)), AUTO);
            case LOST_REGION_IN_A_DRIFT -> repair(Sources.hide(truth,
                    frame -> frame < 50 ? new boolean[layout.points()] : region.at(0)), AUTO);
            case FIXED_MASK -> repair(Sources.hide(Sources.hide(Waves.withGaps(truth, holes), region),
                    Waves.box(layout, 20, 12, 14, 14)), AUTO.withMethod(Method.GAPPY_POD));
            case SHORT_SERIES -> repair(Waves.withGaps(addOutliers(truth, 0.01), holes), AUTO);
            case NOISE_FRAME_AND_DUPLICATES -> repair(Sources.hide(replaceFrameByNoise(truth),
                    frame -> Waves.scattered(layout, 0.04).at(frame % 40)), AUTO);
            case MODEL_UNDER_A_MASK -> reconstruct(Sources.hide(truth, region), TrainSettings.DEFAULT, AUTO);
            case MODEL_OF_ANOTHER_FLOW -> reconstruct(Sources.hide(addOutliers(truth, 0.02), holes),
                    TrainSettings.DEFAULT, AUTO);
            case MODEL_DENOISING -> reconstruct(Sources.hide(addNoise(truth, 0.3, 1), region), TrainSettings.DEFAULT,
                    AUTO.withDenoise(true));
            case MODEL_WITH_ATTENTION -> reconstruct(Sources.hide(addNoise(truth, 0.2, 1), region),
                    TrainSettings.DEFAULT.withPatch(4), AUTO.withMethod(Method.LAMP));
            case MODEL_WITH_GAPPY_POD -> reconstruct(Sources.hide(truth, holes), TrainSettings.DEFAULT.withModes(5),
                    AUTO.withMethod(Method.GAPPY_POD));
        };
    }

    private static Filled repair(Source input, FillSettings settings) {
        return Filled.byRepair(input, settings, TASK);
    }

    private Filled reconstruct(Source input, TrainSettings training, FillSettings settings) {
        Source series = createFlow(TRAINING_FRAME_COUNT, 2);
        return Filled.by(Training.train(this == MODEL_WITH_GAPPY_POD
                ? Sources.hide(series, Waves.scattered(layout, 0.05)) : series, training, TASK), input, settings, TASK);
    }

    /** Waves, with smooth random eddies that they carry along, and components of unequal size. */
    private Series createFlow(int count, long seed) {
        Layout wide = Layout.uncalibrated(layout.width() + count, layout.height(), layout.components());
        float[] eddies = createNoise(0.35, 1, 3, 3, 1).addNoise(new float[wide.values()], wide, new Random(seed));
        return Waves.edited(Waves.of(layout, count, 0.04, seed), (index, frame, first, end) -> IntStream
                .range(0, layout.values()).forEach(i -> frame.values[i] += eddies[i / layout.width() * wide.width()
                        + i % layout.width() + count - index] * (1 + i % layout.points() / 200f) / 2));
    }

    private Series shuffleFrames(Series flow) {
        List<Frame> frames = new ArrayList<>(IntStream.range(0, frameCount).mapToObj(flow::frame).toList());
        Collections.shuffle(frames, new Random(1));
        return new Series(layout, frames);
    }

    private NoiseModel createNoise(double deviation, double... taps) {
        return new NoiseModel(IntStream.range(0, layout.components())
                .mapToDouble(c -> deviation * deviation / (1 + c)).toArray(), taps, 0);
    }

    private Series addNoise(Source series, double deviation, double... taps) {
        Random random = new Random(3);
        return Waves.edited(series,
                (index, frame, first, end) -> createNoise(deviation, taps).addNoise(frame.values, layout, random));
    }

    /** Each vector is partly that of a neighbour, as when particles sample a velocity gradient. */
    private Series addShearedNoise(Series series) {
        Random random = new Random(4);
        return addNoise(Waves.edited(series, (index, frame, first, end) -> {
            float[] values = series.frame(index).values;
            for (int point = 1; point < layout.points() - 1; point++) {
                float shift = (float) random.nextGaussian() * (point % layout.width() % 17 == 0 ? 0 : 0.4f);
                for (int i = point; i < values.length; i += layout.points()) {
                    frame.values[i] += shift * (values[i + 1] - values[i - 1]);
                }
            }
        }), 0.05, 1);
    }

    private Series addOutliers(Source series, double fraction) {
        Random random = new Random(5);
        return Waves.edited(series, (index, frame, first, end) -> IntStream.range(first, end)
                .filter(point -> random.nextDouble() < fraction).forEach(point -> IntStream
                        .range(0, layout.components()).forEach(c ->
                                frame.values[c * layout.points() + point] = random.nextFloat(-12, 16))));
    }

    private Series replaceFrameByNoise(Source series) {
        return Waves.edited(series, (index, frame, first, end) -> createNoise(index == 20 ? 2 : 0, 1)
                .addNoise(frame.values, layout, new Random(6)));
    }
}
