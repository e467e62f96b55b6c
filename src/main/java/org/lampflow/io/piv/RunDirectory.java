package org.lampflow.io.piv;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lampflow.io.NpySidecar;
import org.lampflow.io.piv.vectors.FileNames;

/** The runs in a directory: its subdirectories, and its files of a kind that holds a whole series. */
public final class RunDirectory {
    private static final String SERIES_EXTENSIONS = "tiff?|npy|mat|nc|h5|hdf5";

    private final List<Path> runs = new ArrayList<>();
    private final List<Path> others = new ArrayList<>();
    private final Map<String, Integer> usesOfStem = new HashMap<>();

    /** The entries that the caller knows to be something else are neither runs nor others. */
    public RunDirectory(Path directory, Predicate<Path> isExcluded) {
        List<Path> entries = FileNames.sortFiles(FileNames.listDirectory(directory));
        Set<Path> sideFiles = findSideFiles(entries);
        for (Path entry : entries) {
            if (!sideFiles.contains(entry) && !isExcluded.test(entry)) {
                boolean series = Files.isDirectory(entry) || FileNames.getExtension(entry).matches(SERIES_EXTENSIONS);
                (series ? runs : others).add(entry);
            }
        }
        runs.forEach(run -> usesOfStem.merge(getStem(run).toLowerCase(Locale.ROOT), 1, Integer::sum));
    }

    /** In natural order. In the pattern, * is any text and ? any character; an empty one matches all. */
    public List<Path> listMatching(String pattern) {
        List<Path> matching = new ArrayList<>(runs);
        matching.removeIf(run -> !pattern.isEmpty() && !FileNames.matchesPattern(pattern, run));
        return matching;
    }

    /** The files that are no runs. */
    public List<Path> listOtherFiles() {
        return Collections.unmodifiableList(others);
    }

    /** What to name a run's results after: its name, without the extension unless another run needs that to differ. */
    public String getTitle(Path run) {
        return usesOfStem.get(getStem(run).toLowerCase(Locale.ROOT)) > 1 ? FileNames.getName(run) : getStem(run);
    }

    /** Every file that reading this series may depend on. */
    public static List<Path> listFiles(Path series) {
        List<Path> files = new ArrayList<>(Files.isDirectory(series) ? FileNames.listDirectory(series)
                : List.of(series));
        files.addAll(listSideFiles(series));
        files.removeIf(file -> !Files.isRegularFile(file));
        return files;
    }

    /** The files that belong to the arrays among {@code entries}, whether or not they exist. */
    static Set<Path> findSideFiles(List<Path> entries) {
        return entries.stream().flatMap(entry -> Stream.concat(listSideFiles(entry).stream(),
                isArray(entry) ? Stream.of(NpySidecar.getUncertaintyPath(entry)) : Stream.empty()))
                .collect(Collectors.toSet());
    }

    private static List<Path> listSideFiles(Path entry) {
        return isArray(entry) ? List.of(NpySidecar.getPath(entry), NpySidecar.getStatusPath(entry)) : List.of();
    }

    private static boolean isArray(Path entry) {
        return FileNames.getExtension(entry).equals("npy");
    }

    private static String getStem(Path run) {
        return Files.isDirectory(run) ? FileNames.getName(run) : FileNames.getStem(run);
    }
}
