package org.lampflow.io;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.lampflow.task.Task;

/**
 * The proof that a job was finished: what was asked, what was written and what was found. It goes by the contents of
 * files, since copying and syncing change their dates.
 */
public final class JobManifest {
    private static final Gson JSON = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
    private static final int BUFFER = 1 << 16;

    private String request = "";
    /** The input, relative to the results. Release 0.1 did not record it. */
    private String source = "";
    private final Map<String, String> results = new LinkedHashMap<>();
    private final Map<String, JsonPrimitive> found = new LinkedHashMap<>();

    private JobManifest() {
    }

    /** The request is any text that is equal exactly where the job is. The values are numbers or text. */
    public JobManifest(String request, String source, List<Path> written, Map<String, Object> values, Task task) {
        this.source = source;
        this.request = request;
        written.forEach(file -> results.put(file.getFileName().toString(), checksum(file, task)));
        values.forEach((name, value) -> found.put(name, !(value instanceof Number) ? new JsonPrimitive("" + value)
                : Double.isFinite(((Number) value).doubleValue()) ? new JsonPrimitive((Number) value)
                : new JsonPrimitive("")));
    }

    /** A manifest that is missing or damaged proves nothing, and so reads as an empty one. */
    public static JobManifest read(Path file) {
        try {
            JobManifest read = JSON.fromJson(Files.readString(file), JobManifest.class);
            return read == null || read.request == null || read.results == null || read.found == null
                    ? new JobManifest()
                    : read;
        } catch (IOException | JsonParseException unproven) {
            return new JobManifest();
        }
    }

    public void write(Path file) {
        AtomicFile.writeText(file, JSON.toJson(this) + "\n");
    }

    public boolean isEmpty() {
        return request.isEmpty();
    }

    /** Whether the job had another input: neither the same path nor, as the end of its request, the same content. */
    public boolean hasOtherInput(String expectedSource, Supplier<String> checksum) {
        return !isEmpty() && !expectedSource.equals(source) && !request.endsWith(checksum.get());
    }

    public String getSource() {
        return source;
    }

    public boolean isFor(String expected) {
        return request.equals(expected);
    }

    public boolean listsResult(Path file) {
        return results.containsKey(file.getFileName().toString());
    }

    /** Whether this file is one of the results, and is still as it was written. */
    public boolean isResultUnchanged(Path file, Task task) {
        String written = results.get(file.getFileName().toString());
        return written != null && Files.isRegularFile(file) && written.equals(checksum(file, task));
    }

    /** Whether there are results, and this directory still has them all as they were written. */
    public boolean areResultsUnchanged(Path directory, Task task) {
        return !results.isEmpty() && results.keySet().stream()
                .allMatch(name -> isResultUnchanged(directory.resolve(name), task));
    }

    /** Numbers keep their digits, so that a table is the same before and after the manifest was stored. */
    public Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        found.forEach((name, value) -> values.put(name, value.isNumber() ? value.getAsNumber() : value.getAsString()));
        return values;
    }

    public static boolean haveSameContent(Path first, Path second, Task task) {
        return checksum(first, task).equals(checksum(second, task));
    }

    /** One checksum for the names and contents of these files. */
    public static String checksum(List<Path> files, Task task) {
        List<String> each = task.map(files.size(),
                i -> files.get(i).getFileName() + "/" + checksum(files.get(i), task));
        return HexFormat.of().formatHex(sha256().digest(String.join("/", each).getBytes(StandardCharsets.UTF_8)));
    }

    private static String checksum(Path file, Task task) {
        MessageDigest digest = sha256();
        byte[] buffer = new byte[BUFFER];
        try (InputStream in = Files.newInputStream(file)) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                task.checkCancelled();
                digest.update(buffer, 0, read);
            }
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
