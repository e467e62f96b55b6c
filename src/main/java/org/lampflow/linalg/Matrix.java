package org.lampflow.linalg;

import org.lampflow.task.Task;

/** A matrix of floats. */
public final class Matrix extends Dense<Matrix> {
    public final float[] data;

    /** Zeros. */
    public Matrix(int rows, int columns) {
        this(new float[length(rows, columns)], 0, columns, rows, columns, false);
    }

    private Matrix(float[] data, int offset, int stride, int rows, int columns, boolean transposed) {
        super(offset, stride, rows, columns, transposed);
        this.data = data;
    }

    /** A view on the start of an array. */
    public static Matrix wrap(float[] data, int rows, int columns) {
        requireCapacity(data, rows, columns);
        return new Matrix(data, 0, columns, rows, columns, false);
    }

    public float get(int row, int column) {
        return data[index(row, column)];
    }

    public void set(int row, int column, float value) {
        data[index(row, column)] = value;
    }

    public DoubleMatrix toDouble() {
        DoubleMatrix copy = new DoubleMatrix(rows(), columns());
        copy.copyFrom(this);
        return copy;
    }

    /** Like {@link #gram}, with every product and sum in double. The matrix is converted a block at a time. */
    public DoubleMatrix gramInDouble(Task task) {
        return gramInto(new DoubleMatrix(columns(), columns()), task);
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
        data[index] = (float) value;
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
                data[to + i] = (float) doubles[from + i * step];
            }
        }
    }

    @Override
    Matrix view(int start, int height, int width, boolean isTransposed) {
        return new Matrix(data, start, stride, height, width, isTransposed);
    }

    @Override
    Matrix create(int height, int width) {
        return new Matrix(height, width);
    }
}
