package org.lampflow.linalg;

import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.lampflow.linalg.OpenBlas.check;

import org.bytedeco.openblas.global.openblas;

/**
 * The steps of LAPACK's symmetric eigensolvers, called one by one: no driver gives all the eigenvalues with only some
 * of the vectors, and back-transforming the other vectors is a third of the work.
 */
final class LapackEigen {
    private static final byte LOWER = 'L';
    private static final byte LEFT = 'L';
    private static final byte PLAIN = 'N';
    private static final byte TRIDIAGONAL = 'I';

    private LapackEigen() {
    }

    /** See {@link Backend#eigen}. */
    static void solve(Dense<?> symmetric, double[] values, DoubleMatrix vectors) {
        int n = symmetric.rows();
        int count = vectors.rows();
        int first = (n - count) * n;
        byte job = count == 0 ? PLAIN : TRIDIAGONAL;
        boolean inDouble = symmetric instanceof DoubleMatrix;
        try (NativeBlock a = new NativeBlock();
                NativeBlock diagonal = new NativeBlock().reserve(n, inDouble);
                NativeBlock offDiagonal = new NativeBlock().reserve(n, inDouble);
                NativeBlock tau = new NativeBlock().reserve(n, inDouble);
                NativeBlock z = new NativeBlock().reserve((long) n * n, inDouble)) {
            a.load(symmetric, inDouble);
            if (inDouble) {
                check("dsytrd", openblas.LAPACKE_dsytrd(LAPACK_COL_MAJOR, LOWER, n, a.doubles, n, diagonal.doubles,
                        offDiagonal.doubles, tau.doubles));
                check("dstedc", openblas.LAPACKE_dstedc(LAPACK_COL_MAJOR, job, n, diagonal.doubles,
                        offDiagonal.doubles, z.doubles, n));
                check("dormtr", openblas.LAPACKE_dormtr(LAPACK_COL_MAJOR, LEFT, LOWER, PLAIN, n, count, a.doubles, n,
                        tau.doubles, z.doubles.position(first), n));
            } else {
                check("ssytrd", openblas.LAPACKE_ssytrd(LAPACK_COL_MAJOR, LOWER, n, a.floats, n, diagonal.floats,
                        offDiagonal.floats, tau.floats));
                check("sstedc", openblas.LAPACKE_sstedc(LAPACK_COL_MAJOR, job, n, diagonal.floats,
                        offDiagonal.floats, z.floats, n));
                check("sormtr", openblas.LAPACKE_sormtr(LAPACK_COL_MAJOR, LEFT, LOWER, PLAIN, n, count, a.floats, n,
                        tau.floats, z.floats.position(first), n));
            }
            Dense<?> results = symmetric.create(count + 1, n);
            z.store(results.rowRange(0, count), first);
            diagonal.store(results.rowRange(count, count + 1));
            vectors.copyFrom(results.rowRange(0, count));
            DoubleMatrix.wrap(values, 1, n).copyFrom(results.rowRange(count, count + 1));
        }
    }
}
