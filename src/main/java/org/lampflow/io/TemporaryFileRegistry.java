package org.lampflow.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps track of hidden, half-written files. Ctrl-C removes them through a shutdown hook. A killed process cannot, so
 * each is locked while it is written, and the next writer removes those whose lock has gone.
 */
final class TemporaryFileRegistry {
    static final String PREFIX = ".lamp-";
    private static final String SUFFIX = ".part";
    private static final Pattern WRITER_PID = Pattern.compile("-(\\d{1,10})-\\w+\\.part$");
    private static final long ABANDONED_AFTER = TimeUnit.DAYS.toMillis(1);
    private static final Set<Path> OPEN_FILES = new HashSet<>();
    private static boolean hooked;
    private static boolean exiting;

    private TemporaryFileRegistry() {
    }

    /** A new name beside the target, which must be in a directory given by its real path. */
    static Path createName(Path target) {
        sweep(target);
        return target.resolveSibling(getPrefix(target) + ProcessHandle.current().pid() + "-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX);
    }

    /** The directory that may go with an unfinished file. It shares that file's lock and fate. */
    static Path getStagingDirectory(Path file) {
        return file.resolveSibling(file.getFileName() + "s");
    }

    static FileChannel create(Path file) throws IOException {
        FileChannel channel = runUninterrupted(() -> {
            if (!hooked) {
                Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFileRegistry::exit, "LAMP clean-up"));
                hooked = true;
            }
            OPEN_FILES.add(file);
            return FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ,
                    StandardOpenOption.WRITE);
        });
        lock(channel);
        return channel;
    }

    /** Runs a step wholly before the clean-up of Ctrl-C, or not at all. */
    static synchronized <T> T runUninterrupted(Step<T> step) throws IOException {
        if (exiting) {
            throw new CancellationException("Cancelled.");
        }
        return step.run();
    }

    static void closeAndDiscard(FileChannel channel, Path file) {
        try {
            channel.close();
        } catch (IOException irrelevantToDiscardedData) {
            return;
        } finally {
            discard(file);
        }
    }

    static synchronized void discard(Path file) {
        if (delete(file)) {
            OPEN_FILES.remove(file);
        }
    }

    private static synchronized void exit() {
        exiting = true;
        OPEN_FILES.forEach(TemporaryFileRegistry::delete);
    }

    private static synchronized boolean isOpenHere(Path file) {
        return OPEN_FILES.contains(file);
    }

    static String getPrefix(Path target) {
        return PREFIX + Integer.toHexString(target.getFileName().toString().hashCode()) + "-";
    }

    /** Some cluster file systems hide other machines' locks, so files for other targets get a day's grace. */
    static void sweep(Path target) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(target.getParent(), PREFIX + "*" + SUFFIX)) {
            for (Path file : files) {
                long modified = file.toFile().lastModified();
                boolean due = file.getFileName().toString().startsWith(getPrefix(target)) && !hasLiveWriter(file)
                        || modified > 0 && System.currentTimeMillis() - modified > ABANDONED_AFTER;
                if (due && !isOpenHere(file) && isAbandoned(file)) {
                    // An interrupted commit may still need this file.
                    RenameJournal.recoverDirectory(target.getParent());
                    delete(file);
                }
            }
        } catch (IOException | DirectoryIteratorException unlisted) {
            // A directory that cannot be listed may still be written to.
            return;
        }
    }

    /** A file is unlocked just after its creation and just before its rename, so its name holds the writer's pid. */
    private static boolean hasLiveWriter(Path file) {
        Matcher name = WRITER_PID.matcher(file.getFileName().toString());
        return name.find() && ProcessHandle.of(Long.parseLong(name.group(1)))
                .filter(process -> !process.equals(ProcessHandle.current())).isPresent();
    }

    private static boolean isAbandoned(Path file) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            return lock(channel);
        } catch (IOException notOursToJudge) {
            return false;
        }
    }

    private static boolean lock(FileChannel channel) {
        try {
            // A byte far past the data, because on Windows a lock keeps readers out.
            return channel.tryLock(Long.MAX_VALUE - 1, 1, false) != null;
        } catch (IOException | OverlappingFileLockException noLockToBeHad) {
            return false;
        }
    }

    private static boolean delete(Path file) {
        try {
            if (Files.isDirectory(getStagingDirectory(file), LinkOption.NOFOLLOW_LINKS)) {
                try (Stream<Path> tree = Files.walk(getStagingDirectory(file))) {
                    tree.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
                }
            }
            Files.deleteIfExists(file);
            return true;
        } catch (IOException | UncheckedIOException leftForTheNextSweep) {
            return false;
        }
    }

    interface Step<T> {
        T run() throws IOException;
    }
}
