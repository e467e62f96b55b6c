package org.lampflow.linalg;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.linalg.Matrices.assertClose;
import static org.lampflow.linalg.Matrices.identity;
import static org.lampflow.linalg.Matrices.slowProduct;
import static org.lampflow.linalg.Matrices.threads;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;

/** The properties that every back end must have. Tolerances scale with size and precision. */
abstract class BackendContract {
    private static final double FLOAT = Math.ulp(1f);
    private static final double DOUBLE = Math.ulp(1.0);

    private final Matrices random = new Matrices(7);
    private final Task task = threads(3);

    abstract Backend backend();

    @BeforeEach
    void install() {
        Linalg.setBackend(backend());
    }

    @AfterEach
    void restore() {
        Linalg.release();
        Linalg.setBackend(null);
    }

    @ParameterizedTest
    @CsvSource({"0,3,2", "3,0,2", "3,2,0", "1,1,1", "1,9,1", "7,1,5", "5,7,3", "600,12,530", "1000,60,17", "3,70,1900",
        "40,60000,30", "420,500,400"})
    void productsEqualTheirDefinitionOnEveryKindOfView(int m, int k, int n) {
        DoubleMatrix a = random.floats(m, k).toDouble();
        DoubleMatrix b = random.floats(k, n).toDouble();
        DoubleMatrix expected = slowProduct(a, b);
        for (int flips = 0; flips < 8; flips++) {
            checkProduct(new Matrix(0, 0), a, b, expected, flips, 8 * FLOAT * (k + 1));
            checkProduct(new DoubleMatrix(0, 0), a, b, expected, flips, 8 * DOUBLE * (k + 1));
        }
    }

    @ParameterizedTest
    @CsvSource({"0,3", "3,0", "1,1", "9,4", "4,9", "12,600", "60,950", "50000,40", "900,450"})
    void gramMatricesAreExactlySymmetric(int rows, int columns) {
        Matrix a = random.floats(rows, columns);
        DoubleMatrix expected = slowProduct(a.t(), a);
        for (Matrix view : new Matrix[] {a, Matrices.embed(a, a, true)}) {
            Matrix gram = view.gram(task);
            assertClose(expected, gram, 16 * FLOAT * rows);
            assertClose(gram.t(), gram, 0);
            assertClose(expected, view.gramInDouble(task), 200 * DOUBLE * rows);
        }
        assertClose(expected, a.toDouble().gram(task), 200 * DOUBLE * rows);
    }

    @Test
    void threadsChangeNoBit() {
        Matrix a = random.floats(3000, 420);
        DoubleMatrix spd = random.positiveDefinite(900);
        assertArrayEquals(a.gram(threads(1)).data, a.gram(threads(5)).data);
        assertArrayEquals(a.t().times(a, threads(1)).data, a.t().times(a, threads(5)).data);
        assertArrayEquals(Cholesky.of(spd.copy(), threads(1)).inverse(Task.silent()).data,
                Cholesky.of(spd.copy(), threads(5)).inverse(Task.silent()).data);
    }

    @Test
    void longJobsStopWhenCancelled() {
        AtomicInteger polls = new AtomicInteger();
        Task impatient = new Task(new Listener() {
            @Override
            public boolean cancelled() {
                return polls.incrementAndGet() > 2;
            }
        }, 1);
        Matrix a = random.floats(5000, 20);
        assertThrows(CancellationException.class, () -> a.t().times(a, impatient));
        DoubleMatrix spd = random.positiveDefinite(600);
        polls.set(0);
        assertThrows(CancellationException.class, () -> Cholesky.of(spd, impatient));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 7, 9, 10, 70, 257, 530})
    void choleskySolvesAndInverts(int n) {
        DoubleMatrix a = random.positiveDefinite(n);
        double tolerance = 100 * n * DOUBLE;
        DoubleMatrix l = Matrices.embed(a, a, false);
        Cholesky cholesky = Cholesky.of(l, task);
        assertClose(a, l.times(l.t(), task), tolerance);
        for (int k : new int[] {0, 1, 3, 400}) {
            DoubleMatrix b = random.floats(n, k).toDouble();
            for (boolean isTransposed : new boolean[] {false, true}) {
                DoubleMatrix x = Matrices.embed(b, b, isTransposed);
                cholesky.solve(x, task);
                assertClose(b, a.times(x, task), tolerance);
                x.copyFrom(b);
                cholesky.solveLower(x, task);
                assertClose(b, l.times(x, task), tolerance);
            }
        }
        DoubleMatrix b = random.floats(n, 1).toDouble();
        double[] x = Arrays.copyOf(b.data, n + 2);
        cholesky.solve(x);
        assertClose(b, a.times(DoubleMatrix.wrap(x, n, 1), task), tolerance);
        DoubleMatrix inverse = cholesky.inverse(task);
        assertClose(identity(n), a.times(inverse, task), tolerance);
        double[] diagonal = cholesky.computeInverseDiagonal(task);
        for (int i = 0; i < n; i++) {
            assertEquals(inverse.get(i, i), diagonal[i], tolerance);
        }
        assertEquals(Arrays.stream(SymmetricEigen.of(a, 0, Task.silent()).spectrum()).map(Math::log).sum(),
                cholesky.computeLogDeterminant(), tolerance * n);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 32, 33, 100})
    void solveInFloatReadsTheUpperTriangle(int n) {
        DoubleMatrix a = random.positiveDefinite(n);
        Matrix upper = a.toFloat();
        for (int i = 0; i < n; i++) {
            Arrays.fill(upper.data, upper.at(i), upper.at(i) + i, 99);
        }
        Matrix b = random.floats(3, n);
        Matrix x = b.copy();
        double[] diagonal = Cholesky.solveInFloat(upper, x, 0, task);
        double[] tail = Cholesky.solveInFloat(upper, b.copy(), n / 3, task);
        assertClose(b.toDouble(), x.toDouble().times(a, task), 1e-4);
        double[] expected = Cholesky.of(a, task).computeInverseDiagonal(task);
        double tolerance = 1e-4 * Arrays.stream(expected).max().orElse(0);
        assertArrayEquals(expected, diagonal, tolerance);
        assertArrayEquals(Arrays.copyOfRange(expected, n / 3, n), Arrays.copyOfRange(tail, n / 3, n), tolerance);
    }

    @Test
    void solveInFloatRegularisesASingularMatrix() {
        Matrix x = Matrix.wrap(new float[] {2, 2}, 1, 2);
        Cholesky.solveInFloat(Matrix.wrap(new float[] {1, 1, 1, 1}, 2, 2), x, 0, task);
        assertArrayEquals(new float[] {1, 1}, x.data, 1e-3f);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 60, 300})
    void choleskyRefusesWhatIsNotPositiveDefinite(int n) {
        for (double bad : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
            for (int i : new int[] {0, n - 1}) {
                DoubleMatrix a = random.positiveDefinite(n);
                a.set(i, i, bad);
                assertNull(Cholesky.of(a, task), bad + " at " + i);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0,0,0", "1,1,1", "2,2,2", "6,6,0", "6,0,3", "40,40,40", "120,120,5", "120,3,10", "200,30,60"})
    void eigenvectorsAreOrthonormalAndLeading(int n, int rank, int leading) {
        DoubleMatrix a = random.floats(rank, n).gramInDouble(task);
        DoubleMatrix view = Matrices.embed(a, a, false);
        SymmetricEigen eigen = SymmetricEigen.of(view, leading, Task.silent());
        assertClose(a, view, 0);
        double[] spectrum = eigen.spectrum();
        assertArrayEquals(Arrays.copyOf(spectrum, leading), eigen.values());
        double trace = 0;
        for (int i = 0; i < n; i++) {
            assertTrue(i == 0 || spectrum[i] <= spectrum[i - 1]);
            trace += a.get(i, i);
        }
        double tolerance = 20 * n * DOUBLE;
        assertEquals(trace, Arrays.stream(spectrum).sum(), tolerance * trace);
        DoubleMatrix scale = identity(leading);
        for (int i = 0; i < leading; i++) {
            scale.set(i, i, spectrum[i]);
        }
        DoubleMatrix vectors = eigen.vectors();
        assertClose(identity(leading), vectors.gram(task), tolerance);
        assertClose(vectors.times(scale, task), a.times(vectors, task), tolerance * trace);
    }

    @Test
    void eigenInSinglePrecisionAgreesWithDouble() {
        Matrix a = random.floats(90, 60).gram(task);
        SymmetricEigen single = SymmetricEigen.of(a, 4, task);
        SymmetricEigen expected = SymmetricEigen.of(a.toDouble(), 4, task);
        assertArrayEquals(expected.spectrum(), single.spectrum(), 1e-5 * expected.spectrum()[0]);
        assertArrayEquals(expected.vectors().data, single.vectors().data, 1e-3);
    }

    @Test
    void eigenRefusesNaN() {
        DoubleMatrix a = identity(3);
        a.set(1, 1, Double.NaN);
        assertThrows(ArithmeticException.class, () -> SymmetricEigen.of(a, 1, Task.silent()));
    }

    @ParameterizedTest
    @CsvSource({"5,0,0,1", "0,0,0,1", "1,1,1,1", "30,6,0,1", "4,9,4,1", "900,40,40,1", "900,40,7,1", "300,20,20,0.7",
        "300,20,20,0.6", "300,20,20,0.5", "300,20,20,0.1", "700,280,280,1"})
    void orthonormalColumnsSpanTheInput(int rows, int columns, int rank, double decay) {
        Matrix mixing = random.floats(rank, columns);
        for (int i = 0; i < mixing.data.length; i++) {
            mixing.data[i] *= (float) (Math.pow(decay, i / columns) / Math.sqrt(rank));
        }
        Matrix a = random.floats(rows, rank).times(mixing, task);
        Matrix q = Orthonormal.computeBasis(a, Task.silent());
        assertClose(identity(Math.min(rows, columns)), q.gramInDouble(task), 30 * FLOAT);
        assertClose(a, q.times(q.t().times(a, task), task), 20 * FLOAT * (columns + 10));
    }

    private <M extends Dense<M>> void checkProduct(M kind, Dense<?> a, Dense<?> b, DoubleMatrix expected, int flips,
            double tolerance) {
        M left = Matrices.embed(kind, a, (flips & 1) != 0);
        M right = Matrices.embed(kind, b, (flips & 2) != 0);
        M c = Matrices.embed(kind, expected, (flips & 4) != 0);
        c.addProduct(-1, left, right, task);
        assertClose(new Matrix(c.rows(), c.columns()), c, tolerance);
        c.setProduct(left, right, task);
        assertClose(expected, c, tolerance);
        Matrices.assertSurroundingsUntouched(c);
    }
}
