package org.lampflow.imagej.view;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.lampflow.study.SweepEntry;
import org.lampflow.study.evaluation.Losses;
import org.lampflow.study.evaluation.Tuning;

/** The curves of a sweep, one for each patch size. */
public final class TuningPlots {
    private static final String MODES = "Modes per patch";
    private static final String UNIT = " / fluctuation variance";
    /** Modes that span more than this factor go on a log scale. */
    private static final int MAX_LINEAR_RATIO = 20;

    private final Tuning tuning;
    private final List<SweepEntry<Losses>> ran;

    public TuningPlots(Tuning tuning) {
        this.tuning = tuning;
        ran = tuning.getEntries().stream().filter(SweepEntry::hasResult).toList();
    }

    /** Against modes and against the compression factor: the paper's figure 2. */
    public List<LinePlot> createCompressionPlots() {
        List<LinePlot> plots = new ArrayList<>();
        plots.add(createModePlot("Compression loss by modes", "Compression loss", Losses::getCompressionLoss));
        plots.add(addCurves(new LinePlot("Compression loss by factor", "Compression factor (values per mode)",
                "Compression loss" + UNIT).useLogX().useLogY(), outcome -> outcome.getResult().getCompressionFactor(),
                Losses::getCompressionLoss));
        return plots;
    }

    /** One for each noise level: the paper's figures 3 and 5. */
    public List<LinePlot> createPredictionPlots() {
        List<LinePlot> plots = new ArrayList<>();
        for (int index = 0; index < tuning.getLevelCount(); index++) {
            int level = index;
            LinePlot plot = createModePlot("Prediction loss, " + tuning.formatLevel(level) + "; best: "
                    + tuning.findBestEntry(level),
                    "Prediction loss", losses -> losses.getPredictionLoss(level));
            plots.add(tuning.getNoiseVariance(level) > 0 ? plot.addLevel("noise variance",
                    tuning.getNoiseVariance(level))
                    : plot);
        }
        return plots;
    }

    private LinePlot createModePlot(String title, String quantity, ToDoubleFunction<Losses> loss) {
        LinePlot plot = new LinePlot(title, MODES, quantity + UNIT).useLogY();
        boolean wide = ran.stream().mapToInt(SweepEntry::getModeCount).max().getAsInt()
                > MAX_LINEAR_RATIO * ran.stream().mapToInt(SweepEntry::getModeCount).min().getAsInt();
        return addCurves(wide ? plot.useLogX() : plot, SweepEntry::getModeCount, loss);
    }

    private LinePlot addCurves(LinePlot plot, ToDoubleFunction<SweepEntry<Losses>> x, ToDoubleFunction<Losses> y) {
        ran.stream().collect(Collectors.groupingBy(SweepEntry::getPatchSize, TreeMap::new, Collectors.toList()))
                .forEach((size, points) -> plot.addCurve("patch " + size, points.stream().mapToDouble(x).toArray(),
                        points.stream().map(SweepEntry::getResult).mapToDouble(y).toArray()));
        return plot;
    }
}
