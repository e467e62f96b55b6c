package org.lampflow.command.host;

import ij.ImagePlus;
import ij.plugin.PlugIn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.lampflow.io.piv.ImportOptions;
import org.lampflow.linalg.Linalg;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** What lets one declaration run from the menu, a macro, SciJava's CommandService and the shell. */
public abstract class LampCommand implements Command, PlugIn {
    /** The main image that was made, for callers of the CommandService. */
    @Parameter(type = ItemIO.OUTPUT, persist = false, required = false, label = "Result")
    private ImagePlus result;

    private List<Option> options;
    private Outputs outputs;

    /** Does the work. The fields have been checked against their declarations. */
    protected abstract void execute(Job job);

    /** Plain paragraphs, with a blank line between them, for the Help button, --help and the manual. */
    public String getDetails() {
        return "";
    }

    /** The arguments of a typical call in the shell. */
    public String getExample() {
        return "";
    }

    /** Whether it uses linear algebra, whose library is then loaded while the input is read. */
    public boolean isNumeric() {
        return true;
    }

    /** Whether its results depend on the origin or the y direction, so that it refuses a series that lost them. */
    protected boolean requiresCoordinates() {
        return true;
    }

    /** The titles or paths of an image option's runs, apart from an image in the field or the active one. */
    protected List<String> listInputNames(Option image) {
        return image.getNames();
    }

    /** How an input that is PIV files is read. */
    protected ImportOptions getImportOptions() {
        return ImportOptions.DEFAULT;
    }

    /** Whether the dialog has the options of {@link Style#PIV}. */
    protected boolean showsPivOptions() {
        return false;
    }

    /** What the dialog starts with, by key, in place of defaults. {@code active} may be null. */
    protected Map<String, String> listInitialTexts(ImagePlus active) {
        return Map.of();
    }

    /** Asks what depends on the values in the dialog, once the user has accepted that. */
    protected void askFollowUp() {
    }

    /** Whether the menu opens a dialog. By ImageJ's custom, the label then ends in an ellipsis. */
    public final boolean hasDialog() {
        return getLabel().endsWith("...");
    }

    public final String getShellName() {
        return CommandRegistry.getShellName(getClass());
    }

    /** The name in the menu and in macros. */
    public final String getLabel() {
        return getClass().getAnnotation(Plugin.class).label();
    }

    public final String getSummary() {
        return getClass().getAnnotation(Plugin.class).description();
    }

    /** The required options first, and those of {@link Style#MORE} last. */
    public final List<Option> getOptions() {
        if (options == null) {
            options = Collections.unmodifiableList(Option.listOptions(this));
        }
        return options;
    }

    /** The keys that reach an option. Where no status is written, "status" can only mean that of the input. */
    public final List<String> listKeys(Option option) {
        List<String> keys = new ArrayList<>();
        keys.add(option.getKey());
        if (option.getKey().equals("inputstatus") && getOptions().stream()
                .noneMatch(o -> o.getKey().equals("status"))) {
            keys.add("status");
        }
        return keys;
    }

    public final Option getOption(String key) {
        List<String> known = new ArrayList<>();
        for (Option option : getOptions()) {
            if (listKeys(option).contains(key)) {
                return option;
            }
            known.add(option.getKey());
        }
        throw new LampException("There is no key \"" + key + "\". The keys are " + String.join(", ", known)
                + ". Put a value that holds spaces in [brackets].");
    }

    /** The numbers that the last run found. */
    public final Map<String, Object> values() {
        return outputs == null ? Map.of() : outputs.getValues();
    }

    /** The images that the last run made, the main one first. */
    public final List<ImagePlus> images() {
        return outputs == null ? List.of() : outputs.getImages();
    }

    /** From the menu or a macro. */
    @Override
    public final void run(String argument) {
        new MenuInvocation(this).run();
    }

    /** From the CommandService. It opens no window: the caller gets the results. */
    @Override
    public final void run() {
        runInImageJ(HostKind.SERVICE, () -> { });
    }

    /** From the shell. */
    public final void runInShell(Task task) {
        runJob(HostKind.SHELL, task, () -> { });
    }

    /** {@code onSuccess} runs after the job and before its images open. */
    final void runInImageJ(HostKind host, Runnable onSuccess) {
        LastRun.setValues(Map.of());
        try (ImageJListener listener = new ImageJListener(getLabel())) {
            if (isNumeric()) {
                Linalg.runJob(() -> runJob(host, listener.createTask(), onSuccess));
            } else {
                runJob(host, listener.createTask(), onSuccess);
            }
            LastRun.setValues(values());
            result = images().isEmpty() ? null : images().get(0);
        }
    }

    private Outputs runJob(HostKind host, Task task, Runnable onSuccess) {
        outputs = null;
        try (Job job = new Job(this, host, task)) {
            outputs = job.getOutputs();
            PreflightChecks.checkCommand(this, job);
            execute(job);
            if (isNumeric()) {
                // Not sooner, or the job would wait for the library before it reads its input.
                task.log("Linear algebra: " + Linalg.describeBackend() + ".");
            }
            onSuccess.run();
            outputs.finishOutputs();
            return outputs;
        } catch (OutOfMemoryError e) {
            throw new LampException("Java ran out of its " + Text.bytes(Memory.limit()) + " of memory. Use fewer "
                    + "frames, or give it more (Edit > Options > Memory & Threads in Fiji, LAMP_MEMORY in the shell).",
                    e);
        }
    }
}
