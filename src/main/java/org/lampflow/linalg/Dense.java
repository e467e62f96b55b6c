package org.lampflow.linalg;

import java.lang.reflect.Array;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/**
 * What {@link Matrix} and {@link DoubleMatrix} share: a row-major view on a heap array, which may be transposed.
 *
 * @param <M> the matrix class itself
 */
public abstract class Dense<M extends Dense<M>> {
    /** The side of a square that is transposed within the first-level cache. */
    private static final int CACHE_SIDE = 32;
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    /** The index in the array of the first element. */
    public final int offset;
    /** The distance in the array from one row to the next, or in a transposed view from one column to the next. */
    public final int stride;
    final boolean transposed;
    private final int rows;
    private final int columns;

    Dense(int offset, int stride, int rows, int columns, boolean transposed) {
        this.offset = offset;
        this.stride = stride;
        this.rows = rows;
        this.columns = columns;
        this.transposed = transposed;
    }

    abstract Object array();

    abstract double read(int index);

    abstract void write(int index, double value);

    /** Copies {@code count} elements of another array, which lie {@code step} apart, to consecutive ones. */
    abstract void copyElements(Dense<?> other, int from, int step, int to, int count);

    abstract M view(int start, int height, int width, boolean isTransposed);

    /** Zeros of the same precision. */
    abstract M create(int height, int width);

    public final int rows() {
        return rows;
    }

    public final int columns() {
        return columns;
    }

    /** The index in the array of the start of a row. */
    public final int at(int row) {
        if (transposed) {
            throw new IllegalStateException("The rows of a transposed view are not contiguous.");
        }
        return offset + row * stride;
    }

    /** A view, which shares its elements with this matrix. */
    public final M block(int row, int column, int height, int width) {
        if ((row | column | height | width) < 0 || height > rows - row || width > columns - column) {
            throw new IndexOutOfBoundsException(
                    height + " x " + width + " at (" + row + ", " + column + ") is not inside " + this);
        }
        return view(index(row, column), height, width, transposed);
    }

    /** A view of the rows from first up to, but without, end. */
    public final M rowRange(int first, int end) {
        return block(first, 0, end - first, columns);
    }

    /** A view of the columns from first up to, but without, end. */
    public final M columnRange(int first, int end) {
        return block(0, first, rows, end - first);
    }

    /** The transpose, as a view. */
    public final M t() {
        return view(offset, columns, rows, !transposed);
    }

    /** A contiguous, row-major copy. */
    public final M copy() {
        M copy = create(rows, columns);
        copy.copyFrom(this);
        return copy;
    }

    /** Takes the values of a matrix of the same shape and either precision, which must not overlap this one. */
    public final void copyFrom(Dense<?> other) {
        if (rows != other.rows || columns != other.columns) {
            throw new IllegalArgumentException("Cannot copy " + other + " to " + this);
        }
        if (isEmpty()) {
            return;
        }
        if (transposed) {
            t().copyFrom(other.t());
        } else if (other.transposed) {
            transposeFrom(other);
        } else {
            for (int row = 0; row < rows; row++) {
                copyRow(other, other.at(row), at(row));
            }
        }
    }

    /** A copy of the given rows, in their order. */
    public final M selectRows(int[] indices) {
        M result = create(indices.length, columns);
        for (int i = 0; i < indices.length; i++) {
            result.rowRange(i, i + 1).copyFrom(rowRange(indices[i], indices[i] + 1));
        }
        return result;
    }

    /** A copy of the given columns, in their order. */
    public final M selectColumns(int[] indices) {
        for (int column : indices) {
            if (column < 0 || column >= columns) {
                throw new IndexOutOfBoundsException("Column " + column + " is not inside " + this);
            }
        }
        M result = create(rows, indices.length);
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < indices.length; i++) {
                result.write(row * indices.length + i, read(index(row, indices[i])));
            }
        }
        return result;
    }

    /** The product of this matrix and b. */
    public final M times(M b, Task task) {
        M product = create(rows, b.columns());
        product.setProduct(block(0, 0, rows, columns), b, task);
        return product;
    }

    /** Overwrites this matrix with a b. Neither may overlap it. */
    public final void setProduct(M a, M b, Task task) {
        Product.of(1, a, b).writeTo(this, false, task);
    }

    /** Adds alpha a b to this matrix. Neither may overlap it. */
    public final void addProduct(double alpha, M a, M b, Task task) {
        Product.of(alpha, a, b).writeTo(this, true, task);
    }

    /** The symmetric product A<sup>T</sup>A, with both triangles filled. */
    public final M gram(Task task) {
        return gramInto(create(columns, columns), task);
    }

    /** Adds A<sup>T</sup>A to the lower triangle, and leaves the upper undefined until {@link #mirrorLower}. */
    public final void addLowerGram(M a, Task task) {
        Product.lowerOuter(1, a.t()).writeTo(this, true, task);
    }

    @Override
    public final String toString() {
        return "a " + rows + " x " + columns + " matrix";
    }

    final <G extends Dense<G>> G gramInto(G gram, Task task) {
        Product.lowerOuter(1, t()).writeTo(gram, false, task);
        gram.mirrorLower(task);
        return gram;
    }

    /** Copies the lower triangle onto the upper. */
    public final void mirrorLower(Task task) {
        for (int first = 0; first < rows; first += CACHE_SIDE) {
            task.checkCancelled();
            int end = Math.min(rows, first + CACHE_SIDE);
            for (int row = 0; row < end - 1; row++) {
                int column = Math.max(first, row + 1);
                copyElements(this, at(column) + row, stride, at(row) + column, end - column);
            }
        }
    }

    final int index(int row, int column) {
        return transposed ? offset + column * stride + row : offset + row * stride + column;
    }

    final boolean isEmpty() {
        return rows == 0 || columns == 0;
    }

    /** The view whose rows are contiguous: this one, or its transpose. */
    final Dense<?> stored() {
        return transposed ? t() : this;
    }

    static int length(int rows, int columns) {
        if (rows < 0 || columns < 0) {
            throw new IllegalArgumentException("No matrix is " + rows + " x " + columns);
        }
        if ((long) rows * columns > MAX_ARRAY_LENGTH) {
            throw new LampException("This job needs a matrix of " + rows + " x " + columns
                    + " numbers, which is more than Java can hold. Use fewer frames or modes, or a smaller region.");
        }
        return rows * columns;
    }

    static void requireCapacity(Object array, int rows, int columns) {
        if (Array.getLength(array) < length(rows, columns)) {
            throw new IllegalArgumentException(Array.getLength(array) + " values are not " + rows + " x " + columns);
        }
    }

    private void copyRow(Dense<?> other, int from, int to) {
        if (getClass() == other.getClass()) {
            System.arraycopy(other.array(), from, array(), to, columns);
        } else {
            copyElements(other, from, 1, to, columns);
        }
    }

    private void transposeFrom(Dense<?> other) {
        for (int left = 0; left < columns; left += CACHE_SIDE) {
            int width = Math.min(CACHE_SIDE, columns - left);
            for (int row = 0; row < rows; row++) {
                copyElements(other, other.index(row, left), other.stride, index(row, left), width);
            }
        }
    }
}
