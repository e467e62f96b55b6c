package org.lampflow.command.batch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.lampflow.imagej.view.Table;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.Csv;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.LampException;

/** The table with a row for each run. It keeps the rows that earlier batches wrote for other runs. */
public final class BatchSummary {
    private static final List<String> LEADING_HEADINGS = List.of("run", "state", "result");
    private static final String MESSAGE = "message";
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?(E-?\\d+)?");

    private final Path file;
    /** The cells of each row by heading, and the rows by the name of their run. */
    private final Map<String, Map<String, Object>> rows = new HashMap<>();

    /** Refuses a file that is not the summary of a batch. */
    public BatchSummary(Path file) {
        this.file = file;
        List<Csv.Row> stored = Files.exists(file) ? Csv.readRows(file, ',') : List.of();
        if (stored.isEmpty()) {
            return;
        }
        List<String> headings = stored.getFirst().cells();
        if (Collections.indexOfSubList(headings, LEADING_HEADINGS) != 0 || !headings.getLast().equals(MESSAGE)
                || stored.stream().anyMatch(row -> row.cells().size() != headings.size())) {
            throw new LampException(file + " is not the summary of a batch, or has been edited, and would be "
                    + "replaced. Rename it, or choose another output directory.");
        }
        for (Csv.Row row : stored.subList(1, stored.size())) {
            Map<String, Object> cells = new LinkedHashMap<>();
            for (int i = 0; i < headings.size(); i++) {
                String text = row.cells().get(i);
                if (!text.isEmpty()) {
                    cells.put(headings.get(i), NUMBER.matcher(text).matches() ? Csv.parseNumber(text)
                            : Csv.removeTextMark(text));
                }
            }
            rows.put(Csv.removeTextMark(row.cells().getFirst()), cells);
        }
    }

    void putRun(BatchRun run) {
        boolean done = run.getState() == BatchRun.State.COMPUTED || run.getState() == BatchRun.State.SKIPPED;
        Map<String, Object> cells = new LinkedHashMap<>(run.getValues());
        cells.put("run", run.getName());
        cells.put("state", run.getState().getLabel());
        cells.put("result", done ? run.getResultName() : null);
        cells.put(MESSAGE, run.getError());
        rows.put(run.getName(), cells);
    }

    Path getFile() {
        return file;
    }

    void writeFile() {
        AtomicFile.writeText(file, toTable().formatCsv());
    }

    Table toTable() {
        List<Map<String, Object>> sorted = FileNames.sortNames(List.copyOf(rows.keySet())).stream().map(rows::get)
                .toList();
        Set<String> headings = new LinkedHashSet<>(LEADING_HEADINGS);
        sorted.forEach(row -> headings.addAll(row.keySet()));
        headings.remove(MESSAGE);
        headings.add(MESSAGE);
        Table table = new Table(headings.toArray(new String[0]));
        sorted.forEach(row -> table.add(headings.stream().map(row::get).toArray()));
        return table;
    }
}
