package org.lampflow.io.piv.arrays;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lampflow.io.piv.text.TextMatrix;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** A series with an .npy or a text matrix for each component, such as 01u.npy and 01v.npy, or u.npy and v.npy. */
public final class ComponentFiles {
    /** The names of the components. Tractions come last, since pyTFM writes them beside the displacements. */
    private static final List<List<String>> NAME_SETS = List.of(List.of("u", "v", "w"), List.of("ux", "uy", "uz"),
            List.of("vx", "vy", "vz"), List.of("dx", "dy", "dz"), List.of("tx", "ty", "tz"));
    private static final Pattern COMPONENT_NAME = Pattern.compile(
            "(?i)(|.*[^a-z])([uvw]|[uvdt][xyz])((?:[^a-z.].*)?\\.(?:npy|txt|csv|dat))");
    private static final String TITLE = "one file for each component";

    /** For each component, a file for each frame or one file for all. */
    private final List<List<Path>> components = new ArrayList<>();
    /** The files x.npy, y.npy and t.npy, by role. */
    private final Map<String, Path> coordinates = new TreeMap<>();

    private ComponentFiles(List<Path> uFiles, List<String> names, Map<String, Path> files) {
        for (String name : names) {
            List<String> expected = uFiles.stream().map(file -> replaceComponent(file, name)).toList();
            Optional<String> missing = expected.stream().filter(key -> !files.containsKey(key)).findFirst();
            if (missing.isEmpty()) {
                components.add(expected.stream().map(files::get).toList());
            } else if (expected.stream().anyMatch(files::containsKey)) {
                throw new LampException(uFiles.getFirst().resolveSibling(missing.get()) + " is missing, and each frame "
                        + "needs a file for each component. Restore it, or remove the frame's other files.");
            }
        }
        for (String role : List.of("x", "y", "t")) {
            Stream.of(role + "." + FileNames.getExtension(uFiles.getFirst()), replaceComponent(uFiles.getFirst(), role))
                    .filter(files::containsKey).findFirst().ifPresent(key -> coordinates.put(role, files.get(key)));
        }
    }

    public static boolean isComponentName(Path file) {
        return COMPONENT_NAME.matcher(FileNames.getName(file)).matches();
    }

    /** The file's name in lower case, with another component's name in it. */
    private static String replaceComponent(Path file, String name) {
        return COMPONENT_NAME.matcher(FileNames.getName(file)).replaceFirst("$1" + name + "$3")
                .toLowerCase(Locale.ROOT);
    }

    /** Empty unless some file of u has a file of v. */
    public static Optional<ComponentFiles> findSeries(Path directory, List<Path> candidates) {
        List<Path> named = candidates.stream().filter(ComponentFiles::isComponentName).toList();
        Map<String, Path> files = new HashMap<>();
        candidates.forEach(file -> files.put(FileNames.getName(file).toLowerCase(Locale.ROOT), file));
        for (List<String> names : NAME_SETS) {
            List<List<Path>> families = named.stream()
                    .filter(file -> replaceComponent(file, names.get(0)).equalsIgnoreCase(FileNames.getName(file)))
                    .collect(Collectors.groupingBy(FileNames::getFamily, TreeMap::new, Collectors.toList())).values()
                    .stream().filter(family -> family.stream()
                            .anyMatch(file -> files.containsKey(replaceComponent(file, names.get(1)))))
                    .filter(family -> isNpy(family.getFirst()) || TextMatrix.isMatrix(family.getFirst()))
                    .sorted(Comparator.comparingInt(family -> -family.size())).toList();
            if (families.size() > 1 && families.get(0).size() == families.get(1).size()) {
                throw new LampException(Text.format("%s holds more than one series: %s and %s. Choose one with the "
                        + "option pattern.", directory, FileNames.getFamily(families.get(0).getFirst()),
                        FileNames.getFamily(families.get(1).getFirst())));
            }
            if (!families.isEmpty()) {
                return Optional.of(new ComponentFiles(FileNames.sortFiles(families.getFirst()), names, files));
            }
        }
        return Optional.empty();
    }

    private static boolean isNpy(Path file) {
        return FileNames.getExtension(file).equals("npy");
    }

    public int getFrameCount() {
        return components.getFirst().size();
    }

    public List<Path> listFiles() {
        return Stream.concat(components.stream().flatMap(List::stream), coordinates.values().stream()).toList();
    }

    public VectorFile openSeries(Path directory, ReadOptions options) {
        VariableSelection selection = new VariableSelection(TITLE);
        for (List<Path> files : components) {
            // A frame's variable is asked for several times in a row.
            Map<Integer, Variable> latest = new HashMap<>();
            selection.components.add(new Variable.CellList(files.size(), frame -> {
                latest.keySet().retainAll(Set.of(0, frame == 0 ? -1 : frame));
                return latest.computeIfAbsent(frame, key -> openVariable(files.get(frame)));
            }));
        }
        Function<String, Variable> coordinate = role -> coordinates.containsKey(role)
                ? openVariable(coordinates.get(role)) : Variable.ABSENT;
        selection.x = coordinate.apply("x");
        selection.y = coordinate.apply("y");
        selection.time = coordinate.apply("t");
        selection.hasEmptyCells = false;
        selection.frameNumbers = getFrameCount() == 1 ? Variable.ABSENT
                : new Variable.Numbers(FileNames.findCounters(components.getFirst()));
        selection.axes = options.variables().getOrDefault("axes", "");
        options.task().log(Text.format("Reading %s, with the components of the first frame in %s.", directory,
                components.stream().map(files -> FileNames.getName(files.getFirst()))
                        .collect(Collectors.joining(", "))));
        return ContainerFormat.readGuarded(directory, TITLE, () -> ArrayVectors.openSeries(directory, selection,
                new ContainerFormat.Container(Variable.ABSENT), options.task()));
    }

    private static Variable openVariable(Path file) {
        if (isNpy(file)) {
            return ContainerFormat.readGuarded(file, ".npy", () -> NpyFormat.openVariable(file));
        }
        TextMatrix matrix = TextMatrix.readFile(file);
        return new Variable.Numbers(new int[] {matrix.rowCount(), matrix.columnCount()}, matrix.values());
    }
}
