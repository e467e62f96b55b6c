package org.lampflow.io;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.lampflow.field.Destination;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Sink;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Writes NAME.npy as float32 of shape (frame, component, y, x), with its {@link NpySidecar}. The status is uint8 of
 * shape (frame, y, x). It goes to a named file, or else to NAME.status.npy unless NaN tells all of it.
 */
public final class NpyDestination implements Destination {
    private final Path file;
    private final Path statusFile;
    private final Supplier<SeriesMetadata> metadata;

    public NpyDestination(Path file) {
        this(file, null);
    }

    public NpyDestination(Path file, Path statusFile) {
        this(file, statusFile, () -> SeriesMetadata.EMPTY);
    }

    /**
     * Refuses targets that cannot or must not be written, before any work is done.
     *
     * @param statusFile may be null
     * @param metadata is read when the series is committed
     */
    public NpyDestination(Path file, Path statusFile, Supplier<SeriesMetadata> metadata) {
        this.file = file;
        this.statusFile = statusFile;
        this.metadata = metadata;
        Path real = AtomicFile.checkWritable(file);
        if (statusFile != null && real.equals(AtomicFile.checkWritable(statusFile))) {
            throw new LampException("The series and its status cannot both go to " + file + ". Name two files.");
        }
        checkSideFiles(file, statusFile == null);
    }

    /** Refuses side files that were not written with an earlier array of this name. */
    public static void checkSideFiles(Path array, boolean includesStatus) {
        RenameJournal.checkExclusively(AtomicFile.checkWritable(array), () -> {
            Optional<NpySidecar> earlier = NpySidecar.readFor(array);
            if (earlier.isEmpty()) {
                requireAbsent(NpySidecar.getPath(array), array);
            }
            if (includesStatus && earlier.filter(sidecar -> sidecar.ownsStatusFile(array)).isEmpty()) {
                requireAbsent(NpySidecar.getStatusPath(array), array);
            }
        });
    }

    private static void requireAbsent(Path sideFile, Path array) {
        if (Files.exists(sideFile)) {
            throw new LampException(Text.format("%s was not written with %s, but has the name of one of its side "
                    + "files. Choose another name for the output, or remove that file.", sideFile, array));
        }
    }

    @Override
    public Sink open(Layout layout, int frames) {
        return new ArraySink(layout, frames, false, false);
    }

    /** Opens an export, which always has a status file, and has NAME.sd.npy if {@code hasUncertainty}. */
    public ArraySink openExport(Layout layout, int frames, boolean hasUncertainty, Task task) {
        Path uncertaintyFile = NpySidecar.getUncertaintyPath(file);
        RenameJournal.checkExclusively(AtomicFile.checkWritable(file), () -> {
            Optional<NpySidecar> earlier = NpySidecar.readFor(file);
            // Release 0.1 did not record whether it exported NAME.sd.npy.
            boolean legacy = earlier.filter(sidecar -> sidecar.metadata() == null).isPresent();
            if (!(hasUncertainty && legacy) && !isUncertaintyOf(earlier, task)) {
                requireAbsent(uncertaintyFile, file);
            }
        });
        if (hasUncertainty) {
            checkSideFiles(uncertaintyFile, false);
        }
        return new ArraySink(layout, frames, true, hasUncertainty);
    }

    /** Whether NAME.sd.npy holds the unchanged error bars of the earlier NAME.npy. */
    private boolean isUncertaintyOf(Optional<NpySidecar> earlier, Task task) {
        Path path = NpySidecar.getUncertaintyPath(file);
        return earlier.isPresent() && NpySidecar.readFor(path).filter(sidecar -> sidecar.describesArray(path, task)
                && sidecar.parseMetadata().content() == SeriesMetadata.Content.UNCERTAINTY
                && sidecar.parseMetadata().fillId().equals(earlier.get().parseMetadata().fillId())).isPresent();
    }

    /** The open array and its side files. */
    public final class ArraySink implements Sink {
        private final Layout layout;
        private final boolean isExport;
        private final List<AtomicFile> openFiles = new ArrayList<>();
        private final NpyWriter values;
        private final NpyWriter status;
        private final NpyWriter uncertainty;
        private boolean needsStatus;
        private int remainingFrameCount;

        private ArraySink(Layout layout, int frames, boolean isExport, boolean hasUncertainty) {
            this.layout = layout;
            this.isExport = isExport;
            remainingFrameCount = frames;
            needsStatus = isExport || statusFile != null;
            try {
                values = trackFile(NpyWriter.ofValues(file, layout, frames));
                status = trackFile(NpyWriter.ofStatus(getStatusPath(), layout, frames));
                uncertainty = !hasUncertainty ? null
                        : trackFile(NpyWriter.ofValues(NpySidecar.getUncertaintyPath(file), layout, frames));
            } catch (RuntimeException e) {
                close();
                throw e;
            }
        }

        private Path getStatusPath() {
            return statusFile == null ? NpySidecar.getStatusPath(file) : statusFile;
        }

        private NpyWriter trackFile(NpyWriter writer) {
            openFiles.add(writer.file());
            return writer;
        }

        @Override
        public void write(Frame frame) {
            values.write(frame);
            status.write(frame);
            for (int point = 0; point < frame.status.length && !needsStatus; point++) {
                needsStatus = frame.status[point] > Status.GAP;
            }
            remainingFrameCount--;
        }

        public void writeUncertainty(Frame frame) {
            uncertainty.write(frame);
        }

        @Override
        public void commit() {
            if (remainingFrameCount != 0) {
                throw new IllegalStateException(remainingFrameCount + " announced frames were not written");
            }
            SeriesMetadata current = metadata.get();
            String statusName = !needsStatus ? "" : file.toAbsolutePath().normalize().getParent()
                    .relativize(getStatusPath().toAbsolutePath().normalize()).toString();
            List<AtomicFile> sideFiles = new ArrayList<>();
            sideFiles.add(writeSidecar(file, values, current, statusName));
            if (needsStatus) {
                sideFiles.add(status.file());
            }
            if (uncertainty != null) {
                sideFiles.add(uncertainty.file());
                sideFiles.add(writeSidecar(NpySidecar.getUncertaintyPath(file), uncertainty,
                        current.withContent(SeriesMetadata.Content.UNCERTAINTY), ""));
            }
            values.file().commitWith(sideFiles, () -> findOutdatedFiles(current));
        }

        private AtomicFile writeSidecar(Path array, NpyWriter writer, SeriesMetadata current, String statusName) {
            Grid grid = layout.grid();
            AtomicFile json = new AtomicFile(NpySidecar.getPath(array));
            openFiles.add(json);
            json.append(ByteBuffer.wrap(new NpySidecar(grid.x(0), grid.y(0), grid.dx(), grid.dy(), grid.unit(),
                    layout.unit(), layout.componentNames(), layout.interval(), Status.LEGEND, writer.checksum(),
                    current.formatText().lines().toList(), statusName, statusName.isEmpty() ? 0 : status.checksum(),
                    writer == values && uncertainty != null).encodeJson()));
            return json;
        }

        /** The side files of the earlier array, which would pass for those of this one. */
        private List<Path> findOutdatedFiles(SeriesMetadata current) {
            Optional<NpySidecar> earlier = NpySidecar.readFor(file);
            List<Path> outdated = new ArrayList<>();
            if (earlier.isPresent() && earlier.get().ownsStatusFile(file)) {
                outdated.add(NpySidecar.getStatusPath(file));
            }
            boolean removesUncertainty = isExport || earlier.filter(sidecar -> sidecar.hasUncertaintyFile()
                    && (current.fillId().isEmpty() || !sidecar.parseMetadata().fillId().equals(current.fillId())))
                    .isPresent();
            if (removesUncertainty && isUncertaintyOf(earlier, Task.silent())) {
                Path path = NpySidecar.getUncertaintyPath(file);
                outdated.addAll(List.of(path, NpySidecar.getPath(path)));
                if (NpySidecar.readFor(path).orElseThrow().ownsStatusFile(path)) {
                    outdated.add(NpySidecar.getStatusPath(path));
                }
            }
            return outdated;
        }

        @Override
        public void close() {
            openFiles.forEach(AtomicFile::close);
        }
    }
}
