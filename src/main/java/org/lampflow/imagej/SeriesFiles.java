package org.lampflow.imagej;

import ij.ImagePlus;
import ij.io.FileInfo;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.lampflow.field.Destination;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.tiff.TiffDestination;
import org.lampflow.imagej.tiff.TiffSource;
import org.lampflow.io.NpyDestination;
import org.lampflow.io.NpySidecar;
import org.lampflow.io.piv.ImportOptions;
import org.lampflow.io.piv.PivImport;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/** Chooses a series' reader or writer by its path. */
public final class SeriesFiles {
    private SeriesFiles() {
    }

    /** Opens a TIFF, an .npy, a PIV file or a folder of them, without loading it. The status file may be null. */
    public static Source open(Path path, Path status, Task task) {
        return open(path, status, ImportOptions.DEFAULT, task);
    }

    /** Like {@link #open(Path, Path, Task)}, with options for PIV files. */
    public static Source open(Path path, Path status, ImportOptions options, Task task) {
        boolean isDirectory = Files.isDirectory(path);
        if (status != null && !isDirectory && endsIn(path, "npy")) {
            return PivImport.openArray(path, status, options, task);
        }
        refuseStatus(status);
        return !isDirectory && isTiff(path) ? new TiffSource(path) : PivImport.open(path, options, task);
    }

    /** What a TIFF or an .npy that LAMP wrote says it holds, if that is not {@code expected}. */
    public static Optional<SeriesMetadata.Content> findOtherContent(Path path, SeriesMetadata.Content expected,
            Task task) {
        if (Files.isRegularFile(path) && endsIn(path, "npy")) {
            return NpySidecar.readFor(path).filter(sidecar -> sidecar.metadata() != null
                    && sidecar.parseMetadata().content() != expected && sidecar.describesArray(path, task))
                    .map(sidecar -> sidecar.parseMetadata().content());
        }
        try (TiffSource source = Files.isRegularFile(path) && isTiff(path) ? new TiffSource(path) : null) {
            return Optional.ofNullable(source).filter(tiff -> tiff.info().contains(SeriesMetadata.PREFIX + "content"))
                    .map(tiff -> tiff.getMetadata().content()).filter(content -> content != expected);
        } catch (LampException unreadable) {
            return Optional.empty();
        }
    }

    /** The record says how the series was made. The status file may be null. */
    public static Destination destination(Path path, Path status, String record) {
        return createDestination(path, status, () -> SeriesMetadata.EMPTY.withProvenance(record));
    }

    /** Like {@link #destination}. {@code metadata} is read when the series is committed. */
    public static Destination createDestination(Path path, Path status, Supplier<SeriesMetadata> metadata) {
        if (path != null && endsIn(path, "npy")) {
            return new NpyDestination(path, status, metadata);
        }
        refuseStatus(status);
        if (!isTiff(path)) {
            throw new LampException("Cannot tell the format of " + path + ". End its name in .tif or .npy.");
        }
        return new TiffDestination(path, metadata);
    }

    /** The file that an image was opened from, or null. The image may be null. */
    public static File findOriginalFile(ImagePlus image) {
        FileInfo origin = image == null ? null : image.getOriginalFileInfo();
        return origin == null || origin.directory == null || origin.directory.isEmpty() || origin.fileName == null
                ? null : new File(origin.directory, origin.fileName);
    }

    public static boolean isTiff(Path path) {
        return endsIn(path, "tif") || endsIn(path, "tiff");
    }

    public static boolean endsIn(Path path, String extension) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith("." + extension);
    }

    private static void refuseStatus(Path status) {
        if (status != null) {
            throw new LampException("A status file (" + status + ") goes with an .npy series only. Images, TIFFs and "
                    + "PIV files hold the status themselves, so leave it out.");
        }
    }
}
