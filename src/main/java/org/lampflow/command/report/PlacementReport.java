package org.lampflow.command.report;

import ij.ImagePlus;
import ij.gui.Plot;
import ij.gui.Roi;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.command.host.Job;
import org.lampflow.imagej.roi.RoiFiles;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.imagej.view.Figure;
import org.lampflow.imagej.view.LinePlot;
import org.lampflow.imagej.view.ModelOverlay;
import org.lampflow.imagej.view.Table;
import org.lampflow.latent.Scaling;
import org.lampflow.study.placement.SensorPlacement;
import org.lampflow.task.Text;
import org.lampflow.workflow.Model;

/** The windows that {@code rule} has placed for a model. */
public record PlacementReport(Model model, SensorPlacement placed, String rule) {
    private static final String OVERLAY = "LAMP sensors";

    public List<Roi> createRois() {
        return IntStream.range(0, placed.getWindows().size())
                .mapToObj(i -> RoiFiles.window(placed.getWindows().get(i), model.layout().grid(), "window " + (i + 1)))
                .toList();
    }

    public Table createTable() {
        Table table = new Table("x", "y", "width", "height", "rank", "fixed", "expected_error");
        for (int i = 0; i < placed.getWindows().size(); i++) {
            Rectangle window = placed.getWindows().get(i);
            table.add(window.x, window.y, window.width, window.height, i + 1, i < placed.getFixedCount() ? 1 : 0,
                    placed.getExpectedError(i + 1));
        }
        return table;
    }

    public Plot createPlot(String title) {
        double[] counts = IntStream.rangeClosed(0, placed.getWindows().size()).asDoubleStream().toArray();
        double[] errors = Arrays.stream(counts).map(number -> placed.getExpectedError((int) number)).toArray();
        LinePlot curve = new LinePlot(title, "Number of windows",
                "Squared error relative to the time mean's").useLogY().addCurve(rule + " rule", counts, errors);
        return (placed.getFixedCount() == 0 ? curve
                : curve.addLevel("the fixed windows alone", errors[placed.getFixedCount()])).createPlot();
    }

    public BufferedImage drawFigure() {
        Scaling scaling = model.scaling();
        float[] rms = new float[model.layout().points()];
        for (int point = 0; point < rms.length; point++) {
            double sum = 0;
            for (int c = 0; c < scaling.scale().length; c++) {
                sum += scaling.variance()[c * rms.length + point] * scaling.scale()[c] * scaling.scale()[c];
            }
            rms[point] = scaling.learned()[point] ? (float) Math.sqrt(sum) : Float.NaN;
        }
        String unit = model.layout().unit();
        Figure figure = new Figure("Windows by the " + rule + " rule", model.layout().grid(), 1)
                .addPanel("RMS of the fluctuations" + (unit.isEmpty() ? "" : " (" + unit + ")"), rms,
                        ColourScale.fitViridis(rms));
        IntStream.range(0, placed.getWindows().size())
                .forEach(i -> figure.addOutline(placed.getWindows().get(i), "" + (i + 1)));
        return figure.renderImage();
    }

    public void showOverlay(ImagePlus canvas) {
        ModelOverlay overlay = new ModelOverlay(canvas, model.layout().grid(), OVERLAY);
        IntStream.range(0, placed.getWindows().size())
                .forEach(i -> overlay.addOutline(placed.getWindows().get(i), "" + (i + 1),
                i < placed.getFixedCount() ? Color.CYAN : Color.WHITE));
        overlay.showOverlay();
    }

    public void reportValues(Job job) {
        int windowCount = placed.getWindows().size();
        job.getTask().log(Text.format("With %s, the expected error is %s of the time mean's.",
                Text.count(windowCount, "window"), Text.number(placed.getExpectedError(windowCount))));
        job.getOutputs().reportValue("windows", windowCount);
        job.getOutputs().reportValue("expected_error", placed.getExpectedError(windowCount));
    }
}
