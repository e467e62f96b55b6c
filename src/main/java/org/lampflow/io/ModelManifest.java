package org.lampflow.io;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.task.LampException;
import org.lampflow.task.Version;
import org.lampflow.workflow.Model;

/** What a model file says about itself: its format, grid, units and settings. */
final class ModelManifest {
    static final String NAME = "manifest.json";
    private static final String KIND = "lamp-model";
    private static final int FORMAT = 1;

    private final Layout layout;
    private final int patch;
    private final int fixedModes;
    private final int frames;
    private final int sampleFrames;

    ModelManifest(Model model) {
        layout = model.layout();
        patch = model.patchSize();
        fixedModes = model.fixedModes();
        frames = model.frames();
        sampleFrames = model.trainingSet().sample().frameCount();
    }

    private ModelManifest(JsonObject json) throws IOException {
        JsonObject grid = field(json, "grid").getAsJsonObject();
        List<String> components = new ArrayList<>();
        field(json, "components").getAsJsonArray().forEach(name -> components.add(name.getAsString()));
        layout = new Layout(new Grid(count(grid, "width", 1), count(grid, "height", 1), field(grid, "x0").getAsDouble(),
                field(grid, "y0").getAsDouble(), field(grid, "dx").getAsDouble(), field(grid, "dy").getAsDouble(),
                field(grid, "unit").getAsString()), components, field(json, "unit").getAsString(),
                field(json, "interval").getAsDouble());
        patch = count(json, "patch", 1);
        fixedModes = count(json, "modes", 0);
        frames = count(json, "frames", 1);
        sampleFrames = count(json, "sample_frames", 1);
    }

    static ModelManifest read(ZipFile zip, Path path) throws IOException {
        try {
            JsonObject json = JsonParser.parseString(ArrayArchive.text(zip, NAME)).getAsJsonObject();
            if (!KIND.equals(field(json, "kind").getAsString())) {
                throw new IOException("its manifest is of another kind");
            }
            int format = count(json, "format", 1);
            if (format > FORMAT) {
                throw new LampException(path + " has model format " + format + ", and this LAMP " + Version.get()
                        + " reads up to format " + FORMAT + ". Update LAMP to open it.");
            }
            return new ModelManifest(json);
        } catch (JsonParseException | IllegalStateException | UnsupportedOperationException
                | NumberFormatException e) {
            throw new IOException("its manifest cannot be read", e);
        }
    }

    private static JsonElement field(JsonObject json, String key) throws IOException {
        if (!json.has(key)) {
            throw new IOException("its manifest has no \"" + key + "\"");
        }
        return json.get(key);
    }

    private static int count(JsonObject json, String key, int least) throws IOException {
        int value = field(json, key).getAsInt();
        if (value < least) {
            throw new IOException("its manifest has \"" + key + "\" " + value);
        }
        return value;
    }

    String toJson() {
        JsonObject grid = new JsonObject();
        grid.addProperty("width", layout.width());
        grid.addProperty("height", layout.height());
        grid.addProperty("x0", layout.grid().x(0));
        grid.addProperty("y0", layout.grid().y(0));
        grid.addProperty("dx", layout.grid().dx());
        grid.addProperty("dy", layout.grid().dy());
        grid.addProperty("unit", layout.grid().unit());
        JsonArray components = new JsonArray();
        layout.componentNames().forEach(components::add);
        JsonObject json = new JsonObject();
        json.addProperty("kind", KIND);
        json.addProperty("format", FORMAT);
        json.addProperty("version", Version.get());
        json.add("grid", grid);
        json.add("components", components);
        json.addProperty("unit", layout.unit());
        json.addProperty("interval", layout.interval());
        json.addProperty("patch", patch);
        json.addProperty("modes", fixedModes);
        json.addProperty("frames", frames);
        json.addProperty("sample_frames", sampleFrames);
        return new GsonBuilder().setPrettyPrinting().create().toJson(json);
    }

    Layout layout() {
        return layout;
    }

    int patch() {
        return patch;
    }

    int fixedModes() {
        return fixedModes;
    }

    int frames() {
        return frames;
    }

    int sampleFrames() {
        return sampleFrames;
    }
}
