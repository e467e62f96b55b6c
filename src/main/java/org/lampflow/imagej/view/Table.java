package org.lampflow.imagej.view;

import ij.measure.ResultsTable;
import java.util.ArrayList;
import java.util.List;
import org.lampflow.io.Csv;

/** Rows of numbers and text, for a window or a CSV file. */
public final class Table {
    private static final int DECIMAL_COUNT = 5;

    private final String[] headings;
    private final List<Object[]> rows = new ArrayList<>();

    /** A heading names its unit, as in "x (mm)". */
    public Table(String... headings) {
        this.headings = headings.clone();
    }

    /** A cell is a Number, text, or null for none. */
    public Table add(Object... cells) {
        if (cells.length != headings.length) {
            throw new IllegalArgumentException(cells.length + " cells for " + headings.length + " columns");
        }
        rows.add(cells.clone());
        return this;
    }

    public String formatCsv() {
        StringBuilder text = new StringBuilder(Csv.row((Object[]) headings));
        rows.forEach(row -> text.append(Csv.row(row)));
        return text.toString();
    }

    public void showWindow(String title) {
        ResultsTable table = new ResultsTable();
        table.setNaNEmptyCells(true);
        table.setPrecision(DECIMAL_COUNT);
        for (int row = 0; row < rows.size(); row++) {
            table.incrementCounter();
            for (int column = 0; column < headings.length; column++) {
                Object cell = rows.get(row)[column];
                if (cell instanceof Number) {
                    table.setValue(headings[column], row, ((Number) cell).doubleValue());
                } else {
                    table.setValue(headings[column], row, cell == null ? "" : cell.toString());
                }
            }
        }
        for (int column = 0; column < headings.length && !rows.isEmpty(); column++) {
            if (hasTinyNumbers(column)) {
                // ImageJ takes a negative count for scientific notation.
                table.setDecimalPlaces(table.getColumnIndex(headings[column]), -3);
            }
        }
        table.show(title);
    }

    private boolean hasTinyNumbers(int column) {
        return rows.stream().map(row -> row[column]).filter(Number.class::isInstance)
                .mapToDouble(cell -> Math.abs(((Number) cell).doubleValue())).anyMatch(size -> size > 0 && size < 1e-3);
    }
}
