package org.lampflow.io.piv.export;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.io.AtomicFileSet;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** One numbered file a frame. It replaces an earlier export of that name whole, and no other file. */
final class FrameFilesWriter implements ExportWriter {
    private final ExportRequest request;
    private final FrameEncoder encoder;
    private final Path directory;
    private final List<String> frameNames = new ArrayList<>();
    private final Set<Long> frameNumbers = new HashSet<>();
    /** Matches the names of an export's files, with a frame's number as its group. */
    private final Pattern ownNames;
    private final String collectionName;
    private final AtomicFileSet files;

    FrameFilesWriter(ExportRequest request, ExportSeries series, String extension, FrameEncoder encoder) {
        this.request = request;
        this.encoder = encoder;
        Path target = request.target();
        boolean isDirectory = Files.isDirectory(target) || ExportFormat.findByName(target) == null;
        boolean isSingle = series.frameCount() == 1 && !isDirectory && FileNames.getExtension(target).equals(extension);
        directory = isDirectory ? target : target.toAbsolutePath().getParent();
        String stem = isDirectory ? "frame" : FileNames.getStem(target);
        IntStream.range(0, series.frameCount()).forEach(frame -> frameNumbers.add((long) series.getNumber(frame)));
        int digitCount = Math.max(4, Collections.max(frameNumbers).toString().length());
        for (int frame = 0; frame < series.frameCount(); frame++) {
            frameNames.add(isSingle ? FileNames.getName(target)
                    : stem + Text.format("_%0" + digitCount + "d.", series.getNumber(frame)) + extension);
        }
        if (frameNumbers.size() < frameNames.size()) {
            throw new LampException("The series has two frames with one number, so " + target + " cannot have a "
                    + "file for each. Export it as .nc, .mat or .npy.");
        }
        collectionName = isSingle || encoder.encodeCollection(frameNames).isEmpty() ? null
                : stem + "." + ExportFormat.COLLECTION_EXTENSION;
        ownNames = Pattern.compile(isSingle ? Pattern.quote(FileNames.getName(target)) + "()" : "(?i)"
                + Pattern.quote(stem) + "_(\\d{1,18})\\." + extension
                + (collectionName == null ? "" : "|" + Pattern.quote(collectionName)));
        files = new AtomicFileSet(directory, isDirectory ? null : stem + "." + extension);
        try {
            files.checkExclusively(this::findEarlierFiles);
        } catch (RuntimeException e) {
            files.close();
            throw e;
        }
    }

    /** The files of an earlier export. It refuses inputs, files of another origin, and frames that would be lost. */
    private List<String> findEarlierFiles() {
        List<String> earlier = new ArrayList<>();
        List<String> surplus = new ArrayList<>();
        for (Path file : Files.isDirectory(directory) ? FileNames.listDirectory(directory) : List.<Path>of()) {
            Matcher name = ownNames.matcher(FileNames.getName(file));
            if (name.matches()) {
                request.inputGuard().accept(file);
                PivExport.refuseForeignFile(file);
                earlier.add(name.group());
                if (name.group(1) != null && !name.group(1).isEmpty()
                        && !frameNumbers.contains(Long.valueOf(name.group(1)))) {
                    surplus.add(name.group());
                }
            }
        }
        if (!surplus.isEmpty() && !request.overwrite()) {
            throw new LampException(Text.format("%s holds an earlier export with %s that this one lacks, such as %s. "
                    + "Choose another name, remove them, or give Export the option overwrite, which removes them.",
                    directory, Text.count(surplus.size(), "frame"), surplus.getFirst()));
        }
        return earlier;
    }

    @Override
    public boolean isConcurrent() {
        return true;
    }

    @Override
    public void write(int index, Frame frame, Frame uncertainty) {
        files.writeFile(frameNames.get(index), out -> encoder.encodeFrame(out, index, frame, uncertainty));
    }

    @Override
    public void commit() {
        List<String> names = new ArrayList<>(frameNames);
        if (collectionName != null) {
            names.add(collectionName);
            files.writeFile(collectionName, out -> out.write(encoder.encodeCollection(frameNames).orElseThrow()
                    .getBytes(StandardCharsets.UTF_8)));
        }
        files.commitFiles(names, this::findEarlierFiles);
        request.task().log("Wrote " + frameNames.getFirst() + (frameNames.size() == 1 ? "" : " to "
                + frameNames.getLast()) + (collectionName == null ? "." : ", and their index " + collectionName + "."));
    }

    @Override
    public void close() {
        files.close();
    }
}
