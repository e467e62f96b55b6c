package org.lampflow.io.piv.arrays;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.io.piv.vectors.Vectors;

/** The variables that make up a series. Each is one array for all frames, or a list of cells with one for each. */
final class VariableSelection {
    final String title;
    final List<Variable> components = new ArrayList<>();
    final Map<Flag, Variable> flags = new EnumMap<>(Flag.class);
    final List<String> notes = new ArrayList<>();
    /** The number of components along an axis of the only variable: at most this many, or 0 if there is none. */
    int maxStackedCount;
    Variable x = Variable.ABSENT;
    Variable y = Variable.ABSENT;
    Variable time = Variable.ABSENT;
    Variable frameNumbers = Variable.ABSENT;
    /** Finds the coordinate variable of a named dimension. */
    Function<String, Variable> coordinateLookup = name -> Variable.ABSENT;
    /** A letter for each axis of the components, such as "tyx"; empty to infer them. */
    String axes = "";
    /** False spares opening every cell to find the frames without vectors. */
    boolean hasEmptyCells = true;
    String lengthUnit = "";
    /** The unit of {@link #time} where it states none. */
    String timeUnit = "";
    /** The statistics that may have been appended to the frames. */
    Set<AppendedStatistics.Kind> appendedStatistics = Set.of();
    /** Applies what only the program's own variables say, such as a calibration. */
    UnaryOperator<Vectors> finisher = UnaryOperator.identity();

    VariableSelection(String title) {
        this.title = title;
    }
}
