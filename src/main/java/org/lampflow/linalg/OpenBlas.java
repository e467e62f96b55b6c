package org.lampflow.linalg;

import static org.bytedeco.openblas.global.openblas.CblasLeft;
import static org.bytedeco.openblas.global.openblas.CblasLower;
import static org.bytedeco.openblas.global.openblas.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas.CblasRight;
import static org.bytedeco.openblas.global.openblas.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas.CblasTrans;
import static org.bytedeco.openblas.global.openblas.CblasUpper;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.bytedeco.javacpp.ClassProperties;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;
import org.lampflow.task.Task;

/** OpenBLAS through JavaCPP. LAPACK is column-major, so it sees each matrix transposed: our lower is its upper. */
final class OpenBlas implements Backend {
    private static final byte UPPER = 'U';
    private static final byte LOWER = 'L';
    private static final int PANEL_WIDTH = 32;
    private static final String WINDOWS_LIBRARY = "libopenblas";

    private final Deque<Scratch> pool = new ConcurrentLinkedDeque<>();
    private final String name;

    OpenBlas() {
        if (Loader.getPlatform().startsWith("windows")) {
            // There JavaCPP loads OpenBLAS twice, under two names, and sets the threads of the first. Make that ours.
            Class<?> presets = org.bytedeco.openblas.presets.openblas.class;
            ClassProperties properties = Loader.loadProperties(presets, Loader.loadProperties(), true);
            Loader.loadLibrary(presets, Loader.findLibrary(presets, properties, WINDOWS_LIBRARY), WINDOWS_LIBRARY);
        }
        Loader.load(openblas.class);
        try {
            String version = Loader.getVersion("org.bytedeco", "openblas");
            name = version == null ? "OpenBLAS" : "OpenBLAS " + version.split("-")[0];
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // Functions are linked on first use: a clash with another JavaCPP must show now, while EJML can step in.
        factor(DoubleMatrix.wrap(new double[] {1}, 1, 1));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void multiply(Product product, Dense<?> c, boolean add, Task task) {
        boolean inDouble = c instanceof DoubleMatrix;
        try (Scratch scratch = acquireScratch()) {
            if (add) {
                scratch.c.load(c, inDouble);
            } else {
                scratch.c.reserve((long) c.rows() * c.columns(), inDouble);
            }
            for (int first = 0; first < product.getDepth(); first += Product.DEPTH) {
                task.checkCancelled();
                accumulate(product.sliceTerms(first, Product.DEPTH), add || first > 0 ? 1 : 0, inDouble, scratch);
            }
            scratch.c.store(c);
        }
    }

    @Override
    public boolean factor(DoubleMatrix a) {
        try (Scratch scratch = acquireScratch()) {
            int n = scratch.a.load(a, true);
            int info = openblas.LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, UPPER, n, scratch.a.doubles, n);
            scratch.a.store(a);
            return info == 0;
        }
    }

    @Override
    public void solve(DoubleMatrix l, DoubleMatrix b) {
        try (Scratch scratch = acquireScratch()) {
            int n = scratch.a.load(l, true);
            int width = scratch.b.load(b, true);
            openblas.cblas_dtrsm(CblasRowMajor, b.transposed ? CblasRight : CblasLeft, CblasLower,
                    l.transposed == b.transposed ? CblasNoTrans : CblasTrans, CblasNonUnit,
                    b.stored().rows(), width, 1, scratch.a.doubles, n, scratch.b.doubles, width);
            scratch.b.store(b);
        }
    }

    /** LAPACK's triangular inverse is slower than substitution in the trailing columns of the identity. */
    @Override
    public double[] solveInFloat(Matrix a, Matrix b, int start) {
        try (Scratch scratch = acquireScratch()) {
            int n = scratch.a.load(a, false);
            if (openblas.LAPACKE_spotrf_work(LAPACK_COL_MAJOR, LOWER, n, scratch.a.floats, n) != 0) {
                return null;
            }
            scratch.b.load(b, false);
            if (b.rows() == 1) {
                // LAPACK would first repack the triangle, which takes longer than one solve.
                for (int transposition : new int[] {CblasTrans, CblasNoTrans}) {
                    openblas.cblas_strsv(CblasRowMajor, CblasUpper, transposition, CblasNonUnit, n, scratch.a.floats,
                            n, scratch.b.floats, 1);
                }
            } else {
                openblas.LAPACKE_spotrs_work(LAPACK_COL_MAJOR, LOWER, n, b.rows(), scratch.a.floats, n,
                        scratch.b.floats, n);
            }
            scratch.b.store(b);
            double[] diagonal = new double[n];
            for (int first = start; first < n; first += PANEL_WIDTH) {
                int width = Math.min(PANEL_WIDTH, n - first);
                int height = n - first;
                Matrix panel = Matrix.wrap(scratch.getBuffer(PANEL_WIDTH * n), height, width);
                Arrays.fill(panel.data, 0, height * width, 0);
                for (int i = 0; i < width; i++) {
                    panel.set(i, i, 1);
                }
                scratch.b.load(panel, false);
                openblas.cblas_strsm(CblasRowMajor, CblasLeft, CblasUpper, CblasTrans, CblasNonUnit, height, width, 1,
                        scratch.a.floats.getPointer(first * (n + 1L)), n, scratch.b.floats, width);
                scratch.b.store(panel);
                for (int row = 0; row < height; row++) {
                    for (int i = 0, from = row * width; i < Math.min(width, row + 1); i++) {
                        diagonal[first + i] += panel.data[from + i] * panel.data[from + i];
                    }
                }
            }
            return diagonal;
        }
    }

    @Override
    public void eigen(Dense<?> symmetric, double[] values, DoubleMatrix vectors) {
        OpenBlasThreads.beginCall();
        try {
            LapackEigen.solve(symmetric, values, vectors);
        } finally {
            OpenBlasThreads.endCall();
        }
    }

    @Override
    public Matrix householder(Matrix tall) {
        int m = tall.rows();
        int n = tall.columns();
        Matrix columns = tall.t().copy();
        OpenBlasThreads.beginCall();
        try (NativeBlock a = new NativeBlock(); NativeBlock tau = new NativeBlock().reserve(n, false)) {
            a.load(columns, false);
            check("sgeqrf", openblas.LAPACKE_sgeqrf(LAPACK_COL_MAJOR, m, n, a.floats, m, tau.floats));
            check("sorgqr", openblas.LAPACKE_sorgqr(LAPACK_COL_MAJOR, m, n, n, a.floats, m, tau.floats));
            a.store(columns);
        } finally {
            OpenBlasThreads.endCall();
        }
        return columns.t().copy();
    }

    @Override
    public void release() {
        for (Scratch scratch = pool.poll(); scratch != null; scratch = pool.poll()) {
            scratch.a.close();
            scratch.b.close();
            scratch.c.close();
        }
    }

    static void check(String routine, int info) {
        if (info != 0) {
            throw new ArithmeticException("LAPACK's " + routine + " failed with code " + info);
        }
    }

    private static void accumulate(Product product, int beta, boolean inDouble, Scratch scratch) {
        int m = product.a.rows();
        int n = product.b.columns();
        int k = product.getDepth();
        int aFlag = product.a.transposed ? CblasTrans : CblasNoTrans;
        int bFlag = product.b.transposed ? CblasTrans : CblasNoTrans;
        int aWidth = scratch.a.load(product.a, inDouble);
        int bWidth = product.lower ? 0 : scratch.b.load(product.b, inDouble);
        if (product.lower && inDouble) {
            openblas.cblas_dsyrk(CblasRowMajor, CblasLower, aFlag, n, k,
                    product.alpha, scratch.a.doubles, aWidth, beta, scratch.c.doubles, n);
        } else if (product.lower) {
            openblas.cblas_ssyrk(CblasRowMajor, CblasLower, aFlag, n, k,
                    (float) product.alpha, scratch.a.floats, aWidth, beta, scratch.c.floats, n);
        } else if (inDouble) {
            openblas.cblas_dgemm(CblasRowMajor, aFlag, bFlag, m, n, k, product.alpha,
                    scratch.a.doubles, aWidth, scratch.b.doubles, bWidth, beta, scratch.c.doubles, n);
        } else {
            openblas.cblas_sgemm(CblasRowMajor, aFlag, bFlag, m, n, k, (float) product.alpha,
                    scratch.a.floats, aWidth, scratch.b.floats, bWidth, beta, scratch.c.floats, n);
        }
    }

    private Scratch acquireScratch() {
        Scratch scratch = pool.poll();
        OpenBlasThreads.beginCall();
        return scratch == null ? new Scratch() : scratch;
    }

    /** Memory for the operands of one tile. The pool holds as many as there were threads at work at once. */
    private final class Scratch implements AutoCloseable {
        private final NativeBlock a = new NativeBlock();
        private final NativeBlock b = new NativeBlock();
        private final NativeBlock c = new NativeBlock();
        private float[] buffer = new float[0];

        float[] getBuffer(int length) {
            buffer = buffer.length < length ? new float[length] : buffer;
            return buffer;
        }

        @Override
        public void close() {
            pool.push(this);
            OpenBlasThreads.endCall();
        }
    }
}
