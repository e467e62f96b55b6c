package org.lampflow.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Files that appear together. They are written to a hidden staging directory, and renamed when all are complete. */
public final class AtomicFileSet implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path directory;
    /** What the commit locks: the directory itself, or a name in it. */
    private final Path lockTarget;
    /** An empty file, whose lock shows that the staging directory is in use. */
    private final Path claim;
    private final FileChannel claimChannel;
    private final Path staging;
    private final Path backup;

    /**
     * @param directory is created by the commit if it does not exist
     * @param name tells this set from others in the directory; null if the user named the directory as the output
     */
    public AtomicFileSet(Path directory, String name) {
        try {
            RenameJournal.recoverTarget(directory);
            boolean exists = Files.isDirectory(directory);
            this.directory = exists ? directory.toRealPath() : AtomicFile.checkWritable(directory);
            lockTarget = !exists || name == null && isRenamable(this.directory) ? this.directory
                    : this.directory.resolve(Objects.requireNonNullElse(name, "frames"));
            claim = TemporaryFileRegistry.createName(lockTarget);
            claimChannel = TemporaryFileRegistry.create(claim);
        } catch (IOException e) {
            throw FileErrors.writing(directory, e);
        }
        staging = TemporaryFileRegistry.getStagingDirectory(claim).resolve("new");
        backup = staging.resolveSibling("old");
        try {
            TemporaryFileRegistry.runUninterrupted(() -> Files.createDirectories(staging));
        } catch (IOException e) {
            close();
            throw FileErrors.writing(directory, e);
        }
    }

    /** Completes the commit of a killed writer of the set {@code name}, and removes its temporary files. */
    public static void recoverFiles(Path directory, String name) {
        RenameJournal.recoverTarget(directory.resolve(name));
        TemporaryFileRegistry.sweep(directory.resolve(name));
    }

    private static boolean isRenamable(Path directory) throws IOException {
        Path parent = directory.getParent();
        return parent != null && Files.isWritable(parent) && Files.isWritable(directory)
                && Files.getFileStore(parent).equals(Files.getFileStore(directory));
    }

    /** Runs {@code check} while no other commit of this set is in progress. */
    public void checkExclusively(Runnable check) {
        RenameJournal.checkExclusively(lockTarget, check);
    }

    /** Where the new files are until the commit. */
    public Path getStagingDirectory() {
        return staging;
    }

    /** Several threads may write different files at once. */
    public void writeFile(String name, AtomicFile.Content content) {
        try (OutputStream out = new BufferedOutputStream(TemporaryFileRegistry.runUninterrupted(
                () -> Files.newOutputStream(staging.resolve(name))), BUFFER_BYTES)) {
            content.writeTo(out);
        } catch (IOException e) {
            throw FileErrors.writing(directory.resolve(name), e);
        }
    }

    /**
     * Removes the outdated files, and then moves the new ones in, so that the two never mix. All names are relative to
     * the directory. {@code findOutdated} is called while no other commit of this set can run, and may throw.
     */
    public void commitFiles(List<String> names, Supplier<List<String>> findOutdated) {
        try {
            RenameJournal.commitMoves(lockTarget, () -> {
                try {
                    return planMoves(names, findOutdated.get());
                } catch (IOException e) {
                    throw FileErrors.writing(directory, e);
                }
            });
        } catch (IOException e) {
            throw FileErrors.writing(directory, e);
        } finally {
            close();
        }
    }

    private List<RenameJournal.Move> planMoves(List<String> names, List<String> outdated) throws IOException {
        if (!Files.exists(directory)) {
            return List.of(new RenameJournal.Move(staging, directory));
        }
        if (canSwapDirectory(outdated)) {
            Files.setPosixFilePermissions(staging, Files.getPosixFilePermissions(directory));
            return List.of(new RenameJournal.Move(directory, backup), new RenameJournal.Move(staging, directory));
        }
        Files.createDirectory(backup);
        List<RenameJournal.Move> moves = new ArrayList<>();
        Stream.concat(outdated.stream(), names.stream()).distinct().map(directory::resolve).filter(Files::exists)
                .forEach(file -> moves.add(new RenameJournal.Move(file, backup.resolve("" + moves.size()))));
        names.forEach(name -> moves.add(new RenameJournal.Move(staging.resolve(name), directory.resolve(name))));
        return moves;
    }

    /** A swap shows other programs no partial set. Windows cannot rename a directory that a program has open. */
    private boolean canSwapDirectory(List<String> outdated) throws IOException {
        if (!lockTarget.equals(directory) || Path.of("").toRealPath().startsWith(directory)
                || Files.getFileAttributeView(directory, PosixFileAttributeView.class) == null) {
            return false;
        }
        try (Stream<Path> entries = Files.list(directory)) {
            return !outdated.isEmpty() && entries.count() == outdated.size();
        }
    }

    @Override
    public void close() {
        TemporaryFileRegistry.closeAndDiscard(claimChannel, claim);
    }
}
