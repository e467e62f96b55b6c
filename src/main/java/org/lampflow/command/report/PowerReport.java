package org.lampflow.command.report;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.command.host.Job;
import org.lampflow.field.Grid;
import org.lampflow.field.Patches;
import org.lampflow.imagej.view.ColourScale;
import org.lampflow.imagej.view.Figure;
import org.lampflow.imagej.view.MapStack;
import org.lampflow.imagej.view.ModelOverlay;
import org.lampflow.imagej.view.Table;
import org.lampflow.study.SweepEntry;
import org.lampflow.study.placement.PredictivePower;
import org.lampflow.task.Text;

/** A sweep of predictive power or, with a {@code targetPoint}, of the attention that its patch pays. */
public record PowerReport(List<SweepEntry<PredictivePower>> sweep, Grid grid, int targetPoint) {
    public boolean hasTarget() {
        return targetPoint != PredictivePower.NO_TARGET;
    }

    public MapStack createMaps() {
        MapStack maps = new MapStack(grid, hasTarget() ? "attention" : "power");
        sweep.forEach(entry -> maps.addMap(formatLabel(entry), createMap(entry)));
        return maps;
    }

    public BufferedImage drawFigure(int columnCount) {
        Figure figure = new Figure(getQuantity() + (hasTarget() ? " that the outlined patch pays to each other"
                : ": the mean of -log(error) in predicting the other patches"), grid, columnCount);
        for (SweepEntry<PredictivePower> entry : sweep) {
            float[] map = createMap(entry);
            figure.addPanel(formatLabel(entry), map, ColourScale.fitViridisToExtremes(map));
            if (hasTarget() && entry.hasResult()) {
                figure.addOutline(getTargetBounds(entry), "");
            }
        }
        return figure.renderImage();
    }

    public void showOverlay(ModelOverlay overlay) {
        float[] map = createMap(getFirstEntry());
        overlay.addMap(map, ColourScale.fitViridisToExtremes(map), getQuantity());
        if (hasTarget()) {
            overlay.addOutline(getTargetBounds(getFirstEntry()), "", Color.WHITE);
        }
        overlay.showOverlay();
    }

    public Table createTable() {
        Table rows = new Table("patch", "modes", "x", "y", "width", "height", "power", "attention", "note");
        for (SweepEntry<PredictivePower> entry : sweep) {
            PredictivePower power = entry.getResult();
            if (!entry.hasResult()) {
                rows.add(entry.getPatchSize(), entry.getModeCount(), null, null, null, null, null, null,
                        entry.getFailureMessage());
            }
            for (int at = 0; entry.hasResult() && at < power.getPatches().count(); at++) {
                Rectangle box = power.getPatches().bounds(at);
                rows.add(entry.getPatchSize(), entry.getModeCount(), box.x, box.y, box.width, box.height,
                        power.getPower(at),
                        hasTarget() ? power.getAttention(at) : null,
                        Double.isNaN(power.getPower(at)) ? "nothing fluctuates" : null);
            }
        }
        return rows;
    }

    public void reportValues(Job job) {
        SweepEntry<PredictivePower> entry = getFirstEntry();
        PredictivePower power = entry.getResult();
        int best = IntStream.range(0, power.getPatches().count()).filter(at -> !Double.isNaN(power.getPower(at)))
                .boxed()
                .max(Comparator.comparingDouble(power::getPower)).get();
        Rectangle box = power.getPatches().bounds(best);
        job.getTask().log(Text.format("With %s, the power is highest, at %s, in the patch at column %d, row %d.",
                entry, Text.number(power.getPower(best)), box.x, box.y));
        job.getOutputs().reportValue("patch", entry.getPatchSize());
        job.getOutputs().reportValue("modes", entry.getModeCount());
        job.getOutputs().reportValue("best_x", box.x);
        job.getOutputs().reportValue("best_y", box.y);
        job.getOutputs().reportValue("best_power", power.getPower(best));
    }

    private SweepEntry<PredictivePower> getFirstEntry() {
        return sweep.stream().filter(SweepEntry::hasResult).findFirst().orElseThrow();
    }

    private String getQuantity() {
        return hasTarget() ? "Share of attention" : "Predictive power";
    }

    private static String formatLabel(SweepEntry<PredictivePower> entry) {
        return entry + (entry.hasResult() ? "" : ": cannot run");
    }

    private float[] createMap(SweepEntry<PredictivePower> entry) {
        if (entry.hasResult()) {
            return hasTarget() ? entry.getResult().createAttentionMap() : entry.getResult().createPowerMap();
        }
        float[] none = new float[grid.points()];
        Arrays.fill(none, Float.NaN);
        return none;
    }

    private Rectangle getTargetBounds(SweepEntry<PredictivePower> entry) {
        Patches patches = entry.getResult().getPatches();
        return patches.bounds(patches.at(targetPoint));
    }
}
