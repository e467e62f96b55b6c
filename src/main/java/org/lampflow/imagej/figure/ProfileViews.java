package org.lampflow.imagej.figure;

import java.awt.Color;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Grid;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.imagej.view.Table;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.ProfileLine;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.task.Text;

/**
 * Planes along lines, as charts and a table.
 *
 * @param filledFractions for each point, the fraction of its values that were not measured
 */
public record ProfileViews(List<ProfileLine> lines, List<Plane> planes, float[] filledFractions,
        ReferenceScales scales) {
    /** A point with a larger fraction of fills is marked. */
    private static final double MAX_UNMARKED_FRACTION = 0.1;

    /** A quantity and its error, which is one standard deviation and is called {@code errorName}. */
    public record Plane(String name, Dimension dimension, float[] values, String errorName, float[] errors) {
    }

    /** What a profile is plotted against. */
    public enum Coordinate {
        X(ProfileLine.Sample::x), Y(ProfileLine.Sample::y), DISTANCE(ProfileLine.Sample::distance);

        private final ToDoubleFunction<ProfileLine.Sample> reader;

        Coordinate(ToDoubleFunction<ProfileLine.Sample> reader) {
            this.reader = reader;
        }
    }

    /** y if every line is straight and steep, x if every one is straight and flat, and otherwise the distance. */
    public Coordinate chooseCoordinate() {
        boolean isSteep = lines.getFirst().isSteep();
        return lines.stream().anyMatch(line -> line.vertices().size() > 2 || line.isSteep() != isSteep)
                ? Coordinate.DISTANCE : isSteep ? Coordinate.Y : Coordinate.X;
    }

    /** Against y, the position is the vertical axis, as in a picture of the flow. */
    public Chart createChart(Plane plane, Coordinate coordinate) {
        Grid grid = scales.layout().grid();
        double factor = scales.getFactor(plane.dimension);
        List<Chart.Mark> bands = new ArrayList<>();
        List<Chart.Mark> curves = new ArrayList<>();
        List<Chart.Mark> markers = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            List<ProfileLine.Sample> samples = lines.get(index).listSamples(grid);
            double[] positions = samples.stream().mapToDouble(coordinate.reader)
                    .map(position -> position * scales.getFactor(Dimension.LENGTH)).toArray();
            double[] values = samples.stream().mapToDouble(sample -> factor * sample.readValue(grid, plane.values))
                    .toArray();
            double[] margins = samples.stream().mapToDouble(sample -> 2 * factor * sample.readValue(grid, plane.errors))
                    .toArray();
            Color color = ColourScale.getCurveColor(index);
            bands.add(createBand(color, positions, values, margins));
            curves.add(new Chart.Mark(Chart.Kind.LINE, nameLine(index), color, positions, values));
            markers.add(new Chart.Mark(Chart.Kind.CIRCLES, "", color, positions, IntStream.range(0, values.length)
                    .mapToDouble(i -> samples.get(i).readValue(grid, filledFractions) > MAX_UNMARKED_FRACTION
                            ? values[i] : Double.NaN).toArray()));
        }
        List<Chart.Mark> keys = new ArrayList<>(List.of(new Chart.Mark(Chart.Kind.BAND, "\u00b12 " + plane.errorName,
                Color.GRAY, new double[0], new double[0])));
        if (markers.stream().flatMapToDouble(mark -> Arrays.stream(mark.y())).anyMatch(Double::isFinite)) {
            keys.add(new Chart.Mark(Chart.Kind.CIRCLES, plane.errorName.equals("SE") ? "over "
                    + Text.percent(MAX_UNMARKED_FRACTION) + " filled" : "filled", Color.DARK_GRAY, new double[0],
                    new double[0]));
        }
        List<Chart.Mark> marks = Stream.of(bands, curves, markers, keys).flatMap(List::stream).toList();
        String positionLabel = scales.formatLabel(coordinate.name().toLowerCase(Locale.ROOT), Dimension.LENGTH);
        Chart.Scale valueScale = new Chart.Scale(scales.formatLabel(plane.name, plane.dimension));
        return coordinate != Coordinate.Y ? new Chart("", new Chart.Scale(positionLabel), valueScale, marks)
                : new Chart("", valueScale, new Chart.Scale(positionLabel, grid.yUp() ? Chart.Spacing.LINEAR
                : Chart.Spacing.REVERSED), marks.stream().map(mark -> new Chart.Mark(mark.kind(), mark.label(),
                mark.color(), mark.y(), mark.x())).toList());
    }

    /** An outline for each stretch of finite values, with NaN between them. */
    private static Chart.Mark createBand(Color color, double[] positions, double[] values, double[] margins) {
        DoubleStream.Builder along = DoubleStream.builder();
        DoubleStream.Builder across = DoubleStream.builder();
        for (int first = 0; first < values.length; first++) {
            int end = first;
            while (end < values.length && Double.isFinite(values[end] + margins[end])) {
                end++;
            }
            for (int step = first; step < 2 * end - first; step++) {
                int i = step < end ? step : 2 * end - 1 - step;
                along.add(positions[i]);
                across.add(values[i] + (step < end ? margins[i] : -margins[i]));
            }
            along.add(Double.NaN);
            across.add(Double.NaN);
            first = end;
        }
        return new Chart.Mark(Chart.Kind.BAND, "", color, along.build().toArray(), across.build().toArray());
    }

    private String nameLine(int index) {
        List<Point2D> vertices = lines.get(index).vertices();
        boolean isSteep = lines.get(index).isSteep();
        double[] positions = vertices.stream().mapToDouble(isSteep ? Point2D::getX : Point2D::getY).distinct()
                .toArray();
        boolean isDimensionless = scales.isDimensionless(Dimension.LENGTH);
        return positions.length > 1 ? "line " + (index + 1) : ((isSteep ? "x" : "y") + (isDimensionless ? "/L" : "")
                + " = " + Text.formatDigits(positions[0] * scales.getFactor(Dimension.LENGTH), 4).replace('-', '\u2212')
                + (isDimensionless ? "" : " " + scales.layout().grid().unit())).trim();
    }

    /** A row for each sample of each line, in physical units. */
    public Table createTable() {
        Grid grid = scales.layout().grid();
        List<String> headings = new ArrayList<>(List.of("line"));
        Stream.of("x", "y", "distance").forEach(name -> headings.add(Text.appendUnit(name, grid.unit())));
        for (Plane plane : planes) {
            String unit = plane.dimension.getUnit(scales.layout());
            headings.add(Text.appendUnit(plane.name, unit));
            headings.add(Text.appendUnit(plane.name + " " + plane.errorName, unit));
        }
        headings.add("filled fraction");
        Table table = new Table(headings.toArray(String[]::new));
        for (int index = 0; index < lines.size(); index++) {
            for (ProfileLine.Sample sample : lines.get(index).listSamples(grid)) {
                List<Object> row = new ArrayList<>(List.of(index + 1, (float) sample.x(), (float) sample.y(),
                        (float) sample.distance()));
                planes.stream().flatMap(plane -> Stream.of(plane.values, plane.errors))
                        .forEach(values -> row.add((float) sample.readValue(grid, values)));
                row.add((float) sample.readValue(grid, filledFractions));
                table.add(row.toArray());
            }
        }
        return table;
    }
}
