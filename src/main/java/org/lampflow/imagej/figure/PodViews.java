package org.lampflow.imagej.figure;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Source;
import org.lampflow.field.Timeline;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.imagej.view.Table;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.study.analysis.SeriesPod;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.Text;

/** The POD of {@code series}, as panels and tables. */
public record PodViews(SeriesPod pod, Source series, ReferenceScales scales) {
    private static final int MAX_PLOTTED_COEFFICIENT_COUNT = 2;

    /** The first {@code count} modes on one colour scale, then the energies and the leading time coefficients. */
    public List<Panel> createPanels(String quantityKey, int count) {
        Source modes = pod.createModeSeries();
        List<Quantity> quantities = Quantity.listQuantities(modes, false, null);
        Quantity quantity = quantityKey.isBlank() ? quantities.getFirst()
                : Quantity.findQuantity(quantities, quantityKey);
        List<Snapshot> snapshots = new ArrayList<>();
        for (int mode = 0; mode < Math.min(count, pod.getModeCount()); mode++) {
            // Times its RMS coefficient, a mode is a velocity, and does not depend on the size of the region.
            Snapshot snapshot = Snapshot.readFrame(modes, null, mode);
            for (int i = 0; i < snapshot.frame().values.length; i++) {
                snapshot.frame().values[i] *= (float) Math.sqrt(pod.getEnergy(mode));
            }
            snapshots.add(snapshot);
        }
        Quantity signed = new Quantity(quantity.key(), quantity.symbol(), quantity.dimension(),
                quantity.range() == Quantity.Range.ANY ? Quantity.Range.SIGNED : quantity.range(), quantity.formula());
        FieldStyle style = FieldStyle.createStyle(signed, scales, snapshots, Double.NaN, Double.NaN)
                .withStatuses(Set.of());
        List<Panel> panels = new ArrayList<>();
        for (int mode = 0; mode < snapshots.size(); mode++) {
            panels.add(new FieldPanel(Text.format("Mode %d: %.1f%%, of which %.1f%% filled", mode + 1,
                    100 * pod.getEnergyFraction(mode), 100 * pod.getFilledFraction(mode)), style, snapshots.get(mode)));
        }
        panels.add(createEnergyChart());
        panels.add(createCoefficientChart());
        return panels;
    }

    private Chart createEnergyChart() {
        double[] numbers = IntStream.rangeClosed(1, pod.getModeCount()).asDoubleStream().toArray();
        double[] energies = IntStream.range(0, numbers.length).mapToDouble(mode -> 100 * pod.getEnergyFraction(mode))
                .toArray();
        return new Chart("", new Chart.Scale("mode", Chart.Spacing.INTEGER), new Chart.Scale("energy (%)"), List.of(
                new Chart.Mark(Chart.Kind.LINE, "", Color.LIGHT_GRAY, numbers, new double[numbers.length]),
                new Chart.Mark(Chart.Kind.LINE, "", ColourScale.getCurveColor(0), numbers, energies),
                new Chart.Mark(Chart.Kind.CIRCLES, "", ColourScale.getCurveColor(0), numbers, energies)));
    }

    private Chart createCoefficientChart() {
        Timeline timeline = getTimeline();
        double interval = series.layout().interval();
        boolean hasTimes = !Double.isNaN(timeline.getTime(0, interval));
        double[] times = IntStream.range(0, series.frames())
                .mapToDouble(frame -> hasTimes ? timeline.getTime(frame, interval) : timeline.getNumber(frame))
                .toArray();
        return new Chart("", new Chart.Scale(hasTimes ? "t (s)" : "frame"), new Chart.Scale("coefficient / its RMS"),
                IntStream.range(0, Math.min(MAX_PLOTTED_COEFFICIENT_COUNT, pod.getModeCount())).mapToObj(
                        mode -> new Chart.Mark(Chart.Kind.LINE, "mode " + (mode + 1), ColourScale.getCurveColor(mode),
                        times,
                                IntStream.range(0, times.length).mapToDouble(frame -> pod.getCoefficient(frame, mode)
                                        / Math.sqrt(pod.getEnergy(mode))).toArray())).toList());
    }

    private Timeline getTimeline() {
        return series.getMetadata().getTimeline(series.frames());
    }

    public Table createEnergyTable() {
        Table table = new Table("mode", Text.appendUnit("energy", Dimension.STRESS.getUnit(series.layout())),
                "energy fraction", "cumulative fraction", "filled fraction");
        double cumulative = 0;
        for (int mode = 0; mode < pod.getModeCount(); mode++) {
            cumulative += pod.getEnergyFraction(mode);
            table.add(mode + 1, pod.getEnergy(mode), pod.getEnergyFraction(mode), cumulative,
                    pod.getFilledFraction(mode));
        }
        return table;
    }

    public Table createCoefficientTable() {
        Table table = new Table(Stream.concat(Stream.of("frame", "t (s)"), IntStream.rangeClosed(1, pod.getModeCount())
                .mapToObj(mode -> Text.appendUnit("a" + mode, series.layout().unit()))).toArray(String[]::new));
        Timeline timeline = getTimeline();
        for (int frame = 0; frame < series.frames(); frame++) {
            List<Object> row = new ArrayList<>(List.of(timeline.getNumber(frame),
                    timeline.getTime(frame, series.layout().interval())));
            for (int mode = 0; mode < pod.getModeCount(); mode++) {
                row.add((float) pod.getCoefficient(frame, mode));
            }
            table.add(row.toArray());
        }
        return table;
    }
}
