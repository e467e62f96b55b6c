package org.lampflow.io;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/**
 * NAME.grid.json, which holds what NAME.npy cannot. Release 0.1 wrote the fields up to {@code crc32}.
 *
 * @param crc32 the checksum of the array, which ties this file to it
 * @param metadata the lines of {@link SeriesMetadata}
 * @param statusFile relative to the array; empty if NaN tells the status
 * @param hasUncertaintyFile whether NAME.sd.npy was exported with the array
 */
public record NpySidecar(double x0, double y0, double dx, double dy, String lengthUnit, String velocityUnit,
        List<String> components, double frameInterval, String statusCodes, long crc32, List<String> metadata,
        String statusFile, long statusCrc32, boolean hasUncertaintyFile) {
    private static final int MAX_BYTES = 64 << 20;
    private static final Gson JSON = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    public static Path getPath(Path array) {
        return replaceExtension(array, ".grid.json");
    }

    public static Path getStatusPath(Path array) {
        return replaceExtension(array, ".status.npy");
    }

    public static Path getUncertaintyPath(Path array) {
        return replaceExtension(array, ".sd.npy");
    }

    private static Path replaceExtension(Path array, String suffix) {
        return array.resolveSibling(array.getFileName().toString().replaceFirst("\\.[^.]*$", "") + suffix);
    }

    /** Empty if there is no such file, or another program wrote it. */
    public static Optional<NpySidecar> readFor(Path array) {
        Path file = getPath(array);
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
                return Optional.empty();
            }
            String json = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            if (!json.contains("\"lengthUnit\"") || !json.contains("\"velocityUnit\"")) {
                return Optional.empty();
            }
            NpySidecar sidecar = JSON.fromJson(json, NpySidecar.class);
            if (sidecar.lengthUnit == null || sidecar.velocityUnit == null || sidecar.components == null
                    || sidecar.components.contains(null)) {
                throw new JsonParseException("a field is missing");
            }
            return Optional.of(sidecar);
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        } catch (JsonParseException e) {
            throw new LampException(file + " is damaged. Export the series again, or remove that file.", e);
        }
    }

    byte[] encodeJson() {
        return (JSON.toJson(this) + "\n").getBytes(StandardCharsets.UTF_8);
    }

    public SeriesMetadata parseMetadata() {
        return metadata == null ? SeriesMetadata.EMPTY : SeriesMetadata.parseText(String.join("\n", metadata));
    }

    /** Whether NAME.status.npy was written with the array. */
    public boolean ownsStatusFile(Path array) {
        return statusFile == null || statusFile.equals(getStatusPath(array).getFileName().toString());
    }

    /** The status file of the array, or null. One that the user named counts only while it is unchanged. */
    public Path findStatusFile(Path array, Task task) {
        if (ownsStatusFile(array)) {
            return getStatusPath(array);
        }
        Path named = array.resolveSibling(statusFile);
        return !statusFile.isEmpty() && Files.isRegularFile(named) && computeCrc(named, task) == statusCrc32 ? named
                : null;
    }

    /** False once the array has been replaced or edited. */
    public boolean describesArray(Path array, Task task) {
        return Files.isRegularFile(array) && crc32 == computeCrc(array, task);
    }

    private static long computeCrc(Path file, Task task) {
        CRC32 crc = new CRC32();
        ByteBuffer buffer = Buffers.take(ByteOrder.nativeOrder());
        try (FileChannel channel = FileChannel.open(file)) {
            while (channel.read(buffer.clear()) >= 0) {
                task.checkCancelled();
                crc.update(buffer.flip());
            }
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
        Buffers.giveBack(buffer);
        return crc.getValue();
    }

    public Layout calibrateLayout(Layout bare, Path array) {
        if (components.size() != bare.components()) {
            throw new LampException(getPath(array) + " names other components than the array has. Export it again.");
        }
        return new Layout(new Grid(bare.width(), bare.height(), x0, y0, dx, dy, lengthUnit), components, velocityUnit,
                frameInterval);
    }
}
