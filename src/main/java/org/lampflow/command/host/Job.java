package org.lampflow.command.host;

import ij.ImagePlus;
import ij.WindowManager;
import java.awt.GraphicsEnvironment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipFile;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.imagej.calibration.FlipDetector;
import org.lampflow.imagej.calibration.SeriesDescription;
import org.lampflow.imagej.roi.Region;
import org.lampflow.imagej.roi.Regions;
import org.lampflow.io.ModelFile;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/** One run of a command: its inputs, wherever they are, and the {@link Outputs} that take its results. */
public final class Job implements AutoCloseable {
    public static final String SELECTION = "selection";
    static final String MANAGER = "manager";
    static final String NONE = "none";

    private final LampCommand command;
    private final HostKind host;
    private final Task task;
    private final Outputs outputs;
    private final ImagePlus active;
    private final List<Source> opened = new ArrayList<>();

    Job(LampCommand command, HostKind host, Task task) {
        this.command = command;
        this.host = host;
        this.task = task;
        active = isInShell() ? null : WindowManager.getCurrentImage();
        outputs = new Outputs(command, this, host);
    }

    public Task getTask() {
        return task;
    }

    public Outputs getOutputs() {
        return outputs;
    }

    public boolean isInShell() {
        return host == HostKind.SHELL;
    }

    /** Whether a result would be seen: in ImageJ always, and in the shell only if {@code file} is given. */
    public boolean needsResult(File file) {
        return file != null || !isInShell();
    }

    /** False in the shell, under the CommandService, and without a display. */
    public boolean showsWindows() {
        return host == HostKind.IMAGEJ && !GraphicsEnvironment.isHeadless();
    }

    /** The open image behind an ImagePlus option. Null if there is none, or if it is a path, as in the shell. */
    public ImagePlus findImage(String key) {
        Option option = command.getOption(key);
        if (!option.getNames().isEmpty()) {
            return findOpenImage(option.getNames().get(0));
        }
        if (option.getValue() != null) {
            return (ImagePlus) option.getValue();
        }
        return option.isRequired() || option.hasStyle(Style.ACTIVE) ? active : null;
    }

    /** The series behind an ImagePlus option, with its runs joined; null for an optional one that is not given. */
    public Source openSeries(String key) {
        return openSeries(key, null);
    }

    public Source openSeries(String key, File status) {
        List<Source> runs = openRuns(key, status);
        return runs.isEmpty() ? null : runs.size() == 1 ? runs.get(0) : Sources.join(runs);
    }

    /** The runs behind an ImagePlus option, which may lie on different grids. */
    public List<Source> openRuns(String key, File status) {
        Option option = command.getOption(key);
        List<Source> runs = new ArrayList<>();
        if (option.getNames().isEmpty() && findImage(key) != null) {
            runs.add(new ImageSource(findImage(key)));
        } else if (option.getNames().isEmpty() && option.isRequired()) {
            throw createNoImageError();
        }
        List<String> names = command.listInputNames(option);
        if (status != null && (names.size() != 1 || !runs.isEmpty() || findOpenImage(names.get(0)) != null)) {
            throw new LampException("A status file goes with one .npy input. An image holds its status as a channel.");
        }
        for (String name : names) {
            ImagePlus image = findOpenImage(name);
            runs.add(image != null ? new ImageSource(image)
                    : closeLater(SeriesFiles.open(requireExistingFile(name).toPath(), status == null ? null
                    : status.toPath(),
                            command.getImportOptions(), task)));
        }
        if (option.isRequired() && findImage(key) != null) {
            FlipDetector.requireUnflipped(findImage(key));
        }
        if (runs.stream().map(run -> run.getMetadata().content()).distinct().count() > 1) {
            throw new LampException(option + " mixes a series with error bars or statistics maps. Give runs of one "
                    + "kind.");
        }
        if (option.isRequired() && runs.stream()
                .anyMatch(run -> SeriesDescription.hasLostCoordinates(run.layout(), run.getMetadata()))) {
            if (command.requiresCoordinates()) {
                throw SeriesDescription.createLostCoordinatesError(getTitle(key));
            }
            task.log("\"" + getTitle(key) + "\" has lost its labels, origin and units. Its last channel is read as "
                    + "the status.");
        }
        return runs;
    }

    static LampException createNoImageError() {
        return new LampException("No image is open. Open a velocity series first, with LAMP Import PIV, "
                + "LAMP Open Sample or File > Open.");
    }

    /** A short name for what an ImagePlus option holds, without its extension, to title results with. */
    public String getTitle(String key) {
        ImagePlus image = findImage(key);
        String name = image != null ? image.getTitle() : new File(command.getOption(key).getText()).getName();
        return removeExtension(name);
    }

    public static String removeExtension(String name) {
        return name.replaceFirst("(?<=.)\\.[A-Za-z]\\w{1,3}$", "");
    }

    /**
     * The part of a grid that the value of a {@link Style#MASK} option marks, or null for "" and "none". The value is
     * "selection", "manager", an open image's title, or the path of ROIs, of a table of windows or of a mask image.
     *
     * @param image whose selection counts; may be null
     * @param perFrame whether ROIs keep to their own frames; null if the user has not said
     */
    public Region readRegion(String value, Grid grid, int frames, ImagePlus image, Boolean perFrame) {
        if (value == null || value.isEmpty() || value.equalsIgnoreCase(NONE)) {
            return null;
        }
        Regions regions = new Regions(grid, frames, image, perFrame, task);
        if (!isInShell() && value.equalsIgnoreCase(SELECTION)) {
            return regions.readSelection();
        }
        if (!isInShell() && namesManager(value)) {
            return regions.readManager();
        }
        ImagePlus mask = findOpenImage(value);
        return mask != null ? regions.readImage(mask) : regions.readFile(requireExistingFile(value).toPath());
    }

    public static boolean namesManager(String value) {
        return value.equalsIgnoreCase(MANAGER) || value.equalsIgnoreCase("ROI Manager");
    }

    /** Refuses to overwrite an input, for a file that is not itself the value of a {@link Style#SAVE} option. */
    public void refuseInput(File output) {
        PreflightChecks.refuseInput(output, PreflightChecks.listInputs(command, this));
    }

    /** Like {@link #refuseInput}, for many files. */
    public Consumer<Path> createInputGuard() {
        List<File> inputs = PreflightChecks.listInputs(command, this);
        return path -> PreflightChecks.refuseInput(path.toFile(), inputs);
    }

    /** The layout of an open image of this title, or else of the model or series at this path. */
    public Layout readLayout(String name) {
        if (findOpenImage(name) != null) {
            return new ImageSource(findOpenImage(name)).layout();
        }
        if (isZip(requireExistingFile(name))) {
            return ModelFile.layout(requireExistingFile(name).toPath());
        }
        try (Source series = SeriesFiles.open(requireExistingFile(name).toPath(), null, task.quiet())) {
            return series.layout();
        }
    }

    /** A model may have any name, and is the only input that is a zip. */
    private static boolean isZip(File file) {
        try (ZipFile zip = new ZipFile(file)) {
            return zip.size() > 0;
        } catch (IOException otherKind) {
            return false;
        }
    }

    /** Closes the source when the job ends. */
    public Source closeLater(Source source) {
        opened.add(source);
        return source;
    }

    /** The open image of exactly this title, or null. */
    public ImagePlus findOpenImage(String title) {
        if (active != null && active.getTitle().equals(title)) {
            return active;
        }
        int[] ids = isInShell() ? null : WindowManager.getIDList();
        for (int id : ids == null ? new int[0] : ids) {
            ImagePlus image = WindowManager.getImage(id);
            if (image != null && image.getTitle().equals(title)) {
                return image;
            }
        }
        return null;
    }

    private File requireExistingFile(String name) {
        File file = ValueParser.parseFile(name);
        if (!file.exists()) {
            throw new LampException("There is no " + (isInShell() ? "" : "open image, ") + "file or folder \"" + name
                    + "\". Check the " + (isInShell() ? "path." : "title or the path."));
        }
        return file;
    }

    @Override
    public void close() {
        opened.forEach(Source::close);
    }
}
