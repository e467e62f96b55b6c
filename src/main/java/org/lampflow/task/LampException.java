package org.lampflow.task;

/** A fault that the user can fix. The message names the cause and the remedy, and is shown without a stack trace. */
public final class LampException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LampException(String message) {
        super(message);
    }

    public LampException(String message, Throwable cause) {
        super(message, cause);
    }
}
