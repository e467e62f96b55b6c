package org.lampflow.estimate.spectral;

import java.util.Arrays;
import java.util.List;
import org.jtransforms.fft.FloatFFT_3D;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.FrameSampler;
import org.lampflow.task.Task;

/**
 * The cross-spectral density S of one tile's components, as the two operators that conjugate gradients need.
 *
 * @param precision [a][b] is element (a, b) of inverse(S) at every frequency, as an interleaved complex array
 * @param preconditioner per component and frequency, the root of its own spectrum
 */
record TileSpectrum(SpectralTile tile, float[][][] precision, float[][] preconditioner) {
    private static final int MAX_SEGMENT_COUNT = 48;
    /** The supports of the Parzen window on the covariance, in frames and in vectors. */
    private static final int MAX_TIME_LAG = 10;
    private static final int MAX_SPACE_LAG = 16;
    private static final int ITERATION_COUNT = 14;

    /** Averages periodograms, and smooths them by a lag window, which keeps the spectrum positive semidefinite. */
    static TileSpectrum estimateSpectrum(SpectralTile tile, FrameBlock sample, double floor, Task task) {
        int componentCount = tile.layout().components();
        FloatFFT_3D transform = tile.createTransform();
        List<SpectralTile.Segment> segments = SpectralTile.listSegments(sample.times(), sample.listFrames());
        float[][][] spectrum = new float[componentCount][componentCount][2 * tile.countCells()];
        long valueCount = 0;
        for (int index : FrameSampler.spreadFrames(segments.size(), MAX_SEGMENT_COUNT)) {
            task.checkCancelled();
            float[][] volumes = tile.gatherVolumes(sample, List.of(segments.get(index)));
            for (float[] volume : volumes) {
                for (int i = 0; i < volume.length; i++) {
                    valueCount += Float.isNaN(volume[i]) ? 0 : 1;
                    volume[i] = Float.isNaN(volume[i]) ? 0 : volume[i];
                }
                transform.complexForward(volume);
            }
            for (int a = 0; a < componentCount; a++) {
                for (int b = 0; b < componentCount; b++) {
                    addProduct(spectrum[a][b], volumes[a], volumes[b], -1);
                }
            }
        }
        float[] window = computeLagWindow(tile.getPaddedSize(), (double) componentCount / valueCount);
        float[][] preconditioner = new float[componentCount][window.length];
        for (int a = 0; a < componentCount; a++) {
            for (float[] element : spectrum[a]) {
                transform.complexInverse(element, true);
                multiplyByReal(element, window);
                element[0] += element == spectrum[a][a] ? (float) floor : 0;
                transform.complexForward(element);
            }
            for (int cell = 0; cell < window.length; cell++) {
                preconditioner[a][cell] = (float) Math.sqrt(spectrum[a][a][2 * cell]);
            }
        }
        invertInPlace(spectrum);
        return new TileSpectrum(tile, spectrum, preconditioner);
    }

    private static float[] computeLagWindow(int[] size, double scale) {
        float[] window = new float[size[0] * size[1] * size[2]];
        for (int cell = 0; cell < window.length; cell++) {
            window[cell] = (float) (scale * computeParzen(cell / (size[1] * size[2]), size[0], MAX_TIME_LAG)
                    * computeParzen(cell / size[2] % size[1], size[1], MAX_SPACE_LAG)
                    * computeParzen(cell % size[2], size[2], MAX_SPACE_LAG));
        }
        return window;
    }

    private static double computeParzen(int index, int period, int support) {
        double lag = (double) Math.min(index, period - index) / Math.min(support, period / 2);
        return lag <= 0.5 ? 1 - 6 * lag * lag * (1 - lag) : 2 * Math.pow(Math.max(0, 1 - lag), 3);
    }

    /** Gauss-Jordan elimination at all frequencies at once. A positive definite matrix needs no pivoting. */
    private static void invertInPlace(float[][][] matrix) {
        for (int pivot = 0; pivot < matrix.length; pivot++) {
            float[] reciprocals = new float[matrix[0][0].length / 2];
            for (int cell = 0; cell < reciprocals.length; cell++) {
                reciprocals[cell] = 1 / matrix[pivot][pivot][2 * cell];
                matrix[pivot][pivot][2 * cell] = 1;
                matrix[pivot][pivot][2 * cell + 1] = 0;
            }
            Arrays.stream(matrix[pivot]).forEach(element -> multiplyByReal(element, reciprocals));
            Arrays.fill(reciprocals, -1);
            for (int row = 0; row < matrix.length; row++) {
                if (row != pivot) {
                    float[] multiplier = matrix[row][pivot];
                    multiplyByReal(multiplier, reciprocals);
                    matrix[row][pivot] = new float[multiplier.length];
                    for (int column = 0; column < matrix.length; column++) {
                        addProduct(matrix[row][column], multiplier, matrix[pivot][column], 1);
                    }
                }
            }
        }
    }

    /** Replaces the NaN in each volume by its conditional mean, which minimises x' inverse(S) x. */
    void conditionVolumes(float[][] volumes, Task task) {
        FloatFFT_3D transform = tile.createTransform();
        float[][] gaps = new float[volumes.length][volumes[0].length];
        for (int c = 0; c < volumes.length; c++) {
            for (int i = 0; i < gaps[c].length; i++) {
                gaps[c][i] = Float.isNaN(volumes[c][i]) ? 1 : 0;
                volumes[c][i] = Float.isNaN(volumes[c][i]) ? 0 : volumes[c][i];
            }
        }
        float[][] gradient = applyOperator(volumes, gaps, true, transform);
        float[][] direction = new float[volumes.length][volumes[0].length];
        double previousNorm = Double.POSITIVE_INFINITY;
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            task.checkCancelled();
            float[][] preconditioned = applyOperator(gradient, gaps, false, transform);
            double norm = computeDot(gradient, preconditioned);
            if (!(norm > 0)) {
                return;
            }
            addScaled(preconditioned, norm / previousNorm, direction);
            direction = preconditioned;
            float[][] product = applyOperator(direction, gaps, true, transform);
            double step = -norm / computeDot(direction, product);
            addScaled(volumes, step, direction);
            addScaled(gradient, step, product);
            previousNorm = norm;
        }
    }

    /** The precision or the preconditioner times some volumes, at the gaps. */
    private float[][] applyOperator(float[][] volumes, float[][] gaps, boolean isPrecision, FloatFFT_3D transform) {
        float[][] spectra = Arrays.stream(volumes).map(float[]::clone).toArray(float[][]::new);
        Arrays.stream(spectra).forEach(transform::complexForward);
        float[][] results = isPrecision ? new float[volumes.length][volumes[0].length] : spectra;
        for (int a = 0; a < volumes.length; a++) {
            for (int b = 0; isPrecision && b < volumes.length; b++) {
                addProduct(results[a], precision[a][b], spectra[b], 1);
            }
            if (!isPrecision) {
                multiplyByReal(results[a], preconditioner[a]);
            }
            transform.complexInverse(results[a], true);
            for (int i = 0; i < results[a].length; i++) {
                results[a][i] *= gaps[a][i];
            }
        }
        return results;
    }

    /** Adds a b to {@code sums}; with a {@code sign} of -1, a times the conjugate of b. */
    private static void addProduct(float[] sums, float[] a, float[] b, float sign) {
        for (int i = 0; i < sums.length; i += 2) {
            float imaginary = sign * b[i + 1];
            sums[i] += a[i] * b[i] - a[i + 1] * imaginary;
            sums[i + 1] += a[i] * imaginary + a[i + 1] * b[i];
        }
    }

    private static void multiplyByReal(float[] complex, float[] factors) {
        for (int cell = 0; cell < factors.length; cell++) {
            complex[2 * cell] *= factors[cell];
            complex[2 * cell + 1] *= factors[cell];
        }
    }

    private static double computeDot(float[][] a, float[][] b) {
        double sum = 0;
        for (int c = 0; c < a.length; c++) {
            for (int i = 0; i < a[c].length; i++) {
                sum += a[c][i] * b[c][i];
            }
        }
        return sum;
    }

    private static void addScaled(float[][] sums, double factor, float[][] terms) {
        float scale = (float) factor;
        for (int c = 0; c < sums.length; c++) {
            for (int i = 0; i < sums[c].length; i++) {
                sums[c][i] += scale * terms[c][i];
            }
        }
    }
}
