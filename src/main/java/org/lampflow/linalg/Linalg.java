package org.lampflow.linalg;

import java.util.function.Supplier;

/** Chooses the back end, once: OpenBLAS if it loads, and otherwise EJML. {@code -Dlamp.backend=ejml} forces EJML. */
public final class Linalg {
    /** Small jobs may keep this much, since taking it from the system again would double their time. */
    private static final long HEAP_SLACK = 256L << 20;

    private static volatile Backend backend;
    private static volatile long baselineHeapBytes = Long.MAX_VALUE;

    private Linalg() {
    }

    /** For the log: "OpenBLAS" and its version, or "EJML" and why. Waits until the back end has loaded. */
    public static String describeBackend() {
        return getBackend().name();
    }

    /** Whether EJML is in use only because OpenBLAS is missing or broken. */
    public static boolean hasFailedToLoad() {
        return getBackend() instanceof Ejml && !isEjmlForced();
    }

    /** Starts loading the back end, so that it overlaps with whatever the caller does next. */
    public static void preload() {
        if (backend == null) {
            Thread loader = new Thread(Linalg::getBackend, "LAMP back end loader");
            loader.setDaemon(true);
            loader.start();
        }
    }

    /**
     * Runs a job in a JVM that stays up, as Fiji's does, and gives its memory back. Left alone, the collector answers
     * one job after another by growing the heap to gigabytes.
     */
    public static <T> T runJob(Supplier<T> job) {
        baselineHeapBytes = Math.min(baselineHeapBytes, Runtime.getRuntime().totalMemory());
        preload();
        try {
            return job.get();
        } finally {
            release();
            if (Runtime.getRuntime().totalMemory() > baselineHeapBytes + HEAP_SLACK) {
                System.gc();
                baselineHeapBytes = Runtime.getRuntime().totalMemory();
            }
        }
    }

    /** Frees the scratch space outside the heap. Safe at any time, also while other jobs run. */
    static void release() {
        Backend loaded = backend;
        if (loaded != null) {
            loaded.release();
        }
    }

    static Backend getBackend() {
        Backend loaded = backend;
        return loaded == null ? initialiseBackend() : loaded;
    }

    /** For the tests, which hold both back ends to the same properties. */
    static void setBackend(Backend replacement) {
        backend = replacement;
    }

    private static synchronized Backend initialiseBackend() {
        if (backend == null) {
            backend = loadBackend();
        }
        return backend;
    }

    private static boolean isEjmlForced() {
        return "ejml".equalsIgnoreCase(System.getProperty("lamp.backend"));
    }

    private static Backend loadBackend() {
        if (isEjmlForced()) {
            return new Ejml("chosen by lamp.backend");
        }
        try {
            return new OpenBlas();
        } catch (LinkageError | RuntimeException | OutOfMemoryError e) {
            return new Ejml("slower; OpenBLAS did not load: " + describeFailure(e));
        }
    }

    private static String describeFailure(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure.getCause() instanceof ClassNotFoundException) {
            return "its jars are not installed";
        }
        if (failure instanceof UnsatisfiedLinkError && message.contains("java.library.path")) {
            return "its native library for this platform is not installed";
        }
        return (failure.getMessage() == null && failure.getCause() != null ? failure.getCause() : failure)
                .toString().split("\\R")[0];
    }
}
