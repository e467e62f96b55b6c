package org.lampflow.task;

/** Where a job reports, and how it is stopped. Any thread may call it. */
public interface Listener {
    /** One line for the user's log. */
    default void log(String line) {
    }

    /** The share of the named stage that is done, from 0 to 1. */
    default void progress(String stage, double share) {
    }

    /** Polled often, so it must be cheap. */
    default boolean cancelled() {
        return false;
    }
}
