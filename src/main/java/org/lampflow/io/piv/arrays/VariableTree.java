package org.lampflow.io.piv.arrays;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.io.piv.vectors.FileNames;

/** Navigates the variables of a container. Structs in cells, and numbered siblings, appear as lists of cells. */
final class VariableTree {
    static final int MAX_DEPTH = 5;
    /** Hard links can make a tree endless. */
    static final int MAX_NODE_COUNT = 10_000;
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

    private VariableTree() {
    }

    /** The first cell that is not empty, or the variable itself if it has no cells. */
    static Variable getFirstElement(Variable variable) {
        return !variable.isCell() ? variable : IntStream.range(0, Math.toIntExact(variable.getSize()))
                .mapToObj(variable::getCell).filter(cell -> !cell.isEmpty()).findFirst().orElse(Variable.ABSENT);
    }

    /** The fields by name. Siblings such as frame_001 and frame_002 are one list, under the name frame_*. */
    static Map<String, Variable> listChildren(Variable parent) {
        Map<String, Variable> children = new TreeMap<>();
        if (parent.isCell()) {
            for (String name : getFirstElement(parent).getFieldNames()) {
                children.put(name, parent.getSize() == 1 ? parent.getCell(0).getField(name)
                        : new Variable.CellList((int) parent.getSize(), i -> parent.getCell(i).getField(name)));
            }
            return children;
        }
        parent.getFieldNames().stream().filter(name -> !name.startsWith("#"))
                .collect(Collectors.groupingBy(name -> NUMBER.matcher(name).replaceAll("*")))
                .forEach((family, names) -> {
                    // u1 and u2 are more likely two components or cameras than two frames.
                    if (names.size() > 3 || names.size() > 1 && names.getFirst().matches("\\d+|.*\\d\\d.*")) {
                        List<String> sorted = FileNames.sortNames(names);
                        children.put(family, new Variable.CellList(sorted.size(), i -> parent.getField(sorted.get(i))));
                    } else {
                        names.forEach(name -> children.put(name, parent.getField(name)));
                    }
                });
        return children;
    }

    /** The variable at a path such as run/u or data.u, or {@link Variable#ABSENT}. */
    static Variable findVariable(Variable parent, String path) {
        Map<String, Variable> children = listChildren(parent);
        if (parent.getFieldNames().contains(path) || children.containsKey(path)) {
            return children.getOrDefault(path, parent.getField(path));
        }
        String[] parts = path.split(path.contains("/") ? "/" : "\\.", 2);
        if (parts.length == 2) {
            return findVariable(parts[0].isEmpty() ? parent : findVariable(parent, parts[0]), parts[1]);
        }
        List<String> matches = children.keySet().stream().filter(path::equalsIgnoreCase).toList();
        return matches.size() == 1 ? children.get(matches.getFirst()) : Variable.ABSENT;
    }

    /** The shape of each numeric variable, by its path. */
    static Map<String, String> listShapes(Variable root) {
        Map<String, String> shapes = new LinkedHashMap<>();
        collectShapes(root, "", 0, shapes, new AtomicInteger());
        return shapes;
    }

    private static void collectShapes(Variable parent, String prefix, int depth, Map<String, String> shapes,
            AtomicInteger nodeCount) {
        listChildren(parent).forEach((name, child) -> {
            Variable element = getFirstElement(child);
            if (element.isNumeric()) {
                shapes.put(prefix + name, (child.isCell() ? child.getSize() + " cells of " : "")
                        + formatShape(element.getShape()));
            } else if (depth < MAX_DEPTH && nodeCount.incrementAndGet() < MAX_NODE_COUNT) {
                collectShapes(child, prefix + name + "/", depth + 1, shapes, nodeCount);
            }
        });
    }

    static String formatShape(int[] shape) {
        return Arrays.stream(shape).mapToObj(Integer::toString).collect(Collectors.joining(" x ", "(", ")"));
    }
}
