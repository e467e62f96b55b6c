package org.lampflow.linalg;

/** A matrix of doubles. */
public final class DoubleMatrix extends Dense<DoubleMatrix> {
    public final double[] data;

    /** Zeros. */
    public DoubleMatrix(int rows, int columns) {
        this(new double[length(rows, columns)], 0, columns, rows, columns, false);
    }

    private DoubleMatrix(double[] data, int offset, int stride, int rows, int columns, boolean transposed) {
        super(offset, stride, rows, columns, transposed);
        this.data = data;
    }

    /** A view on the start of an array. */
    public static DoubleMatrix wrap(double[] data, int rows, int columns) {
        requireCapacity(data, rows, columns);
        return new DoubleMatrix(data, 0, columns, rows, columns, false);
    }

    public double get(int row, int column) {
        return data[index(row, column)];
    }

    public void set(int row, int column, double value) {
        data[index(row, column)] = value;
    }

    public Matrix toFloat() {
        Matrix copy = new Matrix(rows(), columns());
        copy.copyFrom(this);
        return copy;
    }

    /** Adds each column's sum of squares to the sums, from the given index on. */
    public void addColumnSquares(double[] sums, int first) {
        for (int row = 0; row < rows(); row++) {
            for (int i = 0, at = at(row); i < columns(); i++) {
                sums[first + i] += data[at + i] * data[at + i];
            }
        }
    }

    @Override
    Object array() {
        return data;
    }

    @Override
    double read(int index) {
        return data[index];
    }

    @Override
    void write(int index, double value) {
        data[index] = value;
    }

    @Override
    void copyElements(Dense<?> other, int from, int step, int to, int count) {
        if (other instanceof Matrix floats) {
            for (int i = 0; i < count; i++) {
                data[to + i] = floats.data[from + i * step];
            }
        } else {
            double[] doubles = ((DoubleMatrix) other).data;
            for (int i = 0; i < count; i++) {
                data[to + i] = doubles[from + i * step];
            }
        }
    }

    @Override
    DoubleMatrix view(int start, int height, int width, boolean isTransposed) {
        return new DoubleMatrix(data, start, stride, height, width, isTransposed);
    }

    @Override
    DoubleMatrix create(int height, int width) {
        return new DoubleMatrix(height, width);
    }
}
