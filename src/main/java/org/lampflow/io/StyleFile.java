package org.lampflow.io;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.lampflow.task.LampException;

/** The options of a figure, as a JSON object of keys and values. */
public final class StyleFile {
    private StyleFile() {
    }

    public static Map<String, String> readOptions(Path path) {
        try {
            Map<String, String> options = new GsonBuilder().create().fromJson(Files.readString(path),
                    new TypeToken<Map<String, String>>() { });
            if (options == null || options.containsValue(null)) {
                throw new JsonParseException("a value is missing");
            }
            return options;
        } catch (JsonParseException | CharacterCodingException e) {
            throw new LampException(path + " is not a style, which is a JSON object in UTF-8 such as {\"width\": 90}: "
                    + e.getMessage().lines().findFirst().orElse("").replaceFirst("^[\\w.]+Exception: ", "")
                    + ". Write one with savestyle.", e);
        } catch (IOException e) {
            throw FileErrors.reading(path, e);
        }
    }

    public static void writeOptions(Path path, Map<String, String> options) {
        AtomicFile.writeText(path, new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(options)
                + "\n");
    }
}
