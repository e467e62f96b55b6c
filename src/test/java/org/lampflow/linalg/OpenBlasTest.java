package org.lampflow.linalg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.bytedeco.openblas.global.openblas;
import org.junit.jupiter.api.Test;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

class OpenBlasTest extends BackendContract {
    @Override
    Backend backend() {
        return new OpenBlas();
    }

    @Test
    void threadCountOfOtherPluginsIsRestored() {
        Backend backend = backend();
        int original = OpenBlasThreads.getCount();
        openblas.blas_set_num_threads(3);
        try {
            List<Integer> during = new ArrayList<>();
            Task observer = new Task(new Listener() {
                @Override
                public boolean cancelled() {
                    during.add(OpenBlasThreads.getCount());
                    return true;
                }
            }, 1);
            Matrix one = Matrix.wrap(new float[] {1}, 1, 1);
            assertThrows(CancellationException.class,
                    () -> backend.multiply(Product.of(1, one, one), new Matrix(1, 1), false, observer));
            assertEquals(List.of(1), during);
            backend.householder(one);
            backend.eigen(DoubleMatrix.wrap(new double[] {2}, 1, 1), new double[1], new DoubleMatrix(1, 1));
            assertEquals(3, OpenBlasThreads.getCount());
        } finally {
            openblas.blas_set_num_threads(original);
        }
    }
}
