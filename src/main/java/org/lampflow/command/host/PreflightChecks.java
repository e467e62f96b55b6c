package org.lampflow.command.host;

import ij.ImagePlus;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.FileErrors;
import org.lampflow.io.NpyDestination;
import org.lampflow.io.NpySidecar;
import org.lampflow.io.RenameJournal;
import org.lampflow.io.piv.RunDirectory;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.LampException;

/** What is refused before any work is done: bad values, and outputs that cannot or must not be written. */
final class PreflightChecks {
    private PreflightChecks() {
    }

    static void checkCommand(LampCommand command, Job job) {
        for (Option option : command.getOptions()) {
            option.checkValue();
            boolean needed = option.isRequired() || job.isInShell() && option.hasStyle(Style.SHELL_REQUIRED);
            if (needed && option.isDefault() && (job.isInShell() || !option.isImage())) {
                throw createMissingError((job.isInShell() ? "--" : "The key ") + option.getKey(), option);
            }
        }
        checkOutputs(command, listInputs(command, job));
    }

    static LampException createMissingError(String name, Option option) {
        return new LampException(name + " is missing. " + option.getHelp());
    }

    /** Checks every output and side file against the inputs, against each other, and against what exists. */
    private static void checkOutputs(LampCommand command, List<File> inputs) {
        List<Option> outputs = command.getOptions().stream()
                .filter(option -> option.hasStyle(Style.SAVE) && option.getValue() != null).toList();
        boolean namesStatus = outputs.stream().anyMatch(option -> option.getKey().equals("status"));
        Map<String, String> writers = new HashMap<>();
        for (Option option : outputs) {
            Path file = ((File) option.getValue()).toPath();
            RenameJournal.recoverTarget(file);
            refuseInput(file.toFile(), inputs);
            if (Files.isDirectory(file) && option.hasStyle(Style.FILE_OR_DIRECTORY)) {
                continue;
            }
            claimPath(writers, file, option.toString());
            if (isSeriesArray(option)) {
                boolean hasOwnStatus = !(namesStatus && option.getKey().equals("output"));
                for (Path side : Stream.of(NpySidecar.getPath(file), NpySidecar.getStatusPath(file))
                        .limit(hasOwnStatus ? 2 : 1).toList()) {
                    claimPath(writers, side, "a side file of " + option);
                    refuseInput(side.toFile(), inputs);
                }
            }
        }
        for (Option option : outputs) {
            Path file = ((File) option.getValue()).toPath();
            FileKind.requireReplaceable(option, file);
            if (isSeriesArray(option)) {
                NpyDestination.checkSideFiles(file, !(namesStatus && option.getKey().equals("output")));
            }
            Path owner = file.resolveSibling(FileNames.getName(file).replaceFirst("\\.status\\.npy$", ".npy"));
            if (!owner.equals(file) && Files.exists(file) && Files.exists(owner) && !writers.containsKey(toKey(owner))
                    && NpySidecar.readFor(owner).filter(sidecar -> sidecar.ownsStatusFile(owner)).isPresent()) {
                throw new LampException(file + " is the status of " + owner + ". Choose another name.");
            }
        }
    }

    private static boolean isSeriesArray(Option option) {
        return SeriesFiles.endsIn(((File) option.getValue()).toPath(), "npy")
                && !option.getKey().matches("status|model");
    }

    private static void claimPath(Map<String, String> writers, Path file, String writer) {
        String other = writers.put(toKey(file), writer);
        if (other != null) {
            throw new LampException(other + " and " + writer + " are both " + file + ". Give each its own.");
        }
    }

    /** The file systems of Windows and macOS ignore letter case. */
    private static String toKey(Path file) {
        return AtomicFile.checkWritable(file).toString().toLowerCase(Locale.ROOT);
    }

    /** The files and folders that the command reads, with those that its open images came from. */
    static List<File> listInputs(LampCommand command, Job job) {
        List<File> files = new ArrayList<>();
        for (Option option : command.getOptions()) {
            if (option.isImage() || option.hasStyle(Style.MASK) || option.hasStyle(Style.PATH)) {
                for (String name : option.isImage() ? command.listInputNames(option)
                        : option.getText().isEmpty() ? List.<String>of() : List.of(option.getText())) {
                    ImagePlus open = job.findOpenImage(name);
                    files.add(open == null ? ValueParser.parseFile(name) : SeriesFiles.findOriginalFile(open));
                }
                files.add(option.isImage() && !job.isInShell()
                        ? SeriesFiles.findOriginalFile(job.findImage(option.getKey())) : null);
            } else if (option.isFile() && !option.hasStyle(Style.SAVE)) {
                files.add((File) option.getValue());
            }
        }
        files.removeIf(Objects::isNull);
        files.forEach(file -> RenameJournal.recoverTarget(file.toPath()));
        for (File file : List.copyOf(files)) {
            if (SeriesFiles.endsIn(file.toPath(), "npy")) {
                RunDirectory.listFiles(file.toPath()).forEach(side -> files.add(side.toFile()));
            }
        }
        files.removeIf(file -> !file.exists());
        return files;
    }

    static void refuseInput(File output, List<File> inputs) {
        try {
            for (File input : output.exists() ? inputs : new ArrayList<File>()) {
                if (Files.isSameFile(input.toPath(), output.toPath()) || isFrameOf(input, output)) {
                    throw new LampException(output + " is an input of this command, and would be overwritten. "
                            + "Choose another name for the output.");
                }
            }
        } catch (IOException e) {
            throw FileErrors.writing(output.toPath(), e);
        }
    }

    /** Whether the file is one of several of its kind in the directory. */
    private static boolean isFrameOf(File directory, File file) throws IOException {
        String ending = file.getName().substring(file.getName().lastIndexOf('.') + 1);
        String[] alike = directory.list((parent, name) -> name.endsWith("." + ending));
        return alike != null && alike.length > 1 && !ending.matches("(?i)tiff?|png|lamp")
                && Files.isSameFile(directory.toPath(), file.getAbsoluteFile().getParentFile().toPath());
    }
}
