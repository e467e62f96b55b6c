package org.lampflow.io.piv;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.lampflow.io.FileErrors;
import org.lampflow.io.piv.arrays.ContainerFormat;
import org.lampflow.io.piv.arrays.FloFormat;
import org.lampflow.io.piv.arrays.HdfFormat;
import org.lampflow.io.piv.arrays.Mat5Format;
import org.lampflow.io.piv.arrays.NetcdfFormat;
import org.lampflow.io.piv.arrays.NpyFormat;
import org.lampflow.io.piv.arrays.VtkFormat;
import org.lampflow.io.piv.davis.Vc7Format;
import org.lampflow.io.piv.text.TecplotBlockFormat;
import org.lampflow.io.piv.text.TextFormat;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.io.piv.vectors.VectorFormat;
import org.lampflow.task.LampException;

/** Opens a vector file of any format, which it detects from the content. */
final class VectorReader {
    /** The first format that matches a file's head reads it. */
    private final List<VectorFormat> formats = List.of(
            new Mat5Format(),
            new HdfFormat(),
            new NetcdfFormat(),
            new NpyFormat(),
            new FloFormat(),
            new VtkFormat(),
            new Vc7Format(),
            new TecplotBlockFormat(),
            new TextFormat());
    private final Queue<FileBuffer> idleBuffers = new ConcurrentLinkedQueue<>();
    private final ReadOptions options;

    VectorReader(ReadOptions options) {
        this.options = options;
    }

    ReadOptions getOptions() {
        return options;
    }

    /** Refuses a file that holds no vectors. */
    VectorFile openFile(Path file) {
        VectorFile vectors = openIfVectors(file);
        if (vectors == null) {
            throw new LampException(explainMismatch(file));
        }
        return vectors;
    }

    /** Null for a file of another kind. A vector file that is faulty is refused. */
    VectorFile openIfVectors(Path file) {
        return applyFormat(file, (format, buffer) -> format.openFile(buffer, options));
    }

    String explainMismatch(Path file) {
        return file + " " + applyFormat(file, (format, buffer) -> buffer.getLength() == 0
                ? "is empty. Export it again." : format.explainMismatch(buffer, options));
    }

    /** The shape of each variable by its path, if {@code file} is a container whose velocities are not recognised. */
    Map<String, String> listUnrecognizedVariables(Path file) {
        return applyFormat(file, (format, buffer) -> format instanceof ContainerFormat container
                ? container.listUnrecognizedVariables(file, options.task()) : Map.of());
    }

    private <T> T applyFormat(Path file, FormatAction<T> action) {
        FileBuffer buffer = Objects.requireNonNullElseGet(idleBuffers.poll(), () -> new FileBuffer(options.task()));
        try (FileChannel channel = FileChannel.open(file)) {
            buffer.readHead(file, channel);
            return action.apply(formats.stream().filter(format -> format.matchesHead(buffer)).findFirst()
                    .orElseThrow(), buffer);
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        } finally {
            idleBuffers.add(buffer);
        }
    }

    private interface FormatAction<T> {
        T apply(VectorFormat format, FileBuffer buffer) throws IOException;
    }
}
