package org.lampflow.io.piv.export;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.lampflow.field.Destination;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Placement;
import org.lampflow.field.Sink;
import org.lampflow.field.Source;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.FileErrors;
import org.lampflow.io.Npy;
import org.lampflow.io.NpySidecar;
import org.lampflow.io.RenameJournal;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Writes a series as vector files, on its own coordinates and with the status of every vector. */
public final class PivExport implements Destination {
    private static final int HEAD = 1 << 13;

    private final ExportRequest request;
    private final ExportFormat format;
    private final Source uncertainty;
    private final Task task;

    /**
     * Refuses a target that cannot or must not be written, before any work is done.
     *
     * @param requestedFormat null to go by the target's extension, with CSV for a directory
     * @param uncertainty standard deviations to write beside the values, or null
     */
    public PivExport(ExportRequest request, ExportFormat requestedFormat, Source uncertainty) {
        Path target = request.target();
        RenameJournal.recoverTarget(target);
        ExportFormat named = Files.isDirectory(target) ? null : ExportFormat.findByName(target);
        format = requestedFormat != null ? requestedFormat : named != null ? named : ExportFormat.CSV;
        if (named != null ? named != format : !format.hasFilePerFrame()) {
            throw new LampException(Text.format("The format %s needs a file name that ends in .%s%s, and not %s.",
                    format.name().toLowerCase(Locale.ROOT), format.getExtension(),
                    format.hasFilePerFrame() ? ", or a directory" : "", target));
        }
        if (named == null && !Files.isDirectory(target)
                && (Files.exists(target) || FileNames.getExtension(target).matches("[a-z]\\w{1,3}"))) {
            throw new LampException("Cannot tell how to export to " + target + ". Give a directory, or a name that "
                    + "ends in .csv, .dat (Tecplot), .txt (OpenPIV), .vti (VTK), .nc (netCDF), .mat or .npy.");
        }
        if (!Files.isDirectory(target)) {
            AtomicFile.checkWritable(target);
        }
        request.inputGuard().accept(target);
        if (Files.isRegularFile(target) && !format.hasFilePerFrame()) {
            RenameJournal.checkExclusively(AtomicFile.checkWritable(target), () -> refuseForeignFile(target));
        }
        this.request = request;
        this.uncertainty = uncertainty;
        task = request.task();
    }

    /** Refuses now what {@link #open} would refuse only once a job has done its work. */
    public void checkTarget(Layout layout, int frames) {
        open(layout, frames).close();
    }

    @Override
    public Sink open(Layout layout, int frames) {
        if (uncertainty != null
                && (uncertainty.frames() != frames || !Placement.sameGrid(layout, uncertainty.layout()))) {
            throw new LampException(Text.format("The uncertainty has %d frames of %s, but the series has %d of %s. "
                    + "Give the uncertainty that was made with this series.", uncertainty.frames(),
                    uncertainty.layout(), frames, layout));
        }
        if (format == ExportFormat.OPENPIV && (uncertainty != null || layout.components() > 2)) {
            task.log("Further components and error bars follow OpenPIV's six columns. pivpy reads no more than six.");
        }
        return new Blocks(layout, format.openWriter(request,
                new ExportSeries(layout, frames, uncertainty != null, request.metadata().get())));
    }

    /** An image does not know the files that it was imported from, so only earlier exports are ever replaced. */
    static void refuseForeignFile(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] head = in.readNBytes(HEAD);
            if (head.length > 0 && !new String(head, StandardCharsets.UTF_8).contains(Flag.STATUS_NAME)
                    && !(Npy.begins(head) && NpySidecar.readFor(file).isPresent())) {
                throw new LampException(file + " is not from an earlier export, and would be overwritten or taken for "
                        + "one of the frames. Choose another directory or name, or remove that file.");
            }
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
    }

    /** Gathers a few frames, so that every core can turn numbers into text. */
    private final class Blocks implements Sink {
        private final Layout layout;
        private final ExportWriter writer;
        private final List<Frame> block = new ArrayList<>();
        private final List<Frame> errors = new ArrayList<>();
        private final int capacity;
        private int held;
        private int written;

        Blocks(Layout layout, ExportWriter writer) {
            this.layout = layout;
            this.writer = writer;
            capacity = writer.isConcurrent() ? Math.max(1, Math.min(4 * task.threads(), (1 << 22) / layout.values()))
                    : 1;
        }

        @Override
        public void write(Frame frame) {
            if (capacity == 1 && uncertainty == null) {
                writer.write(written++, frame, null);
                return;
            }
            if (held == block.size()) {
                block.add(new Frame(layout));
                errors.add(uncertainty == null ? null : new Frame(layout));
            }
            block.get(held++).copyFrom(frame);
            if (held == capacity) {
                flush();
            }
        }

        private void flush() {
            task.forEach(held, i -> {
                if (uncertainty != null) {
                    uncertainty.read(written + i, errors.get(i));
                }
                writer.write(written + i, block.get(i), errors.get(i));
            });
            written += held;
            held = 0;
        }

        @Override
        public void commit() {
            flush();
            writer.commit();
        }

        @Override
        public void close() {
            writer.close();
        }
    }
}
