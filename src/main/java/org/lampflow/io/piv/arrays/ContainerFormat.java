package org.lampflow.io.piv.arrays;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.io.piv.vectors.VectorFormat;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** A format of named arrays. A subclass opens the container, and this class finds the vectors in it. */
public abstract class ContainerFormat implements VectorFormat {
    private static final List<String> ROLES = List.of("x", "y", "t", "u", "v", "w", "velocity", "axes");
    private static final String EXAMPLE = "variables=x:GridX,y:GridY,u:DispX,v:DispY";
    private static final int MAX_LISTED_COUNT = 40;

    private final String title;

    ContainerFormat(String title) {
        this.title = title;
    }

    /** The root of an open file, and what closes that. */
    record Container(Variable root, Runnable closer) implements AutoCloseable {
        Container(Variable root) {
            this(root, () -> { });
        }

        @Override
        public void close() {
            closer.run();
        }
    }

    abstract Container openContainer(Path file, Task task) throws IOException;

    /** Null if the vectors are not found. */
    VariableSelection selectVariables(Path file, Variable root, ReadOptions options) throws IOException {
        VariableSelection pivlab = options.variables().isEmpty() ? PivlabVariables.findSelection(root) : null;
        return pivlab != null ? pivlab : VariableFinder.findSelection(file, title, root, options.variables());
    }

    /** Parses a list such as "x:GridX,u:DispX" into the variable for each role. */
    public static Map<String, String> parseVariables(String text) {
        Map<String, String> variables = new LinkedHashMap<>();
        for (String item : text.isBlank() ? new String[0] : text.trim().split("\\s*[,;]\\s*|\\s+(?=\\w+\\s*[:=])")) {
            String[] pair = item.split("\\s*[:=]\\s*", 2);
            String role = pair[0].toLowerCase(Locale.ROOT).replaceFirst("^time$", "t");
            if (pair.length < 2 || pair[1].isEmpty() || !ROLES.contains(role) && Flag.findByKey(role) == null
                    || variables.put(role, pair[1]) != null) {
                throw new LampException(Text.format("variables must list ROLE:NAME pairs with distinct roles, as in "
                        + "%s; got \"%s\". The roles are %s, valid, mask and solid.", EXAMPLE, item,
                        String.join(", ", ROLES)));
            }
        }
        return variables;
    }

    @Override
    public final VectorFile openFile(FileBuffer buffer, ReadOptions options) {
        Path file = buffer.getPath();
        Container container = readGuarded(file, title, () -> openContainer(file, options.task()));
        VectorFile vectors = null;
        try {
            vectors = readGuarded(file, title, () -> {
                VariableSelection selection = selectVariables(file, container.root, options);
                return selection == null ? null : ArrayVectors.openSeries(file, selection, container, options.task());
            });
            return vectors;
        } finally {
            if (vectors == null) {
                container.close();
            }
        }
    }

    @Override
    public String explainMismatch(FileBuffer buffer, ReadOptions options) {
        Map<String, String> shapes = listShapes(buffer.getPath(), options.task(), false);
        List<String> missing = options.variables().entrySet().stream().filter(entry -> !entry.getKey().equals("axes"))
                .map(Map.Entry::getValue).filter(name -> !shapes.containsKey(name)).toList();
        String listing = shapes.entrySet().stream().limit(MAX_LISTED_COUNT)
                .map(entry -> entry.getKey() + " " + entry.getValue()).collect(Collectors.joining(", "));
        return Text.format("has no %s. Its numeric variables are: %s%s. Name them with the option variables, as in %s.",
                missing.isEmpty() ? "velocities under a usual name" : "variable " + String.join(" or ", missing),
                shapes.isEmpty() ? "none" : listing.replaceAll("\\p{C}", "?"),
                shapes.size() > MAX_LISTED_COUNT ? " and " + (shapes.size() - MAX_LISTED_COUNT) + " more" : "",
                        EXAMPLE);
    }

    /** The shape of each numeric variable by its path. Empty if the velocities are recognised. */
    public final Map<String, String> listUnrecognizedVariables(Path file, Task task) {
        return listShapes(file, task, true);
    }

    private Map<String, String> listShapes(Path file, Task task, boolean onlyIfUnrecognized) {
        return readGuarded(file, title, () -> {
            try (Container container = openContainer(file, task)) {
                ReadOptions defaults = new ReadOptions(List.of(), false, Map.of(), task);
                return onlyIfUnrecognized && selectVariables(file, container.root, defaults) != null ? Map.of()
                        : VariableTree.listShapes(container.root);
            }
        });
    }

    /** Turns whatever a library throws on a damaged file into a refusal that names the file. */
    static <T> T readGuarded(Object file, String title, Reading<T> reading) {
        try {
            return reading.read();
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError | InternalError e) {
            Throwable cause = e;
            for (Throwable next = e; next != null; next = next.getCause()) {
                if (next instanceof CancellationException cancellation) {
                    throw cancellation;
                }
                if (next instanceof LampException refusal) {
                    throw refusal.getMessage().contains(file.toString()) ? refusal
                            : new LampException(file + ": " + refusal.getMessage(), refusal);
                }
                cause = next;
            }
            throw new LampException(Text.format("%s is cut short or damaged, or uses a feature of %s that cannot be "
                    + "read (%s). Copy or save it again.", file, title, Objects.requireNonNullElse(cause.getMessage(),
                            cause.getClass().getSimpleName()).replaceAll("\\p{C}", "?")), e);
        }
    }

    interface Reading<T> {
        T read() throws IOException;
    }
}
