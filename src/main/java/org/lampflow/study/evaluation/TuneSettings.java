package org.lampflow.study.evaluation;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.field.Patches;
import org.lampflow.task.LampException;

/** What {@link Tuning} sweeps over. */
public final class TuneSettings {
    /** The paper's figure 3, with the patch sizes that suit the field. */
    public static final TuneSettings DEFAULT = new TuneSettings(new int[0], new int[] {1, 2, 3, 4, 6, 8, 12, 16},
            new double[] {Double.POSITIVE_INFINITY, 30, 20, 10}, RandomLayouts.SHARE, RandomLayouts.COUNT, 0);

    private static final int MAX_SNR_COUNT = 12;
    private static final int MIN_SNR = -40;
    private static final int DEFAULT_SIZE_COUNT = 4;
    private static final int MAX_DEFAULT_PATCH_COUNT = 512;

    final int[] modes;
    final double[] snrs;
    final double share;
    /** 0 stands for the one layout of highest predictive power. */
    final int layoutCount;
    final long seed;
    private final int[] patchSizes;

    private TuneSettings(int[] patchSizes, int[] modes, double[] snrs, double share, int layouts, long seed) {
        if (snrs.length == 0 || snrs.length > MAX_SNR_COUNT || !Arrays.stream(snrs).allMatch(snr -> snr >= MIN_SNR)) {
            throw new LampException("Give 1 to " + MAX_SNR_COUNT + " signal-to-noise ratios, each of " + MIN_SNR
                    + " dB or more.");
        }
        this.patchSizes = Arrays.stream(patchSizes).distinct().sorted().toArray();
        this.modes = Arrays.stream(modes).distinct().sorted().toArray();
        this.snrs = Arrays.stream(snrs).distinct().toArray();
        this.share = share;
        this.layoutCount = layouts;
        this.seed = seed;
    }

    /** With none, they follow the size of the field. */
    public TuneSettings withPatchSizes(int... sizes) {
        return new TuneSettings(sizes, modes, snrs, share, layoutCount, seed);
    }

    /** With none, they stay as they are. */
    public TuneSettings withModes(int... counts) {
        return new TuneSettings(patchSizes, counts.length == 0 ? modes : counts, snrs, share, layoutCount, seed);
    }

    /** In dB. Infinity adds no noise. */
    public TuneSettings withSnrs(double... ratios) {
        return new TuneSettings(patchSizes, modes, ratios, share, layoutCount, seed);
    }

    /** Each of the layouts measures this share of the patches. The seed also draws the noise. */
    public TuneSettings withRandomLayouts(double measured, int count, long newSeed) {
        return new TuneSettings(patchSizes, modes, snrs, measured, count, newSeed);
    }

    /** The share of the patches that has the highest predictive power is measured, as in the paper's figure 5. */
    public TuneSettings withPowerLayout() {
        return new TuneSettings(patchSizes, modes, snrs, share, 0, seed);
    }

    int[] listPatchSizes(Layout layout) {
        int side = Math.max(layout.width(), layout.height());
        return patchSizes.length > 0 ? patchSizes : IntStream.iterate(side > 16 ? 4 : 1, size -> 2 * size)
                .limit(Integer.SIZE / 2).filter(size -> (size == 1 || size < side)
                        && Patches.count(layout, size) <= MAX_DEFAULT_PATCH_COUNT).limit(DEFAULT_SIZE_COUNT).toArray();
    }
}
