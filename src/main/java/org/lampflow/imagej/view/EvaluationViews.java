package org.lampflow.imagej.view;

import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.study.evaluation.Evaluation;
import org.lampflow.study.evaluation.LayoutScore;
import org.lampflow.study.evaluation.MethodScore;
import org.lampflow.study.evaluation.Quartiles;
import org.lampflow.task.Text;
import org.lampflow.workflow.Method;

/** An evaluation as tables, maps and plots. */
public final class EvaluationViews {
    private static final String RELATIVE = "Mean square error / the time mean's";
    /** The error maps span this many powers of ten. */
    private static final double DECADES = 3;

    private final Evaluation evaluation;
    private final Layout layout;
    private final List<MethodScore> scores;
    private final int[] frameNumbers;

    /** The numbers are those that the evaluated frames have in the user's series, from 0. */
    public EvaluationViews(Evaluation evaluation, int[] frameNumbers) {
        this.evaluation = evaluation;
        this.frameNumbers = frameNumbers.clone();
        layout = evaluation.getModel().layout();
        scores = evaluation.getScores();
    }

    private String getUnit() {
        return layout.unit().isEmpty() ? "" : " (" + layout.unit() + ")";
    }

    /** A row for each method. Over random layouts, its figures are medians. */
    public Table createSummary() {
        boolean random = evaluation.getLayouts() != null;
        Table table = random ? new Table("method", "relative error", "relative error Q1", "relative error Q3", "loss",
                "loss Q1", "loss Q3", "RMS error" + getUnit(), "layouts", "settings on layout 1")
                : new Table("method", "relative error", "loss", "RMS error" + getUnit(), "within 2 SD", "settings");
        for (MethodScore score : scores) {
            Quartiles error = score.computeQuartiles(LayoutScore::getRelativeError);
            Quartiles loss = score.computeQuartiles(LayoutScore::getLoss);
            double rms = score.computeQuartiles(LayoutScore::getRmsError).getMedian();
            String note = score.getLayoutScores().get(0).getNote();
            if (random) {
                table.add(score.getMethod().key(), error.getMedian(), error.getLowerQuartile(),
                        error.getUpperQuartile(),
                        loss.getMedian(), loss.getLowerQuartile(), loss.getUpperQuartile(), rms,
                        error.getValues().length, note);
            } else {
                table.add(score.getMethod().key(), error.getMedian(), loss.getMedian(), rms,
                        score.computeQuartiles(LayoutScore::getCoverage).getMedian(), note);
            }
        }
        return table;
    }

    /** A row for each layout and method. Patches are numbered row by row from 0. */
    public Table createAttemptTable() {
        Table table = new Table("layout", "method", "relative error", "loss", "RMS error" + getUnit(), "settings",
                "measured patches");
        for (int number = 0; number < evaluation.getLayoutCount(); number++) {
            String patches = evaluation.getLayouts() == null ? null
                    : Arrays.toString(evaluation.getLayouts().drawMeasuredPatches(number));
            for (MethodScore score : scores) {
                LayoutScore attempt = score.getLayoutScores().get(number);
                table.add(number + 1, score.getMethod().key(), attempt.getRelativeError(), attempt.getLoss(),
                        attempt.getRmsError(), attempt.getNote(), patches);
            }
        }
        return table;
    }

    /** A row for each scored frame, with each method's relative error. */
    public Table createTimeTable() {
        List<String> headings = new ArrayList<>(List.of("frame"));
        scores.forEach(score -> headings.add(score.getMethod().key()));
        Table table = new Table(headings.toArray(new String[0]));
        List<double[]> errors = scores.stream().map(MethodScore::computeErrorOverTime).toList();
        int[] frames = evaluation.listScoredFrames();
        for (int i = 0; i < frames.length; i++) {
            List<Object> row = new ArrayList<>();
            row.add(frameNumbers[frames[i]] + 1);
            for (double[] error : errors) {
                row.add(error[i]);
            }
            table.add(row.toArray());
        }
        return table;
    }

    public LinePlot createTimePlot() {
        int[] frames = evaluation.listScoredFrames();
        boolean unbroken = frames[frames.length - 1] - frames[0] == frames.length - 1;
        LinePlot plot = new LinePlot("Error over time" + (evaluation.getLayoutCount() > 1 ? ", median of layouts" : ""),
                unbroken ? "Frame" : Text.format("Scored frame, in blocks from frames %d-%d",
                        frameNumbers[frames[0]] + 1, frameNumbers[frames[frames.length - 1]] + 1), RELATIVE);
        double[] across = IntStream.range(0, frames.length).mapToDouble(i -> 1 + (unbroken ? frameNumbers[frames[i]]
                : i)).toArray();
        scores.forEach(score -> plot.addCurve(score.getMethod().key(), across, score.computeErrorOverTime()));
        return plot.useLogY().placeLegendOutside();
    }

    /** Each method's errors on the layouts, in ascending order. */
    public LinePlot createLayoutPlot() {
        LinePlot plot = new LinePlot("Spread over " + Text.count(evaluation.getLayoutCount(), "random layout"),
                "Layout, from each method's best to its worst", RELATIVE);
        for (MethodScore score : scores) {
            double[] errors = score.computeQuartiles(LayoutScore::getRelativeError).getValues();
            plot.addCurve(score.getMethod().key(), IntStream.rangeClosed(1, errors.length).asDoubleStream().toArray(),
                    errors);
        }
        return plot.useLogY().placeLegendOutside();
    }

    /** On one logarithmic scale, since the methods' errors lie decades apart. */
    public BufferedImage renderErrorMaps() {
        float[][] maps = scores.stream().map(score -> computeLogarithms(score.computeErrorMap()))
                .toArray(float[][]::new);
        ColourScale all = ColourScale.fitViridis(maps);
        ColourScale scale = ColourScale.createViridis(Math.max(all.getMin(), all.getMax() - DECADES), all.getMax());
        Figure figure = new Figure("RMS error of the hidden vectors"
                + (evaluation.getLayoutCount() > 1 ? ", over all layouts" : ""), layout.grid(), 2);
        for (int i = 0; i < maps.length; i++) {
            figure.addPanel(scores.get(i).getMethod().key() + ": log10 of the error" + getUnit(), maps[i], scale);
        }
        return figure.renderImage();
    }

    private static float[] computeLogarithms(float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) Math.log10(Math.max(Float.MIN_NORMAL, values[i]));
        }
        return values;
    }

    /** One frame's truth, its input and each method's reconstruction, in the component that fluctuates most. */
    public BufferedImage renderComparison() {
        double[] sizes = evaluation.getModel().scaling().scale();
        int component = Collections.max(IntStream.range(0, sizes.length).boxed().toList(),
                Comparator.comparingDouble(c -> sizes[c]));
        float[] truth = copyPlane(evaluation.getExampleTruth(), component);
        ColourScale scale = ColourScale.chooseScale(truth);
        Figure figure = new Figure(Text.format("%s%s in test frame %d%s", layout.componentNames().get(component),
                getUnit(), frameNumbers[evaluation.getExampleFrame()] + 1, evaluation.getLayouts() == null ? ""
                        : ", on layout 1"), layout.grid(), 2)
                .addPanel("Truth", truth, scale).addPanel("Input", copyPlane(evaluation.getExampleInput(), component),
                scale);
        for (MethodScore score : scores.stream().filter(any -> any.getMethod() != Method.MEAN).toList()) {
            LayoutScore first = score.getLayoutScores().get(0);
            figure.addPanel(score.getMethod().key()
                    + (first.hasResult() ? ": relative error " + Text.number(first.getRelativeError())
                    + " over the test frames" : " could not run"), copyPlane(score.getExample(), component), scale);
        }
        return figure.renderImage();
    }

    private float[] copyPlane(float[] values, int component) {
        return Arrays.copyOfRange(values, component * layout.points(), (component + 1) * layout.points());
    }
}
