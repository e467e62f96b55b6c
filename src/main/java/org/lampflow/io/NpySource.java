package org.lampflow.io;

import java.nio.file.Path;
import java.util.Arrays;
import org.lampflow.field.FloatPrecision;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** An .npy of shape (frame, component, y, x), or (frame, y, x) for a scalar, read without loading it. */
public final class NpySource implements Source {
    private static final int MOST_VELOCITY_COMPONENTS = 3;

    private final NpyFile values;
    private final NpyFile status;
    private final Layout layout;
    private final int frames;
    private final boolean hasIndependentComponents;

    public NpySource(Path file) {
        this(file, null);
    }

    /** The status file has shape (frame, y, x). If it is null, NaN is a gap and all else is measured. */
    public NpySource(Path file, Path statusFile) {
        this(file, statusFile, null);
    }

    /** {@code metadata} is null unless LAMP wrote the array, which skips the test for components that come last. */
    public NpySource(Path file, Path statusFile, SeriesMetadata metadata) {
        hasIndependentComponents = metadata != null && metadata.hasIndependentComponents();
        values = NpyFile.open(file);
        try {
            layout = layoutOf(values, metadata != null);
            frames = values.header().shape()[0];
            requireFloatPrecision();
            status = statusFile == null ? null : openStatus(statusFile);
        } catch (RuntimeException e) {
            values.close();
            throw e;
        }
    }

    private void requireFloatPrecision() {
        Npy.Type type = values.header().type();
        for (int c = 0; c < layout.components() && type != Npy.Type.FLOAT32 && type.bytes() >= Float.BYTES; c++) {
            int component = c;
            FloatPrecision.requireRepresentable(values.path(), layout.componentNames().get(c),
                    Arrays.stream(FloatPrecision.sampleIndices(frames, FloatPrecision.SAMPLE_FRAME_COUNT))
                            .mapToObj(frame -> values.sampleDoubles(frame, component, layout.points())).toList());
        }
    }

    private static Layout layoutOf(NpyFile file, boolean isOwn) {
        int[] shape = file.header().shape();
        String remedy = null;
        if (shape.length == 3 && shape[0] <= MOST_VELOCITY_COMPONENTS) {
            remedy = "Save array[None] if it is one frame, or array[:, None] if it is one component.";
        } else if (shape.length < 3 || shape.length > 4) {
            remedy = "Reshape it and save it again.";
        } else if (!isOwn && shape.length == 4 && shape[1] > MOST_VELOCITY_COMPONENTS
                && shape[3] <= MOST_VELOCITY_COMPONENTS) {
            remedy = "If its components come last, save numpy.moveaxis(array, -1, 1).";
        } else if (shape.length == 4 && shape[1] > Layout.MAX_COMPONENTS) {
            remedy = "It may have up to " + Layout.MAX_COMPONENTS + " components: reorder it with numpy.transpose.";
        }
        if (remedy != null) {
            throw new LampException(Text.format("%s has shape %s, but a series is (frame, component, y, x). %s",
                    file.path(), file.header(), remedy));
        }
        return Layout.uncalibrated(shape[shape.length - 1], shape[shape.length - 2], shape.length == 4 ? shape[1] : 1);
    }

    private NpyFile openStatus(Path path) {
        NpyFile file = NpyFile.open(path);
        if (!Arrays.equals(file.header().shape(), new int[] {frames, layout.height(), layout.width()})) {
            file.close();
            throw new LampException(Text.format("The status file %s has shape %s, but %s needs (%d, %d, %d). Give the "
                    + "one that was written with it.", path, file.header(), values.path(), frames, layout.height(),
                    layout.width()));
        }
        return file;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public int frames() {
        return frames;
    }

    @Override
    public void read(int frame, Frame into) {
        readRows(frame, 0, layout.height(), into);
    }

    @Override
    public void readRows(int frame, int first, int end, Frame into) {
        int start = first * layout.width();
        int stop = end * layout.width();
        if (status != null) {
            readStatus(frame, start, stop, into);
        }
        if (stop - start == layout.points()) {
            values.read(frame, 0, layout.values(), into.values);
        } else {
            for (int plane = 0; plane < layout.values(); plane += layout.points()) {
                values.read(frame, plane + start, stop - start, into.values);
            }
        }
        if (status == null) {
            into.deriveStatus(start, stop);
        } else if (!hasIndependentComponents) {
            into.reconcile(start, stop);
        }
    }

    /** The codes pass through the frame's values, which are read afterwards. */
    private void readStatus(int frame, int start, int stop, Frame into) {
        status.read(frame, start, stop - start, into.values);
        for (int point = start; point < stop; point++) {
            float code = into.values[point];
            if (!Status.isStoredCode(code)) {
                throw new LampException(Text.format("The status file %s holds %s in frame %d. A status is one of "
                        + "%s.", status.path(), Text.number(code), frame + 1, Status.LEGEND));
            }
            into.status[point] = (byte) code;
        }
    }

    @Override
    public boolean readsRowsCheaply() {
        return !values.header().fortranOrder() && (status == null || !status.header().fortranOrder());
    }

    @Override
    public void close() {
        values.close();
        if (status != null) {
            status.close();
        }
    }
}
