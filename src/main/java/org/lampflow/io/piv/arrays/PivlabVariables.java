package org.lampflow.io.piv.arrays;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.io.piv.vectors.UnitNames;
import org.lampflow.io.piv.vectors.Vectors;

/** Selects the vectors of a PIVlab session, .mat export or script result. */
final class PivlabVariables {
    /** The rows of a session's resultslist, under the names that its export gives them. */
    private static final List<String> SESSION_ROWS = List.of("x", "y", "u_original", "v_original",
            "typevector_original", "", "u_filtered", "v_filtered", "typevector_filtered");
    /** The suffixes of u, v, w and typevector, the most processed first. */
    private static final List<String> VERSIONS = List.of("_filtered", "_filt", "_original", "");
    private static final Pattern UNITS = Pattern.compile("\\[(.*)] respectively \\[(.*)]");

    private final Variable root;
    private final Variable results;
    private final Map<String, Variable> fields = new HashMap<>();

    private PivlabVariables(Variable root) {
        this.root = root;
        results = root.getField("resultslist");
    }

    /** Null if PIVlab did not write these variables. */
    static VariableSelection findSelection(Variable top) throws IOException {
        Variable root = top.getFieldNames().contains("pivlab_data") ? top.getField("pivlab_data") : top;
        boolean hasVectors = root.getFieldNames().stream().anyMatch(name -> name.matches("u(_filt(ered)?|_original)?"));
        boolean hasTypes = root.getFieldNames().stream().anyMatch(name -> name.matches("typevector.*|u_original"));
        return root.getField("resultslist").isCell() || hasVectors && hasTypes
                ? new PivlabVariables(root).createSelection() : null;
    }

    private Variable getVariable(String name) {
        if (!results.isCell()) {
            return fields.computeIfAbsent(name, root::getField);
        }
        int rowCount = results.getShape()[0];
        int row = SESSION_ROWS.indexOf(name);
        return row < 0 || row >= rowCount ? Variable.ABSENT
                : new Variable.CellList(results.getShape()[1], frame -> results.getCell(frame * rowCount + row));
    }

    /** The most processed version that exists, which for cells is chosen frame by frame. */
    private Variable selectVersion(String name, double[] isMean) {
        List<Variable> versions = VERSIONS.stream().map(suffix -> getVariable(name + suffix))
                .filter(variable -> !VariableTree.getFirstElement(variable).isEmpty()).toList();
        if (versions.isEmpty() || !versions.getFirst().isCell()) {
            return versions.isEmpty() ? Variable.ABSENT : versions.getFirst();
        }
        int frameCount = Math.toIntExact(versions.stream().mapToLong(Variable::getSize).max().orElseThrow());
        return new Variable.CellList(frameCount, frame -> frame < isMean.length && isMean[frame] == 1 ? Variable.ABSENT
                : versions.stream().map(version -> version.getCell(frame)).filter(cell -> !cell.isEmpty()).findFirst()
                        .orElse(Variable.ABSENT));
    }

    private VariableSelection createSelection() throws IOException {
        VariableSelection selection = new VariableSelection(results.isCell() ? "PIVlab session" : "PIVlab .mat");
        double[] isMean = root.getField("ismean").isNumeric() ? root.getField("ismean").readAll() : new double[0];
        selection.components.addAll(List.of(selectVersion("u", isMean), selectVersion("v", isMean)));
        if (selection.components.getFirst().isEmpty()) {
            return null;
        }
        if (VariableTree.getFirstElement(selectVersion("w", isMean)).getSize() > 1) {
            selection.components.add(selectVersion("w", isMean));
        }
        if (!selectVersion("typevector", isMean).isEmpty()) {
            selection.flags.put(Flag.TYPE, selectVersion("typevector", isMean));
        }
        selection.x = getVariable(getVariable("x").isEmpty() ? "X" : "x");
        selection.y = getVariable(getVariable("y").isEmpty() ? "Y" : "y");
        selection.appendedStatistics = isMean.length > 0 ? Set.of() : Set.of(AppendedStatistics.Kind.values());
        selection.finisher = readCalibration();
        return selection;
    }

    private double readScalar(String name, double fallback) throws IOException {
        return root.getField(name).readScalar(fallback);
    }

    /** PIVlab keeps the direction of each axis in the sign of its velocity factor. */
    private UnaryOperator<Vectors> readCalibration() throws IOException {
        double length = readScalar("calxy", 1);
        // Older versions have one factor for both components. Without calxy, the factors have not been applied.
        double both = readScalar("caluv", 1);
        double[] factors = root.getField("calxy").isEmpty() ? new double[] {1, 1}
                : new double[] {readScalar("calu", both), readScalar("calv", both)};
        boolean pixels = length == 1 && Math.abs(factors[0]) == 1;
        Matcher units = UNITS.matcher(root.getField("units").readText());
        String lengthUnit = units.matches() ? UnitNames.normalizeUnit(units.group(1)) : pixels ? "px" : "m";
        String unit = units.matches() ? UnitNames.normalizeUnit(units.group(2))
                : pixels ? "px/frame" : readScalar("displacement_only", 0) == 1 ? "m/frame" : "m/s";
        Variable size = root.getField("size_of_the_image");
        double[] imageSize = size.getSize() >= 2 ? size.readAll() : new double[2];
        double[] offsets = {readScalar("offset_x_true", 0), readScalar("offset_y_true", 0)};
        return stored -> {
            Vectors vectors = results.isCell() ? applyCalibration(stored, length, factors, imageSize, offsets) : stored;
            // The first row of the arrays is the top of the picture.
            vectors.yUp = factors[1] < 0 || vectors.y[vectors.count - 1] < vectors.y[0];
            vectors.yStated = true;
            vectors.lengthUnit = lengthUnit;
            vectors.unit = unit;
            return vectors;
        };
    }

    /** A session holds pixels. */
    private static Vectors applyCalibration(Vectors stored, double length, double[] factors, double[] imageSize,
            double[] offsets) {
        double[][] axes = {stored.x, stored.y};
        double[][] values = new double[2][];
        for (int index = 0; index < 2; index++) {
            int axis = index;
            axes[axis] = Arrays.stream(axes[axis]).map(pixel -> (factors[axis] < 0 ? imageSize[1 - axis] - pixel
                    : pixel) * length - offsets[axis]).toArray();
            values[axis] = Arrays.stream(stored.values[axis]).map(value -> value * factors[axis]).toArray();
        }
        Vectors vectors = new Vectors(stored.origin, stored.format, stored.count, axes[0], axes[1], values);
        System.arraycopy(stored.status, 0, vectors.status, 0, stored.count);
        vectors.notes.addAll(stored.notes);
        return vectors;
    }
}
