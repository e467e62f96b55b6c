package org.lampflow.linalg;

import java.util.Objects;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.openblas.presets.openblas_nolapack.MklSetNumThreadsLocal;
import org.bytedeco.openblas.presets.openblas_nolapack.SetNumThreads;

/**
 * OpenBLAS's thread count, which every plugin in the process shares. LAMP has its own threads, so the count is 1 while
 * any of its calls runs, and is restored when the last returns.
 */
final class OpenBlasThreads {
    private static final SetNumThreads SETTER = new SetNumThreads() { }.put(findSymbol("openblas_set_num_threads"));
    /** The presets do not bind this function. Their pointer type for int f(int) calls it, as C ignores the argument. */
    private static final MklSetNumThreadsLocal GETTER =
            new MklSetNumThreadsLocal() { }.put(findSymbol("openblas_get_num_threads"));

    private static int callCount;
    private static int savedCount;

    private OpenBlasThreads() {
    }

    private static Pointer findSymbol(String name) {
        return Objects.requireNonNull(Loader.addressof(name), name);
    }

    static int getCount() {
        return GETTER.call(0);
    }

    static synchronized void beginCall() {
        if (callCount++ == 0) {
            savedCount = getCount();
            if (savedCount > 1) {
                SETTER.call(1);
            }
        }
    }

    static synchronized void endCall() {
        if (--callCount == 0 && savedCount > 1) {
            SETTER.call(savedCount);
        }
    }
}
