package org.lampflow.cli;

import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import org.lampflow.task.Listener;

/** The log and progress on stderr: one line that is redrawn on a terminal, and a line now and then in a file. */
final class Terminal implements Listener, AutoCloseable {
    private final PrintStream err;
    private final boolean redraws = System.console() != null;
    private final long pause = TimeUnit.MILLISECONDS.toNanos(redraws ? 100 : 5000);
    private volatile long printed = System.nanoTime() - pause;
    private int drawn;

    Terminal(PrintStream err) {
        this.err = err;
    }

    @Override
    public synchronized void log(String line) {
        close();
        err.println(line);
    }

    @Override
    public void progress(String stage, double share) {
        if (System.nanoTime() - printed >= pause) {
            printed = System.nanoTime();
            draw(stage + ": " + (int) (100 * share) + "%");
        }
    }

    private synchronized void draw(String line) {
        close();
        err.print(redraws ? line : line + System.lineSeparator());
        err.flush();
        drawn = redraws ? line.length() : 0;
    }

    /** Wipes the progress line. */
    @Override
    public synchronized void close() {
        if (drawn > 0) {
            err.print("\r" + " ".repeat(drawn) + "\r");
            drawn = 0;
        }
    }
}
