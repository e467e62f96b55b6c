package org.lampflow.task;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskTest {
    @Test
    void cancellingAbandonsACallThatIsStillRunning() {
        AtomicBoolean isStarted = new AtomicBoolean();
        Semaphore release = new Semaphore(0);
        Task task = new Task(new Listener() {
            @Override
            public boolean cancelled() {
                return isStarted.get();
            }
        }, 1);
        assertThrows(CancellationException.class, () -> task.runAbandonable(() -> {
            isStarted.set(true);
            release.acquireUninterruptibly();
        }));
        release.release();
    }

    @Test
    void aBackgroundJobOverlapsTheForegroundAndEndsBeforeTheCallReturns() {
        Semaphore foregroundStarted = new Semaphore(0);
        AtomicBoolean hasEnded = new AtomicBoolean();
        assertEquals("result", new Task(new Listener() { }, 2).runAlongside(() -> {
            foregroundStarted.acquireUninterruptibly();
            hasEnded.set(true);
        }, () -> {
            foregroundStarted.release();
            return "result";
        }));
        assertTrue(hasEnded.get());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aBackgroundJobThrowsItsOwnException(int threadCount) {
        assertEquals("disk full", assertThrows(LampException.class, () -> new Task(new Listener() { }, threadCount)
                .runAlongside(() -> {
                    throw new LampException("disk full");
                }, () -> 0)).getMessage());
    }

    @Test
    void anAbandonableCallThrowsItsOwnException() {
        assertEquals("singular", assertThrows(ArithmeticException.class, () -> Task.silent().runAbandonable(() -> {
            throw new ArithmeticException("singular");
        })).getMessage());
    }
}
