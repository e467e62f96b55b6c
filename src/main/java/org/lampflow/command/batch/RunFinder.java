package org.lampflow.command.batch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.imagej.SeriesFiles;
import org.lampflow.io.FileErrors;
import org.lampflow.io.Npy;
import org.lampflow.io.piv.RunDirectory;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Lists the runs in the directory {@code input} whose names match {@code pattern}.
 *
 * @param output the directory for the results
 * @param otherInputs the model and the masks, which are no runs
 */
public record RunFinder(File input, File output, String pattern, List<File> otherInputs) {
    public List<BatchRun> findRuns(BatchRun.Settings settings, Task task) {
        if (!input.isDirectory()) {
            throw new LampException("There is no folder " + input + ". Give the folder that holds the runs.");
        }
        Path from = toCanonicalPath(input);
        Path to = toCanonicalPath(output);
        if (from.equals(to) || output.isFile()) {
            throw new LampException("The results need a folder of their own, and " + output + " is "
                    + (output.isFile() ? "a file" : "the folder of runs") + ". Choose another.");
        }
        RunDirectory all = new RunDirectory(from, entry -> {
            Path real = toCanonicalPath(entry.toFile());
            return real.equals(to) || Files.isDirectory(entry.resolve(BatchRun.MANIFEST_DIRECTORY))
                    || otherInputs.stream().map(RunFinder::toCanonicalPath).anyMatch(real::equals)
                    || isSideProduct(entry, task);
        });
        if (all.listMatching(pattern).isEmpty()) {
            throw new LampException(Text.format("%s holds no runs%s. A run is a subfolder of PIV files, or a .tif, "
                    + ".npy, .mat, .h5 or .nc file. If this folder is itself one run, use Repair or Reconstruct.",
                    input, pattern.isEmpty() ? "" : " named " + pattern));
        }
        if (!all.listOtherFiles().isEmpty()) {
            task.log(Text.format("Left out %s, such as %s: a run is a folder, or a .tif, .npy, .mat, .h5 or .nc "
                    + "file.",
                    Text.count(all.listOtherFiles().size(), "file"), all.listOtherFiles().get(0).getFileName()));
        }
        List<BatchRun> found = new ArrayList<>();
        Map<String, Path> titles = new HashMap<>();
        for (Path run : all.listMatching(pattern)) {
            Path duplicate = titles.put(all.getTitle(run).toLowerCase(Locale.ROOT), run);
            if (duplicate != null) {
                throw new LampException("The results of " + duplicate + " and " + run
                        + " would share a name. Rename one.");
            }
            if (to.startsWith(run)) {
                throw new LampException(output + " lies in " + run + ", which counts as a run. Put the results "
                        + "outside the folder of runs, or directly in it.");
            }
            found.add(new BatchRun(run, to, all.getTitle(run), settings));
        }
        return found;
    }

    /** Whether a file is a status, a mask, error bars or statistics maps. A damaged file fails as a run. */
    private static boolean isSideProduct(Path entry, Task task) {
        try {
            return Npy.findHeader(entry).filter(header -> header.type().bytes() == 1 && header.shape().length < 4)
                    .isPresent()
                    || SeriesFiles.findOtherContent(entry, SeriesMetadata.Content.SERIES, task).isPresent();
        } catch (LampException damaged) {
            return false;
        }
    }

    private static Path toCanonicalPath(File file) {
        try {
            return file.getCanonicalFile().toPath();
        } catch (IOException e) {
            throw FileErrors.reading(file.toPath(), e);
        }
    }
}
