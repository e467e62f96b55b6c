package org.lampflow.io.piv.vectors;

import java.util.List;
import java.util.Map;
import org.lampflow.task.Task;

/**
 * What the user said about the contents of the files.
 *
 * @param columns names for the columns of a text file; empty to find them
 * @param columnsInferred whether {@code columns} were inferred from another file of the series, and not typed
 * @param variables the variable for each role, such as u; empty to find them
 */
public record ReadOptions(List<String> columns, boolean columnsInferred, Map<String, String> variables, Task task) {
    public ReadOptions withInferredColumns(List<String> names) {
        return new ReadOptions(names, true, variables, task);
    }
}
