package org.lampflow.estimate.spectral;

import java.awt.Rectangle;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/** Conditions each tile under its spectrum, and averages the overlapping tiles under a taper. */
record SpectralPredictor(SeriesProfile profile, List<TileSpectrum> spectra) implements Predictor {
    @Override
    public int getLagCount() {
        return SpectralTile.MARGIN;
    }

    @Override
    public Prediction predictBlock(FrameBlock block, int[] frames, Task task) {
        Prediction prediction = Prediction.createPrior(block, frames, profile.scaling().priorVariance());
        float[] taperSums = new float[profile.layout().values()];
        spectra.forEach(spectrum -> forEachValue(spectrum.tile(), (component, cell, index, taper) ->
                taperSums[index] += taper));
        List<SpectralTile.Segment> segments = SpectralTile.listSegments(block.times(), frames);
        int pairCount = Math.ceilDiv(segments.size(), 2);
        IntFunction<List<SpectralTile.Segment>> getPair = job ->
                segments.subList(job % pairCount * 2, Math.min(segments.size(), job % pairCount * 2 + 2));
        // Tiles are added in one order, so the sums are the same with any number of threads.
        for (int start = 0, step = 4 * task.threads(); start < spectra.size() * pairCount; start += step) {
            int firstJob = start;
            List<float[][]> solved = task.map(Math.min(step, spectra.size() * pairCount - start), i -> {
                TileSpectrum spectrum = spectra.get((firstJob + i) / pairCount);
                float[][] volumes = spectrum.tile().gatherVolumes(block, getPair.apply(firstJob + i));
                spectrum.conditionVolumes(volumes, task);
                return volumes;
            });
            task.forEach(frames.length, k -> IntStream.range(0, solved.size()).forEach(i -> addTile(
                    spectra.get((firstJob + i) / pairCount).tile(), solved.get(i), getPair.apply(firstJob + i),
                    block.times(), frames[k], taperSums, prediction.means()[frames[k]])));
        }
        return prediction;
    }

    private static void addTile(SpectralTile tile, float[][] volumes, List<SpectralTile.Segment> pair, int[] times,
            int frame, float[] taperSums, float[] means) {
        for (int part = 0; part < pair.size(); part++) {
            if (pair.get(part).coversFrame(times, frame)) {
                int offset = part + 2 * (frame - pair.get(part).firstFrame() + SpectralTile.MARGIN)
                        * (tile.countCells() / SpectralTile.LENGTH);
                forEachValue(tile, (component, cell, index, taper) -> means[index] +=
                        volumes[component][offset + 2 * cell] * tile.scales()[index] * taper / taperSums[index]);
            }
        }
    }

    private static void forEachValue(SpectralTile tile, ValueVisitor visitor) {
        Rectangle bounds = tile.bounds();
        int paddedWidth = tile.getPaddedSize()[2];
        for (int c = 0; c < tile.layout().components(); c++) {
            for (int y = 0; y < bounds.height; y++) {
                for (int x = 0; x < bounds.width; x++) {
                    float taper = (x + 0.5f) * (bounds.width - x - 0.5f) * (y + 0.5f) * (bounds.height - y - 0.5f);
                    visitor.visitValue(c, y * paddedWidth + x, tile.getValueIndex(c, y) + x, taper * taper * taper);
                }
            }
        }
    }

    private interface ValueVisitor {
        /** {@code cell} is the index in one plane of a volume, and {@code index} that in a frame. */
        void visitValue(int component, int cell, int index, float taper);
    }
}
