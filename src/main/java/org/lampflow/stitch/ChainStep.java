package org.lampflow.stitch;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * Predicts one window in the frames of a source run, link by link: each predicted window gives the next overlap.
 *
 * <p>No run saw both ends of a chain of two links or more. But the first donor has its own prediction of the window,
 * with a known error. Its held-out frames go through the whole chain, and their result is compared with that
 * prediction. The two errors are uncorrelated, so their variances add.
 *
 * @param calibration against the first donor's measurement or prediction
 * @param inheritedVariances per value, the error variance of the first donor's prediction; 0 for a single link
 */
record ChainStep(List<Link> links, Calibration calibration, float[] inheritedVariances) {
    static ChainStep createDirect(Link link) {
        return new ChainStep(List.of(link), link.calibration(), new float[link.calibration().gains().length]);
    }

    /** The same window for the source of {@code link}, whose donor is the source of this step. */
    ChainStep prependLink(Link link, Task task) {
        Window donor = link.overlap().donor();
        FeatureSeries measured = FeatureSeries.createSeries(getOverlap().sourceFeatures().features()
                .selectRows(donor.trainingFrames()), donor.run().values(), donor.trainingFrames());
        Matrix expected = predictLatents(measured, task);
        Matrix predicted = predictLatents(new FeatureSeries(link.encodeLatents(link.heldOut(), getOverlap(), task),
                measured.isStart()), task);
        return new ChainStep(Stream.concat(Stream.of(link), links.stream()).toList(),
                new HeldOutLatents(getTarget(), link.folds(), predicted, link.folds().computeTrainingMeans(expected,
                        task)).fitCalibration((first, end) -> decodeLatents(expected.rowRange(first, end), task), task),
                RunMoments.createArray(inheritedVariances.length, this::getVariance));
    }

    /** The overlap that the source measured. */
    Overlap getOverlap() {
        return links.getFirst().overlap();
    }

    Window getTarget() {
        return links.getLast().overlap().donor();
    }

    boolean isDirect() {
        return links.size() == 1;
    }

    /** The expected error at the points that the source did not measure, as a fraction of the mean's. */
    double computeRelativeError() {
        Window target = getTarget();
        int[] values = target.getBounds().listValues(
                target.getFootprint().listExtension(getOverlap().source().getFootprint()), target.scales().length);
        return Arrays.stream(values).mapToDouble(this::getVariance).sum()
                / Arrays.stream(values).mapToDouble(value -> target.flowVariances()[value]).sum();
    }

    /** The target's latents, given the features of the first overlap. */
    Matrix predictLatents(FeatureSeries inputs, Task task) {
        Matrix latents = links.getFirst().regression().predictTargets(inputs, task);
        for (int i = 1; i < links.size(); i++) {
            latents = links.get(i).regression().predictTargets(new FeatureSeries(
                    links.get(i - 1).encodeLatents(latents, links.get(i).overlap(), task), inputs.isStart()), task);
        }
        return latents;
    }

    /** Frames x values of the target. */
    Matrix decodeLatents(Matrix latents, Task task) {
        Matrix fields = latents.times(getTarget().basis().t(), task);
        float[] gains = calibration.gains();
        for (int row = 0; row < fields.rows(); row++) {
            for (int value = 0, offset = fields.at(row); value < gains.length; value++) {
                fields.data[offset + value] *= gains[value];
            }
        }
        return fields;
    }

    private float getVariance(int value) {
        return inheritedVariances[value] + calibration.variances()[value];
    }
}
