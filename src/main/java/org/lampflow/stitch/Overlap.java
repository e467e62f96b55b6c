package org.lampflow.stitch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.Task;

/**
 * The overlap through which one run, the source, uses what another, the donor, shows. Features are its POD coefficients
 * about the donor's mean.
 *
 * @param sourceValues the value indices of the overlap in the source's window
 * @param donorValues the same values in the donor's window
 * @param meanShifts per value, what turns a fluctuation of the source into one about the donor's mean
 * @param basis values x features
 * @param maxLag the largest lag that a regression may use; 0 unless the flow moves equally far from frame to frame in
 *        both runs
 * @param energyRatio the mean square of the overlap about the donor's mean, in the source over that in the donor;
 *        at least 1. Error variances grow by it
 */
record Overlap(Window source, Window donor, int[] sourceValues, int[] donorValues, float[] meanShifts,
        Matrix basis, FeatureSeries sourceFeatures, FeatureSeries donorFeatures, int maxLag, double energyRatio) {
    private static final int MAX_FEATURE_COUNT = 64;
    /** Means that differ by up to this many standard errors differ by chance. The excess is a bias between the runs. */
    private static final double CHANCE_SCORE = 2;
    /** Half the frame rate makes the squared change between frames up to 4 times as large. */
    private static final double MAX_STEP_RATIO = 2;
    /** Frames near a break in time lack their neighbours, and must stay few. */
    private static final int FRAMES_PER_LAG = 10;

    static Overlap encodeOverlap(Window source, Window donor, double meanScore, Task task) {
        int[] points = source.getFootprint().listOverlap(donor.getFootprint());
        int componentCount = source.scales().length;
        int[] sourceValues = source.getBounds().listValues(points, componentCount);
        int[] donorValues = donor.getBounds().listValues(Arrays.stream(points)
                .map(point -> source.getBounds().mapPoint(point, donor.getBounds())).toArray(), componentCount);
        double chanceFraction = meanScore > CHANCE_SCORE ? Math.pow(CHANCE_SCORE / meanScore, 2) : 1;
        float[] meanShifts = RunMoments.createArray(sourceValues.length, i -> chanceFraction
                * (source.getFootprint().moments().means()[sourceValues[i]]
                - donor.getFootprint().moments().means()[donorValues[i]]) / source.getScale(sourceValues[i]));
        Matrix basis = donor.fitBasis(donorValues, MAX_FEATURE_COUNT, task);
        FeatureSeries sourceFeatures = encodeRun(source, sourceValues, basis, task);
        FeatureSeries donorFeatures = encodeRun(donor, donorValues, basis, task);
        boolean hasEqualSteps = UnionGrid.hasEqualInterval(source.run().values().layout(),
                donor.run().values().layout()) && Math.abs(Math.log(measureStep(sourceFeatures.features())
                        / measureStep(donorFeatures.features()))) < Math.log(MAX_STEP_RATIO);
        shiftFeatures(sourceFeatures.features(), meanShifts, basis, task);
        double energyRatio = (sumVariances(source, sourceValues) + IntStream.range(0, meanShifts.length)
                .mapToDouble(i -> meanShifts[i] * meanShifts[i]).sum()) / sumVariances(donor, donorValues);
        return new Overlap(source, donor, sourceValues, donorValues, meanShifts, basis, sourceFeatures, donorFeatures,
                !hasEqualSteps ? 0 : Math.min(sourceFeatures.measureSegmentLength(),
                        donorFeatures.measureSegmentLength()) / FRAMES_PER_LAG,
                energyRatio > 1 && Double.isFinite(energyRatio) ? energyRatio : 1);
    }

    /** Moves features from the source's mean to the donor's, in place. */
    static Matrix shiftFeatures(Matrix features, float[] meanShifts, Matrix basis, Task task) {
        addToRows(features, Matrix.wrap(meanShifts, 1, meanShifts.length).times(basis, task).data);
        return features;
    }

    private static FeatureSeries encodeRun(Window window, int[] values, Matrix basis, Task task) {
        int[] frames = IntStream.range(0, window.run().values().frames()).toArray();
        return FeatureSeries.createSeries(window.projectFrames(frames, values, basis, task), window.run().values(),
                frames);
    }

    /** The overlap of the source's frames, about the donor's mean: frames x values. */
    Matrix readSource(int[] frames) {
        Matrix fluctuations = source.readFluctuations(frames, sourceValues, false);
        addToRows(fluctuations, meanShifts);
        return fluctuations;
    }

    /** The fraction of the overlap's variance that gaps leave unknown in a frame of the source. */
    double measureUnknownFraction(Frame values, Frame deviations) {
        if (Arrays.equals(values.status, new byte[values.status.length])) {
            return 0;
        }
        double unknownSum = 0;
        double sum = Float.MIN_NORMAL;
        for (int value : sourceValues) {
            float variance = source.flowVariances()[value];
            float deviation = deviations.values[value] / source.getScale(value);
            unknownSum += Float.isNaN(values.values[value] + deviation) ? variance : deviation * deviation;
            sum += variance;
        }
        return Math.min(1, unknownSum / sum);
    }

    private static void addToRows(Matrix matrix, float[] addends) {
        for (int row = 0; row < matrix.rows(); row++) {
            for (int i = 0, offset = matrix.at(row); i < addends.length; i++) {
                matrix.data[offset + i] += addends[i];
            }
        }
    }

    private static double sumVariances(Window window, int[] values) {
        return Arrays.stream(values).mapToDouble(value -> window.flowVariances()[value]).sum();
    }

    /** One minus the correlation of consecutive frames. */
    private static double measureStep(Matrix features) {
        return 1 - FeatureSeries.computeAutocorrelation(features, 1);
    }
}
