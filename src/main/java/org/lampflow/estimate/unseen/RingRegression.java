package org.lampflow.estimate.unseen;

import java.util.stream.IntStream;
import org.lampflow.linalg.Matrix;

/**
 * Predicts a tile from its ring in the same frame. All arrays are in the data's units.
 *
 * @param weights ring values x stencil values. A ring times the first columns is its whitened form, whose sum of
 *     squares is 1 for a donor's usual ring, and times the others it is the tile
 * @param variances per value of the tile, for such a ring
 */
public record RingRegression(Stencil stencil, Matrix weights, double[] variances) {
    /** Writes the tile's means and variances, unless the ring has a gap in {@code frame}. */
    public void predictTile(float[] frame, float[] means, float[] frameVariances) {
        float[] row = new float[stencil.countValues()];
        float[] offsets = stencil.gatherRow(frame, 0, row, 0, new double[stencil.layout().components()]);
        float[] products = new float[row.length];
        for (int i = 0; i < weights.rows(); i++) {
            for (int j = 0, from = weights.at(i); j < products.length; j++) {
                products[j] += row[i] * weights.data[from + j];
            }
        }
        double misfit = IntStream.range(0, weights.rows()).mapToDouble(i -> products[i] * products[i]).sum();

        for (int j = weights.rows(); !Double.isNaN(misfit) && j < products.length; j++) {
            means[stencil.getIndex(j)] = offsets[j % offsets.length] + products[j];
            frameVariances[stencil.getIndex(j)] = (float) Math.max(Float.MIN_NORMAL,
                    variances[j - weights.rows()] * misfit);
        }
    }
}
