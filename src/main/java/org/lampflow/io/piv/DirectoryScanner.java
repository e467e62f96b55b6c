package org.lampflow.io.piv;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.lampflow.field.FloatPrecision;
import org.lampflow.io.piv.arrays.ComponentFiles;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Picks the series out of a directory: the largest family of vector files whose names differ only in their numbers. */
final class DirectoryScanner {
    private static final int PROBE_COUNT = 3;
    private static final int MAX_NAMED_COUNT = 12;

    private final Path directory;
    private final String pattern;
    private final VectorReader reader;
    private final List<Path> entries;
    private final List<Path> candidates;

    DirectoryScanner(Path directory, String pattern, VectorReader reader) {
        this.directory = directory;
        this.pattern = pattern;
        this.reader = reader;
        entries = FileNames.listDirectory(directory);
        Set<Path> sideFiles = RunDirectory.findSideFiles(entries);
        candidates = entries.stream().filter(file -> Files.isRegularFile(file) && !sideFiles.contains(file))
                .filter(file -> pattern.isEmpty() || FileNames.matchesPattern(pattern, file)).toList();
    }

    /** The series that has a file for each component, unless a longer one has a file for each frame. */
    Optional<ComponentFiles> findComponentFiles() {
        Optional<ComponentFiles> found = ComponentFiles.findSeries(directory, candidates)
                .filter(components -> groupFamilies(
                candidates.stream().filter(file -> !ComponentFiles.isComponentName(file)).toList()).stream()
                .noneMatch(family -> family.size() > components.getFrameCount() && holdsVectors(family)));
        found.ifPresent(components -> logSkipped(components.listFiles()));
        return found;
    }

    /** In natural order. The log names what was skipped. */
    List<Path> findSeries() {
        List<Path> chosen = chooseSeries(groupFamilies(candidates), !pattern.isEmpty());
        if (chosen.isEmpty()) {
            throw new LampException(findUnrecognizedContainer().map(reader::explainMismatch).orElse(entries.isEmpty()
                    ? directory + " is empty. Choose the directory with the vector files."
                    : Text.format("%s has no vector files%s. It holds %s. Choose another directory or pattern.",
                            directory,
                            pattern.isEmpty() ? "" : " that match " + pattern,
                                    describeFamilies(groupFamilies(entries)))));
        }
        logSkipped(chosen);
        return FileNames.sortFiles(chosen);
    }

    /** A file of variables without usual names, unless a family of at least its size holds vectors. */
    Optional<Path> findUnrecognizedContainer() {
        List<List<Path>> families = groupFamilies(candidates);
        return families.stream().filter(family -> !reader.listUnrecognizedVariables(family.getFirst()).isEmpty())
                .findFirst().filter(found -> families.stream()
                        .noneMatch(family -> family.size() >= found.size() && holdsVectors(family)))
                .map(List::getFirst);
    }

    private void logSkipped(List<Path> chosen) {
        Set<Path> used = new HashSet<>(chosen);
        used.addAll(RunDirectory.findSideFiles(chosen));
        List<Path> skipped = entries.stream().filter(entry -> !used.contains(entry)).toList();
        if (!skipped.isEmpty()) {
            reader.getOptions().task().log("Skipped " + describeFamilies(groupFamilies(skipped))
                    + ". The option pattern chooses other files.");
        }
    }

    /** The largest first. */
    private static List<List<Path>> groupFamilies(List<Path> files) {
        List<List<Path>> families = new ArrayList<>(files.stream()
                .collect(Collectors.groupingBy(FileNames::getFamily, LinkedHashMap::new, Collectors.toList()))
                        .values());
        families.sort(Comparator.comparingInt(family -> -family.size()));
        return families;
    }

    private List<Path> chooseSeries(List<List<Path>> families, boolean patterned) {
        List<List<Path>> found = new ArrayList<>();
        LampException failure = null;
        for (List<Path> family : families) {
            // A pattern may join several series. Single files beside a series are averages and the like.
            if (!found.isEmpty() && family.size() < found.get(0).size() && (!patterned || family.size() == 1)) {
                break;
            }
            try {
                if (holdsVectors(family)) {
                    found.add(family);
                }
            } catch (LampException e) {
                if (family.size() > 1) {
                    throw e;
                }
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null && (found.isEmpty() || found.get(0).size() == 1)) {
            throw failure;
        }
        if (!patterned && found.size() > 1) {
            throw new LampException(Text.format("%s holds more than one series: %s. Choose one with the option "
                    + "pattern, or all with pattern=*.", directory, describeFamilies(found)));
        }
        if (!patterned && found.size() == 1) {
            checkOneCounter(found.get(0));
        }
        return found.stream().flatMap(Collection::stream).toList();
    }

    /** One good file is enough: a faulty one among them is refused when its turn comes, unless it is left out. */
    private boolean holdsVectors(List<Path> family) {
        LampException failure = null;
        for (int probe : FloatPrecision.sampleIndices(family.size(), PROBE_COUNT)) {
            try (VectorFile file = reader.openIfVectors(family.get(probe))) {
                if (file != null) {
                    return true;
                }
            } catch (LampException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return false;
    }

    /** Two files with one frame number are two passes, cameras or runs. */
    private void checkOneCounter(List<Path> family) {
        double[] counter = FileNames.findCounters(family);
        Map<Double, Path> seen = new HashMap<>();
        for (int i = 0; i < counter.length; i++) {
            Path twin = seen.put(counter[i], family.get(i));
            if (twin != null) {
                throw new LampException(Text.format("%s seems to hold more than one series, because %s and %s have "
                        + "the same frame number. Choose one with the option pattern, or all with pattern=%s.",
                                directory,
                        FileNames.getName(twin), FileNames.getName(family.get(i)), FileNames.getFamily(twin)));
            }
        }
    }

    private static String describeFamilies(List<List<Path>> families) {
        String named = families.stream().limit(MAX_NAMED_COUNT).map(family -> family.size() <= 2
                ? family.stream().map(FileNames::getName).collect(Collectors.joining(", "))
                : Text.format("%s to %s (%d)", FileNames.getName(family.get(0)),
                        FileNames.getName(family.getLast()), family.size()))
                .collect(Collectors.joining(", "));
        int more = families.stream().skip(MAX_NAMED_COUNT).mapToInt(List::size).sum();
        return more == 0 ? named : named + " and " + more + " more";
    }
}
