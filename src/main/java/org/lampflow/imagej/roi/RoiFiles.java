package org.lampflow.imagej.roi;

import ij.gui.Roi;
import ij.io.RoiDecoder;
import ij.io.RoiEncoder;
import ij.util.Tools;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.lampflow.field.Grid;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.Csv;
import org.lampflow.io.FileErrors;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** ROIs in .roi and .zip files, and sensor windows, which are ROIs or rows of a table that mark what was measured. */
public final class RoiFiles {
    private static final String MARKS = "lamp.marks";
    private static final String MEASURED = "measured";
    private static final String GRID = "lamp.grid";
    private static final String[] COLUMNS = {"x", "y", "width", "height"};
    private static final List<String> SENSOR_COLUMNS = List.of("rank", "expected_error");
    private static final int MAX_BYTES = 64 << 20;

    private RoiFiles() {
    }

    /** A window on this grid, in vectors. It carries "measured" and the grid with it, also in the ROI Manager. */
    public static Roi window(Rectangle bounds, Grid grid, String name) {
        Roi roi = window(bounds);
        roi.setName(name);
        roi.setProperty(GRID, grid.width() + " " + grid.height() + " " + grid.x(0) + " " + grid.y(0) + " " + grid.dx()
                + " " + grid.dy() + " " + grid.unit());
        return roi;
    }

    private static Roi window(Rectangle bounds) {
        Roi roi = new Roi(bounds);
        roi.setProperty(MARKS, MEASURED);
        return roi;
    }

    static boolean marksMeasured(Roi roi) {
        return MEASURED.equals(roi.getProperty(MARKS));
    }

    /** The grid that a window was made for, or null. */
    static Grid getGrid(Roi roi) {
        String[] words = String.valueOf(roi.getProperty(GRID)).split(" ", 7);
        double[] n = Arrays.stream(words).mapToDouble(Tools::parseDouble).toArray();
        return words.length < 6 ? null
                : new Grid((int) n[0], (int) n[1], n[2], n[3], n[4], n[5], words.length > 6 ? words[6] : "");
    }

    /** Writes a set that the ROI Manager opens. */
    public static void writeZip(List<Roi> rois, Path path) {
        AtomicFile.write(path, stream -> {
            try (ZipOutputStream zip = new ZipOutputStream(stream)) {
                for (int i = 0; i < rois.size(); i++) {
                    ZipEntry entry = new ZipEntry(Text.format("window-%03d.roi", i + 1));
                    // A fixed time, so that equal windows give equal files.
                    entry.setTime(0);
                    zip.putNextEntry(entry);
                    zip.write(RoiEncoder.saveAsByteArray(rois.get(i)));
                }
            }
        });
    }

    static boolean holdsRois(Path path) {
        return SeriesFiles.endsIn(path, "roi") || SeriesFiles.endsIn(path, "zip") || SeriesFiles.endsIn(path, "csv");
    }

    static List<Roi> read(Path path) {
        try {
            if (Files.size(path) > MAX_BYTES) {
                throw createSizeError(path);
            }
            List<Roi> rois = SeriesFiles.endsIn(path, "csv") ? readRectangles(path) : SeriesFiles.endsIn(path, "zip")
                    ? readZip(path) : List.of(decode(Files.readAllBytes(path), path));
            if (rois.isEmpty()) {
                throw new LampException(path + " holds no ROI. Save the ROIs again, or choose another mask.");
            }
            return rois;
        } catch (IOException e) {
            throw FileErrors.reading(path, e);
        }
    }

    private static List<Roi> readZip(Path path) throws IOException {
        List<Roi> rois = new ArrayList<>();
        long total = 0;
        try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                // macOS adds a hidden twin of each file to the archives that it makes.
                if (entry.getName().endsWith(".roi") && !entry.getName().startsWith("__MACOSX")) {
                    byte[] bytes = zip.getInputStream(entry).readNBytes(Math.toIntExact(MAX_BYTES - total + 1));
                    total += bytes.length;
                    if (total > MAX_BYTES) {
                        throw createSizeError(path);
                    }
                    rois.add(decode(bytes, path));
                }
            }
        }
        return rois;
    }

    private static LampException createSizeError(Path path) {
        return new LampException(path + " holds more than " + Text.bytes(MAX_BYTES) + " of ROIs. Use a mask stack.");
    }

    private static Roi decode(byte[] bytes, Path path) {
        Roi roi;
        try {
            roi = RoiDecoder.openFromByteArray(bytes);
        } catch (IndexOutOfBoundsException | NegativeArraySizeException | IllegalArgumentException damaged) {
            roi = null;
        }
        if (roi == null) {
            throw new LampException(path + " is damaged, or holds no ImageJ ROI. Save the ROIs again.");
        }
        return roi;
    }

    /** Rectangles mark what is hidden, unless the table has the further columns that Place Sensors writes. */
    private static List<Roi> readRectangles(Path path) {
        for (char separator : new char[] {',', ';', '\t', '|'}) {
            List<Roi> rectangles = new ArrayList<>();
            List<String> header = null;
            for (Csv.Row row : Csv.readRows(path, separator)) {
                List<String> cells = row.cells().stream()
                        .map(cell -> cell.replaceAll("^\\h+|\\h+$", "").toLowerCase(Locale.ROOT)).toList();
                if (header == null) {
                    header = cells.containsAll(Arrays.asList(COLUMNS)) ? cells : null;
                } else if (!cells.stream().allMatch(String::isEmpty)) {
                    Rectangle bounds = parseBounds(cells, Arrays.stream(COLUMNS).mapToInt(header::indexOf).toArray(),
                            path,
                            row.lineNumber());
                    rectangles.add(header.containsAll(SENSOR_COLUMNS) ? window(bounds) : new Roi(bounds));
                }
            }
            if (header != null) {
                return rectangles;
            }
        }
        throw new LampException(path + " is no table of rectangles. It needs the headings x, y, width and height.");
    }

    private static Rectangle parseBounds(List<String> cells, int[] columns, Path path, long line) {
        int[] n = new int[columns.length];
        for (int i = 0; i < n.length; i++) {
            String cell = columns[i] < cells.size() ? cells.get(columns[i]) : "";
            double value = Tools.parseDouble(cell.replace(',', '.'));
            if (!(value % 1 == 0 && value >= (i < 2 ? 0 : 1) && value <= Grid.MAX_POINTS)) {
                throw new LampException(Text.format("%s, line %d: %s is \"%s\". Give it in whole vectors, from %d up.",
                        path, line, COLUMNS[i], cell, i < 2 ? 0 : 1));
            }
            n[i] = (int) value;
        }
        return new Rectangle(n[0], n[1], n[2], n[3]);
    }
}
