package org.lampflow.io.piv.arrays;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.task.Text;

/** Selects the variables of a series: those that the user named, and for the other roles those with usual names. */
final class VariableFinder {
    /** Names are compared in lower case, without separators. % stands for u, v or w, and # for x, y or z. */
    private static final List<String> COMPONENT_NAMES = List.of("v#", "u#", "%", "vel#", "#vel", "velocity#",
            "#velocity", "vel%", "%vel", "velocity%", "%velocity", "%grid", "%mesh", "%field", "%component", "%o");
    private static final String STACKED_NAMES = "velocity|velocities|vel|uvw?|flow";
    private static final String AXIS_NAMES = "(pos|position|coord|coordinate)#|#(#|s|c|grid|mesh|axis|vec|pos|position"
            + "|coords?|coordinates?|[cmu]?m|px)?";
    private static final String TIME_NAMES = "t|times?|timestamps?|tvec";
    private static final String GRID_GROUP_NAMES = "grid|mesh|coords|coordinates";

    private VariableFinder() {
    }

    /** A group of variables. The root has no parent. */
    private record Scope(String prefix, Map<String, Variable> children, Scope parent) {
        /** The name of a numeric child that matches, or null. Lower case wins, since U is often a mean. */
        String findName(String regex) {
            return children.keySet().stream().filter(name -> normalizeName(name).matches(regex))
                    .filter(name -> !name.equals("T") && VariableTree.getFirstElement(children.get(name)).isNumeric())
                    .min(Comparator.comparingInt(String::length).thenComparing(Comparator.reverseOrder())).orElse(null);
        }

        /** Like {@link #findName}, but it also searches groups of coordinates and the enclosing groups. */
        Map.Entry<String, Variable> findNearest(String regex) {
            Stream<Scope> grids = children.keySet().stream().filter(name -> name.matches("(?i)" + GRID_GROUP_NAMES))
                    .map(this::enterChild);
            return Stream.concat(Stream.of(this), grids).filter(scope -> scope.findName(regex) != null).findFirst()
                    .map(scope -> Map.entry(scope.prefix + scope.findName(regex),
                            scope.children.get(scope.findName(regex))))
                    .orElseGet(() -> parent == null ? null : parent.findNearest(regex));
        }

        Scope enterChild(String name) {
            return new Scope(prefix + name + "/", VariableTree.listChildren(children.get(name)), this);
        }

        /** The names of u, v and w by role, or of the one variable that stacks them. Empty if there are none. */
        Map<String, String> findComponents() {
            for (String template : COMPONENT_NAMES) {
                Map<String, String> names = new LinkedHashMap<>();
                for (int c = 0; c < 3; c++) {
                    String name = findName(template.replace('%', "uvw".charAt(c)).replace('#', "xyz".charAt(c)));
                    // A scalar W is a width, and no component.
                    if (name != null && VariableTree.getFirstElement(children.get(name)).getSize() > 1) {
                        names.put("uvw".substring(c, c + 1), prefix + name);
                    }
                }
                if (names.containsKey("u") && names.containsKey("v")) {
                    return names;
                }
            }
            return findName(STACKED_NAMES) == null ? Map.of() : Map.of("velocity", prefix + findName(STACKED_NAMES));
        }
    }

    private static String normalizeName(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_.*-]", "");
    }

    /** The axis that a dimension's name stands for: 'x', 'y', 'z', 't', or '?' if it is none of these. */
    static char classifyDimension(String name) {
        for (char axis : "xyz".toCharArray()) {
            if (normalizeName(name).matches(AXIS_NAMES.replace('#', axis))) {
                return axis;
            }
        }
        return normalizeName(name).matches(TIME_NAMES + "|frames?") ? 't'
                : normalizeName(name).matches("depth|lev(el)?") ? 'z' : '?';
    }

    /** Null if a variable in {@code requested} does not exist, or no single group has velocities. */
    static VariableSelection findSelection(Object file, String title, Variable root, Map<String, String> requested)
            throws IOException {
        if (requested.isEmpty() && !root.getField(Flag.STATUS_NAME).isEmpty()) {
            return selectExport(root);
        }
        Scope scope = new Scope("", VariableTree.listChildren(root), null);
        Map<String, String> names = new TreeMap<>(requested);
        String axes = Objects.requireNonNullElse(names.remove("axes"), "");
        String named = names.getOrDefault("u", names.get("velocity"));
        if (named == null) {
            scope = searchGroups(scope);
            if (scope == null) {
                return null;
            }
            scope.findComponents().forEach(names::putIfAbsent);
        } else {
            for (String part : named.split("[/.]")) {
                boolean isGroup = scope.children.containsKey(part)
                        && !VariableTree.getFirstElement(scope.children.get(part)).isNumeric();
                scope = isGroup ? scope.enterChild(part) : scope;
            }
        }
        Map<String, Variable> variables = new TreeMap<>();
        names.forEach((role, name) -> variables.put(role, VariableTree.findVariable(root, name)));
        if (!variables.values().stream().allMatch(variable -> VariableTree.getFirstElement(variable).isNumeric())) {
            return null;
        }
        for (Map.Entry<String, String> role : Map.of("x", AXIS_NAMES.replace('#', 'x'), "y",
                AXIS_NAMES.replace('#', 'y'), "t", TIME_NAMES, "valid", "(is)?valid", "chc", "chc", "type",
                "typevector").entrySet()) {
            Map.Entry<String, Variable> found = scope.findNearest(role.getValue());
            if (found != null && names.putIfAbsent(role.getKey(), found.getKey()) == null) {
                variables.put(role.getKey(), found.getValue());
            }
        }
        VariableSelection selection = createSelection(title, scope, names, variables);
        selection.axes = axes.toLowerCase(Locale.ROOT);
        refuseVolume(file, scope, selection);
        return selection;
    }

    /** The one group at the lowest depth that has velocities, or null. */
    private static Scope searchGroups(Scope root) {
        List<Scope> level = List.of(root);
        for (int depth = 0; depth < VariableTree.MAX_DEPTH; depth++) {
            List<Scope> matches = level.stream().filter(scope -> !scope.findComponents().isEmpty()).toList();
            if (!matches.isEmpty()) {
                return matches.size() == 1 ? matches.getFirst() : null;
            }
            level = level.stream().flatMap(scope -> scope.children.keySet().stream().map(scope::enterChild))
                    .filter(scope -> !scope.children.isEmpty()).limit(VariableTree.MAX_NODE_COUNT / 10).toList();
        }
        return null;
    }

    private static VariableSelection createSelection(String title, Scope scope, Map<String, String> names,
            Map<String, Variable> variables) {
        VariableSelection selection = new VariableSelection(title);
        selection.maxStackedCount = variables.containsKey("u") ? 0 : 3;
        (variables.containsKey("u") ? Stream.of("u", "v", "w") : Stream.of("velocity")).filter(variables::containsKey)
                .forEach(role -> selection.components.add(variables.get(role)));
        selection.x = variables.getOrDefault("x", Variable.ABSENT);
        selection.y = variables.getOrDefault("y", Variable.ABSENT);
        selection.time = variables.getOrDefault("t", Variable.ABSENT);
        selection.coordinateLookup = name -> scope.children.getOrDefault(name, Variable.ABSENT);
        Matcher suffix = Pattern.compile("_([cmu]?m|px)$").matcher(names.getOrDefault("x", ""));
        selection.lengthUnit = suffix.find() ? suffix.group(1) : "";
        selection.appendedStatistics = selection.time.isEmpty() ? Set.of(AppendedStatistics.Kind.MEAN) : Set.of();
        variables.forEach((role, variable) -> {
            if (Flag.findByKey(role) != null) {
                selection.flags.put(Flag.findByKey(role), variable);
            }
        });
        selection.notes.add("Variables: " + names.entrySet().stream().map(entry -> entry.getKey() + ":"
                + entry.getValue()).collect(Collectors.joining(",")) + ". The option variables changes them.");
        String unused = scope.findName("mask|flags?");
        if (unused != null && selection.flags.isEmpty()) {
            selection.notes.add(Text.format("The variable %s is not used, since its codes are not known. Add mask:%<s "
                    + "(0 is good), valid:%<s (0 is a gap) or solid:%<s to variables.", scope.prefix + unused));
        }
        return selection;
    }

    /** A z coordinate as long as the third axis shows that this axis is not time. */
    private static void refuseVolume(Object file, Scope scope, VariableSelection selection) throws IOException {
        Map.Entry<String, Variable> z = scope.findNearest(AXIS_NAMES.replace('#', 'z'));
        int[] shape = AxisOrder.squeezeShape(selection.components.getFirst());
        if (z == null || z.getValue().isCell() || shape.length < 3 || selection.maxStackedCount > 0
                || !selection.axes.isEmpty() || !selection.time.isEmpty()) {
            return;
        }
        int[] zShape = AxisOrder.squeezeShape(z.getValue());
        if ((Arrays.equals(zShape, shape) || zShape.length == 1 && Arrays.stream(shape).anyMatch(n -> n == zShape[0]))
                && Arrays.stream(z.getValue().readAll()).distinct().limit(2).count() > 1) {
            throw AxisOrder.createVolumeError(file, shape);
        }
    }

    /** Our own MAT, netCDF or VTK export. */
    private static VariableSelection selectExport(Variable root) throws IOException {
        VariableSelection selection = new VariableSelection("LAMP export");
        List<String> labels = readList(root, "components");
        List<String> names = readList(root, "component_variables");
        (names.isEmpty() ? Layout.usualNames(labels.size()) : names)
                .forEach(name -> selection.components.add(root.getField(name)));
        if (selection.components.size() != labels.size()) {
            throw new IOException("the components and their names differ in number");
        }
        selection.flags.put(Flag.LAMP, root.getField(Flag.STATUS_NAME));
        selection.x = root.getField("x");
        selection.y = root.getField("y");
        selection.time = root.getField(root.getFieldNames().contains("t") ? "t" : "time");
        selection.timeUnit = "s";
        selection.frameNumbers = root.getField("frame");
        String lengthUnit = findProperty(root, "length_unit").readText();
        String unit = findProperty(root, "velocity_unit").readText();
        boolean yUp = findProperty(root, "y_direction").readText().equals("up");
        double interval = findProperty(root, "dt").readScalar(Double.NaN);
        SeriesMetadata metadata = SeriesMetadata.parseText(findProperty(root, "lamp_metadata").readText());
        selection.finisher = vectors -> {
            vectors.isExport = true;
            vectors.yStated = true;
            vectors.yUp = yUp;
            vectors.lengthUnit = lengthUnit;
            vectors.unit = unit;
            vectors.components = labels;
            vectors.interval = interval;
            vectors.metadata = metadata;
            return vectors;
        };
        return selection;
    }

    private static Variable findProperty(Variable root, String name) {
        return root.getFieldNames().contains(name) ? root.getField(name) : root.getAttribute(name);
    }

    /** Cells of text, or text with an item on each line. */
    private static List<String> readList(Variable root, String name) throws IOException {
        Variable list = findProperty(root, name);
        List<String> items = new ArrayList<>(list.readText().lines().toList());
        for (int i = 0; list.isCell() && i < Math.min(list.getSize(), Layout.MAX_COMPONENTS + 1); i++) {
            items.add(list.getCell(i).readText());
        }
        return items;
    }
}
