package org.lampflow.linalg;

/** Triangular kernels in plain Java, for sizes at which copying to a library costs more than it saves. */
final class Loops {
    private Loops() {
    }

    /** See {@link Backend#factor}. */
    static boolean factor(DoubleMatrix a) {
        double[] data = a.data;
        for (int i = 0; i < a.rows(); i++) {
            int row = a.at(i);
            for (int j = 0; j < i; j++) {
                int above = a.at(j);
                data[row + j] = (data[row + j] - dot(data, row, data, above, j)) / data[above + j];
            }
            double pivot = data[row + i] - dot(data, row, data, row, i);
            if (!(pivot > 0)) {
                return false;
            }
            data[row + i] = Math.sqrt(pivot);
        }
        return true;
    }

    /** See {@link Backend#solve}. */
    static void solve(DoubleMatrix l, DoubleMatrix b) {
        int n = l.rows();
        if (b.transposed || b.stride == 1 && b.columns() == 1) {
            for (int column = 0; column < b.columns(); column++) {
                solve(l, b.data, b.index(0, column));
            }
            return;
        }
        for (int step = 0; step < n; step++) {
            int i = l.transposed ? n - 1 - step : step;
            int row = b.at(i);
            int end = l.transposed ? n : i;
            for (int j = l.transposed ? i + 1 : 0; j < end; j++) {
                subtract(l.get(i, j), b.data, b.at(j), b.data, row, b.columns());
            }
            double inverse = 1 / l.get(i, i);
            for (int column = 0; column < b.columns(); column++) {
                b.data[row + column] *= inverse;
            }
        }
    }

    /** The same for one vector, which starts at the given index. */
    static void solve(DoubleMatrix l, double[] x, int start) {
        if (l.transposed) {
            for (int i = l.rows() - 1; i >= 0; i--) {
                x[start + i] /= l.get(i, i);
                subtract(x[start + i], l.data, l.index(0, i), x, start, i);
            }
        } else {
            for (int i = 0; i < l.rows(); i++) {
                x[start + i] = (x[start + i] - dot(l.data, l.at(i), x, start, i)) / l.get(i, i);
            }
        }
    }

    /** Four sums, so that no addition waits for the one before. */
    private static double dot(double[] x, int xStart, double[] y, int yStart, int length) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            first += x[xStart + i] * y[yStart + i];
            second += x[xStart + i + 1] * y[yStart + i + 1];
            third += x[xStart + i + 2] * y[yStart + i + 2];
            fourth += x[xStart + i + 3] * y[yStart + i + 3];
        }
        for (; i < length; i++) {
            first += x[xStart + i] * y[yStart + i];
        }
        return first + second + (third + fourth);
    }

    private static void subtract(double factor, double[] x, int xStart, double[] y, int yStart, int length) {
        for (int i = 0; i < length; i++) {
            y[yStart + i] -= factor * x[xStart + i];
        }
    }
}
