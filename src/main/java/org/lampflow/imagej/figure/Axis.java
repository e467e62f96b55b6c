package org.lampflow.imagej.figure;

import java.util.Arrays;
import org.lampflow.imagej.view.Ticks;

/** A labelled scale from the value {@code start}, at the left or at the bottom, to the value {@code end}. */
record Axis(String label, double start, double end, Chart.Spacing spacing) {
    private static final double EXPONENT_SCALE = 0.75;

    Axis(String label, double start, double end) {
        this(label, start, end, Chart.Spacing.LINEAR);
    }

    /** From 0 at the start to 1 at the end. */
    double computeFraction(double value) {
        return spacing == Chart.Spacing.LOGARITHMIC ? Math.log(value / start) / Math.log(end / start)
                : (value - start) / (end - start);
    }

    double[] listTicks(double maxCount) {
        if (!hasDecadeTicks()) {
            return Arrays.stream(Ticks.listTicks(start, end, Math.max(2, maxCount)))
                    .filter(tick -> spacing != Chart.Spacing.INTEGER || Math.abs(tick - Math.rint(tick)) < 1e-9)
                    .toArray();
        }
        double first = Math.log10(start);
        double last = Math.log10(end);
        return Arrays.stream(Ticks.listMultiples(first, last, Math.ceil((last - first) / Math.max(2, maxCount))))
                .map(exponent -> Math.pow(10, exponent)).toArray();
    }

    /** The unlabelled ticks of a logarithmic axis. */
    double[] listMinorTicks() {
        double first = Math.floor(Math.log10(start));
        return !hasDecadeTicks() || Math.log10(end / start) > 8 ? new double[0]
                : Arrays.stream(Ticks.listMultiples(first, Math.log10(end), 1)).flatMap(exponent -> Arrays.stream(
                        Ticks.listMultiples(2, 9, 1)).map(digit -> digit * Math.pow(10, exponent)))
                        .filter(value -> value >= start && value <= end).toArray();
    }

    private boolean hasDecadeTicks() {
        return spacing == Chart.Spacing.LOGARITHMIC && Math.floor(Math.log10(end)) > Math.ceil(Math.log10(start));
    }

    double measureTicks(double[] ticks, double fontSize) {
        return Arrays.stream(ticks).map(tick -> measureTick(tick, ticks, fontSize)).max().orElse(0);
    }

    private double measureTick(double value, double[] ticks, double fontSize) {
        return hasDecadeTicks() ? Typeface.measureWidth("10", fontSize)
                + Typeface.measureWidth(formatExponent(value), EXPONENT_SCALE * fontSize)
                : Typeface.measureWidth(Ticks.formatTick(value, ticks), fontSize);
    }

    void drawTickLabel(Surface surface, double value, double[] ticks, double x, double y, double fontSize,
            double anchor) {
        if (hasDecadeTicks()) {
            double split = x - anchor * measureTick(value, ticks, fontSize) + Typeface.measureWidth("10", fontSize);
            surface.drawText(new Surface.Label("10", split, y, fontSize, 1));
            surface.drawText(new Surface.Label(formatExponent(value), split, y - 0.4 * fontSize,
                    EXPONENT_SCALE * fontSize, 0));
        } else {
            surface.drawText(new Surface.Label(Ticks.formatTick(value, ticks), x, y, fontSize, anchor));
        }
    }

    private static String formatExponent(double value) {
        return Ticks.formatTick(Math.round(Math.log10(value)));
    }
}
