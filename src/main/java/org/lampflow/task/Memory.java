package org.lampflow.task;

import java.util.function.Supplier;

/** Refuses a job that cannot fit before it starts. */
public final class Memory {
    /** Native scratch space of the linear algebra, and the collector's own slack. */
    private static final long RESERVE = 48L << 20;

    private Memory() {
    }

    /** The most that this JVM may use, which unlike the free memory is the same in every run. */
    public static long limit() {
        return Runtime.getRuntime().maxMemory();
    }

    public static boolean fits(long bytes) {
        if (bytes + RESERVE > available() && bytes + RESERVE <= limit()) {
            System.gc();
        }
        return bytes + RESERVE <= available();
    }

    /** Throws unless the bytes are free. The remedy is a setting that needs less, such as "Use fewer modes". */
    public static void require(long bytes, String job, String remedy) {
        if (!fits(bytes)) {
            throw new Shortage(Text.format("%s needs about %s of memory, and %s is free. %s", job,
                    Text.bytes(bytes + RESERVE), Text.bytes(available()), remedy),
                    limit() - available() + bytes + bytes / 4 + RESERVE).createRefusal(0);
        }
    }

    /** Runs a job of several stages. If one lacks memory, the refusal names a heap that holds the later ones too. */
    public static <T> T runStages(long peakBytes, Supplier<T> job) {
        long heapBytes = limit() - available() + peakBytes + RESERVE;
        try {
            return job.get();
        } catch (LampException e) {
            throw e.getCause() instanceof Shortage shortage ? shortage.createRefusal(heapBytes) : e;
        } catch (OutOfMemoryError e) {
            throw new Shortage("Java ran out of its " + Text.bytes(limit()) + " of memory. Use fewer frames",
                    2 * limit()).createRefusal(heapBytes);
        }
    }

    /** The cause of a refusal, with the heap that the refused stage needs. */
    private static final class Shortage extends Exception {
        private static final long serialVersionUID = 1L;

        private final long heapBytes;

        Shortage(String message, long heapBytes) {
            super(message);
            this.heapBytes = heapBytes;
        }

        LampException createRefusal(long minHeapBytes) {
            return new LampException(Text.format("%s, or give Java %d MB (Edit > Options > Memory & Threads in Fiji, "
                    + "LAMP_MEMORY=%<dm in the shell).", getMessage(), (Math.max(heapBytes, minHeapBytes) >> 20) + 1),
                    this);
        }
    }

    private static long available() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }
}
