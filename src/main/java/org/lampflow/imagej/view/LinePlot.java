package org.lampflow.imagej.view;

import ij.gui.Plot;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Curves on labelled axes, as an ImageJ plot. It draws without a display. */
public final class LinePlot {
    private static final int MAX_MARKER_COUNT = 40;
    private static final int WIDTH = 440;
    private static final int HEIGHT = 280;
    private static final int FONT_SIZE = 13;
    private static final double MARGIN = 0.04;
    private static final double LEGEND_FRACTION = 0.42;

    private final String title;
    private final String xLabel;
    private final String yLabel;
    private final List<Curve> curves = new ArrayList<>();
    private boolean logX;
    private boolean logY;
    private boolean legendBeside;
    private double[] includedValues = {};

    /** The labels name their units. */
    public LinePlot(String title, String xLabel, String yLabel) {
        this.title = title;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
    }

    public LinePlot useLogX() {
        logX = true;
        return this;
    }

    public LinePlot useLogY() {
        logY = true;
        return this;
    }

    /** Lengthens a linear x axis to hold the legend, for curves that leave no corner free. */
    public LinePlot placeLegendOutside() {
        legendBeside = true;
        return this;
    }

    /** Makes the y axis reach these values too, such as 0, or the extremes of plots that are to share a scale. */
    public LinePlot includeValues(double... values) {
        includedValues = values.clone();
        return this;
    }

    /** A curve with its entry in the legend. NaN leaves a gap, as does a value that a log scale cannot show. */
    public LinePlot addCurve(String label, double[] x, double[] y) {
        curves.add(new Curve(label, x.clone(), y.clone()));
        return this;
    }

    /** A grey horizontal line to compare the curves with. */
    public LinePlot addLevel(String label, double y) {
        curves.add(new Curve(label, null, new double[] {y}));
        return this;
    }

    /** For a window, in which users can zoom and list the values. */
    public Plot createPlot() {
        Plot plot = new Plot(title, xLabel, yLabel);
        plot.setFrameSize(WIDTH, HEIGHT);
        plot.setFontSize(FONT_SIZE);
        plot.setAxisXLog(logX);
        plot.setAxisYLog(logY);
        double[] across = computeRange(curves.stream().filter(curve -> curve.x != null)
                .flatMapToDouble(curve -> Arrays.stream(curve.x)).toArray(), logX);
        double[] heights = curves.stream().flatMapToDouble(curve -> Arrays.stream(curve.y)).toArray();
        int shown = 0;
        for (Curve curve : curves) {
            boolean level = curve.x == null;
            Color colour = level ? Color.GRAY : ColourScale.getCurveColor(shown++);
            boolean markers = !level && curve.x.length <= MAX_MARKER_COUNT;
            plot.setColor(colour, markers ? colour : null);
            plot.setLineWidth(markers || level ? 2 : 1);
            plot.addPoints(toFloats(level ? across : curve.x, logX),
                    toFloats(level ? new double[] {curve.y[0], curve.y[0]} : curve.y, logY), null,
                    markers ? Plot.CONNECTED_CIRCLES : Plot.LINE, curve.label);
        }
        double[] spanned = Arrays.copyOf(heights, heights.length + includedValues.length);
        System.arraycopy(includedValues, 0, spanned, heights.length, includedValues.length);
        double[] up = computeRange(spanned, logY);
        plot.setLimits(across[0], across[1] + (legendBeside ? LEGEND_FRACTION * (across[1] - across[0]) : 0), up[0],
                up[1]);
        plot.setColor(Color.BLACK);
        plot.setLineWidth(1);
        plot.addLabel(0, 0, title);
        plot.setLegend(null, legendBeside ? Plot.TOP_RIGHT : Plot.AUTO_POSITION);
        return plot;
    }

    /** Several plots in one picture, row by row. */
    public static BufferedImage renderPanels(List<LinePlot> plots, int columns) {
        List<BufferedImage> drawn = new ArrayList<>();
        plots.forEach(plot -> drawn.add(plot.createPlot().getProcessor().getBufferedImage()));
        int width = drawn.get(0).getWidth();
        int height = drawn.get(0).getHeight();
        BufferedImage picture = new BufferedImage(Math.min(columns, plots.size()) * width,
                (plots.size() + columns - 1) / columns * height, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = picture.createGraphics();
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, picture.getWidth(), picture.getHeight());
        for (int i = 0; i < drawn.size(); i++) {
            graphics.drawImage(drawn.get(i), i % columns * width, i / columns * height, null);
        }
        graphics.dispose();
        return picture;
    }

    private static boolean isDrawable(double value, boolean log) {
        return Double.isFinite(value) && (!log || value > 0);
    }

    private static float[] toFloats(double[] values, boolean log) {
        float[] floats = new float[values.length];
        IntStream.range(0, floats.length).forEach(i -> floats[i] = isDrawable(values[i], log) ? (float) values[i]
                : Float.NaN);
        return floats;
    }

    private static double[] computeRange(double[] values, boolean log) {
        double[] sorted = Arrays.stream(values).filter(value -> isDrawable(value, log))
                .map(value -> log ? Math.log10(value) : value).sorted().toArray();
        double low = sorted.length == 0 ? 0 : sorted[0];
        double high = sorted.length == 0 ? 1 : sorted[sorted.length - 1];
        double margin = high > low ? MARGIN * (high - low) : 0.5;
        return Arrays.stream(new double[] {low - margin, high + margin}).map(end -> log ? Math.pow(10, end) : end)
                .toArray();
    }

    private static final class Curve {
        private final String label;
        /** Null for a level. */
        private final double[] x;
        private final double[] y;

        Curve(String label, double[] x, double[] y) {
            this.label = label;
            this.x = x;
            this.y = y;
        }
    }
}
