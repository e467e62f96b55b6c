package org.lampflow.imagej.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.imagej.figure.Arrows;
import org.lampflow.imagej.figure.Chart;
import org.lampflow.imagej.figure.Drawing;
import org.lampflow.imagej.figure.FieldPanel;
import org.lampflow.imagej.figure.FieldStyle;
import org.lampflow.imagej.figure.Panel;
import org.lampflow.imagej.figure.Rasters;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.Text;
import org.lampflow.task.Version;
import org.lampflow.workflow.FillReport;
import org.lampflow.workflow.FillSettings;

/**
 * One self-contained HTML page about a fill. Every text goes through {@link Text#escapeMarkup}.
 *
 * @param provenance the lines that state the version, the settings and the inputs
 */
public record RepairReport(String title, FillReport report, FillSettings settings, FillObserver observer,
        String provenance) {
    private static final double FIGURE_WIDTH = 680;
    private static final double FONT_SIZE = 9;
    private static final double DPI = 160;
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s</title>
            <style>
            body { font: 16px/1.5 Arial, Helvetica, sans-serif; color: #1a1a1a; background: #fff; }
            main { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
            h1 { font-size: 1.6rem; }
            h2 { font-size: 1.15rem; margin-top: 2rem; }
            img { width: 100%%; }
            table { border-collapse: collapse; }
            th, td { padding: .25rem 1.5rem .25rem 0; border-bottom: 1px solid #ccc; text-align: left; }
            td:first-child { white-space: nowrap; }
            blockquote { margin: 0; padding: .5rem 1rem; border-left: 4px solid #0072b2; background: #f4f7fa; }
            </style>
            </head>
            <body>
            <main>
            <h1>%1$s</h1>
            %2$s</main>
            </body>
            </html>
            """;

    public String formatPage() {
        FillObserver.Example example = observer.getExample();
        return PAGE.formatted(Text.escapeMarkup("LAMP report: " + title), String.join("\n",
                formatElement("p", describeCounts() + " " + describeErrors()),
                formatElement("h2", "Before and after"),
                formatFigure("Frame " + example.number() + " before and after filling", createExamplePanels()),
                formatElement("h2", "Measured fraction and outliers"),
                formatFigure("The fraction of the frames in which each point was measured, and the outliers",
                        List.of(createFractionPanel(), createScatterChart())),
                formatElement("h2", "Expected error by gap class"),
                formatTable(listClassRows()),
                formatElement("p", "The coverage is the fraction of validation values that lay within two error bars. "
                        + "About 95% is right."),
                formatElement("h2", "Methods paragraph"),
                formatElement("blockquote", describeMethod()),
                formatElement("h2", "Settings and version"),
                formatTable(listSettingRows())));
    }

    private Layout getLayout() {
        return observer.getRaw().layout();
    }

    private long getCount(String name) {
        return ((Number) report.values().get(name)).longValue();
    }

    private String formatFraction(long count) {
        return Text.percent((double) count / Math.max(1, observer.countFluidVectors()));
    }

    private String formatVelocity(double value) {
        return Double.isNaN(value) ? "not measured" : (Text.number(value) + " " + getLayout().unit()).trim();
    }

    private String describeCounts() {
        long filledCount = getCount("filled") + getCount("interpolated");
        return Text.format("Of %s in %s, %d (%s) were filled, %d (%s) were replaced as outliers, and %d (%s) remain "
                + "missing.", Text.count(observer.countFluidVectors(), "vector"),
                Text.count(observer.getRaw().frames(), "frame"), filledCount, formatFraction(filledCount),
                getCount("outliers"), formatFraction(getCount("outliers")), getCount("unfilled"),
                formatFraction(getCount("unfilled"))) + (report.unusualFrames().isEmpty() ? "" : " "
                + Text.count(report.unusualFrames().size(), "frame") + " did not fit the training data.");
    }

    private String describeErrors() {
        List<Double> errors = report.listRmsErrors();
        return errors.isEmpty() || errors.stream().anyMatch(error -> error.isNaN()) ? "" : "The expected RMS error of "
                + "the estimated vectors is " + IntStream.range(0, errors.size()).mapToObj(component ->
                formatVelocity(errors.get(component)) + " in " + getLayout().componentNames().get(component))
                .collect(Collectors.joining(" and ")) + ".";
    }

    private String describeMethod() {
        String estimator = switch (report.method()) {
            case LAMP -> "latent attention on masked patches (Eze, Magri and N\u00f3voa, arXiv 2603.02028)";
            case GAPPY_POD -> "gappy proper orthogonal decomposition";
            case INTERPOLATE -> "spatial interpolation";
            case MEAN -> "the time mean";
            case AUTO, JOINT -> "a blend of regressions on the measured vectors nearby, learned from measured data";
        };
        boolean isValidated = report.listGapClasses().stream().anyMatch(summary -> !Double.isNaN(summary.coverage()));
        String outlierTest = switch (settings.outliers()) {
            case KEEP -> "";
            case MEDIAN -> "Spurious vectors were sought by the normalised median test.";
            case AUTO, MODEL -> "Spurious vectors were sought by the normalised median test and by their residuals "
                    + "from a local model.";
        };
        return String.join(" ", "The velocity fields were processed with LAMP for Fiji " + Version.get() + ".",
                outlierTest, "Missing vectors were estimated by " + estimator + ".", describeCounts(),
                isValidated ? "The uncertainty was calibrated by hiding measured vectors in the pattern of the gaps."
                        : "", describeErrors(), settings.denoise() ? "The measured vectors were denoised."
                        : "All other measured vectors were left unchanged.").replaceAll(" +", " ");
    }

    private List<Panel> createExamplePanels() {
        FillObserver.Example example = observer.getExample();
        ReferenceScales scales = new ReferenceScales(getLayout());
        List<Quantity> quantities = Quantity.listQuantities(observer.getRaw(), false, null);
        boolean hasVectors = Quantity.hasVectors(observer.getRaw());
        List<Snapshot> sample = List.of(example.after());
        List<Panel> panels = new ArrayList<>();
        for (Quantity quantity : hasVectors ? List.of(quantities.getFirst(),
                Quantity.findQuantity(quantities, Quantity.VORTICITY)) : List.of(quantities.getFirst())) {
            FieldStyle style = FieldStyle.createStyle(quantity, scales, sample, Double.NaN, Double.NaN).withLayers(0,
                    panels.isEmpty() ? null : new Arrows(scales, Arrows.chooseReferenceSpeed(sample), 0), false, false);
            panels.add(new FieldPanel("Frame " + example.number() + ", raw",
                    style.withStatuses(FieldStyle.listStatuses(List.of(example.before()))), example.before()));
            panels.add(new FieldPanel("Frame " + example.number() + ", repaired", style, example.after()));
        }
        return panels;
    }

    private Panel createFractionPanel() {
        Snapshot fractions = observer.createMeasuredFractions();
        Quantity quantity = new Quantity("measured", "measured fraction", Dimension.NONE, Quantity.Range.NONNEGATIVE,
                snapshot -> Arrays.copyOf(snapshot.frame().values, getLayout().points()));
        return new FieldPanel("Measured fraction", FieldStyle.createStyle(quantity, new ReferenceScales(getLayout()),
                List.of(fractions), 0, 1).withLayers(0, null, false, false), fractions);
    }

    private Panel createScatterChart() {
        List<String> labels = getLayout().componentNames().stream()
                .map(name -> Text.appendUnit(name, getLayout().unit())).toList();
        return new Chart("Raw vectors", new Chart.Scale(labels.getFirst()),
                new Chart.Scale(labels.size() > 1 ? labels.get(1) : "frame"), observer.createScatterMarks());
    }

    private List<List<String>> listClassRows() {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Vectors", "Count", "Expected RMS error",
                "Coverage")));
        report.listGapClasses().forEach(summary -> rows.add(List.of(summary.gapClass().getDescription(),
                String.valueOf(summary.vectorCount()), formatVelocity(summary.rmsError()),
                Double.isNaN(summary.coverage()) ? "not measured" : Text.percent(summary.coverage()))));
        return rows;
    }

    private List<List<String>> listSettingRows() {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Name", "Value"),
                List.of("grid", getLayout().toString()),
                List.of("method used", report.method().key() + (report.settings().isEmpty() ? ""
                        : " (" + report.settings() + ")"))));
        provenance.lines().map(line -> List.of(line.substring(SeriesMetadata.PREFIX.length()).split(" = ", 2)))
                .forEach(rows::add);
        return rows;
    }

    private static String formatElement(String tag, String text) {
        return "<" + tag + ">" + Text.escapeMarkup(text) + "</" + tag + ">";
    }

    /** The first row holds the headings. */
    private static String formatTable(List<List<String>> rows) {
        return IntStream.range(0, rows.size()).mapToObj(row -> rows.get(row).stream()
                .map(cell -> formatElement(row == 0 ? "th" : "td", cell)).collect(Collectors.joining("", "<tr>",
                "</tr>")))
                .collect(Collectors.joining("\n", "<table>\n", "\n</table>"));
    }

    private static String formatFigure(String description, List<Panel> panels) {
        byte[] png = Rasters.encodePng(new Drawing(panels, 2, FIGURE_WIDTH, FONT_SIZE).renderImage(DPI, 1), DPI);
        return "<img alt=\"" + Text.escapeMarkup(description) + "\" src=\"data:image/png;base64,"
                + Base64.getEncoder().encodeToString(png) + "\">";
    }
}
