package org.lampflow.io.piv.export;

import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.task.Task;

/**
 * What to write, and where.
 *
 * @param target a file name, or a directory for a format with one file a frame
 * @param metadata is read again at the commit by formats that can store the fill id then
 * @param inputGuard is shown each path before it is written or removed, and throws if it is an input
 * @param overwrite whether frames of an earlier export may be removed without being replaced
 */
public record ExportRequest(Path target, Supplier<SeriesMetadata> metadata, Consumer<Path> inputGuard,
        boolean overwrite, Task task) {
    public ExportRequest(Path target, SeriesMetadata metadata, Task task) {
        this(target, () -> metadata, path -> { }, false, task);
    }
}
