package org.lampflow.io.piv.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Units;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.io.piv.vectors.Vectors;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** A text table of any program, as vectors. Tecplot zones, or a column of times, divide it into frames. */
final class TextVectors implements VectorFile {
    private final Object file;
    private final Header header;
    private final TableParser table;
    private final Runnable release;
    private final List<Integer> frameStarts = new ArrayList<>();
    private Columns columns;
    private List<String> inferredColumns;
    private boolean isUnlabelledDavis;

    /** {@code release} is called when the table is no longer needed. */
    TextVectors(Object file, Header header, TableParser table, ReadOptions options, Runnable release) {
        this.file = file;
        this.header = header;
        this.table = table;
        this.release = release;
        if (HeaderFields.isScalarImage(header.text)) {
            throw new LampException(file + " holds an image, and not one vector a row. Export the vectors.");
        }
        List<String> names = header.findNames();
        List<String> given = options.columns();
        if (names.isEmpty() && given.isEmpty()) {
            parseUnnamed(options.task());
        } else {
            parseNamed(given.isEmpty() ? names : renameColumns(names, given), !given.isEmpty(), options.task());
        }
        splitFrames();
        refuseVolume();
        isUnlabelledDavis = (inferredColumns != null || options.columnsInferred()) && hasDavisLayout();
    }

    private int countUnnamedColumns() {
        return Math.min(header.firstCells.size(),
                Math.max(Cells.MIN_COLUMN_COUNT, Cells.countCells(header.firstCells)));
    }

    private void parseUnnamed(Task task) {
        boolean[] all = new boolean[countUnnamedColumns()];
        Arrays.fill(all, true);
        table.read(file, header, all, -1, task);
        inferredColumns = ColumnTypeDetector.detectNames(file, header, table);
        columns = new Columns(file, header, inferredColumns);
    }

    /** The user's names, with the file's own units. */
    private List<String> renameColumns(List<String> own, List<String> given) {
        boolean named = header.fitsRow(own);
        int width = named ? own.size()
                : Math.max(countUnnamedColumns(), Math.min(given.size(), header.firstCells.size()));
        if (given.size() > width) {
            throw new LampException(Text.format("%s has %d columns, and not the %d of %s. Check the option columns, or "
                    + "choose files of one kind with the option pattern.", file, width, given.size(),
                    String.join(",", given)));
        }
        List<String> names = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            String name = i < given.size() ? given.get(i) : "-";
            boolean bare = named && new ColumnName(name).unit.isEmpty();
            names.add(bare ? name + " [" + new ColumnName(own.get(i)).unit + "]" : name);
        }
        return names;
    }

    private void parseNamed(List<String> names, boolean given, Task task) {
        if (!given && !header.fitsRow(names)) {
            throw new LampException(Text.format("%s, line %d: the row has %d columns, and the header names %d. %s",
                    file, header.lines.size() + 1, Cells.countCells(header.firstCells), names.size(),
                            Flag.COLUMNS_REMEDY));
        }
        columns = new Columns(file, header, names);
        if (columns.dialect == TextDialect.DICE && columns.frame == 0) {
            throw new LampException(file + " is DICe's output for one point over time. Export one file per frame.");
        }
        table.read(file, header, columns.findUsed(names.size()), columns.findColumn(Flag.DANTEC), task);
        // Each file settles these for itself: only vectors that hold no value are affected.
        int mask = columns.findColumn(Flag.MASK);
        if (columns.unexplained >= 0) {
            columns.flags.put(columns.unexplained, ColumnTypeDetector.detectFlagMeaning(file, table, columns));
        } else if (mask >= 0 && !given) {
            columns.flags.put(mask, ColumnTypeDetector.detectMaskMeaning(file, table, mask, columns.components[0],
                    !Double.isNaN(Flag.parseBoolean(header.firstCells.get(mask)))));
        }
    }

    private void splitFrames() {
        if (table.rows == 0) {
            throw new LampException(file + " holds no row of numbers. Export it again.");
        }
        frameStarts.add(0);
        frameStarts.addAll(table.zoneStarts);
        int clock = columns.frame >= 0 ? columns.frame : columns.time;
        for (int row = 1; clock >= 0 && table.zoneStarts.isEmpty() && row < table.rows; row++) {
            if (table.columns[clock][row] > table.columns[clock][row - 1]) {
                frameStarts.add(row);
            } else if (table.columns[clock][row] < table.columns[clock][row - 1]) {
                throw new LampException(Text.format("%s, line %d: the column %s decreases. Sort the rows by it.", file,
                        table.lines[row], columns.names.get(clock).label));
            }
        }
        frameStarts.add(table.rows);
        for (int frame = 0; frame < getFrameCount(); frame++) {
            int end = frameStarts.get(frame + 1);
            checkCount(HeaderFields.findVectorCount(getHeaderText(frame)), end - frameStarts.get(frame),
                    table.lines[end - 1]);
        }
        checkCount(HeaderFields.findVectorCount(table.getFooter()), 0, table.lines[table.rows - 1]);
    }

    private void checkCount(double expectedCount, int rowCount, int line) {
        if (expectedCount > rowCount) {
            throw new LampException(Text.format("%s, line %d: the header announces %.0f vectors, and only %d follow. "
                    + "The file is cut short: copy or export it again.", file, line, expectedCount, rowCount));
        }
    }

    private void refuseVolume() {
        double[] x = table.columns[columns.x];
        double[] y = table.columns[columns.y];
        if (HeaderFields.isVolume(header.text) || columns.z >= 0 && IntStream.range(1, frameStarts.get(1)).anyMatch(
                row -> x[row] == x[0] && y[row] == y[0]
                        && Math.abs(table.columns[columns.z][row] - table.columns[columns.z][0]) > 0)) {
            throw new LampException(file + " holds a volume, with several planes in z, and a series has one plane. "
                    + "Export a single plane.");
        }
    }

    /** DaVis text without its header: four columns without NaN, with x fastest and y descending. */
    private boolean hasDavisLayout() {
        double[] y = table.columns[columns.y];
        double[] u = table.columns[columns.components[0]];
        return columns.dialect == TextDialect.PLAIN && table.width - columns.x == Cells.MIN_COLUMN_COUNT
                && table.rows > 1
                && y[1] == y[0] && y[table.rows - 1] < y[0]
                && IntStream.range(0, table.rows).noneMatch(row -> Double.isNaN(u[row]));
    }

    private String getHeaderText(int frame) {
        return frame == 0 || table.zoneHeaders.isEmpty() ? header.text : table.zoneHeaders.get(frame - 1);
    }

    @Override
    public int getFrameCount() {
        return frameStarts.size() - 1;
    }

    @Override
    public double getFrameNumber(int index) {
        return columns.frame >= 0 ? table.columns[columns.frame][frameStarts.get(index)] : index + 1;
    }

    @Override
    public double readTime(int index) {
        double seconds = columns.time < 0 ? Double.NaN
                : table.columns[columns.time][frameStarts.get(index)] * Units.getSeconds(columns.getUnit(columns.time));
        return Double.isNaN(seconds) ? HeaderFields.findTime(getHeaderText(index)) : seconds;
    }

    @Override
    public Vectors readFrame(int index) {
        int first = frameStarts.get(index);
        int end = frameStarts.get(index + 1);
        double[][] values = Arrays.stream(columns.components).mapToObj(column -> sliceColumn(column, first, end))
                .toArray(double[][]::new);
        Vectors vectors = new Vectors(file, columns.dialect.title, end - first, sliceColumn(columns.x, first, end),
                sliceColumn(columns.y, first, end), values);
        vectors.lines = first == 0 ? table.lines : Arrays.copyOfRange(table.lines, first, end);
        columns.flags.forEach((column, flag) -> {
            vectors.applyFlag(flag, sliceColumn(column, first, end));
            vectors.notes.add("Column " + (column + 1) + " marks the vectors: " + flag.getLegend() + ".");
        });
        // Where a column says which vectors are valid, a zero is a value.
        if (columns.dialect.hasTrait(TextDialect.Trait.ZERO_IS_MISSING) && columns.flags.isEmpty()
                || isUnlabelledDavis) {
            vectors.markZerosAsGaps();
            vectors.notes.add("Vectors that are exactly 0 are gaps, as DaVis writes them."
                    + (isUnlabelledDavis ? " columns=x,y,u,v keeps them." : ""));
        }
        describeUnits(vectors);
        describeDirection(vectors);
        vectors.isExport = columns.isExport;
        vectors.isStatistic = HeaderFields.isStatistic(header.text);
        vectors.time = readTime(index);
        vectors.number = HeaderFields.findFrameNumber(header.text);
        vectors.inferredColumns = inferredColumns;
        if (columns.isExport) {
            vectors.components = Arrays.stream(columns.components).mapToObj(i -> columns.names.get(i).label).toList();
            vectors.interval = HeaderFields.findInterval(header.text);
            vectors.metadata = SeriesMetadata.parseText(header.metadataText);
        }
        return vectors;
    }

    private double[] sliceColumn(int column, int first, int end) {
        return first == 0 ? table.columns[column] : Arrays.copyOfRange(table.columns[column], first, end);
    }

    private void describeUnits(Vectors vectors) {
        boolean pixels = columns.dialect.hasTrait(TextDialect.Trait.PIXELS);
        vectors.lengthUnit = chooseUnit(columns.getUnit(columns.x, columns.y), HeaderFields.findLengthUnit(header.text),
                pixels ? "px" : "");
        // FTTC's layout does not say that the values are tractions. Only the file's name does.
        String implied = columns.dialect != TextDialect.FTTC ? pixels ? "px/frame" : ""
                : file.toString().matches("(?is).*traction[^/\\\\]*") ? "Pa" : "";
        // Exported statistics have several units, of which the first is that of the velocity.
        vectors.unit = chooseUnit(columns.isExport ? columns.getUnit(columns.components[0])
                : columns.getUnit(columns.components), HeaderFields.findVelocityUnit(header.text), implied);
    }

    private static String chooseUnit(String fromColumns, String fromHeader, String implied) {
        return !fromColumns.isEmpty() ? fromColumns : !fromHeader.isEmpty() ? fromHeader : implied;
    }

    private void describeDirection(Vectors vectors) {
        String direction = HeaderFields.findDirection(header.text);
        vectors.yStated = columns.isExport || !direction.isEmpty();
        if (!direction.isEmpty()) {
            vectors.yUp = direction.equalsIgnoreCase("up");
            return;
        }
        vectors.yUp = switch (columns.dialect) {
            case PLAIN, DAVIS, DAVIS_CSV, DAVIS_TECPLOT -> !Units.isInPixels(vectors.lengthUnit);
            case PIVLAB -> hasDescendingColumns(vectors);
            default -> columns.dialect.hasTrait(TextDialect.Trait.Y_UP);
        };
    }

    /** PIVlab writes each column of the picture from the top, so y points up if it descends in every column. */
    private static boolean hasDescendingColumns(Vectors vectors) {
        int pairCount = 0;
        for (int point = 1; point < vectors.count; point++) {
            if (vectors.x[point] == vectors.x[point - 1]) {
                if (vectors.y[point] >= vectors.y[point - 1]) {
                    return false;
                }
                pairCount++;
            }
        }
        return 2 * pairCount >= vectors.count;
    }

    @Override
    public void close() {
        release.run();
    }
}
