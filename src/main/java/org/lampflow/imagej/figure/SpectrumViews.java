package org.lampflow.imagej.figure;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Units;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.imagej.view.Table;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.ProbeSignal;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.study.analysis.SpectralLoss;
import org.lampflow.study.analysis.Welch;
import org.lampflow.task.Text;

/** The spectra of probes, as charts and a table. */
public record SpectrumViews(Welch welch, int[] segmentStarts, List<Probe> probes, ReferenceScales scales) {
    /** A signal, and what filling did to its bands. */
    public record Probe(ProbeSignal signal, List<SpectralLoss.Band> bands) {
    }

    /** L/U in seconds, or NaN without both scales and units of time. */
    public double getTimeScale() {
        String unit = Dimension.RATE.getUnit(scales.layout());
        return !scales.isDimensionless(Dimension.RATE) ? Double.NaN : scales.getFactor(Dimension.RATE)
                * (unit.isEmpty() ? 1 : Units.getSeconds(unit.replaceFirst("^1/", "")));
    }

    public String describeMethod() {
        return Text.format("%s window, %s of %d frames, %s overlap", welch.window().name().charAt(0)
                + welch.window().name().substring(1).toLowerCase(Locale.ROOT),
                Text.count(segmentStarts.length, "segment"), welch.segmentLength(), Text.percent(welch.overlap()));
    }

    /** The density; and below it, if any probe has validated fills, the fraction of the energy that was kept. */
    public List<Chart> createCharts() {
        boolean isDimensionless = !Double.isNaN(getTimeScale());
        double timeScale = isDimensionless ? getTimeScale() : 1;
        double densityScale = isDimensionless ? scales.getFactor(Dimension.STRESS) / timeScale : 1;
        double[] frequencies = Arrays.stream(welch.listFrequencies()).map(value -> value * timeScale).toArray();
        List<Chart.Mark> densities = new ArrayList<>();
        List<Chart.Mark> losses = new ArrayList<>();
        for (Probe probe : probes) {
            for (int component = 0; component < probe.signal.values().length; component++) {
                Color color = ColourScale.getCurveColor(densities.size());
                double[] density = Arrays.stream(computeDensity(probe, component)).map(value -> value * densityScale)
                        .toArray();
                density[0] = Double.NaN;
                densities.add(new Chart.Mark(Chart.Kind.LINE, scales.layout().componentNames().get(component) + " at "
                        + describeProbe(probe), color, frequencies, density));
                double[] kept = listKeptFractions(probe, component);
                if (probe.signal.getFilledFraction() > 0 && Arrays.stream(kept).anyMatch(Double::isFinite)) {
                    losses.add(new Chart.Mark(Chart.Kind.LINE, "", color, frequencies, kept));
                }
            }
        }
        Chart.Scale frequencyScale = new Chart.Scale(isDimensionless ? "St = fL/U" : "f (Hz)",
                Chart.Spacing.LOGARITHMIC);
        List<Chart> charts = new ArrayList<>(List.of(new Chart(describeMethod(), frequencyScale, new Chart.Scale(
                isDimensionless ? "PSD/(UL)" : Text.appendUnit("PSD", getDensityUnit().replace("^2", "\u00b2")),
                Chart.Spacing.LOGARITHMIC), densities)));
        if (!losses.isEmpty()) {
            losses.addFirst(new Chart.Mark(Chart.Kind.LINE, "", Color.LIGHT_GRAY,
                    new double[] {frequencies[1], frequencies[frequencies.length - 1]}, new double[] {1, 1}));
            charts.add(new Chart("Validation of the fills", frequencyScale, new Chart.Scale("energy kept"), losses));
        }
        return charts;
    }

    public double[] computeDensity(Probe probe, int component) {
        return welch.computeDensity(probe.signal.values()[component], segmentStarts);
    }

    public String describeProbe(Probe probe) {
        Grid grid = scales.layout().grid();
        double factor = scales.getFactor(Dimension.LENGTH);
        return Text.format("(%s, %s)%s, %s filled", Text.number(factor * grid.x(probe.signal.point() % grid.width())),
                Text.number(factor * grid.y(probe.signal.point() / grid.width())),
                scales.isDimensionless(Dimension.LENGTH) ? " L" : (" " + grid.unit()).stripTrailing(),
                Text.percent(probe.signal.getFilledFraction()));
    }

    /** For the log: the probe, its peak, and the energy that each band of the first component kept. */
    public String describeResult(Probe probe) {
        double[] frequencies = welch.listFrequencies();
        String name = scales.layout().componentNames().getFirst();
        String result = Text.format("Probe at %s: %s peaks at %s Hz.", describeProbe(probe), name,
                Text.number(findPeak(probe)));
        if (probe.signal.getFilledFraction() == 0) {
            return result;
        }
        return result + (Double.isNaN(probe.bands.getLast().keptFractions()[0]) ? " The loss by filling is unknown: "
                + "validation is off, or the probe has too few measured or filled frames."
                : " Energy kept: " + probe.bands.stream().map(band -> Text.format("%.0f%% up to %s Hz",
                100 * band.keptFractions()[0], Text.number(frequencies[band.endBin() - 1])))
                .collect(Collectors.joining(", ")) + ".");
    }

    /** Of the first component of the first probe. */
    public Map<String, Object> listValues() {
        Probe probe = probes.getFirst();
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("peak_hz", findPeak(probe));
        values.put("peak_strouhal", findPeak(probe) * getTimeScale());
        values.put("filled_fraction", probe.signal.getFilledFraction());
        values.put("top_octave_kept", probe.bands.getLast().keptFractions()[0]);
        return values;
    }

    private double findPeak(Probe probe) {
        double[] density = computeDensity(probe, 0);
        return welch.listFrequencies()[IntStream.range(1, density.length)
                .reduce((best, bin) -> density[bin] > density[best] ? bin : best).orElseThrow()];
    }

    private String getDensityUnit() {
        String unit = Dimension.STRESS.getUnit(scales.layout());
        return (unit.isEmpty() ? "1" : unit) + "/Hz";
    }

    private double[] listKeptFractions(Probe probe, int component) {
        double[] kept = new double[welch.segmentLength() / 2 + 1];
        kept[0] = Double.NaN;
        probe.bands.forEach(band -> Arrays.fill(kept, band.firstBin(), band.endBin(), band.keptFractions()[component]));
        return kept;
    }

    /** A row for each frequency of each probe. */
    public Table createTable() {
        Layout layout = scales.layout();
        Grid grid = layout.grid();
        List<String> headings = new ArrayList<>(List.of("probe", Text.appendUnit("x", grid.unit()),
                Text.appendUnit("y", grid.unit()), "filled fraction", "f (Hz)", "St"));
        for (String name : layout.componentNames()) {
            headings.addAll(List.of(Text.appendUnit("PSD " + name, getDensityUnit()), "energy kept " + name));
        }
        Table table = new Table(headings.toArray(String[]::new));
        double[] frequencies = welch.listFrequencies();
        for (int index = 0; index < probes.size(); index++) {
            Probe probe = probes.get(index);
            int point = probe.signal.point();
            List<double[]> columns = IntStream.range(0, layout.components()).boxed().flatMap(component -> Stream.of(
                    computeDensity(probe, component), listKeptFractions(probe, component))).toList();
            for (int bin = 0; bin < frequencies.length; bin++) {
                List<Object> row = new ArrayList<>(List.of(index + 1, grid.x(point % grid.width()),
                        grid.y(point / grid.width()), probe.signal.getFilledFraction(), frequencies[bin],
                        frequencies[bin] * getTimeScale()));
                for (double[] column : columns) {
                    row.add(column[bin]);
                }
                table.add(row.toArray());
            }
        }
        return table;
    }
}
