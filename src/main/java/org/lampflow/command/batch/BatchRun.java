package org.lampflow.command.batch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Style;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.io.AtomicFileSet;
import org.lampflow.io.FileErrors;
import org.lampflow.io.JobManifest;
import org.lampflow.io.piv.RunDirectory;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.task.Version;

/** One run of a batch. The single command does the work, and its results are committed together with a manifest. */
public final class BatchRun {
    /** The hidden directory, among the results, that holds the manifests. */
    public static final String MANIFEST_DIRECTORY = ".lamp-batch";
    private static final String OVERWRITE_REMEDY = "Choose another output directory, or give the option overwrite.";

    private final Path input;
    private final Path directory;
    private final String title;
    private final Settings settings;
    private State state = State.WAITING;
    private Map<String, Object> values = Map.of();
    private String error = "";

    /**
     * What all runs of a batch share.
     *
     * @param options the batch's options that the command shares, where they are not at their defaults
     * @param request text that is equal exactly where the version, the settings and their files are
     */
    public record Settings(List<Option> options, String request, String format, boolean errorBars, boolean overwrite) {
        /** The version and the settings, with each file's checksum in place of its path. */
        public static String describeRequest(List<Option> settings, boolean errorBars, Task task) {
            StringBuilder text = new StringBuilder("version=" + Version.get() + " errorbars=" + errorBars);
            for (Option setting : settings) {
                if (setting.isFile() && !((File) setting.getValue()).isFile()) {
                    throw new LampException(setting + ": there is no file " + setting.getText() + ". Check the path.");
                }
                text.append(' ').append(setting.getKey()).append('=').append(!setting.isFile() ? setting.getText()
                        : JobManifest.checksum(RunDirectory.listFiles(((File) setting.getValue()).toPath()), task));
            }
            return text.toString();
        }
    }

    public BatchRun(Path input, Path directory, String title, Settings settings) {
        this.input = input;
        this.directory = directory;
        this.title = title;
        this.settings = settings;
    }

    String getName() {
        return input.getFileName().toString();
    }

    String getResultName() {
        return title + "-filled." + settings.format;
    }

    private String getUncertaintyName() {
        return title + "-uncertainty." + settings.format;
    }

    private String getManifestName() {
        return MANIFEST_DIRECTORY + "/" + getResultName() + ".json";
    }

    private String getSource() {
        return directory.getRoot().equals(input.getRoot())
                ? directory.relativize(input).toString().replace(File.separatorChar, '/') : input.toString();
    }

    State getState() {
        return state;
    }

    Map<String, Object> getValues() {
        return values;
    }

    String getError() {
        return error;
    }

    /** Refuses to replace the result of another input of the same name. */
    public void requireSameInput(Task task) {
        JobManifest earlier = JobManifest.read(directory.resolve(getManifestName()));
        if (!settings.overwrite && Files.exists(directory.resolve(getResultName()))
                && earlier.hasOtherInput(getSource(), () -> computeInputChecksum(task))) {
            throw new LampException(Text.format("%s is the result of %s, and not of %s. %s",
                    directory.resolve(getResultName()), earlier.getSource().isEmpty() ? "another input"
                    : directory.resolve(earlier.getSource()).normalize(), input, OVERWRITE_REMEDY));
        }
    }

    private String computeInputChecksum(Task task) {
        return " input=" + JobManifest.checksum(RunDirectory.listFiles(input), task);
    }

    /** Only a cancellation is thrown: any other failure is recorded as this run's state. */
    void processRun(LampCommand command, Task task) {
        try {
            if (!Files.isRegularFile(input) && !Files.isDirectory(input)) {
                throw new LampException(input + " is a broken link, or is no plain file. Repair or remove it.");
            }
            AtomicFileSet.recoverFiles(directory, getResultName());
            String request = settings.request + computeInputChecksum(task);
            JobManifest earlier = JobManifest.read(directory.resolve(getManifestName()));
            if (earlier.isFor(request) && earlier.areResultsUnchanged(directory, task)) {
                task.log("It is finished already.");
                values = earlier.values();
                state = State.SKIPPED;
                return;
            }
            if (!earlier.isEmpty()) {
                listResults(directory).filter(earlier::listsResult)
                        .filter(file -> !earlier.isResultUnchanged(file, task))
                        .forEach(file -> refuseReplacing(file, "was edited after the batch wrote it"));
                task.log("It is computed again, because its " + (earlier.isFor(request) ? "results have changed."
                        : "input, the settings or the version of LAMP have changed."));
            }
            values = computeResults(command, request, earlier, task).values();
            state = State.COMPUTED;
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            error = e instanceof LampException ? e.getMessage() : e.toString();
            state = State.FAILED;
            task.log("Failed: " + error);
        }
    }

    private void refuseReplacing(Path file, String reason) {
        if (!settings.overwrite) {
            throw new LampException(file + " " + reason + ", and would be replaced. " + OVERWRITE_REMEDY);
        }
    }

    private JobManifest computeResults(LampCommand command, String request, JobManifest earlier, Task task) {
        try (AtomicFileSet files = new AtomicFileSet(directory, getResultName())) {
            Path staging = files.getStagingDirectory();
            runCommand(command, staging, BatchRunner.deriveTask(task,
                    line -> line.replace(staging.toString(), directory.toString()), stage -> stage));
            List<Path> results = listResults(staging).toList();
            JobManifest manifest = new JobManifest(request, getSource(), results, command.values(), task);
            List<String> names = new ArrayList<>(results.stream().map(FileNames::getName).toList());
            List<String> outdated = new ArrayList<>();
            for (Path file : listResults(directory).toList()) {
                Path replacement = staging.resolve(file.getFileName());
                if (earlier.listsResult(file)) {
                    // Error bars that are no longer asked for would pass for those of the new result.
                    outdated.add(FileNames.getName(file));
                } else if (Files.exists(replacement) && !JobManifest.haveSameContent(file, replacement, task)) {
                    refuseReplacing(file, "is not a recorded result of this batch");
                }
            }
            Files.createDirectory(staging.resolve(MANIFEST_DIRECTORY));
            manifest.write(staging.resolve(getManifestName()));
            names.add(getManifestName());
            files.commitFiles(names, () -> outdated);
            return manifest;
        } catch (IOException e) {
            throw FileErrors.writing(directory, e);
        }
    }

    private void runCommand(LampCommand command, Path staging, Task task) {
        boolean tiff = SeriesFiles.isTiff(input) && !Files.isDirectory(input);
        for (Option setting : settings.options) {
            if (!(tiff && setting.hasStyle(Style.PIV))) {
                command.getOption(setting.getKey()).setText(setting.getText());
            }
        }
        command.getOption("input").setText(input.toString());
        command.getOption("output").setText(staging.resolve(getResultName()).toString());
        if (settings.errorBars) {
            command.getOption("uncertainty").setText(staging.resolve(getUncertaintyName()).toString());
        }
        command.runInShell(task);
    }

    /** The results and side files that exist in {@code parent}. */
    private Stream<Path> listResults(Path parent) {
        return Stream.of(getResultName(), getUncertaintyName())
                .flatMap(name -> RunDirectory.listFiles(parent.resolve(name)).stream());
    }

    /** The summary calls a skipped run done, so that it is the same however often the batch was interrupted. */
    enum State {
        WAITING("not reached"), COMPUTED("done"), SKIPPED("done"), FAILED("failed");

        private final String label;

        State(String label) {
            this.label = label;
        }

        String getLabel() {
            return label;
        }
    }
}
