package org.lampflow.io.piv.arrays;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * What each axis of the components means, as a letter: x, y, t for time, c for the component, and p for a flat list
 * of points. Axes of length 1 are left out, here and in {@code shape}.
 */
record AxisOrder(String roles, int[] shape) {
    /** The orders that are tried, the most usual first. */
    private static final List<String> ROW_MAJOR_ORDERS = List.of("p", "yx", "xy", "tp", "pt", "tyx", "yxt", "txy",
            "xyt", "ytx", "xty");
    private static final List<String> COLUMN_MAJOR_ORDERS = List.of("p", "yx", "xy", "pt", "tp", "yxt", "xyt", "tyx",
            "txy", "ytx", "xty");

    static int[] squeezeShape(Variable variable) {
        return Arrays.stream(variable.getShape()).filter(length -> length != 1).toArray();
    }

    /** The names of the axes of {@link #squeezeShape}, or an empty list. */
    static List<String> squeezeNames(Variable variable) {
        List<String> names = variable.getDimensionNames();
        int[] shape = variable.getShape();
        return IntStream.range(0, names.size()).filter(axis -> shape[axis] != 1).mapToObj(names::get).toList();
    }

    /** The most usual order that agrees with the dimensions' names and the coordinates' shapes. */
    static AxisOrder inferOrder(Object file, VariableSelection selection) throws IOException {
        Variable u = VariableTree.getFirstElement(selection.components.getFirst());
        int[] shape = squeezeShape(u);
        List<String> names = squeezeNames(u);
        if (selection.axes.isEmpty() && (names.stream().anyMatch(name -> VariableFinder.classifyDimension(name) == 'z')
                && names.size() > 2 || shape.length > (selection.maxStackedCount > 0 ? 4 : 3))) {
            throw createVolumeError(file, shape);
        }
        Variable x = VariableTree.getFirstElement(selection.x);
        Variable y = VariableTree.getFirstElement(selection.y);
        boolean isFlat = hasRepeats(x) || hasRepeats(y);
        List<AxisOrder> orders = listCandidates(selection, u).map(roles -> new AxisOrder(roles, shape))
                .filter(order -> order.roles.length() == shape.length && order.roles.contains("p") == isFlat)
                .filter(order -> order.getLength('c') <= Math.max(1, selection.maxStackedCount))
                .filter(order -> !selection.axes.isEmpty() || order.agreesWithNames(names, x, y))
                .filter(order -> (x.isEmpty() || order.matchRoles(x, 'x') != null)
                        && (y.isEmpty() || order.matchRoles(y, 'y') != null)).toList();
        if (orders.isEmpty()) {
            throw new LampException(Text.format("%s: u has shape %s, which does not fit %s. Name the coordinates with "
                    + "the option variables, and add the order of the axes to it if need be, as in axes:tyx.", file,
                    VariableTree.formatShape(u.getShape()), !selection.axes.isEmpty() ? "axes:" + selection.axes
                    : x.isEmpty() || y.isEmpty() ? "a grid without both x and y" : "x "
                    + VariableTree.formatShape(x.getShape()) + " and y " + VariableTree.formatShape(y.getShape())));
        }
        return orders.stream().filter(order -> order.getLength('t') == selection.time.getSize()).findFirst()
                .orElse(orders.getFirst());
    }

    static LampException createVolumeError(Object file, int[] shape) {
        return new LampException(Text.format("%s: u has shape %s, so it seems to be a volume, and a series has one "
                + "plane. Save a single plane. If one axis holds the components, use variables=velocity:NAME.", file,
                VariableTree.formatShape(shape)));
    }

    private static Stream<String> listCandidates(VariableSelection selection, Variable u) {
        if (!selection.axes.isEmpty()) {
            int[] shape = u.getShape();
            String roles = selection.axes.length() != shape.length ? selection.axes : IntStream.range(0, shape.length)
                    .filter(axis -> shape[axis] != 1).mapToObj(axis -> selection.axes.substring(axis, axis + 1))
                    .collect(Collectors.joining());
            return Stream.of(roles).filter(order -> ROW_MAJOR_ORDERS.contains(order.replaceFirst("c", "")));
        }
        Stream<String> orders = (u.isColumnMajor() ? COLUMN_MAJOR_ORDERS : ROW_MAJOR_ORDERS).stream();
        // The component axis stands next to time, or last, or first.
        return selection.maxStackedCount == 0 ? orders : orders.flatMap(order -> Stream.of(order.replaceFirst("^t",
                "tc").replaceFirst("t$", "ct"), order + "c", "c" + order).filter(roles -> roles.contains("c")));
    }

    /** A list of coordinates with repeated values has an entry for each point, and not for each grid line. */
    private static boolean hasRepeats(Variable coordinate) throws IOException {
        return coordinate.isNumeric() && squeezeShape(coordinate).length == 1
                && Arrays.stream(coordinate.readAll()).distinct().count() < coordinate.getSize();
    }

    private boolean agreesWithNames(List<String> names, Variable x, Variable y) {
        return roles.contains("p") || IntStream.range(0, names.size()).allMatch(axis -> {
            List<String> name = List.of(names.get(axis));
            char role = name.getFirst().isEmpty() ? '?' : squeezeNames(x).equals(name) ? 'x'
                    : squeezeNames(y).equals(name) ? 'y' : VariableFinder.classifyDimension(names.get(axis));
            return role == '?' || role == 'z' || role == roles.charAt(axis);
        });
    }

    /** 1 if there is no such axis. */
    int getLength(char role) {
        return roles.indexOf(role) < 0 ? 1 : shape[roles.indexOf(role)];
    }

    /**
     * The roles of the axes of a variable that goes with the components, or null if its shape does not fit. It may be
     * constant in time and, if {@code ownAxis} is x or y, along the other axis too.
     */
    String matchRoles(Variable variable, char ownAxis) {
        String plane = roles.replaceAll("[ct]", "");
        int[] actual = squeezeShape(variable);
        return Stream.of(roles.replace("c", ""), plane, roles.contains("p") ? plane : String.valueOf(ownAxis),
                new StringBuilder(plane).reverse().toString()).filter(candidate -> Arrays.equals(actual,
                        candidate.chars().map(role -> getLength((char) role)).toArray())).findFirst().orElse(null);
    }
}
