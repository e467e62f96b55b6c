package org.lampflow.imagej.figure;

import java.awt.Color;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.imagej.view.Table;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.Csv;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.study.statistics.FlowStatistics;
import org.lampflow.study.statistics.FlowStatistics.Basis;
import org.lampflow.study.statistics.Moment;
import org.lampflow.study.statistics.StandardErrors;
import org.lampflow.study.statistics.StatisticMap;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Flow statistics as a figure, a summary and tables. */
public final class StatisticsViews {
    private static final int COLUMN_COUNT = 4;
    private static final double PANEL_WIDTH = 230;
    private static final double FONT_SIZE = 8;

    private final FlowStatistics statistics;
    private final Layout layout;
    private final List<StatisticMap> maps;
    /** The points that were ever filled, or all if none was. */
    private final int[] region;

    public StatisticsViews(FlowStatistics statistics) {
        this.statistics = statistics;
        layout = statistics.getLayout();
        maps = StatisticMap.listMaps(statistics);
        int[] filled = statistics.listFilledPoints();
        region = filled.length > 0 ? filled : IntStream.range(0, layout.points()).toArray();
    }

    private static String getName(Basis basis) {
        return basis.name().toLowerCase(Locale.ROOT);
    }

    private double computeAverage(Moment stress, Basis basis) {
        return Arrays.stream(region).mapToDouble(point -> statistics.computeMoment(basis, stress, point))
                .filter(Double::isFinite).average().orElse(Double.NaN);
    }

    /** Each stress, averaged over the points that were ever filled. */
    public Table createSummary() {
        Table table = new Table("stress", "measured", "filled", "corrected");
        for (Moment stress : Moment.listStresses(layout.components())) {
            table.add(StatisticMap.createMap(statistics, stress).formatHeading(layout),
                    computeAverage(stress, Basis.MEASURED), computeAverage(stress, Basis.FILLED),
                    computeAverage(stress, Basis.CORRECTED));
        }
        return table;
    }

    /** The summary by name, such as uv_corrected. */
    public Map<String, Object> listValues() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("frames", statistics.getFrameCount());
        values.put("filled_points", statistics.listFilledPoints().length);
        for (Moment stress : Moment.listStresses(layout.components())) {
            for (Basis basis : Basis.values()) {
                values.put(stress.formatKey(layout) + "_" + getName(basis), computeAverage(stress, basis));
            }
        }
        return values;
    }

    /** Each map from the measured vectors beside the corrected one, on the same scale; then the convergence. */
    public Drawing createDrawing() {
        List<Basis> bases = List.of(Basis.MEASURED, Basis.CORRECTED);
        List<Panel> panels = new ArrayList<>();
        Layout planeLayout = new Layout(layout.grid(), List.of("map"), "", 0);
        for (StatisticMap map : maps) {
            List<Snapshot> planes = bases.stream().map(basis -> new Snapshot(new Frame(planeLayout), null)).toList();
            for (int i = 0; i < bases.size(); i++) {
                Frame frame = planes.get(i).frame();
                System.arraycopy(map.computePlane(bases.get(i)), 0, frame.values, 0, layout.points());
                for (int point = 0; point < layout.points(); point++) {
                    frame.status[point] = statistics.getStatus(bases.get(i), point);
                }
            }
            Quantity quantity = new Quantity(map.name(), map.name(), map.dimension(),
                    map.dimension() == Dimension.RATE ? Quantity.Range.SIGNED : Quantity.Range.ANY,
                    snapshot -> snapshot.frame().values.clone());
            boolean isCount = map.name().equals(StatisticMap.COUNT);
            FieldStyle style = FieldStyle.createStyle(quantity, new ReferenceScales(layout), planes,
                    isCount ? 0 : Double.NaN, isCount ? statistics.getFrameCount() : Double.NaN)
                    .withLayers(0, null, false, false).withStatuses(Set.of());
            for (int i = 0; i < bases.size(); i++) {
                panels.add(new FieldPanel(map.name() + ", " + getName(bases.get(i)), style, planes.get(i)));
            }
        }
        panels.add(createConvergenceChart(Dimension.VELOCITY, "Convergence of the means"));
        panels.add(createConvergenceChart(Dimension.STRESS, "Convergence of the stresses"));
        return new Drawing(panels, COLUMN_COUNT, COLUMN_COUNT * PANEL_WIDTH, FONT_SIZE);
    }

    private Chart createConvergenceChart(Dimension dimension, String title) {
        List<Chart.Mark> marks = new ArrayList<>();
        for (Moment moment : Moment.listAll(layout.components())) {
            StatisticMap map = StatisticMap.createMap(statistics, moment);
            if (map.dimension() == dimension) {
                List<StandardErrors.ConvergenceStep> steps = StandardErrors.computeConvergence(statistics, moment);
                double[] counts = steps.stream().mapToDouble(StandardErrors.ConvergenceStep::frameCount).toArray();
                Color color = ColourScale.getCurveColor(marks.size() / 2);
                marks.add(new Chart.Mark(Chart.Kind.LINE, map.name(), color, counts,
                        steps.stream().mapToDouble(StandardErrors.ConvergenceStep::standardError).toArray()));
                marks.add(new Chart.Mark(Chart.Kind.DOTS, "", color, counts,
                        steps.stream().mapToDouble(StandardErrors.ConvergenceStep::differenceFromAll).toArray()));
            }
        }
        marks.add(new Chart.Mark(Chart.Kind.DOTS, "difference from all frames", Color.GRAY, new double[0],
                new double[0]));
        return new Chart(title, new Chart.Scale("frames", Chart.Spacing.LOGARITHMIC), new Chart.Scale(
                new ReferenceScales(layout).formatLabel("standard error", dimension), Chart.Spacing.LOGARITHMIC),
                marks);
    }

    /** For each mean and stress, and each number of frames, two errors as an RMS over the points. */
    public Table createConvergenceTable() {
        Table table = new Table("quantity", "frames", "difference from all frames", "standard error");
        for (Moment moment : Moment.listAll(layout.components())) {
            String heading = StatisticMap.createMap(statistics, moment).formatHeading(layout);
            StandardErrors.computeConvergence(statistics, moment).forEach(step -> table.add(heading,
                    step.frameCount(), step.differenceFromAll(), step.standardError()));
        }
        return table;
    }

    /** A row for each point. It is streamed, since a grid may have millions. */
    public void writeCsv(Path path, Task task) {
        Grid grid = layout.grid();
        List<Object> headings = new ArrayList<>(List.of(Text.appendUnit("x", grid.unit()),
                Text.appendUnit("y", grid.unit())));
        List<float[]> columns = new ArrayList<>();
        // The columns of release 0.1, which end with the count, keep their positions.
        int countEnd = maps.stream().map(StatisticMap::name).toList().indexOf(StatisticMap.COUNT) + 1;
        for (List<StatisticMap> group : List.of(maps.subList(0, countEnd), maps.subList(countEnd, maps.size()),
                StatisticMap.listStandardErrors(statistics))) {
            for (Basis basis : List.of(Basis.CORRECTED, Basis.MEASURED, Basis.FILLED)) {
                for (StatisticMap map : group) {
                    headings.add(getName(basis) + " " + map.formatHeading(layout));
                    columns.add(map.computePlane(basis));
                }
            }
        }
        AtomicFile.write(path, stream -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
            writer.write(Csv.row(headings.toArray()));
            for (int point = 0; point < grid.points(); point++) {
                task.progress("Writing", point, grid.points());
                List<Object> row = new ArrayList<>(List.of(grid.x(point % grid.width()), grid.y(point / grid.width())));
                for (float[] column : columns) {
                    row.add(column[point]);
                }
                writer.write(Csv.row(row.toArray()));
            }
            writer.flush();
        });
    }
}
