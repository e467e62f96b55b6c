package org.lampflow.workflow;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Source;
import org.lampflow.task.Task;

/**
 * The stage {@code writeBlocks}: streams a series block by block, and writes the filled frames and their standard
 * deviations.
 *
 * @param mergers one for each kind of frame that is predicted; any other frame has only its unseen points filled
 */
record BlockWriter(InputSeries input, List<FrameMerger> mergers, UnseenPoints unseen) {
    /** Writes and commits all frames. Each block is written while the next is computed. */
    FillTotals writeBlocks(OutputSinks outputs, Task task) {
        Source source = input.source();
        Optional<UnseenPointFiller> filler = UnseenPointFiller.fitFiller(unseen, task);
        FillTotals totals = new FillTotals(input.layout());
        Queue<FinishedFrame> pending = new ArrayDeque<>();
        Runnable writePending = () -> {
            while (!pending.isEmpty()) {
                task.checkCancelled();
                outputs.writeFrame(pending.element().frame(), pending.remove().deviations());
            }
        };
        for (int[] frames : BlockPredictor.splitBlocks(IntStream.range(0, source.frames()).toArray(), input.layout())) {
            task.progress("Filling", frames[0], source.frames());
            List<FinishedFrame> finished = task.runAlongside(writePending, () -> finishBlock(frames, filler, task));
            for (int i = 0; i < frames.length; i++) {
                totals.addFrame(finished.get(i).totals(), source.number(frames[i]));
            }
            pending.addAll(finished);
        }
        writePending.run();
        task.checkCancelled();
        outputs.commitFrames();
        return totals;
    }

    private List<FinishedFrame> finishBlock(int[] frames, Optional<UnseenPointFiller> filler, Task task) {
        FinishedFrame[] merged = new FinishedFrame[frames.length];
        for (FrameMerger merger : mergers) {
            int[] accepted = Arrays.stream(frames).filter(merger::acceptsFrame).toArray();
            if (accepted.length > 0) {
                merger.mergeFrames(accepted, (result, index) -> merged[index - frames[0]] = result, task);
            }
        }
        return task.map(frames.length, i -> finishFrame(merged[i] != null ? merged[i]
                : FinishedFrame.beginFrame(input.readFrame(frames[i]), input.layout()), frames[i], filler));
    }

    private FinishedFrame finishFrame(FinishedFrame result, int index, Optional<UnseenPointFiller> filler) {
        Frame frame = result.frame();
        filler.ifPresent(present -> present.fillFrame(frame, index, result.deviations().values, result.totals()));
        input.restorePartialVectors(index, frame, result.deviations().values);
        result.totals().countVectors(frame.status);
        System.arraycopy(frame.status, 0, result.deviations().status, 0, frame.status.length);
        return result;
    }
}
