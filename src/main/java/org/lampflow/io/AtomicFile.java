package org.lampflow.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** A file that is written beside its target. {@link #commit} renames it into place; {@link #close} discards it. */
public final class AtomicFile implements AutoCloseable {
    private static final int BUFFER = 1 << 16;

    private final Path target;
    private final Path realTarget;
    private final Path temporary;
    private final FileChannel channel;
    private OutputStream stream;

    public AtomicFile(Path target) {
        this.target = target;
        realTarget = checkWritable(target);
        temporary = TemporaryFileRegistry.createName(realTarget);
        try {
            channel = TemporaryFileRegistry.create(temporary);
        } catch (IOException e) {
            TemporaryFileRegistry.discard(temporary);
            throw failure(e);
        }
    }

    /** Writes a whole file in one go. */
    public static void write(Path target, Content content) {
        try (AtomicFile file = new AtomicFile(target)) {
            content.writeTo(file.stream());
            file.commit();
        } catch (IOException e) {
            throw FileErrors.writing(target, e);
        }
    }

    public static void writeText(Path target, String text) {
        write(target, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** Refuses a target that cannot be written, so that a job can ask before it works. Returns its real path. */
    public static Path checkWritable(Path target) {
        Path absolute = target.toAbsolutePath();
        if (Files.exists(absolute) && !Files.isRegularFile(absolute)) {
            throw new LampException(Text.format("Cannot write %s: it is a %s. Give the name of a file.", target,
                    Files.isDirectory(absolute) ? "directory" : "device or pipe"));
        }
        if (!Files.isDirectory(absolute.getParent())) {
            throw new LampException(Text.format("Cannot write %s: the directory %s does not exist. Create it, or "
                    + "choose "
                    + "another.", target, absolute.getParent()));
        }
        try {
            Path real = Files.isSymbolicLink(absolute) && Files.exists(absolute) ? absolute.toRealPath()
                    : absolute.getParent().toRealPath().resolve(absolute.getFileName());
            if (!Files.isWritable(real.getParent()) || Files.exists(real) && !Files.isWritable(real)) {
                throw new LampException("Cannot write " + target
                        + ": it or its directory is read-only. Choose another.");
            }
            return real;
        } catch (IOException e) {
            throw FileErrors.writing(target, e);
        }
    }

    /** Refuses at once a file of a known size that the disk cannot hold. */
    public void requireSpace(long bytes) {
        long free = temporary.toFile().getUsableSpace();
        // 0 is also the answer of a file system that does not know.
        if (free > 0 && free < bytes) {
            throw new LampException(Text.format("Cannot write %s: it needs %s, and the disk has %s free. Free some "
                    + "space, or choose another disk.", target, Text.bytes(bytes), Text.bytes(free)));
        }
    }

    /** The open file, for writing and reading at any position. Pass its errors to {@link #failure}. */
    public FileChannel channel() {
        return channel;
    }

    /** Appends all that remains in the buffer. */
    public void append(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** A buffered stream to the file. Closing it only flushes, so it may be wrapped in a zip stream or a writer. */
    public OutputStream stream() {
        if (stream == null) {
            stream = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER) {
                @Override
                public void close() throws IOException {
                    flush();
                }
            };
        }
        return stream;
    }

    /** The exception to throw for an error in writing this file, such as a full disk. */
    public RuntimeException failure(IOException cause) {
        return FileErrors.writing(target, cause);
    }

    public void commit() {
        try (this) {
            finish();
            TemporaryFileRegistry.runUninterrupted(
                    () -> Files.move(temporary, realTarget, StandardCopyOption.ATOMIC_MOVE));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Commits this file and its side files as one transaction, which also removes the outdated files. */
    void commitWith(List<AtomicFile> sideFiles, Supplier<List<Path>> findOutdated) {
        // A side file in another directory may be on another file system.
        Predicate<Path> isSibling = path -> path.getParent().equals(realTarget.getParent());
        List<AtomicFile> files = Stream.concat(sideFiles.stream().filter(file -> isSibling.test(file.realTarget)),
                Stream.of(this)).toList();
        Path backup = TemporaryFileRegistry.getStagingDirectory(temporary);
        try {
            for (AtomicFile file : files) {
                file.finish();
            }
            sideFiles.stream().filter(file -> !files.contains(file)).forEach(AtomicFile::commit);
            TemporaryFileRegistry.runUninterrupted(() -> Files.createDirectory(backup));
            RenameJournal.commitMoves(realTarget, () -> {
                // This file leaves first and arrives last, so it never lies beside another's side files.
                List<RenameJournal.Move> moves = new ArrayList<>();
                Stream.concat(files.reversed().stream().map(file -> file.realTarget),
                        findOutdated.get().stream().map(AtomicFile::checkWritable).filter(isSibling)).distinct()
                        .filter(Files::exists)
                        .forEach(path -> moves.add(new RenameJournal.Move(path, backup.resolve("" + moves.size()))));
                files.forEach(file -> moves.add(new RenameJournal.Move(file.temporary, file.realTarget)));
                return moves;
            });
        } catch (IOException e) {
            throw failure(e);
        } finally {
            sideFiles.forEach(AtomicFile::close);
            close();
        }
    }

    private void finish() throws IOException {
        if (stream != null) {
            stream.flush();
        }
        // A network disk may report that it is full only now.
        channel.close();
        if (Files.getFileAttributeView(realTarget, PosixFileAttributeView.class) == null) {
            return;
        }
        Set<PosixFilePermission> permissions;
        try {
            permissions = Files.getPosixFilePermissions(realTarget);
        } catch (NoSuchFileException noEarlierFile) {
            return;
        }
        if (!permissions.equals(Files.getPosixFilePermissions(temporary))) {
            Files.setPosixFilePermissions(temporary, permissions);
        }
    }

    @Override
    public void close() {
        TemporaryFileRegistry.closeAndDiscard(channel, temporary);
    }

    /** What goes into a file. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }
}
