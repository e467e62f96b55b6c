package org.lampflow.study.analysis;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.CroppedSource;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.task.Task;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Outliers;
import org.lampflow.workflow.Repair;
import org.lampflow.workflow.TrainSettings;

/**
 * How much of each octave's energy survived filling, by validation. The series' own gaps are shifted by half its
 * length, so that they hide measured vectors, and are filled again in a window around the probe. What the spectrum
 * loses at those vectors is scaled to the number of the real fills.
 */
public final class SpectralLoss {
    private static final int WINDOW_RADIUS = 12;
    private static final int MIN_VALIDATION_COUNT = 20;
    /** The lowest band has at least this many bins. */
    private static final int MIN_BIN_COUNT = 4;

    private SpectralLoss() {
    }

    /** The bins from {@code firstBin} up to {@code endBin}. A component's kept fraction is NaN if it is unknown. */
    public record Band(int firstBin, int endBin, double[] keptFractions) {
    }

    /** The bands, from the lowest frequency up. */
    public static List<Band> estimateLoss(Source filled, ProbeSignal probe, Welch welch, FillSettings settings,
            Task task) {
        int frameCount = filled.frames();
        int filledCount = frameCount - probe.countFrames(Status.MEASURED);
        int[] hiddenFrames = IntStream.range(0, frameCount).filter(index -> probe.status()[index]
                == Status.MEASURED && probe.status()[(index + frameCount / 2) % frameCount] != Status.MEASURED)
                .toArray();
        List<Band> bands = listBands(welch, probe.values().length, filledCount == 0 ? 1 : Double.NaN);
        if (hiddenFrames.length < MIN_VALIDATION_COUNT) {
            return bands;
        }
        double[][] refilled = refillProbe(filled, probe.point(), settings, task);
        int[] starts = welch.listSegmentStarts(ProbeSignal.listRuns(filled));
        for (int component = 0; component < refilled.length; component++) {
            double[] degraded = probe.values()[component].clone();
            for (int index : hiddenFrames) {
                degraded[index] = refilled[component][index];
            }
            double[] before = welch.computeDensity(probe.values()[component], starts);
            double[] after = welch.computeDensity(degraded, starts);
            for (Band band : bands) {
                double energy = Arrays.stream(before, band.firstBin, band.endBin).sum();
                double loss = (energy - Arrays.stream(after, band.firstBin, band.endBin).sum()) * filledCount
                        / hiddenFrames.length;
                band.keptFractions[component] = energy + loss > 0 ? energy / (energy + loss) : Double.NaN;
            }
        }
        return bands;
    }

    /** Octaves below the Nyquist frequency, each with {@code keptFraction}. */
    public static List<Band> listBands(Welch welch, int componentCount, double keptFraction) {
        List<Band> bands = new ArrayList<>();
        for (int lastBin = welch.segmentLength() / 2; lastBin > 0;) {
            int below = lastBin / 2 < MIN_BIN_COUNT ? 0 : lastBin / 2;
            double[] fractions = new double[componentCount];
            Arrays.fill(fractions, keptFraction);
            bands.addFirst(new Band(below + 1, lastBin + 1, fractions));
            lastBin = below;
        }
        return bands;
    }

    private static double[][] refillProbe(Source filled, int point, FillSettings settings, Task task) {
        Layout layout = filled.layout();
        int column = point % layout.width();
        int row = point / layout.width();
        Rectangle window = new Rectangle(column - WINDOW_RADIUS, row - WINDOW_RADIUS, 2 * WINDOW_RADIUS + 1,
                2 * WINDOW_RADIUS + 1).intersection(new Rectangle(layout.width(), layout.height()));
        Series cropped = Series.copyOf(new CroppedSource(filled, window), task);
        int frameCount = filled.frames();
        Source shifted = Sources.edit(new CroppedSource(filled, window), (index, frame, first, end) -> {
            byte[] pattern = cropped.frame((index + frameCount / 2) % frameCount).status;
            for (int i = first; i < end; i++) {
                if (Status.hasValue(frame.status[i]) && Status.isEstimated(pattern[i])) {
                    frame.clear(i, Status.GAP);
                } else if (Status.isEstimated(frame.status[i])) {
                    frame.status[i] = Status.MEASURED;
                }
            }
        });
        Series refilled = new Series();
        Repair.run(shifted, TrainSettings.DEFAULT.withOutliers(Outliers.KEEP), settings.withOutliers(Outliers.KEEP),
                refilled, null, task.quiet());
        return ProbeSignal.readPoint(refilled, (row - window.y) * window.width + column - window.x, task).values();
    }
}
