package org.lampflow.estimate.unseen;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.linalg.Matrix;

/**
 * A tile of a hole, and the ring of measured points that predicts it.
 *
 * @param points those of the ring, and then those of the tile
 * @param plane points x 3: a constant and two slopes, which are orthonormal over the ring
 */
record Stencil(Layout layout, int[] points, int ringCount, Matrix plane) {
    static Stencil createStencil(Layout layout, int[] ring, int[] tile) {
        int[] points = IntStream.concat(Arrays.stream(ring), Arrays.stream(tile)).toArray();
        Matrix plane = new Matrix(points.length, 3);
        for (int k = 0; k < plane.columns(); k++) {
            int term = k;
            double[] column = Arrays.stream(points).mapToDouble(point -> term == 0 ? 1
                    : term == 1 ? point % layout.width() : point / layout.width()).toArray();
            for (int j = 0; j < k; j++) {
                int earlier = j;
                double dot = IntStream.range(0, ring.length).mapToDouble(i -> column[i] * plane.get(i, earlier)).sum();
                Arrays.setAll(column, i -> column[i] - dot * plane.get(i, earlier));
            }
            double norm = Math.sqrt(Arrays.stream(column, 0, ring.length).map(value -> value * value).sum());
            for (int i = 0; norm > 0.1 && i < column.length; i++) {
                plane.set(i, k, (float) (column[i] / norm));
            }
        }
        return new Stencil(layout, points, ring.length, plane);
    }

    /** The values of the ring, which come first in a row. */
    int countInputs() {
        return ringCount * layout.components();
    }

    int countValues() {
        return points.length * layout.components();
    }

    /** The index in a frame of a row's value. Rows are ordered (point, component). */
    int getIndex(int column) {
        return column % layout.components() * layout.points() + points[column / layout.components()];
    }

    /**
     * Copies the stencil, moved by {@code shift} points, into a row, less each component's mean over the ring.
     *
     * @param energies receives per component the ring's mean square about the plane that fits it
     * @return those means
     */
    float[] gatherRow(float[] frame, int shift, float[] row, int offset, double[] energies) {
        float[] means = new float[layout.components()];
        for (int c = 0; c < means.length; c++) {
            int start = c * layout.points() + shift;
            double sum = 0;
            for (int i = 0; i < ringCount; i++) {
                sum += frame[start + points[i]];
            }
            means[c] = (float) (sum / ringCount);
            double squareSum = 0;
            double slopeX = 0;
            double slopeY = 0;
            for (int i = 0; i < points.length; i++) {
                float value = frame[start + points[i]] - means[c];
                row[offset + i * means.length + c] = value;
                if (i < ringCount) {
                    squareSum += value * value;
                    slopeX += value * plane.data[3 * i + 1];
                    slopeY += value * plane.data[3 * i + 2];
                }
            }
            // Rounding must not make a plane's energy 0 or negative.
            energies[c] = (squareSum - 0.999 * (slopeX * slopeX + slopeY * slopeY)) / ringCount;
        }
        return means;
    }
}
