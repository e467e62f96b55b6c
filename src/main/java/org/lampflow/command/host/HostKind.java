package org.lampflow.command.host;

/** Where a command was started, which decides where its results go. */
enum HostKind {
    /** The menu or a macro. Results open in windows. */
    IMAGEJ,
    /** SciJava's CommandService. Results are handed to the caller. */
    SERVICE,
    /** Inputs and results are files. */
    SHELL
}
