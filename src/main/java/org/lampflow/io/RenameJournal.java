package org.lampflow.io;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Makes several renames one transaction. The list is written to a locked hidden file before the first rename, so that
 * commits to one target never interleave, and the next reader or writer completes a commit whose process was killed.
 */
public final class RenameJournal {
    private static final String SUFFIX = "commit.journal";

    private RenameJournal() {
    }

    /** One of the two paths is a temporary file. The destination does not exist when its turn comes. */
    record Move(Path from, Path to) {
    }

    /** Completes an interrupted commit to {@code target} or, if that is a directory, to a file in it. */
    public static void recoverTarget(Path target) {
        try {
            Path real = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath().normalize();
            if (real.getParent() != null && Files.exists(getJournal(real))) {
                commitMoves(real, List::of);
            }
            if (Files.isDirectory(real)) {
                recoverDirectory(real);
            }
        } catch (IOException e) {
            throw FileErrors.reading(target, e);
        }
    }

    /** Runs {@code check} while no commit to {@code target}, a real path, is in progress. It must not be nested. */
    public static void checkExclusively(Path target, Runnable check) {
        try {
            commitMoves(target, () -> {
                check.run();
                return List.of();
            });
        } catch (IOException e) {
            throw FileErrors.writing(target, e);
        }
    }

    static void recoverDirectory(Path directory) throws IOException {
        try (DirectoryStream<Path> journals = Files.newDirectoryStream(directory,
                TemporaryFileRegistry.PREFIX + "*" + SUFFIX)) {
            for (Path journal : journals) {
                runLocked(journal, List::of);
            }
        }
    }

    /** Runs the moves, all below the directory of {@code target}. They are planned while the lock is held. */
    static void commitMoves(Path target, Supplier<List<Move>> plan) throws IOException {
        runLocked(getJournal(target), plan);
    }

    private static Path getJournal(Path target) {
        return target.resolveSibling(TemporaryFileRegistry.getPrefix(target) + SUFFIX);
    }

    private static void runLocked(Path journal, Supplier<List<Move>> plan) throws IOException {
        TemporaryFileRegistry.runUninterrupted(() -> {
            try (FileChannel channel = openLocked(journal)) {
                replayMoves(journal.getParent(), Channels.newInputStream(channel).readAllBytes());
                try {
                    List<Move> moves = plan.get();
                    Channels.newOutputStream(channel.truncate(0)).write(encodeMoves(journal.getParent(), moves));
                    runMoves(moves);
                } finally {
                    Files.deleteIfExists(journal);
                }
            }
            return null;
        });
    }

    /** The previous holder deletes the journal, so a lock counts only if the file still has that name. */
    private static FileChannel openLocked(Path journal) throws IOException {
        while (true) {
            Object expectedKey = readFileKey(journal);
            FileChannel channel = FileChannel.open(journal, StandardOpenOption.CREATE, StandardOpenOption.READ,
                    StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            try {
                channel.lock();
            } catch (IOException | OverlappingFileLockException locksUnsupported) {
                return channel;
            }
            if (expectedKey != null && expectedKey.equals(readFileKey(journal))) {
                return channel;
            }
            channel.close();
        }
    }

    /** Null if the file does not exist. Windows has no file keys, so the path stands in. */
    private static Object readFileKey(Path file) throws IOException {
        try {
            return Objects.requireNonNullElse(Files.readAttributes(file, BasicFileAttributes.class).fileKey(), file);
        } catch (NoSuchFileException absent) {
            return null;
        }
    }

    private static byte[] encodeMoves(Path directory, List<Move> moves) {
        return new Gson().toJson(moves.stream().map(move -> List.of(directory.relativize(move.from).toString(),
                directory.relativize(move.to).toString())).toList()).getBytes(StandardCharsets.UTF_8);
    }

    private static void runMoves(List<Move> moves) throws IOException {
        int doneCount = 0;
        try {
            for (; doneCount < moves.size(); doneCount++) {
                Files.move(moves.get(doneCount).from, moves.get(doneCount).to, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            for (Move move : moves.subList(0, doneCount).reversed()) {
                Files.move(move.to, move.from, StandardCopyOption.ATOMIC_MOVE);
            }
            throw e;
        }
    }

    private static void replayMoves(Path directory, byte[] json) throws IOException {
        String[][] moves;
        try {
            moves = new Gson().fromJson(new String(json, StandardCharsets.UTF_8), String[][].class);
        } catch (JsonParseException killedBeforeFirstMove) {
            return;
        }
        for (String[] move : moves == null ? new String[0][] : moves) {
            Path from = directory.resolve(move[0]).normalize();
            Path to = directory.resolve(move[1]).normalize();
            // A journal can arrive with copied data, so it may not reach outside its directory.
            if (from.startsWith(directory) && to.startsWith(directory) && Files.exists(from) && !Files.exists(to)
                    && Files.isDirectory(to.getParent())) {
                Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }
}
