package org.lampflow.command.host;

import ij.ImagePlus;
import ij.gui.Plot;
import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.lampflow.field.Destination;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.imagej.view.Table;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.piv.export.ExportRequest;
import org.lampflow.io.piv.export.PivExport;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import org.lampflow.task.Version;

/** Takes a command's results. Each goes to its file if one is given, and in ImageJ it also opens in a window. */
public final class Outputs {
    private static final int MAX_INHERITED_LINE_COUNT = 24;

    private final LampCommand command;
    private final Job job;
    private final HostKind host;
    private final Map<String, Object> values = new LinkedHashMap<>();
    private final List<File> saved = new ArrayList<>();
    /** Null in the shell, which so loads no class that needs AWT. */
    private final ResultWindows windows;
    private final FillPairing pairing = new FillPairing();
    private final StringBuilder inputRecord = new StringBuilder();
    /** The series whose frames the results have, or null. */
    private Source origin;

    Outputs(LampCommand command, Job job, HostKind host) {
        this.command = command;
        this.job = job;
        this.host = host;
        windows = host == HostKind.SHELL ? null : new ResultWindows(job.getTask());
    }

    /**
     * Where vectors are to go. The second file, which may be null, takes the status of an .npy. Null in the shell if
     * there is no file, as nobody would see the result.
     */
    public Destination addSeries(String title, File file, File status) {
        return createDestination(title, file, status, this::createMetadata);
    }

    /** Like {@link #addSeries}, for the result of a fill, which {@link #addUncertainty} is tied to. */
    public Destination addFilledSeries(String title, File file, File status) {
        // The other formats write their metadata before the values, when the fill id is not known.
        boolean storesId = file == null || !isExport(file.toPath());
        Destination destination = createDestination(title, file, status,
                () -> createMetadata().withFillId(storesId ? pairing.getFillId() : ""));
        return destination == null ? null : pairing.observeValues(destination);
    }

    /** The error bars of {@link #addFilledSeries}. */
    public Destination addUncertainty(String title, File file) {
        return createDestination(title, file, null, () -> createMetadata()
                .withContent(SeriesMetadata.Content.UNCERTAINTY).withFillId(pairing.getFillId()));
    }

    /** Like {@link #addSeries}, for a quantity that is derived from vectors. */
    public Destination addDerivedSeries(String title, File file, SeriesMetadata.Content content) {
        return createDestination(title, file, null, () -> createMetadata().withContent(content).withFillId(""));
    }

    /** Like {@link #addDerivedSeries}, for frames that are not those of the input, such as modes. */
    public Destination addUntimedSeries(String title, File file) {
        return createDestination(title, file, null,
                () -> createMetadata().withTimeline(SeriesMetadata.EMPTY.timeline()).withFillId(""));
    }

    /** Makes the results carry the frame numbers, the times and the provenance of {@code series}. */
    public void inheritMetadata(Source series) {
        origin = series;
    }

    /** Adds a line such as "mask = the selection" to the provenance of the results. */
    public void recordInput(String name, Object description) {
        inputRecord.append((SeriesMetadata.PREFIX + name + " = " + description).replaceAll("\\R", " ")).append('\n');
    }

    public SeriesMetadata createMetadata() {
        SeriesMetadata inherited = origin == null ? SeriesMetadata.EMPTY : origin.getMetadata();
        return inherited.withProvenance(formatProvenance() + inherited.provenance().lines()
                .limit(MAX_INHERITED_LINE_COUNT)
                .filter(line -> !line.startsWith(SeriesMetadata.PREFIX + "found"))
                .map(line -> line.replaceFirst(" ", " input ") + "\n").collect(Collectors.joining()));
    }

    private static boolean isExport(Path file) {
        return !SeriesFiles.isTiff(file) && !SeriesFiles.endsIn(file, "npy");
    }

    private Destination createDestination(String title, File file, File status, Supplier<SeriesMetadata> metadata) {
        if (file == null && status == null) {
            return windows == null ? null : windows.createInMemory(title, metadata, findSpillDirectory());
        }
        Destination onDisk = createOnDisk(toPath(file), toPath(status), metadata);
        saved.add(file);
        return windows == null ? onDisk : windows.createAlongside(onDisk, file, metadata);
    }

    private Destination createOnDisk(Path file, Path status, Supplier<SeriesMetadata> metadata) {
        if (status == null && isExport(file)) {
            PivExport export = new PivExport(new ExportRequest(file, metadata, job.createInputGuard(), false,
                    job.getTask()),
                    null, null);
            if (origin != null) {
                export.checkTarget(origin.layout(), origin.frames());
            }
            return export;
        }
        Destination destination = SeriesFiles.createDestination(file, status, metadata);
        requireSameContent(file, metadata.get().content());
        return destination;
    }

    /** Refuses to replace a series by error bars or statistics, or the reverse. */
    public void requireSameContent(Path file, SeriesMetadata.Content content) {
        SeriesFiles.findOtherContent(file, content, job.getTask()).ifPresent(other -> {
            throw new LampException(Text.format("%s holds %s, and would be replaced by %s. Choose another name, or "
                    + "remove that file.", file, other.getDescription(), content.getDescription()));
        });
    }

    /** An image that the command has built itself. The shell ignores it. */
    public void addImage(ImagePlus image) {
        if (windows != null) {
            windows.addResult(image);
        }
    }

    /** A last change to each image, once it is whole and before its window opens. The shell ignores it. */
    public void beforeShowing(Consumer<ImagePlus> change) {
        if (windows != null) {
            windows.beforeShowing(change);
        }
    }

    /** A picture, such as a Figure's. */
    public void addPicture(String title, File png, BufferedImage picture) {
        writePng(picture, png);
        if (windows != null) {
            windows.addResult(new ImagePlus(title, picture));
        }
    }

    public void addPlot(File png, Plot plot) {
        if (png != null) {
            writePng(plot.getProcessor().getBufferedImage(), png);
        }
        if (windows != null) {
            windows.addResult(plot);
        }
    }

    /** Shown at once, to outlive a later failure. Without a window or a file it goes to stdout or the log. */
    public void addTable(String title, File csv, Table table) {
        if (csv != null) {
            AtomicFile.writeText(csv.toPath(), table.formatCsv());
            job.getTask().log("Wrote " + csv);
        } else if (host == HostKind.SHELL) {
            System.out.print(table.formatCsv());
        } else if (!job.showsWindows()) {
            table.formatCsv().lines().forEach(job.getTask()::log);
        }
        if (job.showsWindows()) {
            table.showWindow(title);
        }
    }

    /** A number or a word that the command found. Macros read it with {@code Results}, and the shell prints it. */
    public void reportValue(String name, Object value) {
        values.put(name, value);
    }

    public void reportValue(Map<String, ?> found) {
        values.putAll(found);
    }

    /** The version and the settings, as results carry them. Of a file it gives the name alone. */
    public String formatProvenance() {
        List<String> settings = new ArrayList<>();
        for (Option option : command.getOptions()) {
            if (!option.hasStyle(Style.SAVE) && !option.getText().isEmpty()) {
                boolean path = option.isFile() || option.isImage() || option.hasStyle(Style.MASK)
                        || option.hasStyle(Style.PATH);
                settings.add(MacroOptions.formatOption(option, path ? new File(option.getText()).getName()
                        : option.getText()));
            }
        }
        return "LAMP version = " + Version.get() + "\nLAMP command = " + command.getShellName() + "\nLAMP settings = "
                + String.join(" ", settings).replaceAll("\\R", " ") + "\n"
                + inputRecord;
    }

    Map<String, Object> getValues() {
        return Collections.unmodifiableMap(values);
    }

    List<ImagePlus> getImages() {
        return windows == null ? List.of() : windows.getImages();
    }

    /** Windows open only now, so that a job that fails leaves none. */
    void finishOutputs() {
        saved.stream().filter(File::exists).forEach(file -> job.getTask().log("Wrote " + file));
        if (windows != null) {
            windows.finishWindows(values, host == HostKind.IMAGEJ);
        }
    }

    private void writePng(BufferedImage picture, File png) {
        if (png != null) {
            AtomicFile.write(png.toPath(), stream -> {
                // ImageIO's own cache would be a temporary file.
                try (ImageOutputStream cached = new MemoryCacheImageOutputStream(stream)) {
                    ImageIO.write(picture, "png", cached);
                }
            });
            job.getTask().log("Wrote " + png);
        }
    }

    /** The directory for a result that does not fit in memory: beside the input, where there is one. */
    private File findSpillDirectory() {
        for (File input : PreflightChecks.listInputs(command, job)) {
            File directory = input.getAbsoluteFile().getParentFile();
            if (directory != null && directory.canWrite()) {
                return directory;
            }
        }
        return new File(System.getProperty("java.io.tmpdir"));
    }

    private static Path toPath(File file) {
        return file == null ? null : file.toPath();
    }
}
