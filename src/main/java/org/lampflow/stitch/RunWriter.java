package org.lampflow.stitch;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Status;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;

/**
 * Streams one run to the union grid: its own vectors as they are, and predictions elsewhere.
 *
 * @param baseStatus per point of the union grid, its status unless the run has a value or a solid there
 */
record RunWriter(RunPredictor predictor, UnionGrid union, byte[] baseStatus) {
    private static final int MAX_PARALLEL_BLOCK_COUNT = 8;

    /** Takes each frame with its error bars, in order. */
    interface FrameConsumer {
        void acceptFrame(Frame values, Frame deviations);
    }

    /** Buffers for frames in the run's window and on the union grid. */
    private record Block(Frame[] own, Frame[] ownDeviations, Frame[] values, Frame[] deviations) {
    }

    static RunWriter createWriter(RunPredictor predictor, UnionGrid union, MergedMaps maps) {
        byte[] status = new byte[union.layout().points()];
        for (int point = 0; point < status.length; point++) {
            boolean isPredicted = maps.counts()[point] > 0 && !predictor.source().getFootprint()
                    .isKnown(union.bounds().getX(point), union.bounds().getY(point));
            status[point] = isPredicted ? Status.FILLED : maps.isSolid()[point] ? Status.SOLID : Status.GAP;
        }
        return new RunWriter(predictor, union, status);
    }

    RunTotals writeRun(FrameConsumer consumer, Task task) {
        Layout layout = union.layout();
        int frameCount = predictor.source().run().values().frames();
        int length = Window.countBlockFrames(2 * layout.values());
        int blockCount = Math.min(Math.min(task.threads(), MAX_PARALLEL_BLOCK_COUNT), Math.ceilDiv(frameCount, length));
        Memory.require(24L * blockCount * length * layout.values(), "Writing the stitched frames",
                "Use fewer threads, crop the runs");
        Layout own = predictor.source().run().values().layout();
        List<Block> blocks = IntStream.range(0, blockCount).mapToObj(i -> new Block(createFrames(own, length),
                createFrames(own, length), createFrames(layout, length), createFrames(layout, length))).toList();
        RunTotals totals = new RunTotals(layout);
        for (int start = 0; start < frameCount; start += blockCount * length) {
            int first = start;
            int count = Math.min(frameCount - start, blockCount * length);
            task.map(Math.ceilDiv(count, length), i -> fillBlock(blocks.get(i), IntStream.range(first + i * length,
                    first + Math.min(count, (i + 1) * length)).toArray(), task)).forEach(totals::addTotals);
            for (int i = 0; i < count; i++) {
                Block block = blocks.get(i / length);
                consumer.acceptFrame(block.values[i % length], block.deviations[i % length]);
            }
            task.progress("Stitching " + predictor.source().getName(), start + count, frameCount);
        }
        return totals;
    }

    private static Frame[] createFrames(Layout layout, int count) {
        return Stream.generate(() -> new Frame(layout)).limit(count).toArray(Frame[]::new);
    }

    private RunTotals fillBlock(Block block, int[] frames, Task task) {
        CleanRun run = predictor.source().run();
        for (int row = 0; row < frames.length; row++) {
            run.output().read(frames[row], block.own[row]);
            run.deviations().read(frames[row], block.ownDeviations[row]);
        }
        predictor.predictBlock(frames, block.own, block.ownDeviations, block.values, block.deviations, task);
        RunTotals totals = new RunTotals(union.layout());
        for (int row = 0; row < frames.length; row++) {
            Frame values = block.values[row];
            Frame deviations = block.deviations[row];
            System.arraycopy(baseStatus, 0, values.status, 0, baseStatus.length);
            markOwnVectors(block.own[row], values.status);
            totals.addPredictions(values.status, deviations.values, predictor.meanErrors());
            takeRoots(deviations.values);
            copyOwnVectors(block.own[row], block.ownDeviations[row], values, deviations);
            totals.addStatus(values.status);
            System.arraycopy(values.status, 0, deviations.status, 0, baseStatus.length);
            clearMissing(values, deviations);
        }
        return totals;
    }

    /** Marks as measured, for the time being, the points at which the run's own vector is written. */
    private void markOwnVectors(Frame own, byte[] status) {
        Bounds window = predictor.source().getBounds();
        for (int y = 0, ownPoint = 0; y < window.height(); y++) {
            int start = union.bounds().findPoint(window.left(), window.top() + y);
            for (int point = start; point < start + window.width(); point++, ownPoint++) {
                if (own.status[ownPoint] == Status.SOLID || Status.hasValue(own.status[ownPoint])) {
                    status[point] = Status.MEASURED;
                }
            }
        }
    }

    /** A predicted value never has the error bar 0, which marks a measured one. */
    private static void takeRoots(float[] variances) {
        for (int i = 0; i < variances.length; i++) {
            variances[i] = (float) Math.sqrt(Math.abs(variances[i]) + Float.MIN_NORMAL);
        }
    }

    private void copyOwnVectors(Frame own, Frame ownDeviations, Frame values, Frame deviations) {
        Bounds window = predictor.source().getBounds();
        for (int y = 0, ownPoint = 0; y < window.height(); y++) {
            int start = union.bounds().findPoint(window.left(), window.top() + y);
            for (int point = start; point < start + window.width(); point++, ownPoint++) {
                if (values.status[point] == Status.MEASURED) {
                    values.status[point] = own.status[ownPoint];
                    for (int i = point, j = ownPoint; j < own.values.length;
                            i += baseStatus.length, j += own.status.length) {
                        values.values[i] = own.values[j];
                        deviations.values[i] = own.status[ownPoint] == Status.MEASURED ? 0 : ownDeviations.values[j];
                    }
                }
            }
        }
    }

    private static void clearMissing(Frame values, Frame deviations) {
        for (int point = 0; point < values.status.length; point++) {
            if (!Status.hasValue(values.status[point])) {
                values.clear(point, values.status[point]);
                deviations.clear(point, values.status[point]);
            }
        }
    }
}
