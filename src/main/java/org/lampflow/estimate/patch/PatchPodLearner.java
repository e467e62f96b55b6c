package org.lampflow.estimate.patch;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.estimate.CoordinateSearch;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.Target;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.field.Layout;
import org.lampflow.latent.Pod;
import org.lampflow.linalg.Matrix;
import org.lampflow.linalg.SymmetricEigen;
import org.lampflow.profile.NoiseProfile;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * The paper's patch POD on overlapping patches, conditioned on a weight for every vector. It removes noise, and its
 * residuals give those weights: see {@link RobustWeighter}. Each region keeps the modes that rise above its noise.
 *
 * @param side of a patch, in vectors
 * @param depth the frames in a patch
 * @param isSideFixed whether the user gave the side
 * @param fixedModeCount the modes that the user gave, or 0
 * @param regionSpan the patches along each axis that share their modes
 */
public record PatchPodLearner(int side, int depth, boolean isSideFixed, int fixedModeCount, int regionSpan)
        implements Learner {
    private static final int POOLING_RADIUS = 4;
    private static final int DEFAULT_VALUE_COUNT = 200;
    private static final int MAX_VALUE_COUNT = 600;
    private static final int MAX_MODE_COUNT = 96;
    private static final int ENOUGH_MODE_COUNT = 30;
    private static final int ROWS_PER_VALUE = 13;
    /** The fraction of a spectrum that lies above its floor. */
    private static final double FLOOR_POSITION = 0.6;
    /** A spectrum is shallow where an octave of modes falls by less than this, and steep where two fall by more. */
    private static final double KNEE_RATIO = 3.1;
    private static final double STEEP_RATIO = 120;

    /** The parameters that suit most flows. A {@code side} or {@code modeCount} of 0 is left to the data. */
    public static PatchPodLearner createDefault(Layout layout, int side, int modeCount) {
        return new PatchPodLearner(side > 0 ? side
                : PatchShape.computeSide(Math.max(DEFAULT_VALUE_COUNT, 2 * modeCount), layout), 1, side > 0,
                modeCount, 1);
    }

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public boolean usesLags() {
        return depth > 1;
    }

    @Override
    public String getName() {
        return "patch-pod";
    }

    @Override
    public boolean isDenoising() {
        return true;
    }

    @Override
    public PatchPodLearner createDraft() {
        return new PatchPodLearner(side, depth, isSideFixed, fixedModeCount, 2 * regionSpan);
    }

    /** Without denoising it only serves the blend, for which its defaults are enough. */
    @Override
    public Learner tuneParameters(TrainingSet training, SeriesProfile profile, ValidationSet tuning, Task task) {
        if (!profile.isDenoising() && fixedModeCount == 0) {
            return this;
        }
        // Probes are many and alike, so half the usual cells are enough.
        ValidationSet cells = tuning.preferTargets(Target::isProbe).sampleCells(ValidationSet.CELL_COUNT / 2);
        PatchPodLearner grown = growSide(training, cells.restrictProfile(profile), task);
        // Probes favour the narrow patches that fit correlated noise, so under that they do not judge the side.
        List<PatchPodLearner> candidates = Stream.concat(
                profile.removesCorrelatedNoise() ? Stream.of(grown) : Stream.of(this, grown),
                IntStream.of(2, 4).mapToObj(frames -> new PatchPodLearner(side, frames, isSideFixed, fixedModeCount,
                        regionSpan)).filter(deep -> profile.lagCount() > 0
                                && deep.getShape(training.layout()).valueCount() <= MAX_VALUE_COUNT))
                .distinct().toList();
        CoordinateSearch search = new CoordinateSearch(new int[1],
                position -> cells.evaluateLearner(candidates.get(position[0]), training, profile, task));
        for (int index = 1; index < candidates.size(); index++) {
            if (!search.tryPosition(new int[] {index}, CoordinateSearch.MIN_COSTLY_GAIN)
                    && candidates.get(index).usesLags()) {
                break;
            }
        }
        return candidates.get(search.getBestPosition()[0]);
    }

    /** A patch with few modes is small beside the flow's structures, and a larger one averages over more noise. */
    private PatchPodLearner growSide(TrainingSet training, SeriesProfile sites, Task task) {
        if (isSideFixed || fixedModeCount > 0) {
            return this;
        }
        double modeCount = fitPatches(training, sites, true, task).solvers().stream().mapToInt(solver ->
                solver instanceof LatentSolver latent ? latent.basis().columns() : 0).filter(count -> count > 0)
                .average().orElse(MAX_MODE_COUNT);
        double growth = Math.max(1, ENOUGH_MODE_COUNT / modeCount);
        return new PatchPodLearner(PatchShape.computeSide((int) Math.min(MAX_VALUE_COUNT - DEFAULT_VALUE_COUNT / 2,
                growth * growth * DEFAULT_VALUE_COUNT), training.layout()), depth, false, 0, regionSpan);
    }

    @Override
    public Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task task) {
        return DenoisingPredictor.wrapPatches(fitPatches(training, profile, profile.isDenoising(), task));
    }

    /** With {@code predictsMeasured}, the predictor estimates every vector, and otherwise the gaps alone. */
    PatchPredictor fitPatches(TrainingSet training, SeriesProfile profile, boolean predictsMeasured, Task task) {
        PatchGrid grid = createGrid(training.layout());
        // The weak modes matter only in denoising, where a longer series can afford more rows for them.
        int rowCount = ROWS_PER_VALUE * Math.clamp(Math.max(grid.shape().valueCount(),
                training.denoised().isPresent() && profile.isDenoising() ? 2 * training.sample().frameCount() : 0),
                DEFAULT_VALUE_COUNT, MAX_VALUE_COUNT);
        // The errors in and around any gap would pass for weak modes.
        PatchSampler sampler = PatchSampler.createSampler(grid, training.denoised().orElse(training.sample()),
                fraction -> 1, task);
        float[] factors = profile.noise().computeComponentFactors();
        return PatchPredictor.fitRegions(grid, region -> fitSolver(region.get(region.size() / 2), grid.shape(),
                sampler.sampleRows(region, rowCount, factors), training, profile, task), profile, predictsMeasured, 0,
                task);
    }

    /** The noise is equal in all components of {@code rows}. */
    private LatentSolver fitSolver(Rectangle patch, PatchShape shape, Matrix rows, TrainingSet training,
            SeriesProfile profile, Task task) {
        // With fewer rows than values, the POD of the rows costs less, and their spectrum has no floor.
        boolean isWide = rows.rows() < rows.columns();
        SymmetricEigen eigen = SymmetricEigen.of((isWide ? rows.t() : rows).gram(task), countMaxModes(shape), task);
        double[] spectrum = eigen.spectrum();
        double floor = findNoiseFloor(spectrum);
        Matrix modes = isWide ? rows.t().times(eigen.vectors().toFloat(), task) : eigen.vectors().toFloat();
        Pod.scaleColumns(modes, Arrays.stream(Pod.computeMeanSquares(modes))
                .map(meanSquare -> 1 / Math.sqrt(meanSquare * modes.rows() + Float.MIN_NORMAL)).toArray());
        double localNoise = 1 / profile.noise().pointWeights()[(int) patch.getCenterY() * profile.layout().width()
                + (int) patch.getCenterX()];
        double[] modeNoise = projectNoise(modes, shape, training, profile);
        int[] kept = IntStream.range(0, modes.columns()).filter(mode -> mode == 0 || fixedModeCount > 0
                || spectrum[mode] > Math.max(floor + localNoise, modeNoise[mode])).toArray();
        Matrix basis = modes.selectColumns(kept);
        float[] factors = profile.noise().computeComponentFactors();
        for (int first = 0; first < basis.rows(); first += shape.area()) {
            float factor = factors[shape.getComponent(first)];
            Pod.scaleColumns(basis.rowRange(first, first + shape.area()), Arrays.stream(kept).mapToDouble(mode ->
                    Math.sqrt(factor * Math.max(spectrum[mode] - floor,
                            fixedModeCount > 0 ? Math.abs(spectrum[mode]) / 2 : 0))).toArray());
        }
        return new LatentSolver(shape, basis, factors, true);
    }

    /**
     * The variance that a mode needs for its flow to exceed the correlated noise along it. Such noise helps to fill a
     * gap, so it counts only in denoising.
     */
    private static double[] projectNoise(Matrix modes, PatchShape shape, TrainingSet training, SeriesProfile profile) {
        NoiseProfile noise = profile.noise();
        double variance = !profile.isDenoising() ? 0
                : noise.total().meanVariance() + (training.denoised().isPresent() ? 0 : noise.shared().meanVariance());
        return noise.total().withVariances(DoubleStream.generate(() -> variance)
                .limit((long) shape.componentCount() * shape.depth()).toArray())
                .projectVariance(modes, shape.width(), shape.height());
    }

    /**
     * The variance along a mode that is the training's own noise. White noise is flat over the last modes, and sampling
     * spreads it to twice their level. Noise of overlapping windows is higher along smooth modes, and shows where a
     * steep spectrum turns shallow; turbulence is shallow throughout, and has no such knee.
     */
    private static double findNoiseFloor(double[] spectrum) {
        double white = 2 * Math.max(0, spectrum[(int) (spectrum.length * FLOOR_POSITION)]);
        for (int mode = Math.clamp(spectrum.length / 18, 4, 10); 2 * mode < spectrum.length && spectrum[mode] > white;
                mode++) {
            if (spectrum[mode] < KNEE_RATIO * spectrum[2 * mode]) {
                double steepness = spectrum[mode / 4] / spectrum[mode] / STEEP_RATIO;
                return Math.max(white, spectrum[mode] * Math.min(1, steepness * steepness));
            }
        }
        return white;
    }

    @Override
    public long estimateBytes(TrainingSet training, SeriesProfile profile) {
        long valueCount = getShape(training.layout()).valueCount();
        long modeCount = countMaxModes(getShape(training.layout()));
        return Float.BYTES * valueCount * (modeCount * (createGrid(training.layout()).regions().size() + 2 * modeCount)
                + ROWS_PER_VALUE * Math.min(MAX_VALUE_COUNT, valueCount));
    }

    @Override
    public String describeParameters() {
        return Text.format("patch POD (%s%s)", PatchShape.describeSquare(side, depth),
                fixedModeCount > 0 ? ", " + Text.count(fixedModeCount, "mode") : "");
    }

    private int countMaxModes(PatchShape shape) {
        return Math.min(fixedModeCount > 0 ? fixedModeCount : MAX_MODE_COUNT, shape.valueCount());
    }

    private PatchShape getShape(Layout layout) {
        return PatchShape.fitSquare(layout, side, depth, 2);
    }

    private PatchGrid createGrid(Layout layout) {
        PatchShape shape = getShape(layout);
        // A region of several patches pools positions already.
        return PatchGrid.createGrid(layout, shape, Math.max(POOLING_RADIUS / regionSpan, POOLING_RADIUS / 2),
        regionSpan,
                (long) shape.valueCount() * countMaxModes(shape));
    }
}
