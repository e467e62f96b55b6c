package org.lampflow.task;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

public final class Refusals {
    private Refusals() {
    }

    /** The call throws the exception that users can act on, and its message holds these words. */
    public static void assertRefused(String words, Executable call) {
        String message = assertThrows(LampException.class, call).getMessage();
        assertTrue(message.contains(words), message);
    }
}
