package org.lampflow.linalg;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

class DenseTest {
    private final Matrix matrix = Matrix.wrap(new float[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, -1}, 3, 4);

    @Test
    void viewsShareTheirElements() {
        Matrix view = matrix.block(1, 1, 2, 3).t().rowRange(1, 3);
        assertArrayEquals(new float[] {6, 10, 7, 11}, view.copy().data);
        view.set(0, 1, 99);
        assertEquals(99, matrix.get(2, 2));
        assertEquals(9, matrix.columnRange(1, 3).at(2));
    }

    @Test
    void selectionsKeepTheGivenOrder() {
        assertArrayEquals(new float[] {8, 9, 10, 11, 0, 1, 2, 3}, matrix.selectRows(new int[] {2, 0}).data);
        assertArrayEquals(new float[] {3, 1, 7, 5, 11, 9}, matrix.selectColumns(new int[] {3, 1}).data);
        assertArrayEquals(new double[] {1, 5, 9}, matrix.toDouble().t().selectRows(new int[] {1}).data);
        assertEquals(0, matrix.block(3, 4, 0, 0).selectColumns(new int[0]).copy().data.length);
    }

    @Test
    void wrongShapesAreRefused() {
        assertThrows(IndexOutOfBoundsException.class, () -> matrix.block(0, 2, 1, 3));
        assertThrows(IndexOutOfBoundsException.class, () -> matrix.selectColumns(new int[] {4}));
        assertThrows(IllegalArgumentException.class, () -> matrix.times(matrix, Task.silent()));
        assertThrows(IllegalArgumentException.class, () -> matrix.copyFrom(matrix.t()));
        assertThrows(IllegalArgumentException.class, () -> Matrix.wrap(new float[3], 2, 2));
        assertThrows(IllegalStateException.class, () -> matrix.t().at(0));
        assertThrows(LampException.class, () -> new Matrix(50_000, 50_000));
    }
}
