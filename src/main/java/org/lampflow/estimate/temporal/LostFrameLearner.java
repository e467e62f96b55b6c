package org.lampflow.estimate.temporal;

import java.awt.Rectangle;
import java.util.List;
import java.util.function.Function;
import org.lampflow.estimate.CoordinateSearch;
import org.lampflow.estimate.Learner;
import org.lampflow.estimate.Predictor;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.estimate.ValidationSet;
import org.lampflow.field.FrameStack;
import org.lampflow.latent.FrameBlock;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Predicts a lost frame from the nearest measured frame on each side. In each of some overlapping tiles, it regresses
 * the training frames on their own neighbours at the same two lags, under a Gaussian kernel.
 *
 * @param width of the kernel, in units of the mean squared distance between frames
 */
public record LostFrameLearner(double width, double ridge) implements Learner {
    public static final LostFrameLearner UNTUNED = new LostFrameLearner(2, 0.1);
    /** The furthest that a neighbour may be, in frames. */
    public static final int MAX_LAG_COUNT = 2 * SeriesProfile.MAX_LAG_COUNT;
    private static final int TILE_SIDE = 20;
    /** The cost grows with the cube of the training frames. */
    private static final int MAX_FRAME_COUNT = 640;

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public String getName() {
        return "lost-frames";
    }

    @Override
    public boolean isApplicable(TrainingSet training, SeriesProfile profile) {
        return profile.lagCount() > 0;
    }

    @Override
    public Learner tuneParameters(TrainingSet training, SeriesProfile profile, ValidationSet tuning, Task task) {
        ValidationSet cells = tuning.sampleCells();
        Function<int[], LostFrameLearner> createLearner = position -> new LostFrameLearner(Math.pow(4,
                position[0] - 0.5),
                Math.pow(5, position[1] - 6));
        CoordinateSearch search = new CoordinateSearch(new int[] {1, 4},
                position -> cells.evaluateLearner(createLearner.apply(position), training, profile, task));
        search.searchAxis(1, 9, CoordinateSearch.MIN_COSTLY_GAIN);
        search.searchAxis(0, 4, CoordinateSearch.MIN_COSTLY_GAIN);
        return createLearner.apply(search.getBestPosition());
    }

    @Override
    public Predictor fitPredictor(TrainingSet training, SeriesProfile profile, Task task) {
        FrameBlock sample = training.sample().selectFrames(FrameSampler.drawBlocks(training.sample().listFrames(),
                MAX_FRAME_COUNT, 4 * FrameSampler.BLOCK_LENGTH, frame -> 0));
        List<Rectangle> bounds = listTiles(profile);
        return new LostFramePredictor(this, sample, training.scaling(), profile.noise().shared(),
                task.map(bounds.size(), tile -> new LostFramePredictor.Tile(bounds.get(tile),
                        new FrameStack(sample.layout(), sample.values())
                                .copyPatch(bounds.get(tile), 0, sample.frameCount()).t().gram(task))));
    }

    private static List<Rectangle> listTiles(SeriesProfile profile) {
        return profile.gaps().listTiles(profile.layout(), TILE_SIDE, TILE_SIDE / 2);
    }

    @Override
    public long estimateBytes(TrainingSet training, SeriesProfile profile) {
        long frameCount = Math.min(MAX_FRAME_COUNT, training.sample().frameCount());
        return Float.BYTES * frameCount * frameCount * listTiles(profile).size();
    }

    @Override
    public String describeParameters() {
        return Text.format("kernel on neighbouring frames (width %s, ridge %s)", Text.number(width),
                Text.number(ridge));
    }
}
