package org.lampflow.study.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Patches;
import org.lampflow.field.SeriesStore;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.latent.Scaling;
import org.lampflow.study.TimeSplit;
import org.lampflow.task.LampException;
import org.lampflow.task.Listener;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.workflow.FillReport;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Method;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.Reconstruction;
import org.lampflow.workflow.RepeatedReconstruction;
import org.lampflow.workflow.Training;

/**
 * Trains on the first part of a series, hides vectors in its last part, and scores each method on them. The methods
 * run as Reconstruct runs them, and see only the model and what the mask leaves of the test frames.
 */
public final class Evaluation {
    /** Each random layout is filled in about this many values of the test frames. */
    private static final int VALUES_PER_LAYOUT = 4 << 20;
    private static final int MIN_FRAME_COUNT = 16;
    private static final int MAX_FRAME_COUNT = 640;
    /** Per method and value of a frame: its example and its error map. */
    private static final int BYTES_PER_VALUE = 16;

    private final EvaluationSettings settings;
    private final TestFrames frames;
    private final Layout layout;
    private final List<MethodScore> scores = new ArrayList<>();
    private final Frame truthExample;
    private final Frame inputExample;
    private final double[] noiseLosses;
    private final Map<Method, RepeatedReconstruction> repeated = new EnumMap<>(Method.class);
    private int example;
    private Model model;
    private RandomLayouts layouts;

    private Evaluation(Layout layout, TimeSplit split, EvaluationSettings settings) {
        this.layout = layout;
        this.settings = settings;
        int usual = settings.hidden != null ? split.getTestFrameCount()
                : Math.max(MIN_FRAME_COUNT, Math.min(MAX_FRAME_COUNT, VALUES_PER_LAYOUT / layout.values()));
        frames = new TestFrames(split, settings.maxFrameCount > 0 ? settings.maxFrameCount : usual);
        noiseLosses = new double[settings.hidden != null ? 1 : settings.layoutCount];
        Memory.require(settings.methods.size() * ((long) BYTES_PER_VALUE * layout.values()
                + (long) Double.BYTES * noiseLosses.length * frames.numbers.length), "Keeping the scores",
                "Use fewer layouts or test frames");
        truthExample = new Frame(layout);
        inputExample = new Frame(layout);
        settings.methods.forEach(method -> scores.add(new MethodScore(method, layout)));
    }

    /** Only measured vectors count as the truth, so the series may have gaps and earlier fills of its own. */
    public static Evaluation evaluateSeries(Source series, TimeSplit split, EvaluationSettings settings, Task task) {
        Evaluation evaluation = new Evaluation(series.layout(), split, settings);
        task.log("Split: " + split + ".");
        Source test = Sources.measuredOnly(Sources.select(series, evaluation.frames.numbers));
        try (Source truth = test.readsRowsCheaply() ? test : SeriesStore.copyOf(test, task)) {
            evaluation.runLayouts(split, series, truth, task);
        }
        return evaluation;
    }

    private void runLayouts(TimeSplit split, Source series, Source truth, Task task) {
        chooseExample(truth, task);
        model = Training.train(split.selectTrainingFrames(series), settings.training, task);
        if (settings.hidden == null) {
            layouts = new RandomLayouts(new Patches(layout, model.patchSize()), getScaling().learned(), settings.share,
                    settings.seed);
            task.log(Text.format("There is no mask, so each of %s measures %d of the %d patches.",
                    Text.count(getLayoutCount(), "random layout"), layouts.getMeasuredCount(),
                    layouts.getCandidateCount()));
        }
        if (frames.numbers.length < split.getTestFrameCount()) {
            task.log(Text.format("Scored on %d of the %d test frames. Raise testframes to use more.",
                    frames.listScoredIndices().length, split.getTestFrameCount()));
        }
        for (int number = 0; number < getLayoutCount(); number++) {
            runLayout(number, truth, task);
        }
        repeated.clear();
        if (Double.isNaN(findBestScore().computeQuartiles(LayoutScore::getRelativeError).getMedian())) {
            throw new LampException("There is nothing to score: the test frames do not fluctuate wherever a hidden "
                    + "vector was also measured in the training frames. Move the mask, or change the split.");
        }
    }

    /** Takes a middle frame with the most to score, and so finds before training if there is nothing to score. */
    private void chooseExample(Source truth, Task task) {
        int[] scored = frames.listScoredIndices();
        List<Long> counts = task.map(scored.length, i -> {
            Frame frame = new Frame(layout);
            truth.read(scored[i], frame);
            boolean[] marked = settings.hidden == null ? null : settings.hidden.at(frames.numbers[scored[i]]);
            task.progress("Reading", i, scored.length);
            return IntStream.range(0, layout.points())
                    .filter(point -> frame.status[point] == Status.MEASURED && (marked == null || marked[point]))
                    .count();
        });
        long most = Collections.max(counts);
        if (most == 0) {
            throw new LampException(settings.hidden == null
                    ? "The test frames hold no measured vector. Change the split, or choose other frames."
                    : "The mask hides no vector that was measured in the test frames, so there is no truth to score "
                            + "against. Put it where the series has data, or leave it out for random layouts.");
        }
        example = scored[IntStream.range(0, scored.length).filter(i -> counts.get(i) == most).boxed()
                .min(Comparator.comparingInt(i -> Math.abs(i - scored.length / 2))).get()];
        truth.read(example, truthExample);
    }

    private void runLayout(int number, Source truth, Task task) {
        Mask hidden = createHiddenMask(number);
        int steps = getLayoutCount() * scores.size();
        try (TestInput input = new TestInput(truth, hidden, settings.snr, settings.seed * steps + number,
                createStepTask(task, number, "noise", number * scores.size(), steps))) {
            if (number == 0) {
                input.frames.read(example, inputExample);
            }
            noiseLosses[number] = input.noiseVariance
                    * Arrays.stream(getScaling().scale()).map(scale -> 1 / (scale * scale)).average().getAsDouble();
            for (MethodScore score : scores) {
                ReconstructionScorer scoring = new ReconstructionScorer(truth, frames, hidden, getScaling(), score,
                        number == 0 ? example : -1);
                score.layoutScores.add(scoring.getLayoutScore());
                try {
                    scoring.getLayoutScore().settings = fillFrames(score.getMethod(), input.frames, scoring,
                            createStepTask(task, number,
                            score.getMethod().key(), number * scores.size() + scores.indexOf(score), steps));
                } catch (LampException failure) {
                    scoring.getLayoutScore().failureMessage = failure.getMessage();
                    task.log(Text.format("%s could not run%s: %s", score.getMethod().key(),
                            layouts == null ? "" : " on layout " + (number + 1), failure.getMessage()));
                }
            }
        }
        if (scores.stream().noneMatch(score -> score.getMethod() != Method.MEAN && score.layoutScores.get(number)
                .hasResult())
                && getLayoutCount() == 1) {
            throw new LampException(scores.get(0).layoutScores.get(0).failureMessage);
        }
    }

    /** Points that were not learned are never scored, so they are not hidden either, which would have them filled. */
    private Mask createHiddenMask(int number) {
        Mask drawn = layouts == null ? index -> settings.hidden.at(frames.numbers[index])
                : layouts.createHiddenMask(number);
        boolean[] learned = getScaling().learned();
        return index -> {
            boolean[] marked = drawn.at(index).clone();
            for (int point = 0; point < marked.length; point++) {
                marked[point] &= learned[point];
            }
            return marked;
        };
    }

    /** Returns the settings that the method chose. */
    private String fillFrames(Method method, Source input, ReconstructionScorer scoring, Task task) {
        if (method == Method.MEAN) {
            scoring.createValueDestination().copy(withTimeMean(input), "Filling", task);
            return "time mean";
        }
        FillSettings filling = settings.filling.withMethod(method);
        FillReport report = layouts == null || settings.retune
                ? Reconstruction.run(model, input, filling, scoring.createValueDestination(),
                        layouts == null ? scoring.createUncertaintyDestination() : null, task)
                : repeated.computeIfAbsent(method, key -> new RepeatedReconstruction(model, filling))
                        .run(input, scoring.createValueDestination(), task);
        return (method == Method.AUTO ? report.method().key() + ": " : "") + report.settings();
    }

    private Source withTimeMean(Source input) {
        double[] mean = getScaling().mean();
        return Sources.edit(input, (index, frame, first, end) -> {
            for (int point = first; point < end; point++) {
                for (int i = point; frame.status[point] == Status.HIDDEN && i < mean.length; i += layout.points()) {
                    frame.values[i] = (float) mean[i];
                }
            }
        });
    }

    /** One step's task, which is silent and shows the progress of the whole. */
    private Task createStepTask(Task whole, int number, String name, int done, int steps) {
        String stage = layouts == null ? "Scoring " + name
                : Text.format("Layout %d of %d, %s", number + 1, getLayoutCount(), name);
        return new Task(new Listener() {
            @Override
            public void progress(String inner, double share) {
                whole.progress(stage, done, steps);
            }

            @Override
            public boolean cancelled() {
                whole.checkCancelled();
                return false;
            }
        }, whole.threads());
    }

    private Scaling getScaling() {
        return model.scaling();
    }

    public Model getModel() {
        return model;
    }

    /** The random layouts, or null if a mask was given. */
    public RandomLayouts getLayouts() {
        return layouts;
    }

    public int getLayoutCount() {
        return noiseLosses.length;
    }

    public List<MethodScore> getScores() {
        return Collections.unmodifiableList(scores);
    }

    /** The score with the lowest median relative error. */
    public MethodScore findBestScore() {
        return Collections.min(scores,
                Comparator.comparingDouble(score -> score.computeQuartiles(LayoutScore::getRelativeError).getMedian()));
    }

    /** The variance of the added noise in the units of the loss, as the layouts' median; 0 without noise. */
    public double getNoiseLoss() {
        return new Quartiles(noiseLosses).getMedian();
    }

    /** The numbers in the series, from 0, of the frames that were scored. */
    public int[] listScoredFrames() {
        return frames.listScoredNumbers();
    }

    /** The number in the series, from 0, of the frame that the examples show. */
    public int getExampleFrame() {
        return frames.numbers[example];
    }

    public float[] getExampleTruth() {
        return truthExample.values.clone();
    }

    /** What the methods were given of the example frame, on the first layout. */
    public float[] getExampleInput() {
        return inputExample.values.clone();
    }
}
