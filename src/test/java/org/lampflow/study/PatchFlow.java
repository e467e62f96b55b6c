package org.lampflow.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.task.Task;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.TrainSettings;
import org.lampflow.workflow.Training;

/**
 * A flow that is drawn as text, with a character for each patch of 4 x 4 vectors. Patches of one letter follow the same
 * two signals, and a little noise of their own. A '?' is noise alone, a '0' is constant and a '#' is never measured.
 */
public final class PatchFlow {
    static final int SIZE = 4;
    private static final double NOISE = 0.1;

    private PatchFlow() {
    }

    public static Series series(int frames, String... rows) {
        Layout layout = Layout.uncalibrated(SIZE * rows[0].length(), SIZE * rows.length, 2);
        List<Frame> series = new ArrayList<>();
        Random shared = new Random(1);
        double[][] signals = new double[frames][];
        for (int frame = 0; frame < frames; frame++) {
            series.add(new Frame(layout));
            signals[frame] = new double[2 * 26];
            for (int i = 0; i < signals[frame].length; i++) {
                signals[frame][i] = shared.nextGaussian();
            }
        }
        Random own = new Random(2);
        for (int i = 0; i < layout.values(); i++) {
            char kind = rows[i % layout.points() / layout.width() / SIZE].charAt(i % layout.width() / SIZE);
            boolean letter = Character.isLetter(kind);
            double angle = letter ? 2 * Math.PI * own.nextDouble() : 0;
            for (int frame = 0; frame < frames; frame++) {
                double signal = !letter ? 0 : Math.cos(angle) * signals[frame][2 * (kind - 'a')]
                        + Math.sin(angle) * signals[frame][2 * (kind - 'a') + 1];
                series.get(frame).values[i] = kind == '#' ? Float.NaN : kind == '0' ? 0.3f
                        : (float) ((1 + i / layout.points()) * (signal + (letter ? NOISE : 1) * own.nextGaussian()));
            }
        }
        series.forEach(Frame::deriveStatus);
        return new Series(layout, series);
    }

    public static Model model(int frames, int modes, String... rows) {
        return Training.train(series(frames, rows), TrainSettings.DEFAULT.withPatch(SIZE).withModes(modes),
                Task.silent());
    }
}
