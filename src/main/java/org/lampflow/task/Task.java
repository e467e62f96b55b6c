package org.lampflow.task;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** What every long job is given: a log, a progress bar, a way to be cancelled, and a number of threads. */
public final class Task {
    private static final ThreadLocal<Boolean> INSIDE_LOOP = ThreadLocal.withInitial(() -> false);

    private static final int POLL_INTERVAL_MILLIS = 50;

    private final Listener listener;
    private final int threads;

    public Task(Listener listener, int threads) {
        this.listener = listener;
        this.threads = Math.max(1, threads);
    }

    /** Reports nowhere and uses every core. */
    public static Task silent() {
        return new Task(new Listener() { }, Runtime.getRuntime().availableProcessors());
    }

    /** The same task without its log, for the inner steps of a larger job. */
    public Task quiet() {
        return new Task(new Listener() {
            @Override
            public void progress(String stage, double share) {
                listener.progress(stage, share);
            }

            @Override
            public boolean cancelled() {
                return listener.cancelled();
            }
        }, threads);
    }

    public int threads() {
        return threads;
    }

    public void log(String line) {
        listener.log(line);
    }

    /** Reports progress, and stops the job if it was cancelled. */
    public void progress(String stage, long done, long total) {
        checkCancelled();
        listener.progress(stage, total == 0 ? 1 : (double) done / total);
    }

    /** Throws {@link CancellationException} once the user has cancelled. */
    public void checkCancelled() {
        if (listener.cancelled() || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("Cancelled.");
        }
    }

    /** Like {@link #forEach(int, IntConsumer)}, with a progress bar. */
    public void forEach(String stage, int count, IntConsumer body) {
        AtomicInteger done = new AtomicInteger();
        forEach(count, index -> {
            body.accept(index);
            progress(stage, done.incrementAndGet(), count);
        });
    }

    /**
     * Runs the body for 0 to count - 1 on all threads. No thread outlives the call, and a loop inside another runs on
     * its caller's thread. Of several failures, that of the lowest index is thrown, so messages repeat.
     */
    public void forEach(int count, IntConsumer body) {
        if (threads == 1 || count <= 1 || INSIDE_LOOP.get()) {
            for (int index = 0; index < count; index++) {
                checkCancelled();
                body.accept(index);
            }
            return;
        }
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Failure> failure = new AtomicReference<>();
        Runnable worker = () -> work(count, body, next, failure);
        List<Thread> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, count); i++) {
            Thread helper = new Thread(worker, "LAMP worker " + i);
            helper.setDaemon(true);
            helper.start();
            helpers.add(helper);
        }
        worker.run();
        helpers.forEach(Task::join);
        if (failure.get() != null) {
            failure.get().rethrow();
        }
    }

    /** The results of a parallel loop, in order. */
    public <T> List<T> map(int count, IntFunction<T> body) {
        List<T> results = new ArrayList<>(Collections.nCopies(count, null));
        forEach(count, index -> results.set(index, body.apply(index)));
        return results;
    }

    /**
     * Runs a call that cannot check for cancelling. If the job is cancelled, this returns at once, and the call ends on
     * a thread of its own. So it must write only to objects that are then dropped.
     */
    public void runAbandonable(Runnable call) {
        FutureTask<Void> future = new FutureTask<>(call, null);
        Thread.ofPlatform().daemon().name("LAMP library call").start(future);
        while (true) {
            checkCancelled();
            try {
                future.get(POLL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException e) {
                continue;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (ExecutionException e) {
                new Failure(0, e.getCause()).rethrow();
            }
        }
    }

    /**
     * Returns the result of {@code foreground}, while {@code background} runs on a thread of its own. With one thread,
     * {@code background} runs first. No thread outlives the call.
     */
    public <T> T runAlongside(Runnable background, Supplier<T> foreground) {
        if (threads == 1) {
            background.run();
            return foreground.get();
        }
        FutureTask<Void> future = new FutureTask<>(background, null);
        Thread helper = Thread.ofPlatform().daemon().name("LAMP background worker").start(future);
        T result;
        try {
            result = foreground.get();
        } finally {
            join(helper);
        }
        if (future.state() == Future.State.FAILED) {
            new Failure(0, future.exceptionNow()).rethrow();
        }
        return result;
    }

    private void work(int count, IntConsumer body, AtomicInteger next, AtomicReference<Failure> failure) {
        INSIDE_LOOP.set(true);
        int index = 0;
        try {
            while (failure.get() == null) {
                index = next.getAndIncrement();
                if (index >= count) {
                    break;
                }
                checkCancelled();
                body.accept(index);
            }
        } catch (RuntimeException | Error cause) {
            failure.accumulateAndGet(new Failure(index, cause), (a, b) -> a == null || b.index < a.index ? b : a);
        } finally {
            INSIDE_LOOP.remove();
        }
    }

    private static void join(Thread helper) {
        boolean interrupted = false;
        while (helper.isAlive()) {
            try {
                helper.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static final class Failure {
        private final int index;
        private final Throwable cause;

        Failure(int index, Throwable cause) {
            this.index = index;
            this.cause = cause;
        }

        void rethrow() {
            if (cause instanceof Error) {
                throw (Error) cause;
            }
            throw (RuntimeException) cause;
        }
    }
}
