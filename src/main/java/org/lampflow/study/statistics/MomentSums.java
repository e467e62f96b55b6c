package org.lampflow.study.statistics;

import java.util.List;
import org.lampflow.field.Layout;

/** Running sums of every {@link Moment} at every point: over all frames, and over each block of consecutive frames. */
final class MomentSums {
    private final int pointCount;
    private final List<Moment> moments;
    private final Moment[] stresses;
    /** Sums are taken about each point's first value, so that a large mean costs no digits. */
    private final float[] origins;
    /** A plane for each moment, and a last one for the count. */
    private final double[] totals;
    private final float[][] blocks;

    MomentSums(Layout layout, int blockCount) {
        pointCount = layout.points();
        moments = Moment.listAll(layout.components());
        stresses = Moment.listStresses(layout.components()).toArray(Moment[]::new);
        origins = new float[layout.values()];
        totals = new double[(moments.size() + 1) * pointCount];
        blocks = new float[blockCount][totals.length];
    }

    /** Adds one vector of a frame's values. */
    void addVector(float[] values, int point, int block) {
        int index = point;
        for (; index < values.length; index += pointCount) {
            origins[index] = getCount(point) == 0 ? values[index] : origins[index];
            addTerm(index, block, (double) values[index] - origins[index]);
        }
        for (Moment stress : stresses) {
            int first = stress.first() * pointCount + point;
            int second = stress.second() * pointCount + point;
            addTerm(index, block, ((double) values[first] - origins[first])
                    * ((double) values[second] - origins[second]));
            index += pointCount;
        }
        addTerm(index, block, 1);
    }

    private void addTerm(int index, int block, double term) {
        totals[index] += term;
        blocks[block][index] += (float) term;
    }

    int getBlockCount() {
        return blocks.length;
    }

    int getCount(int point) {
        return (int) totals[totals.length - pointCount + point];
    }

    int getCount(int point, int block) {
        return (int) blocks[block][totals.length - pointCount + point];
    }

    /** A covariance is divided by the count. NaN without a value. */
    double computeMoment(Moment moment, int point) {
        int first = moment.first() * pointCount + point;
        return moment.isMean() ? origins[first] + totals[first] / getCount(point)
                : sumProducts(moment, point, this) / getCount(point);
    }

    /** The sum of the products of the deviations from the means of {@code centre}. */
    double sumProducts(Moment stress, int point, MomentSums centre) {
        double firstShift = computeShift(stress.first(), point, centre);
        double secondShift = computeShift(stress.second(), point, centre);
        return totals[moments.indexOf(stress) * pointCount + point]
                - firstShift * totals[stress.second() * pointCount + point]
                - secondShift * totals[stress.first() * pointCount + point]
                + getCount(point) * firstShift * secondShift;
    }

    /** For each block, the sum of the deviations from the means of {@code centre}, or that of their products. */
    double[] sumBlocks(Moment moment, int point, MomentSums centre) {
        double firstShift = computeShift(moment.first(), point, centre);
        double secondShift = moment.isMean() ? 0 : computeShift(moment.second(), point, centre);
        int index = moments.indexOf(moment) * pointCount + point;
        double[] sums = new double[blocks.length];
        for (int block = 0; block < sums.length; block++) {
            float[] terms = blocks[block];
            sums[block] = moment.isMean() ? terms[index] - getCount(point, block) * firstShift
                    : terms[index] - firstShift * terms[moment.second() * pointCount + point]
                    - secondShift * terms[moment.first() * pointCount + point]
                    + getCount(point, block) * firstShift * secondShift;
        }
        return sums;
    }

    private double computeShift(int component, int point, MomentSums centre) {
        int index = component * pointCount + point;
        return (double) centre.origins[index] - origins[index] + centre.totals[index] / centre.getCount(point);
    }
}
