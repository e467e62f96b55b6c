package org.lampflow.workflow;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.Series;

/** Equations 1 to 8 of the paper as they are written, in double precision, sharing no mathematics with the product. */
final class SlowLamp {
    private static final double FLOOR = 1e-12;

    private final int points;
    private final double[] mean;
    private final double[] scale;
    /** Per patch, where its values are in a frame. */
    private final int[][] patches;
    /** [patch][mode][value] */
    private final double[][][] bases;
    /** [target][source][target's mode][source's mode] */
    private final double[][][][] valueWeights;
    /** [target][source][source's mode, and last the intercept] */
    private final double[][][] attentionWeights;

    /** The size must divide the sides. */
    SlowLamp(Series training, int size, int modes) {
        int width = training.layout().width();
        int values = training.layout().values();
        int frames = training.frames();
        points = training.layout().points();
        mean = IntStream.range(0, values).mapToDouble(i -> IntStream.range(0, frames)
                .mapToDouble(t -> training.frame(t).values[i]).sum() / frames).toArray();
        scale = IntStream.range(0, values / points).mapToDouble(c -> Math.sqrt(IntStream.range(0, frames * points)
                .mapToDouble(k -> Math.pow(training.frame(k / points).values[c * points + k % points]
                        - mean[c * points + k % points], 2)).average().getAsDouble())).toArray();
        int count = points / size / size;
        patches = new int[count][];
        bases = new double[count][][];
        double[][][] latents = new double[count][frames][];
        for (int patch = 0; patch < count; patch++) {
            int n = patch;
            patches[n] = IntStream.range(0, values)
                    .filter(i -> i % points / width / size * (width / size) + i % width / size == n).toArray();
            double[][] snapshots = new double[frames][];
            Arrays.setAll(snapshots, t -> standardised(training.frame(t).values, n));
            bases[n] = leadingEigenvectors(gram(snapshots), modes);
            Arrays.setAll(latents[n], t -> times(bases[n], snapshots[t]));
        }
        valueWeights = new double[count][count][modes][];
        attentionWeights = new double[count][count][];
        for (int pair = 0; pair < count * count; pair++) {
            double[][] target = latents[pair / count];
            double[][] source = latents[pair % count];
            double[][] weights = valueWeights[pair / count][pair % count];
            Arrays.setAll(weights, e -> leastSquares(source, Arrays.stream(target).mapToDouble(z -> z[e]).toArray()));
            double[] confidence = IntStream.range(0, frames).mapToDouble(t -> -Math.log(FLOOR + IntStream
                    .range(0, modes).mapToDouble(e -> Math.pow(target[t][e] - dot(weights[e], source[t]), 2)).sum()))
                    .toArray();
            attentionWeights[pair / count][pair % count] =
                    leastSquares(Arrays.stream(source).map(SlowLamp::withOne).toArray(double[][]::new), confidence);
        }
    }

    double scale(int index) {
        return scale[index / points];
    }

    /** Every patch as the patches without NaN predict it. */
    double[] reconstruct(float[] frame) {
        int[] seen = IntStream.range(0, patches.length).filter(n -> !Float.isNaN(frame[patches[n][0]])).toArray();
        double[] result = mean.clone();
        for (int m = 0; m < patches.length; m++) {
            double[] latent = new double[bases[m].length];
            double total = 0;
            for (int n : seen) {
                double[] z = times(bases[n], standardised(frame, n));
                double weight = Math.exp(dot(attentionWeights[m][n], withOne(z)));
                double[] value = times(valueWeights[m][n], z);
                Arrays.setAll(latent, e -> latent[e] + weight * value[e]);
                total += weight;
            }
            for (int k = 0; k < patches[m].length; k++) {
                for (int e = 0; e < latent.length; e++) {
                    result[patches[m][k]] += scale(patches[m][k]) * bases[m][e][k] * latent[e] / total;
                }
            }
        }
        return result;
    }

    private double[] standardised(float[] frame, int patch) {
        return Arrays.stream(patches[patch]).mapToDouble(i -> (frame[i] - mean[i]) / scale(i)).toArray();
    }

    private static double[] withOne(double[] values) {
        double[] longer = Arrays.copyOf(values, values.length + 1);
        longer[values.length] = 1;
        return longer;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    private static double[] times(double[][] matrix, double[] vector) {
        return Arrays.stream(matrix).mapToDouble(row -> dot(row, vector)).toArray();
    }

    private static double[][] transposed(double[][] rows) {
        return IntStream.range(0, rows[0].length).mapToObj(j -> Arrays.stream(rows).mapToDouble(row -> row[j])
                .toArray()).toArray(double[][]::new);
    }

    private static double[][] gram(double[][] rows) {
        double[][] columns = transposed(rows);
        return Arrays.stream(columns).map(column -> times(columns, column)).toArray(double[][]::new);
    }

    /** Gauss-Jordan elimination on the normal equations. */
    private static double[] leastSquares(double[][] rows, double[] answers) {
        double[][] a = gram(rows);
        double[] b = times(transposed(rows), answers);
        for (int pivot = 0; pivot < b.length; pivot++) {
            for (int i = 0; i < b.length; i++) {
                double factor = i == pivot ? 0 : a[i][pivot] / a[pivot][pivot];
                b[i] -= factor * b[pivot];
                for (int j = 0; j < b.length; j++) {
                    a[i][j] -= factor * a[pivot][j];
                }
            }
        }
        return IntStream.range(0, b.length).mapToDouble(i -> b[i] / a[i][i]).toArray();
    }

    /** Jacobi's method, which overwrites the symmetric matrix. */
    private static double[][] leadingEigenvectors(double[][] a, int count) {
        double[][] vectors = new double[a.length][a.length];
        IntStream.range(0, a.length).forEach(i -> vectors[i][i] = 1);
        for (int sweep = 0; sweep < 15; sweep++) {
            for (int p = 0; p < a.length; p++) {
                for (int q = p + 1; q < a.length; q++) {
                    double angle = a[p][q] == 0 ? 0 : Math.atan(2 * a[p][q] / (a[p][p] - a[q][q])) / 2;
                    double cos = Math.cos(angle);
                    double sin = Math.sin(angle);
                    rotate(vectors[p], vectors[q], cos, sin);
                    rotate(a[p], a[q], cos, sin);
                    for (double[] row : a) {
                        double first = row[p];
                        row[p] = cos * first + sin * row[q];
                        row[q] = cos * row[q] - sin * first;
                    }
                }
            }
        }
        return IntStream.range(0, a.length).boxed().sorted((i, j) -> Double.compare(a[j][j], a[i][i])).limit(count)
                .map(i -> vectors[i]).toArray(double[][]::new);
    }

    private static void rotate(double[] first, double[] second, double cos, double sin) {
        for (int i = 0; i < first.length; i++) {
            double old = first[i];
            first[i] = cos * old + sin * second[i];
            second[i] = cos * second[i] - sin * old;
        }
    }
}
