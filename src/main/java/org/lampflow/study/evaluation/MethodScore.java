package org.lampflow.study.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.lampflow.field.Layout;
import org.lampflow.workflow.Method;

/** How one method did on all the layouts of an {@link Evaluation}. */
public final class MethodScore {
    final List<LayoutScore> layoutScores = new ArrayList<>();
    /** Per point, the sum of squared errors over all components, and how often it was scored. */
    final double[] squares;
    final int[] counts;
    final float[] example;
    private final Method method;

    MethodScore(Method method, Layout layout) {
        this.method = method;
        squares = new double[layout.points()];
        counts = new int[layout.points()];
        example = new float[layout.values()];
        Arrays.fill(example, Float.NaN);
    }

    public Method getMethod() {
        return method;
    }

    /** One for each layout. */
    public List<LayoutScore> getLayoutScores() {
        return Collections.unmodifiableList(layoutScores);
    }

    /** One of {@link LayoutScore}'s figures, over the layouts that ran. */
    public Quartiles computeQuartiles(ToDoubleFunction<LayoutScore> figure) {
        return new Quartiles(layoutScores.stream().filter(LayoutScore::hasResult).mapToDouble(figure).toArray());
    }

    /** The RMS length of the error vector wherever a point was hidden, ordered (y, x); NaN where it never was. */
    public float[] computeErrorMap() {
        float[] map = new float[squares.length];
        for (int point = 0; point < map.length; point++) {
            map[point] = (float) Math.sqrt(squares[point] / counts[point]);
        }
        return map;
    }

    /** Per scored frame, its mean square error as a share of the time mean's in all frames; the layouts' median. */
    public double[] computeErrorOverTime() {
        double[] errors = new double[layoutScores.get(0).byFrame.length];
        Arrays.setAll(errors, frame -> computeQuartiles(attempt -> attempt.getFrameError(frame)).getMedian());
        return errors;
    }

    /** Its reconstruction of {@link Evaluation#exampleFrame} on the first layout. */
    public float[] getExample() {
        return example.clone();
    }
}
