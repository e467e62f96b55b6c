package org.lampflow.command;

import org.lampflow.command.host.LastRun;

/** What the last command found, for macros: {@code call("org.lampflow.command.Results.get", "method")}. */
public final class Results {
    private Results() {
    }

    /** The value as text, or "" if the last command found none of this name. After a failure, "error" says why. */
    public static String get(String name) {
        return String.valueOf(LastRun.getValues().getOrDefault(name, ""));
    }

    /** The names that {@link #get} knows, with spaces between them. */
    public static String names() {
        return String.join(" ", LastRun.getValues().keySet());
    }
}
