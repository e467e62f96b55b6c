package org.lampflow.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.lampflow.task.LampException;

/** Turns the system's file errors into messages that a user can act on. */
public final class FileErrors {
    private FileErrors() {
    }

    public static RuntimeException reading(Path file, IOException cause) {
        return failure("Cannot read " + file, cause, "Check the path and the file.");
    }

    public static RuntimeException writing(Path file, IOException cause) {
        return failure("Cannot write " + file, cause,
                "Choose a directory that exists, that you may write to and that has enough free space.");
    }

    private static RuntimeException failure(String what, IOException cause, String remedy) {
        if (cause instanceof ClosedByInterruptException) {
            return new CancellationException("Cancelled.");
        }
        return new LampException(what + ": " + reason(cause) + ". " + remedy, cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof EOFException) {
            return "the file is cut short";
        }
        String reason = cause instanceof FileSystemException ? ((FileSystemException) cause).getReason()
                : cause.getMessage();
        return reason == null ? "the system refused" : reason;
    }
}
