package org.lampflow.io.piv;

import java.nio.file.Path;
import java.util.Optional;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.io.Npy;
import org.lampflow.io.NpySidecar;
import org.lampflow.io.NpySource;
import org.lampflow.io.piv.ImportOptions.YAxis;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.Task;

/** An .npy under the import options, with the grid and status that an export left beside it. */
final class NpyImport implements Source {
    private final NpySource file;
    private final Source chosen;
    private final Layout layout;
    private final SeriesMetadata metadata;
    private final boolean flipped;

    private NpyImport(NpySource file, Layout stored, SeriesMetadata storedMetadata, ImportOptions options) {
        this.file = file;
        int[] frames = options.selectFrames(file.frames());
        chosen = Sources.select(file, frames);
        metadata = storedMetadata.withTimeline(storedMetadata.getTimeline(file.frames()).selectFrames(frames));
        Grid grid = stored.grid();
        flipped = options.yAxis() != YAxis.AUTO && grid.yUp() != (options.yAxis() == YAxis.UP);
        Grid upright = !flipped ? grid : new Grid(grid.width(), grid.height(), grid.x(0), grid.y(grid.height() - 1),
                grid.dx(), -grid.dy(), grid.unit());
        layout = stored.withGrid(upright).withInterval(options.interval() > 0 ? options.interval() : stored.interval());
    }

    /** False for a (y, x) array, which is one frame of a scalar. */
    static boolean isSeriesArray(Path input) {
        return Npy.findHeader(input).map(header -> header.shape().length != 2)
                .orElse(FileNames.getExtension(input).equals("npy"));
    }

    static Source open(Path array, Path statusFile, ImportOptions options, Task task) {
        Optional<NpySidecar> stored = NpySidecar.readFor(array);
        Optional<NpySidecar> sidecar = stored.filter(candidate -> candidate.describesArray(array, task));
        if (stored.isPresent()) {
            task.log(sidecar.isPresent() ? "The grid and status of " + array + " come from its side files."
                    : array + " has changed since it was written, so its side files are not used.");
        }
        NpySource file = new NpySource(array, statusFile != null ? statusFile
                : sidecar.map(own -> own.findStatusFile(array, task)).orElse(null),
                sidecar.map(NpySidecar::parseMetadata).orElse(null));
        try {
            return new NpyImport(file, sidecar.map(own -> own.calibrateLayout(file.layout(), array))
                    .orElse(file.layout()), sidecar.map(NpySidecar::parseMetadata).orElse(SeriesMetadata.EMPTY),
                    options);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public SeriesMetadata getMetadata() {
        return metadata;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public int frames() {
        return chosen.frames();
    }

    @Override
    public boolean startsRun(int frame) {
        return metadata.timeline().startsRun(frame);
    }

    @Override
    public void read(int frame, Frame into) {
        readRows(frame, 0, layout.height(), into);
    }

    @Override
    public void readRows(int frame, int first, int end, Frame into) {
        if (!flipped) {
            chosen.readRows(frame, first, end, into);
            return;
        }
        Frame stored = new Frame(layout);
        chosen.read(frame, stored);
        int width = layout.width();
        for (int row = first; row < end; row++) {
            int from = (layout.height() - 1 - row) * width;
            System.arraycopy(stored.status, from, into.status, row * width, width);
            for (int plane = 0; plane < layout.values(); plane += layout.points()) {
                System.arraycopy(stored.values, plane + from, into.values, plane + row * width, width);
            }
        }
    }

    @Override
    public boolean readsRowsCheaply() {
        return !flipped && chosen.readsRowsCheaply();
    }

    @Override
    public void close() {
        file.close();
    }
}
