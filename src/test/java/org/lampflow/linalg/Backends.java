package org.lampflow.linalg;

import java.util.function.Supplier;

/** Lets the tests of other packages choose the back end. */
public enum Backends {
    OPENBLAS, EJML;

    public <T> T run(Supplier<T> job) {
        Linalg.setBackend(this == EJML ? new Ejml("under test") : new OpenBlas());
        try {
            return job.get();
        } finally {
            Linalg.release();
            Linalg.setBackend(null);
        }
    }
}
