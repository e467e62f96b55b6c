package org.lampflow.profile;

import java.util.Arrays;
import java.util.Random;
import org.lampflow.field.Layout;
import org.lampflow.linalg.Matrix;

/**
 * Measurement noise in scaled units: independent between frames and components, and correlated between neighbouring
 * vectors as white noise is after a filter, such as that of overlapping interrogation windows.
 *
 * @param variances per component
 * @param taps the filter along x and along y, with a sum of squares of 1
 * @param whiteFraction the fraction of the variance that passes unfiltered
 */
public record NoiseModel(double[] variances, double[] taps, double whiteFraction) {
    public NoiseModel {
        double norm = Math.sqrt(Arrays.stream(taps).map(tap -> tap * tap).sum());
        taps = Arrays.stream(taps).map(tap -> tap / norm).toArray();
    }

    public static NoiseModel createWhite(double... variances) {
        return new NoiseModel(variances, new double[] {1}, 0);
    }

    /** The same correlation with other variances. */
    public NoiseModel withVariances(double... newVariances) {
        return new NoiseModel(newVariances, taps, whiteFraction);
    }

    public int componentCount() {
        return variances.length;
    }

    public double variance(int component) {
        return variances[component];
    }

    public double meanVariance() {
        return Arrays.stream(variances).average().orElseThrow();
    }

    /** The correlation between vectors that are {@code dx} columns and {@code dy} rows apart. */
    public double computeCorrelation(int dx, int dy) {
        return dx == 0 && dy == 0 ? 1 : (1 - whiteFraction) * correlateTaps(Math.abs(dx)) * correlateTaps(Math.abs(dy));
    }

    private double correlateTaps(int lag) {
        double sum = 0;
        for (int i = lag; i < taps.length; i++) {
            sum += taps[i] * taps[i - lag];
        }
        return sum;
    }

    /** The noise variance of each latent of a patch's basis (D x Ne): nu. */
    public double[] projectVariance(Matrix basis, int width, int height) {
        double[] projected = new double[basis.columns()];
        int reach = taps.length - 1;
        for (int row = 0; row < basis.rows(); row++) {
            double variance = variances[row / (width * height)];
            int x = row % width;
            int y = row / width % height;
            for (int dy = Math.max(-reach, -y); variance > 0 && dy <= Math.min(reach, height - 1 - y); dy++) {
                for (int dx = Math.max(-reach, -x); dx <= Math.min(reach, width - 1 - x); dx++) {
                    double covariance = variance * computeCorrelation(dx, dy);
                    int own = basis.at(row);
                    int other = basis.at(row + dy * width + dx);
                    for (int mode = 0; mode < projected.length; mode++) {
                        projected[mode] += covariance * basis.data[own + mode] * basis.data[other + mode];
                    }
                }
            }
        }
        return projected;
    }

    /** Adds a draw of this noise to a frame, and returns the frame. */
    public float[] addNoise(float[] frame, Layout layout, Random random) {
        int width = layout.width();
        double[] white = new double[width + taps.length - 1];
        double[] rowFiltered = new double[(layout.height() + taps.length - 1) * width];
        for (int c = 0; c < variances.length && meanVariance() > 0; c++) {
            for (int start = 0; start < rowFiltered.length; start += width) {
                Arrays.setAll(white, x -> random.nextGaussian());
                for (int x = 0; x < width; x++) {
                    rowFiltered[start + x] = applyTaps(white, x, 1);
                }
            }
            double filteredScale = Math.sqrt(variances[c] * (1 - whiteFraction));
            double whiteScale = Math.sqrt(variances[c] * whiteFraction);
            for (int point = 0; point < layout.points(); point++) {
                frame[c * layout.points() + point] += (float) (filteredScale * applyTaps(rowFiltered, point, width)
                        + (whiteScale > 0 ? whiteScale * random.nextGaussian() : 0));
            }
        }
        return frame;
    }

    private double applyTaps(double[] values, int start, int step) {
        double sum = 0;
        for (int i = 0; i < taps.length; i++) {
            sum += taps[i] * values[start + i * step];
        }
        return sum;
    }
}
