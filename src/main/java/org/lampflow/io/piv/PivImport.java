package org.lampflow.io.piv;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.field.FloatPrecision;
import org.lampflow.field.Source;
import org.lampflow.io.RenameJournal;
import org.lampflow.io.piv.arrays.ComponentFiles;
import org.lampflow.io.piv.arrays.VtkFormat;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Opens the output of a PIV program, or a published data set, as a series. */
public final class PivImport {
    private static final int LOGGED_NAME_COUNT = 4;

    private PivImport() {
    }

    /**
     * Opens a vector file, an .npy or a directory of vector files, and logs what it found. Frames are parsed when they
     * are read, so a faulty file may be refused only then. The caller closes the source.
     */
    public static Source open(Path input, ImportOptions options, Task task) {
        RenameJournal.recoverTarget(input);
        if (!Files.isDirectory(input) && !Files.isRegularFile(input)) {
            throw new LampException("There is no file or directory " + input + ". Check the path.");
        }
        VectorReader reader = new VectorReader(options.toReadOptions(task));
        List<Path> files;
        if (Files.isDirectory(input)) {
            DirectoryScanner scanner = new DirectoryScanner(input, options.pattern(), reader);
            Optional<ComponentFiles> components = scanner.findComponentFiles();
            if (components.isPresent()) {
                return openSource(new FrameSequence.SingleFile(components.get().openSeries(input, reader.getOptions())),
                        options, task);
            }
            files = scanner.findSeries();
        } else {
            files = FileNames.getExtension(input).equals("pvd") ? VtkFormat.listCollection(input) : List.of(input);
        }
        if (files.size() > 1) {
            return openSource(openFiles(input, files, reader, options, task), options, task);
        }
        if (NpyImport.isSeriesArray(files.getFirst()) && options.variables().isEmpty()) {
            return openArray(files.getFirst(), null, options, task);
        }
        VectorFile file = reader.openFile(files.getFirst());
        task.log("Reading " + files.getFirst() + ".");
        return openSource(new FrameSequence.SingleFile(file), options, task);
    }

    /** Opens an .npy series with its side files. {@code statusFile}, unless null, replaces its own. */
    public static Source openArray(Path array, Path statusFile, ImportOptions options, Task task) {
        return NpyImport.open(array, statusFile, options, task);
    }

    /**
     * The shape of each variable by its path, if {@code input} is a MAT, HDF5 or netCDF file, or a directory of them,
     * whose velocities have no usual names. Otherwise it is empty.
     */
    public static Map<String, String> listUnrecognizedVariables(Path input, ImportOptions options, Task task) {
        VectorReader reader = new VectorReader(options.toReadOptions(task));
        Optional<Path> file = !Files.isDirectory(input) ? Optional.of(input).filter(Files::isRegularFile)
                : new DirectoryScanner(input, options.pattern(), reader).findUnrecognizedContainer();
        return file.map(reader::listUnrecognizedVariables).orElse(Map.of());
    }

    private static Source openSource(FrameSequence frames, ImportOptions options, Task task) {
        try {
            return new PivSource(frames, options.selectFrames(frames.getFrameCount()), options, task);
        } catch (RuntimeException e) {
            frames.close();
            throw e;
        }
    }

    private static FrameSequence openFiles(Path input, List<Path> listed, VectorReader probe, ImportOptions options,
            Task task) {
        List<Path> named = removeStatistics(listed, probe, task);
        List<String> inferred = inferColumns(new FrameSequence.FilePerFrame(named, new double[0], probe),
                options.selectFrames(named.size()));
        VectorReader reader = inferred == null ? probe
                : new VectorReader(probe.getOptions().withInferredColumns(inferred));
        FrameSequence.FilePerFrame frames = new FrameSequence.FilePerFrame(named, FileNames.findCounters(named),
                reader);
        if (options.order() == ImportOptions.Order.HEADER) {
            frames = sortByHeader(frames, task);
        }
        List<String> order = new ArrayList<>();
        for (int index : options.selectFrames(named.size())) {
            order.add(FileNames.getName(frames.files().get(index)));
        }
        if (order.size() > LOGGED_NAME_COUNT) {
            order.subList(LOGGED_NAME_COUNT - 1, order.size() - 1).clear();
            order.add(LOGGED_NAME_COUNT - 1, "...");
        }
        task.log(Text.format("Reading %s in the order %s.", input, String.join(", ", order)));
        if (inferred != null) {
            task.log(PivSource.describeInference(inferred));
        }
        return frames;
    }

    /** PIVlab appends the mean and other statistics to the frames, and exports them under the same names. */
    private static List<Path> removeStatistics(List<Path> files, VectorReader reader, Task task) {
        int end = files.size();
        while (end > 1 && isStatistic(files.get(end - 1), reader)) {
            end--;
        }
        if (end < files.size()) {
            task.log("Skipped " + files.subList(end, files.size()).stream().map(FileNames::getName)
                    .collect(Collectors.joining(", ")) + ": statistics of other frames, such as their mean.");
        }
        return files.subList(0, end);
    }

    private static boolean isStatistic(Path path, VectorReader reader) {
        try (VectorFile file = reader.openFile(path)) {
            return file.readFrame(0).isStatistic;
        } catch (LampException refusedWhenItIsRead) {
            return false;
        }
    }

    /** Unnamed columns mean the same in every file, so the first file whose values tell decides for all. */
    private static List<String> inferColumns(FrameSequence frames, int[] selected) {
        LampException failure = null;
        for (int sample : FloatPrecision.sampleIndices(selected.length, PivSource.SAMPLE_COUNT)) {
            try {
                return frames.readFrame(selected[sample], vectors -> vectors.inferredColumns);
            } catch (LampException e) {
                failure = failure == null ? e : failure;
            }
        }
        throw failure;
    }

    private static FrameSequence.FilePerFrame sortByHeader(FrameSequence.FilePerFrame frames, Task task) {
        double[] numbers = new double[frames.getFrameCount()];
        double[] keys = new double[numbers.length];
        task.forEach("Reading the headers", keys.length, i -> {
            keys[i] = frames.readFrame(i, vectors -> {
                numbers[i] = vectors.number;
                return Double.isNaN(vectors.number) ? vectors.time : vectors.number;
            });
            if (Double.isNaN(keys[i])) {
                throw new LampException(frames.files().get(i) + " states no frame number or time. Use order=name.");
            }
        });
        List<Integer> order = IntStream.range(0, keys.length).boxed().sorted(Comparator.comparingDouble(i -> keys[i]))
                .toList();
        return new FrameSequence.FilePerFrame(order.stream().map(frames.files()::get).toList(),
                order.stream().mapToDouble(i -> numbers[i]).toArray(), frames.reader());
    }
}
