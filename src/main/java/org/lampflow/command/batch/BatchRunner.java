package org.lampflow.command.batch;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.LampCommand;
import org.lampflow.task.LampException;
import org.lampflow.task.Listener;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Works through runs, and keeps their summary current, so that it is true wherever the process is killed. */
public final class BatchRunner {
    private static final int PROGRESS_STEPS = 1000;

    private final List<BatchRun> runs;
    private final BatchSummary summary;

    public BatchRunner(List<BatchRun> runs, BatchSummary summary) {
        this.runs = runs;
        this.summary = summary;
    }

    /** Fails at the end if any run did. */
    public void processRuns(Job job, Supplier<LampCommand> commandFactory) {
        runs.forEach(summary::putRun);
        summary.writeFile();
        for (int i = 0; i < runs.size(); i++) {
            BatchRun run = runs.get(i);
            String name = Text.format("Run %d of %d", i + 1, runs.size());
            job.getTask().checkCancelled();
            job.getTask().log(name + ": " + run.getName());
            run.processRun(commandFactory.get(), deriveTask(job.getTask(), line -> "  " + line,
                    stage -> name + ": " + stage));
            summary.putRun(run);
            if (run.getState() != BatchRun.State.SKIPPED) {
                summary.writeFile();
            }
        }
        job.getOutputs().addTable("LAMP Batch", summary.getFile().toFile(), summary.toTable());
        long computedCount = countRuns(BatchRun.State.COMPUTED);
        long skippedCount = countRuns(BatchRun.State.SKIPPED);
        long failedCount = countRuns(BatchRun.State.FAILED);
        String counts = Text.format("Of %s, %d computed, %d finished already and %d failed.",
                Text.count(runs.size(), "run"), computedCount, skippedCount, failedCount);
        if (failedCount > 0) {
            throw new LampException(counts + " " + summary.getFile() + " says why. Fix the cause and run the batch "
                    + "again, which skips what is finished.");
        }
        job.getTask().log(counts);
        job.getOutputs().reportValue("runs", runs.size());
        job.getOutputs().reportValue("computed", computedCount);
        job.getOutputs().reportValue("skipped", skippedCount);
    }

    private long countRuns(BatchRun.State state) {
        return runs.stream().filter(run -> run.getState() == state).count();
    }

    /** A task that reports to {@code task}, with edited log lines and stage names. */
    static Task deriveTask(Task task, UnaryOperator<String> editLine, UnaryOperator<String> editStage) {
        return new Task(new Listener() {
            @Override
            public void log(String line) {
                task.log(editLine.apply(line));
            }

            @Override
            public void progress(String stage, double share) {
                task.progress(editStage.apply(stage), Math.round(share * PROGRESS_STEPS), PROGRESS_STEPS);
            }

            @Override
            public boolean cancelled() {
                task.checkCancelled();
                return false;
            }
        }, task.threads());
    }
}
