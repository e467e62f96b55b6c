package org.lampflow.study.evaluation;

import org.lampflow.field.Destination;
import org.lampflow.field.Frame;
import org.lampflow.field.Mask;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.latent.Scaling;

/** Compares a reconstruction with the truth while it is written, wherever the truth was measured and learned. */
final class ReconstructionScorer {
    private static final double DEVIATIONS = 2;

    private final Source truth;
    private final TestFrames frames;
    private final Mask hidden;
    private final Scaling scaling;
    private final MethodScore score;
    private final LayoutScore attempt;
    private final int example;
    private final Frame right;
    /** The errors at the hidden values of the frame written last, and NaN elsewhere. */
    private final float[] errors;
    private int written;
    private int scored;

    /** The example is the place of the frame that the score is to keep, or -1. */
    ReconstructionScorer(Source truth, TestFrames frames, Mask hidden, Scaling scaling, MethodScore score,
            int example) {
        this.truth = truth;
        this.frames = frames;
        this.hidden = hidden;
        this.scaling = scaling;
        this.score = score;
        this.example = example;
        attempt = new LayoutScore(frames.listScoredIndices().length);
        right = new Frame(truth.layout());
        errors = new float[truth.layout().values()];
    }

    LayoutScore getLayoutScore() {
        return attempt;
    }

    Destination createValueDestination() {
        return Destination.of(this::compareFrame);
    }

    /** Each of its frames must follow the filled one. */
    Destination createUncertaintyDestination() {
        attempt.hasErrorBars = true;
        return Destination.of(deviations -> {
            for (int i = 0; frames.isScored(written - 1) && i < errors.length; i++) {
                attempt.covered += Math.abs(errors[i]) <= DEVIATIONS * deviations.values[i] ? 1 : 0;
            }
        });
    }

    private void compareFrame(Frame filled) {
        int index = written++;
        if (index == example) {
            System.arraycopy(filled.values, 0, score.example, 0, errors.length);
        }
        if (!frames.isScored(index)) {
            return;
        }
        truth.read(index, right);
        boolean[] marked = hidden.at(index);
        boolean[] learned = scaling.learned();
        double[] mean = scaling.mean();
        double sum = 0;
        double ofMean = 0;
        long count = 0;
        for (int c = 0; c < truth.layout().components(); c++) {
            double weight = Math.pow(scaling.scale()[c], -2);
            for (int point = 0, i = c * learned.length; point < learned.length; point++, i++) {
                errors[i] = Float.NaN;
                if (right.status[point] != Status.MEASURED || !learned[point]) {
                    continue;
                }
                double error = (double) filled.values[i] - right.values[i];
                attempt.scaledError += weight * error * error;
                attempt.known++;
                if (marked[point]) {
                    errors[i] = (float) error;
                    sum += error * error;
                    count++;
                    ofMean += Math.pow((double) (float) mean[i] - right.values[i], 2);
                    score.squares[point] += error * error;
                    score.counts[point] += c == 0 ? 1 : 0;
                }
            }
        }
        attempt.squaredError += sum;
        attempt.squaredErrorOfMean += ofMean;
        attempt.hidden += count;
        attempt.byFrame[scored++] = sum / count;
    }
}
