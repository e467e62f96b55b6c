package org.lampflow.estimate.patch;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.lampflow.estimate.Prediction;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/**
 * Solves overlapping patches, and averages them under a Hann taper and by their posterior precision.
 *
 * @param solvers one per region of the grid; null for a region without patches
 * @param misfitFloor added to the misfit of every frame
 */
public record PatchPredictor(PatchGrid grid, List<PatchSolver> solvers, SeriesProfile profile, boolean isDenoising,
        double misfitFloor) implements Predictor {
    /** The patches that are solved together. */
    private static final int BATCH_ROW_COUNT = 512;

    /** Fits a solver to each region that the profile's gaps need. */
    static PatchPredictor fitRegions(PatchGrid wholeGrid, Function<List<Rectangle>, PatchSolver> fitSolver,
            SeriesProfile profile, boolean isDenoising, double misfitFloor, Task task) {
        PatchGrid grid = wholeGrid.moveToSites(profile.gaps());
        PatchGrid restricted = grid.restrictTo(profile.gaps());
        return new PatchPredictor(restricted, task.map(grid.regions().size(), region -> restricted.regions().get(region)
                .isEmpty() ? null : fitSolver.apply(grid.regions().get(region))), profile, isDenoising, misfitFloor);
    }

    /** A predictor of every vector that solves half of the patches, each region with a changed solver. */
    PatchPredictor selectAlternatePatches(UnaryOperator<PatchSolver> changeSolver) {
        return new PatchPredictor(grid.selectAlternatePatches(), solvers.stream().map(changeSolver).toList(), profile,
                true, misfitFloor);
    }

    @Override
    public int getLagCount() {
        return Math.min(grid.shape().depth() - 1, profile.lagCount());
    }

    @Override
    public Prediction predictBlock(FrameBlock block, int[] frames, Task task) {
        boolean[] allPoints = new boolean[grid.layout().points()];
        Arrays.fill(allPoints, true);
        return predictPoints(block, frames,
                Collections.nCopies(block.frameCount(), allPoints).toArray(boolean[][]::new), task);
    }

    @Override
    public Prediction predictMeans(ValidationSet set, Task task) {
        return predictPoints(set.input(), set.listFrames(), set.markTargets(), task);
    }

    /** @param requests per frame and point, whether a gap there needs an estimate */
    private Prediction predictPoints(FrameBlock block, int[] frames, boolean[][] requests, Task task) {
        List<PatchShape.TimeWindow> windows = grid.shape().listTimeWindows(block.times(), frames);
        List<Batch> batches = listBatches(Math.ceilDiv(BATCH_ROW_COUNT, Math.max(1, windows.size())));
        PatchAverage average = PatchAverage.createAverage(grid.layout(), grid.shape(), block.frameCount(), frames,
                task);
        // Each frame adds its patches in one order, so the sums are the same with any number of threads.
        for (int first = 0, step = Math.max(16, 4 * task.threads()); first < batches.size(); first += step) {
            List<Batch> group = batches.subList(first, Math.min(batches.size(), first + step));
            List<SolvedBatch> solved = task.map(group.size(),
                    i -> solveBatch(group.get(i), block, requests, windows, task));
            task.forEach(frames.length, i -> solved.forEach(batch -> batch.addFrame(frames[i], average)));
        }
        Prediction prediction = Prediction.createPrior(block, new int[0], profile.scaling().priorVariance());
        task.forEach(frames.length, i -> average.writeFrame(frames[i], prediction, profile.scaling().priorVariance()));
        Arrays.stream(frames).forEach(frame -> prediction.misfits()[frame] += misfitFloor);
        return prediction;
    }

    private List<Batch> listBatches(int patchCount) {
        List<Batch> batches = new ArrayList<>();
        for (int region = 0; region < solvers.size(); region++) {
            List<Rectangle> patches = grid.regions().get(region);
            for (int first = 0; first < patches.size(); first += patchCount) {
                batches.add(new Batch(solvers.get(region),
                        patches.subList(first, Math.min(patches.size(), first + patchCount))));
            }
        }
        return batches;
    }

    private SolvedBatch solveBatch(Batch batch, FrameBlock block, boolean[][] requests,
            List<PatchShape.TimeWindow> windows, Task task) {
        List<PatchRows.Row> rows = new ArrayList<>();
        int[] endRows = new int[block.frameCount()];
        for (PatchShape.TimeWindow window : windows) {
            for (Rectangle patch : batch.patches) {
                if (isRequired(patch, window, block.weights(), requests)) {
                    rows.add(new PatchRows.Row(patch.y * grid.layout().width() + patch.x, window));
                }
            }
            Arrays.fill(endRows, window.first(), window.end(), rows.size());
        }
        return new SolvedBatch(rows, endRows, rows.isEmpty() ? null
                : batch.solver.solvePatches(new PatchRows(block, requests, grid.shape(), rows), task));
    }

    /** Whether a patch has something to predict, and something to predict it from. */
    private boolean isRequired(Rectangle patch, PatchShape.TimeWindow window, float[][] weights, boolean[][] requests) {
        boolean[] targetPoints = profile.gaps().targetPoints();
        boolean hasTarget = isDenoising;
        boolean hasData = false;
        for (int frame = window.first(); frame < window.end(); frame++) {
            for (int y = patch.y; y < patch.y + patch.height && !(hasTarget && hasData); y++) {
                for (int point = y * grid.layout().width() + patch.x, end = point + patch.width; point < end; point++) {
                    hasData |= weights[frame][point] > 0;
                    hasTarget |= weights[frame][point] == 0 & targetPoints[point] & requests[frame][point];
                }
            }
        }
        return hasTarget && hasData;
    }

    private record Batch(PatchSolver solver, List<Rectangle> patches) { }

    /**
     * The rows ascend in time. Those that hold a frame are the last ones before its entry in {@code endRows}.
     *
     * @param posterior null if there are no rows
     */
    private record SolvedBatch(List<PatchRows.Row> rows, int[] endRows, PatchSolver.Posterior posterior) {
        void addFrame(int frame, PatchAverage average) {
            for (int row = endRows[frame] - 1; row >= 0 && rows.get(row).window().end() > frame; row--) {
                average.addPatch(frame, rows.get(row).origin(), frame - rows.get(row).window().start(), posterior, row);
            }
        }
    }
}
